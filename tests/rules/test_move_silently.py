"""Moving without being found."""

import pytest

from game.core.events import (
    Checked,
)
from tests.rules.table import Table


@pytest.mark.parametrize(("roll", "hidden"), [(2, False), (3, True)])
@pytest.mark.parametrize(
    ("sketch", "words"),
    [("A....b/......", "thief hidden"), ("A.#..b/......", "thief"), ("A.#..b/......", "bugbear")],
)
def test_from_hiding_or_out_of_sight_a_skill_roll_ends_the_move_undetected(
    sketch, words, roll, hidden
):
    table = Table(sketch, A=words).do("A", "sneak", (4, 0), skill=roll)
    assert (table["A"].at, bool(table["A"].undetected)) == ((4, 0), hidden)


@pytest.mark.parametrize("words", ["thief", "hidden", "thief hidden mount=light_horse"])
def test_not_while_watched_unskilled_or_mounted(words):
    assert Table("A....b", A=words).refusal("A", "sneak", (1, 0)) == "move-silently"


def test_it_goes_no_further_than_a_move_and_slips_out_of_reach_unharmed():
    table = Table("bA........", A="thief hidden")
    assert table.refusal("A", "sneak", (8, 0)) == "move-silently"
    assert table.do("A", "sneak", (7, 0), skill=3)["A"].at == (7, 0)


def test_the_invisible_need_no_roll_and_provoke_nothing():
    table = Table("bA....C", A="thief", C="spells=invisibility").do(
        "C", "cast", "A", "invisibility"
    )
    assert not table.preview("A", "move", (4, 0)).risks
    assert table.do("A", "move", (4, 0))["A"].undetected
    assert (table["A"].at, table.events(Checked)) == ((4, 0), [])


def test_left_out_nobody_sneaks():
    assert (
        Table("A..b", A="thief hidden", off=["move-silently"]).refusal("A", "sneak", (1, 0))
        == "move-silently"
    )
