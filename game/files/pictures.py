"""The kind and size of a picture, from its header alone."""

import base64
import contextlib
import io
import re
import struct
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import Element

from game.files.parsing import limits
from game.files.tiled.documents import file_size, locate
from game.files.tiled.location import Place
from game.files.tiled.model import Picture

_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MOST_JPEG_SEGMENTS = 5000
_SVG_UNITS = {b"": 1, b"px": 1, b"pt": 4 / 3, b"in": 96, b"cm": 96 / 2.54, b"mm": 96 / 25.4}


def read_picture(path: Path) -> Picture:
    place = Place(path)
    if file_size(path) > limits.IMAGE_BYTES:
        raise place.bad(f"a picture may be at most {limits.IMAGE_BYTES >> 20} MB: shrink it")
    try:
        with path.open("rb") as stream:
            return Picture(path, *_checked(stream, place))
    except OSError as error:
        raise place.bad(f"cannot be read: {error.strerror}") from error


def picture_of(image: Element | None, place: Place) -> Picture | None:
    """The picture that an <image> names or holds, if it has one."""
    if image is None:
        return None
    key = place.colour(image, "trans")
    if source := image.get("source"):
        found = read_picture(locate(source, place, "picture"))
        return Picture(found.source, found.kind, found.size, key)
    if not (text := image.findtext("data")):
        return None
    try:
        data = base64.b64decode(text)
    except ValueError as error:
        raise place.bad("its embedded picture is damaged: choose it again in Tiled") from error
    return Picture(data, *_checked(io.BytesIO(data), place), key)


def _checked(stream: BinaryIO, place: Place) -> tuple[str, tuple[int, int]]:
    kind, width, height = "", 0, 0
    with contextlib.suppress(struct.error, KeyError, ValueError):
        kind, width, height = _header(stream)
    if width < 1 or height < 1:
        raise place.bad("the picture is damaged or of an unknown kind: save it as PNG or JPEG")
    if max(width, height) > limits.IMAGE_SIDE or width * height > limits.IMAGE_PIXELS:
        raise place.bad(
            f"the picture is {width:,}×{height:,} pixels, and the most is {limits.IMAGE_SIDE:,} "
            f"a side and {limits.IMAGE_PIXELS:,} in all: scale it down"
        )
    return kind, (width, height)


def _header(stream: BinaryIO) -> tuple[str, int, int]:
    head = stream.read(8192)
    if head.startswith(b"\x89PNG\r\n\x1a\n") and head[12:16] == b"IHDR":
        kind, size = "png", struct.unpack_from(">II", head, 16)
    elif head.startswith(b"\xff\xd8"):
        kind, size = "jpg", _jpeg(stream)
    elif head.startswith(b"GIF8"):
        kind, size = "gif", struct.unpack_from("<HH", head, 6)
    elif head.startswith(b"BM"):
        layout = "<HH" if head[14:15] == b"\x0c" else "<ii"
        kind, size = "bmp", struct.unpack_from(layout, head, 18)
    elif head.startswith(b"RIFF") and head[8:12] == b"WEBP":
        kind, size = "webp", _webp(head)
    elif head.startswith((b"II*\0", b"MM\0*")):
        kind, size = "tif", _tiff(stream, head)
    elif tag := re.search(rb"<svg\s[^>]*", head):
        kind, size = "svg", _svg(tag[0])
    else:
        kind, size = "", (0, 0)
    return kind, size[0], abs(size[1])  # a BMP stored top first has a negative height


def _jpeg(stream: BinaryIO) -> tuple[int, ...]:
    position = 2
    for _ in range(_MOST_JPEG_SEGMENTS):
        stream.seek(position)
        lead, marker, length, _, height, width = struct.unpack(">BBHBHH", stream.read(9))
        if lead != 0xFF:
            break
        if marker in _JPEG_FRAMES:
            return width, height
        position += 1 if marker == 0xFF else 2 + length
    return 0, 0


def _webp(head: bytes) -> tuple[int, ...]:
    if head[12:16] == b"VP8X":
        return tuple(int.from_bytes(head[at : at + 3], "little") + 1 for at in (24, 27))
    if head[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", head, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", head, 26))


def _tiff(stream: BinaryIO, head: bytes) -> tuple[int, ...]:
    order = "<" if head.startswith(b"II") else ">"
    stream.seek(struct.unpack_from(f"{order}I", head, 4)[0])
    (count,) = struct.unpack(f"{order}H", stream.read(2))
    tags: dict[int, int] = {}
    for tag, kind, _, value in struct.iter_unpack(f"{order}HHI4s", stream.read(12 * count)):
        tags.setdefault(tag, struct.unpack_from(order + ("H" if kind == 3 else "I"), value)[0])
    return tags[256], tags[257]


def _svg(tag: bytes) -> tuple[int, ...]:
    pattern = rb"""\s%s=["']([\d.]{1,20})(px|pt|in|cm|mm|)["']"""
    width, height = re.search(pattern % b"width", tag), re.search(pattern % b"height", tag)
    if width and height:
        return tuple(round(float(side[1]) * _SVG_UNITS[side[2]]) for side in (width, height))
    box = re.search(rb"""viewBox=["'](?:[-\d.]+[ ,]+){2}([\d.]{1,20})[ ,]+([\d.]{1,20})""", tag)
    return (round(float(box[1])), round(float(box[2]))) if box else (0, 0)
