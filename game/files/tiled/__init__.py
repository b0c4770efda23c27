"""Tiled maps as people save them: rewritten as one plain TMX tree, then read by pytmx."""

from game.files.tiled.model import MapUnit, TiledField
from game.files.tiled.reader import read_map

__all__ = ["MapUnit", "TiledField", "read_map"]
