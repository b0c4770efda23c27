"""Figures of two classes. `Nature.is_a` answers for both, and the table of classes merges them."""

from game.core.rule import Rule

TWO_CLASSES = Rule.plain("two-classes", "Two classes", fixed=True)
