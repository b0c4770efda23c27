"""Rearranging a side before round 1."""

import pytest

from tests.rules.table import Table


def deploying(**keys):
    return Table("AC#...b/.......", side=[{"id": "blue", "deploy": [0, 0, 3, 2]}], **keys).answer()


def test_a_side_places_its_figures_inside_its_own_ground():
    table = deploying().answer("place", "A", square=(2, 1))
    assert (table["A"].at, table.asked) == ((2, 1), ("A", "deployment"))
    assert table.answer().turns("movement") == "AbC"


def test_friends_change_places_and_horses_come_along():
    table = deploying(A="mount=light_horse").answer("place", "A", square=(1, 0))
    assert (table["A"].at, table["A's horse"].at, table["C"].at) == ((1, 0), (1, 0), (0, 0))


@pytest.mark.parametrize(
    ("name", "square", "rule"),
    [("A", (3, 0), "deployment"), ("A", (2, 0), "terrain"), ("b", (0, 1), "deployment")],
)
def test_a_wrong_placing_is_refused(name, square, rule):
    table = deploying()
    assert table.battle.decision.refusal(table.command("place", name, square=square)).rule == rule


def test_left_out_the_battle_starts_at_once():
    assert deploying(off=["deployment"]).asked == ("A", "turn")


def test_a_foe_hiding_on_the_ground_is_not_given_away_until_somebody_is_put_there():
    side = [{"id": "blue", "deploy": [0, 0, 3, 1]}]
    table = Table("A.b...c", b="thief hidden on=%", side=side).answer()
    assert not table.battle.decision.refusal(table.command("place", "A", square=(2, 0)))
    table.answer("place", "A", square=(2, 0))
    assert table["A"].at == (0, 0) and not table["b"].undetected
    assert table.battle.undo_floor == len(table.battle.history)
