"""Tiled maps as people save them: rewritten as one flat TMX tree, then read by pytmx."""

from game.files.tiled.model import PlacedObject, TiledField
from game.files.tiled.reader import read_map

__all__ = ["PlacedObject", "TiledField", "read_map"]
