"""Universal VTT maps, as Dungeondraft exports them: a picture, with its walls and doors."""

import base64
import binascii
import math
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.files.parsing import limits
from game.files.parsing.report import Location, Report
from game.files.parsing.text import decode, read_bytes
from game.files.parsing.words import one_line, printable
from game.files.pictures import DAMAGED, Picture, open_image, read_picture
from game.files.problems import BadInput
from game.files.tiled.lines import Line, edges_along
from game.files.tiled.model import Artwork, ImageLayer, LayerStyle, Pair, TiledField

_AGAIN = "export it again as Universal VTT"
_Number = Annotated[float, Meta(gt=-1e6, lt=1e6)]


class _Point(Struct, frozen=True):
    """In squares."""

    x: _Number
    y: _Number


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point = _Point(0, 0)


class _Portal(Struct):
    bounds: tuple[_Point, _Point]
    closed: bool = True  # if not, it is a window


class _Export(Struct):
    resolution: _Resolution
    image: str | None = None
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None


def read_vtt(path: Path) -> TiledField:
    """The map, as if it were a Tiled one with a picture and lines. Raises BadInput."""
    where = Report().in_file(str(path))
    export = _parsed(read_bytes(path, limits.VTT_BYTES), where)
    size, origin = export.resolution.map_size, export.resolution.map_origin
    width, height = (math.ceil(round(side, 2)) for side in (size.x, size.y))
    if min(width, height) < 1 or max(width, height) > limits.MAP_SIDE:
        raise where.labelled("map_size").refusal(
            f"the map is {size.x:g} by {size.y:g} squares, and may have from 1 to "
            f"{limits.MAP_SIDE} a side: crop it, and {_AGAIN}"
        )

    def placed(points: list[_Point] | tuple[_Point, _Point]) -> tuple[Pair, ...]:
        return tuple((point.x - origin.x, point.y - origin.y) for point in points)

    walls = (*(export.line_of_sight or ()), *(export.objects_line_of_sight or ()))
    lines = [Line("wall", placed(points)) for points in walls]
    lines += (
        Line("shut" if p.closed else "window", placed(p.bounds)) for p in export.portals or ()
    )
    edges = edges_along(lines, width, height, where)
    picture = _picture(export.image, where.labelled("image")) if export.image else None
    if not picture:
        where.warn("it has no picture, so the ground is painted plain")
    # The picture covers the map exactly, whatever `pixels_per_grid` says: people shrink them.
    square = (picture.size[0] / size.x, picture.size[1] / size.y) if picture else (1, 1)
    layers = (ImageLayer(LayerStyle(), picture, (False, False)),) if picture else ()
    return TiledField(
        width=width,
        height=height,
        terrain=(("open",) * width,) * height,
        elevation=((0,) * width,) * height,
        scenery=None if picture else (((),) * width,) * height,
        units=(),
        items=(),
        properties={},
        warnings=tuple(where.report.warnings),
        artwork=Artwork(square, (0, 0), "right-down", None, {}, layers),
        edges=edges,
    )


def _parsed(raw: bytes, where: Location) -> _Export:
    if not raw.strip():
        raise where.refusal(f"this file is empty: {_AGAIN}")
    if raw.count(b"{") + raw.count(b"[") > limits.VTT_PARTS:
        most = f"the limit is {limits.VTT_PARTS:,} points and lines"
        raise where.refusal(f"it has too many walls, and {most}: simplify them")
    wide = raw.startswith((b"\xff\xfe", b"\xfe\xff"))  # an editor has saved it as UTF-16
    text = decode(raw) or "" if wide else raw.removeprefix(b"\xef\xbb\xbf")
    try:
        return msgspec.json.decode(text, type=_Export, strict=False)
    except msgspec.ValidationError as error:
        cause = one_line(printable(str(error)[:200]))
        raise where.refusal(f"this is not a whole Universal VTT map ({cause}): {_AGAIN}") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise where.refusal(f"this file is cut short, or is not JSON: {_AGAIN}") from error


def _picture(text: str, where: Location) -> Picture:
    try:
        data = base64.b64decode(text[text.find(",", 0, 100) + 1 :] + "==")  # past any "data:...,"
        open_image(data).verify()
        return read_picture(data)
    except (binascii.Error, IndexError, *DAMAGED) as error:
        raise where.refusal(f"its picture is damaged or of an unknown kind: {_AGAIN}") from error
    except BadInput as error:
        raise where.refusal(error.problems[0].message) from error
