"""The skirmish builder: raise armies, see who is likely to win, and fight."""

from game.ui.screens.skirmish.scene import SkirmishScene

__all__ = ["SkirmishScene"]
