"""What a Tiled map holds: the board and units for the rules, and the artwork for the screen."""

from msgspec import Struct

from game.core.edges import Barrier, Edge
from game.files.pictures import Colour, Picture

Pair = tuple[float, float]
WHITE: Colour = (255, 255, 255, 255)


class Region(Struct, frozen=True):
    """A rectangle of a picture: left, top, width and height."""

    picture: Picture
    rect: tuple[int, int, int, int]


class TileImage(Struct, frozen=True):
    """How one tile is drawn."""

    region: Region
    frames: tuple[tuple[Region, int], ...]  # each with its milliseconds; none for a still tile
    size: Pair  # in a tile layer
    offset: Pair
    keeps_shape: bool  # when stretched


class OrientedTile(Struct, frozen=True):
    """A tile as it lies on the map: transposed first, then flipped."""

    image: TileImage
    flip_x: bool
    flip_y: bool
    transposed: bool


class LayerStyle(Struct, frozen=True):
    """A layer's own settings combined with its groups'. Lengths are in the map's pixels."""

    offset: Pair = (0.0, 0.0)
    opacity: float = 1.0
    tint: Colour = WHITE
    mode: str = "normal"


class TileLayer(Struct, frozen=True):
    style: LayerStyle  # the offset is that of the first cell
    rows: tuple[tuple[int, ...], ...]  # keys of Artwork.tiles, or 0


class ImageLayer(Struct, frozen=True):
    style: LayerStyle
    picture: Picture
    repeat: tuple[bool, bool]


class Sprite(Struct, frozen=True):
    """A tile object, turned clockwise about its centre."""

    gid: int  # a key of Artwork.tiles
    centre: Pair
    size: Pair
    rotation: float
    opacity: float


class SpriteLayer(Struct, frozen=True):
    style: LayerStyle
    sprites: tuple[Sprite, ...]


Layer = TileLayer | ImageLayer | SpriteLayer


class Artwork(Struct, frozen=True):
    tile_size: Pair
    origin: Pair  # of square (0, 0), in the map's pixels
    render_order: str
    background: Colour | None
    tiles: dict[int, OrientedTile]
    layers: tuple[Layer, ...]  # those that show, bottom first


class PlacedObject(Struct, frozen=True):
    """An object of class `unit` or `item`."""

    name: str
    x: int  # the square that holds its centre
    y: int
    centre: Pair  # in squares
    properties: dict[str, object]  # str, int, float, bool, or lists and dicts of them
    label: str  # how messages name it


class TiledField(Struct, frozen=True):
    width: int
    height: int
    terrain: tuple[tuple[str, ...], ...]
    elevation: tuple[tuple[float, ...], ...]
    # Each square's `paint` words, bottom first; None if the map has art of its own.
    scenery: tuple[tuple[tuple[str, ...], ...], ...] | None
    units: tuple[PlacedObject, ...]
    items: tuple[PlacedObject, ...]
    properties: dict[str, object]
    warnings: tuple[str, ...]
    artwork: Artwork
    edges: dict[Edge, Barrier]
