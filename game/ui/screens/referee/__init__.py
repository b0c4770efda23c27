"""The referee's table: set a position up, and see what the rules make of it."""

from game.ui.screens.referee.scene import RefereeScene

__all__ = ["RefereeScene"]
