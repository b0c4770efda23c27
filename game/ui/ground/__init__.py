"""Paints the battlefield: seamless ground, relief, walls, props and light."""

from game.ui.ground.ground import ZOOMS, Ground

__all__ = ["ZOOMS", "Ground"]
