"""A player's pictures: their format and size, checked without decoding them, and their pixels."""

import io
import re
from pathlib import Path

from msgspec import Struct
from PIL import Image

from game.files.parsing import limits
from game.files.parsing.text import read_bytes
from game.files.problems import bad

Colour = tuple[int, int, int, int]

# What Pillow raises for a damaged file.
DAMAGED = (OSError, ValueError, SyntaxError, EOFError)
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
_SUFFIXES = {"JPEG": "jpg", "MPO": "jpg", "TIFF": "tif"}
_SVG_UNITS = {b"": 1, b"px": 1, b"pt": 4 / 3, b"in": 96, b"cm": 96 / 2.54, b"mm": 96 / 25.4}
Image.MAX_IMAGE_PIXELS = None  # `limits` has the game's own


class Picture(Struct, frozen=True):
    source: Path | bytes  # its file, or the contents of one that is embedded in a map
    kind: str  # "png", "jpg" and so on, whatever the file is called
    size: tuple[int, int]
    transparent: Colour | None = None  # a colour that is not drawn

    def data(self) -> bytes:
        source = self.source
        return source if isinstance(source, bytes) else read_bytes(source, limits.IMAGE_BYTES)

    def decode(self) -> Image.Image:
        """The pixels of anything but an SVG, as RGBA. Raises BadInput or one of DAMAGED."""
        image: Image.Image = Image.open(io.BytesIO(self.data()), formats=_FORMATS)
        if image.mode == "I;16":  # which `convert` would clip to white
            image = image.point(lambda grey: grey / 256)
        if image.size != self.size:
            raise ValueError("it has changed since it was first read")
        return image.convert("RGBA")


def read_picture(source: Path | bytes) -> Picture:
    """Raises BadInput if it is damaged, of an unknown format or too large."""
    file, data = source if isinstance(source, Path) else "", Picture(source, "", (0, 0)).data()
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        kind, (width, height) = _SUFFIXES.get(str(image.format), str(image.format)), image.size
    except DAMAGED:
        kind, (width, height) = "svg", _svg_size(data[:8192])
    if width < 1 or height < 1:
        raise bad(file, "", "the picture is damaged or of an unknown kind: save it as PNG or JPEG")
    if max(width, height) > limits.IMAGE_SIDE or width * height > limits.IMAGE_PIXELS:
        most = f"{limits.IMAGE_SIDE:,} a side and {limits.IMAGE_PIXELS:,} in all"
        size = f"{width:,}×{height:,} pixels"
        raise bad(file, "", f"the picture is {size}, and the most is {most}: scale it down")
    return Picture(source, kind.lower(), (width, height))


def _svg_size(head: bytes) -> tuple[int, ...]:
    """From its width and height or else its view box; (0, 0) if it is not an SVG."""
    tag, number = b"".join(re.findall(rb"<svg\s[^>]*", head)[:1]), rb"(\d{0,20}\.?\d{1,20})"
    length = rb"""\s%s=["']%s(px|pt|in|cm|mm|)["']"""
    width, height = (re.search(length % (side, number), tag) for side in (b"width", b"height"))
    if width and height:
        return tuple(round(float(side[1]) * _SVG_UNITS[side[2]]) for side in (width, height))
    box = re.search(rb"""viewBox=["'](?:[-\d.]+[ ,]+){2}%s[ ,]+%s""" % (number, number), tag)
    return (round(float(box[1])), round(float(box[2]))) if box else (0, 0)
