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
from game.files.tiled.location import MapLocation

Cells = NDArray[np.uint32]

_ADVICE = "save the map again in Tiled"


class Block(Struct, frozen=True):
    """A block of cells, and the square of its top left one."""

    left: int
    top: int
    cells: Cells


def check_extent(width: int, height: int, where: MapLocation, advice: str) -> None:
    if max(width, height) > limits.MAP_SIDE:
        side = limits.MAP_SIDE
        raise where.refusal(
            f"it spans {width}×{height} squares, and the most is {side}×{side}: {advice}"
        )


def read_cells(layer: Element, size: tuple[int, int], where: MapLocation) -> Block | None:
    """The smallest block that holds all the layer's tiles; None if it has none."""
    data = layer.find("data")
    if data is None:
        raise where.refusal(f"it has no tile data: {_ADVICE}")
    chunks = data.findall("chunk")
    if (
        not chunks
        and size == (0, 0)
        and data.find("tile") is None
        and not (data.text or "").strip()
    ):
        return None  # an infinite map's empty layer
    blocks = []
    for chunk in chunks or [data]:
        sized = chunk if chunks else layer
        left, top = where.signed(chunk, "x"), where.signed(chunk, "y")
        here = where.inside(f"the chunk at ({left}, {top})") if chunks else where
        width, height = here.whole(sized, "width", size[0]), here.whole(sized, "height", size[1])
        here.count("squares in its tile layers", max(64, width * height))
        cells = _unpacked(chunk, data, width, height, here).reshape(height, width)
        if block := trimmed(left, top, cells):
            blocks.append(block)
    if not blocks:
        return None
    left, top, width, height = bounds = extent(blocks)
    check_extent(width, height, where, "erase the tiles that lie far from the rest")
    gaps = width * height - sum(block.cells.size for block in blocks)
    where.count("squares in its tile layers", max(0, gaps))
    return Block(left, top, pasted(blocks, bounds))


def trimmed(left: int, top: int, cells: Cells) -> Block | None:
    """The cells without their empty borders; None if all are empty."""
    if not cells.any():
        return None
    rows, columns = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
    used = cells[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return Block(left + int(columns[0]), top + int(rows[0]), used)


def extent(blocks: list[Block]) -> tuple[int, int, int, int]:
    """The left, top, width and height of the block that holds them all."""
    left, top = min(block.left for block in blocks), min(block.top for block in blocks)
    right = max(block.left + block.cells.shape[1] for block in blocks)
    bottom = max(block.top + block.cells.shape[0] for block in blocks)
    return left, top, right - left, bottom - top


def pasted(blocks: list[Block], bounds: tuple[int, int, int, int]) -> Cells:
    """A grid with these bounds (left, top, width, height), and what falls on it of each block."""
    left, top, width, height = bounds
    grid = np.zeros((height, width), np.uint32)
    for block in blocks:
        x, y = block.left - left, block.top - top
        part = block.cells[max(0, -y) : max(0, height - y), max(0, -x) : max(0, width - x)]
        grid[max(0, y) :, max(0, x) :][: part.shape[0], : part.shape[1]] = part
    return grid


def _unpacked(chunk: Element, data: Element, width: int, height: int, where: MapLocation) -> Cells:
    count, text = width * height, (chunk.text or "").strip()
    encoding = data.get("encoding", "")
    if encoding == "base64":
        packed = _bytes(text, data.get("compression", ""), 4 * count + 4, where)
        cells = np.frombuffer(packed, "<u4", len(packed) // 4)
    elif encoding == "csv":
        words = text.removesuffix(",").split(",", count + 1)[: count + 1] if text else []
        cells = _numbers(words, width, where)
    elif not encoding:
        cells = _numbers([tile.get("gid", "0") for tile in chunk.findall("tile")], width, where)
    else:
        raise where.refusal(unknown("tile encoding", encoding, ("csv", "base64")))
    if len(cells) != count:
        found = f"only {len(cells)}" if len(cells) < count else f"more than {count}"
        raise where.refusal(
            f"it holds {found} tiles, where {width}×{height} needs {count}: {_ADVICE}"
        )
    return cells


def _numbers(words: list[str], width: int, where: MapLocation) -> Cells:
    numbers: list[int] = []
    try:
        for word in words:
            # Some exporters write a flipped tile's number as a signed one.
            if not -(2**31) <= (number := int(word)) < 2**32:
                raise ValueError
            numbers.append(number & 0xFFFF_FFFF)
    except ValueError:
        y, x = divmod(len(numbers), max(1, width))
        raise where.inside(f"square ({x}, {y})").refusal(
            f"this is not a tile's number: {_ADVICE}"
        ) from None
    return np.array(numbers, np.uint32)


def _bytes(text: str, compression: str, most: int, where: MapLocation) -> bytes:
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
        raise where.refusal(
            f"its {compression or 'base64'} tile data is damaged: {_ADVICE}"
        ) from error
    if compression:
        raise where.refusal(unknown("compression", compression, ("zlib", "gzip", "zstd")))
    return packed[:most]
