"""A player's own tilesets and painted backgrounds, drawn as Tiled draws them."""

from game.ui.tiled_art.art import TiledArt

__all__ = ["TiledArt"]
