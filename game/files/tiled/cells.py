"""Unpacks a tile layer, in any encoding, whole or in chunks, never past its stated size."""

import base64
import zlib
from xml.etree.ElementTree import Element

import numpy as np
import zstandard
from msgspec import Struct
from numpy.typing import NDArray

from game.files.parsing import limits
from game.files.problems import unknown
from game.files.tiled.location import Notes, Place

Cells = NDArray[np.uint32]

_MEND = "save the map again in Tiled"


class Patch(Struct, frozen=True):
    """A block of cells, and the square of its top left one."""

    left: int
    top: int
    cells: Cells


def check_extent(width: int, height: int, place: Place, mend: str) -> None:
    if max(width, height) > limits.MAP_SIDE:
        side = limits.MAP_SIDE
        raise place.bad(f"it spans {width}×{height} squares, and the most is {side}×{side}: {mend}")


def read_cells(layer: Element, size: tuple[int, int], place: Place, notes: Notes) -> Patch | None:
    """The smallest block that holds all the layer's tiles; None if it has none."""
    data = layer.find("data")
    if data is None:
        raise place.bad(f"it has no tile data: {_MEND}")
    chunks = data.findall("chunk")
    if not chunks and size == (0, 0) and not len(data) and not (data.text or "").strip():
        return None  # an infinite map's empty layer
    patches = []
    for chunk in chunks or [data]:
        sized = chunk if chunks else layer
        left, top = place.signed(chunk, "x"), place.signed(chunk, "y")
        spot = place.at(f"the chunk at ({left}, {top})") if chunks else place
        width, height = spot.whole(sized, "width", size[0]), spot.whole(sized, "height", size[1])
        notes.spend("squares in its tile layers", max(64, width * height), spot)
        cells = _unpacked(chunk, data, width, height, spot).reshape(height, width)
        if patch := trimmed(left, top, cells):
            patches.append(patch)
    return _joined(patches, place, notes) if patches else None


def trimmed(left: int, top: int, cells: Cells) -> Patch | None:
    """The cells without their empty borders; None if all are empty."""
    if not cells.any():
        return None
    rows, columns = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
    used = cells[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return Patch(left + int(columns[0]), top + int(rows[0]), used)


def extent(patches: list[Patch]) -> tuple[int, int, int, int]:
    """The left, top, width and height of the block that holds them all."""
    left, top = min(patch.left for patch in patches), min(patch.top for patch in patches)
    right = max(patch.left + patch.cells.shape[1] for patch in patches)
    bottom = max(patch.top + patch.cells.shape[0] for patch in patches)
    return left, top, right - left, bottom - top


def _joined(patches: list[Patch], place: Place, notes: Notes) -> Patch:
    left, top, width, height = extent(patches)
    check_extent(width, height, place, "erase the tiles that lie far from the rest")
    gaps = width * height - sum(patch.cells.size for patch in patches)
    notes.spend("squares in its tile layers", max(0, gaps), place)
    cells = np.zeros((height, width), np.uint32)
    for patch in patches:
        x, y = patch.left - left, patch.top - top
        cells[y : y + patch.cells.shape[0], x : x + patch.cells.shape[1]] = patch.cells
    return Patch(left, top, cells)


def _unpacked(chunk: Element, data: Element, width: int, height: int, place: Place) -> Cells:
    count, text = width * height, (chunk.text or "").strip()
    encoding = data.get("encoding", "")
    if encoding == "base64":
        packed = _bytes(text, data.get("compression", ""), 4 * count + 4, place)
        cells = np.frombuffer(packed, "<u4", len(packed) // 4)
    elif encoding == "csv":
        words = text.removesuffix(",").split(",", count + 1)[: count + 1] if text else []
        cells = _numbers(words, width, place)
    elif not encoding:
        cells = _numbers([tile.get("gid", "0") for tile in chunk.findall("tile")], width, place)
    else:
        raise place.bad(unknown("tile encoding", encoding, ("csv", "base64")))
    if len(cells) != count:
        found = f"only {len(cells)}" if len(cells) < count else f"more than {count}"
        raise place.bad(f"it holds {found} tiles, where {width}×{height} needs {count}: {_MEND}")
    return cells


def _numbers(words: list[str], width: int, place: Place) -> Cells:
    numbers: list[int] = []
    try:
        for word in words:
            # Some exporters write a flipped tile's number as a signed one.
            if not -(2**31) <= (number := int(word)) < 2**32:
                raise ValueError
            numbers.append(number & 0xFFFF_FFFF)
    except ValueError:
        y, x = divmod(len(numbers), max(1, width))
        raise place.at(f"square ({x}, {y})").bad(f"this is not a tile's number: {_MEND}") from None
    return np.array(numbers, np.uint32)


def _bytes(text: str, compression: str, most: int, place: Place) -> bytes:
    try:
        packed = base64.b64decode(text)
        if compression in ("zlib", "gzip"):
            stream = zlib.decompressobj(32 + zlib.MAX_WBITS)
            unpacked = stream.decompress(packed, most)
            if len(unpacked) < most and not stream.eof:
                raise ValueError
            return unpacked
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    except (ValueError, zlib.error, zstandard.ZstdError) as error:
        raise place.bad(f"its {compression or 'base64'} tile data is damaged: {_MEND}") from error
    if compression:
        raise place.bad(unknown("compression", compression, ("zlib", "gzip", "zstd")))
    return packed[:most]
