"""Every kind of command can be given by mouse."""

from importlib import import_module

from game.rules.book import RULES
from tests.ui.clicks import CLAIMED


def test_every_action_in_the_book_is_clicked_by_some_test():
    for subject in ("attacks", "kit", "magic", "menu", "moves", "reactions"):
        import_module(f"tests.ui.test_battle_{subject}")
    for subject in ("powers", "doors", "judges_hand"):
        import_module(f"tests.ui.test_{subject}")
    assert {"pass"} | {action.id for rule in RULES for action in rule.actions} <= CLAIMED
