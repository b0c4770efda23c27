"""A player's pictures: their format and size, checked without decoding them."""

import io
import re
from pathlib import Path

from msgspec import Struct
from PIL import ExifTags, Image

from game.files.parsing import limits
from game.files.parsing.text import read_bytes
from game.files.problems import bad

Colour = tuple[int, int, int, int]

# What Pillow raises for a damaged file.
DAMAGED = (OSError, ValueError, SyntaxError, EOFError)
# TGA has no signature to know it by, so it is tried last.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM", "QOI", "TGA")
_SUFFIXES = {"JPEG": "jpg", "MPO": "jpg", "TIFF": "tif"}
_UNREAD_FORMATS = {
    ".ase": "Aseprite", ".aseprite": "Aseprite", ".psd": "Photoshop", ".xcf": "GIMP",
    ".kra": "Krita", ".ora": "OpenRaster", ".pdn": "Paint.NET", ".svgz": "compressed SVG",
} | {
    f".{name.lower()}": name
    for name in ("AVIF", "HEIC", "HEIF", "JXL", "JP2", "PDF", "DDS", "ICO", "PCX", "XPM", "EXR")
}  # fmt: skip
# In pixels, as Tiled has them: 90 to the inch.
_SVG_UNITS = {b"": 1, b"px": 1, b"pt": 1.25, b"in": 90, b"cm": 90 / 2.54, b"mm": 90 / 25.4}
_SVG_UNDRAWN = re.compile(rb"<(use|text|image|style|pattern|clipPath|mask|filter|marker)[\s/>]")
Image.MAX_IMAGE_PIXELS = None  # `limits` has the game's own


class Picture(Struct, frozen=True):
    source: Path | bytes  # its file, or the contents of one that is embedded in a map
    kind: str  # "png", "jpg" and so on, whatever the file is called
    size: tuple[int, int]
    transparent: Colour | None = None  # a colour that is not drawn
    rotated: bool = False  # its EXIF tag says that it is stored turned or mirrored
    warning: str = ""

    def data(self) -> bytes:
        source = self.source
        return source if isinstance(source, bytes) else read_bytes(source, limits.IMAGE_BYTES)


def open_image(data: bytes) -> Image.Image:
    """Reads only the header. Raises one of DAMAGED."""
    return Image.open(io.BytesIO(data), formats=_FORMATS)


def read_picture(source: Path | bytes) -> Picture:
    """Raises BadInput if it is damaged, of an unknown format or too large."""
    file, data = source if isinstance(source, Path) else "", Picture(source, "", (0, 0)).data()
    try:
        image = open_image(data)
        kind = _SUFFIXES.get(str(image.format), str(image.format).lower())
        rotated = "exif" in image.info and image.getexif().get(ExifTags.Base.Orientation, 1) != 1
        picture = Picture(source, kind, image.size, rotated=rotated)
    except DAMAGED:
        width, height = _svg_size(data[:8192])
        picture = Picture(source, "svg", (width, height), warning=_svg_warning(data))
    if min(picture.size) < 1:
        name = _UNREAD_FORMATS.get(Path(file).suffix.lower())
        cause = (
            f"{name} pictures cannot be read"
            if name
            else "the picture is damaged or of an unknown kind"
        )
        raise bad(file, "", f"{cause}: save it as PNG or JPEG, and use that")
    if reason := why_too_large(*picture.size):
        raise bad(file, "", reason)
    return picture


def why_too_large(width: int, height: int) -> str:
    """The limit that a picture of this size breaks, or "" if it breaks none."""
    if max(width, height) <= limits.IMAGE_SIDE and width * height <= limits.IMAGE_PIXELS:
        return ""
    most = f"{limits.IMAGE_SIDE:,} a side and {limits.IMAGE_PIXELS:,} in all"
    return f"the picture is {width:,}×{height:,} pixels, and the most is {most}: scale it down"


def _svg_warning(data: bytes) -> str:
    found = ", ".join(f"<{tag.decode()}>" for tag in sorted(set(_SVG_UNDRAWN.findall(data))))
    return found and f"its SVG has {found}, which the game may not draw: export it as a PNG"


def _svg_size(head: bytes) -> tuple[int, ...]:
    """From its width and height or else its view box; (0, 0) if it is not an SVG."""
    tag, number = b"".join(re.findall(rb"<svg\s[^>]*", head)[:1]), rb"(\d{0,20}\.?\d{1,20})"
    length = rb"""\s%s=["']%s(px|pt|in|cm|mm|)["']"""
    width, height = (re.search(length % (side, number), tag) for side in (b"width", b"height"))
    if width and height:
        return tuple(round(float(side[1]) * _SVG_UNITS[side[2]]) for side in (width, height))
    box = re.search(rb"""viewBox=["'](?:[-\d.]+[ ,]+){2}%s[ ,]+%s""" % (number, number), tag)
    return (round(float(box[1])), round(float(box[2]))) if box else (0, 0)
