"""A skill that makes one change free."""

from game.core.events import Checked
from tests.rules.table import Table


def rolled(roll, **keys):
    return Table(".Ab", A="skills=quick_draw +mace", **keys).stage(skill=roll).answer()


def test_it_is_rolled_unasked_in_the_first_phase():
    assert [(event.phase, event.passed) for event in rolled(3).events(Checked)] == [
        ("surprise", True)
    ]


def test_a_success_makes_one_change_free_at_any_time_and_nothing_is_dropped():
    table = rolled(3).do("A", "quick_draw", item="mace", phase="melee")
    assert (table.holds("A"), table.carries("A"), table.ground) == ("mace", ["sword"], [])
    assert table.refusal("A", "attack", "b") is table.refusal("A", "move", (0, 0)) is None
    assert table.refusal("A", "quick_draw", item="sword") == "quick-draw"


def test_a_failure_costs_nothing():
    table = rolled(2)
    assert table.refusal("A", "quick_draw", item="mace") == "quick-draw"
    assert table.refusal("A", "attack", "b") is table.refusal("A", "move", (0, 0)) is None


def test_a_success_does_not_keep_until_the_next_round():
    assert rolled([3, 2]).next_round().refusal("A", "quick_draw", item="mace") == "quick-draw"


def test_left_out_it_is_not_rolled():
    assert not rolled(3, off=["quick-draw"]).events(Checked)
