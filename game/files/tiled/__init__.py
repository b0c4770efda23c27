"""Tiled maps as people save them: rewritten as one plain TMX tree, then read by pytmx."""

from game.files.tiled.board import read_map
from game.files.tiled.field import MapUnit, TiledField

__all__ = ["MapUnit", "TiledField", "read_map"]
