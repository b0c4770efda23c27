"""What a Tiled map holds: the board and units for the rules, and the artwork for the screen."""

from pathlib import Path

from msgspec import Struct

Colour = tuple[int, int, int, int]
Pair = tuple[float, float]
WHITE: Colour = (255, 255, 255, 255)


class Picture(Struct, frozen=True):
    """An image whose header has been checked. Its pixels are left for the screen to load."""

    source: Path | bytes
    kind: str  # "png", "jpg" and so on, whatever the file is called
    size: tuple[int, int]
    key: Colour | None = None  # the colour that stands for "transparent"


class Cut(Struct, frozen=True):
    picture: Picture
    rect: tuple[int, int, int, int]


class Look(Struct, frozen=True):
    """How one tile is drawn."""

    cut: Cut
    frames: tuple[tuple[Cut, int], ...]  # each with its milliseconds; none for a still tile
    size: Pair  # in a tile layer
    offset: Pair
    keeps_shape: bool  # when stretched


class Stamp(Struct, frozen=True):
    """A tile as it was laid: transposed first, then flipped."""

    look: Look
    flip_x: bool
    flip_y: bool
    transposed: bool


class Style(Struct, frozen=True):
    """What a layer has of its own and from its groups. Lengths are in the map's pixels."""

    offset: Pair = (0.0, 0.0)
    opacity: float = 1.0
    tint: Colour = WHITE
    mode: str = "normal"


class TileLayer(Struct, frozen=True):
    style: Style  # the offset is that of the first cell
    rows: tuple[tuple[int, ...], ...]  # keys of Artwork.stamps, or 0


class ImageLayer(Struct, frozen=True):
    style: Style
    picture: Picture
    repeat: tuple[bool, bool]


class Sprite(Struct, frozen=True):
    """A tile object, turned clockwise about its centre."""

    stamp: int
    centre: Pair
    size: Pair
    rotation: float
    opacity: float


class SpriteLayer(Struct, frozen=True):
    style: Style
    sprites: tuple[Sprite, ...]


Layer = TileLayer | ImageLayer | SpriteLayer


class Artwork(Struct, frozen=True):
    tile_size: tuple[int, int]
    origin: Pair  # of square (0, 0), in the map's pixels
    render_order: str
    background: Colour | None
    stamps: dict[int, Stamp]
    layers: tuple[Layer, ...]  # those that show, bottom first


class MapUnit(Struct, frozen=True):
    """An object of class `unit` or `item`."""

    name: str
    x: int  # the square that holds its centre
    y: int
    centre: Pair  # in squares
    properties: dict[str, object]  # str, int, float, bool, or lists and dicts of them
    place: str


class TiledField(Struct, frozen=True):
    width: int
    height: int
    terrain: tuple[tuple[str, ...], ...]
    elevation: tuple[tuple[float, ...], ...]
    # Each square's `paint` words, bottom first; None if the map has art of its own.
    scenery: tuple[tuple[tuple[str, ...], ...], ...] | None
    units: tuple[MapUnit, ...]
    items: tuple[MapUnit, ...]
    properties: dict[str, object]
    warnings: tuple[str, ...]
    artwork: Artwork
