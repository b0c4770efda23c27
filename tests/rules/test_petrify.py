"""Flesh turned to stone."""

import pytest

from tests.rules.powers import beast, bite, caster, only_wounds, states


@pytest.mark.parametrize(("power", "refusal"), [("poison", None), ("petrify", "spells")])
def test_stone_is_down_and_past_healing(power, refusal):
    table = beast(bite(power), sketch="Abc", c="cleric level=2 spells=cure_light_wounds")
    table.do("A", "attack", "b", hit=19).next_round()
    assert table["b"].down
    assert table.refusal("c", "cast", "b", item="cure_light_wounds") == refusal
    assert ("down" in states(table, "b")) == (power == "poison")


def test_a_gaze_needs_sight():
    assert caster("petrify", sketch="A#b").refusal("A", "cast", "b", item="hex") == "sight"


def test_a_horse_of_stone_throws_its_rider():
    table = beast(bite("petrify"), b="mount=light_horse").do("A", "attack", "b's horse", hit=19)
    assert table["b"].prone and not table["b"].mount


def test_the_last_foe_turned_to_stone_ends_the_battle():
    assert caster("petrify", sketch="A.b").do("A", "cast", "b", item="hex").winner == "blue"


def test_left_out_a_bite_only_wounds():
    assert only_wounds("petrify")
