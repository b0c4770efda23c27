"""On the ground."""

import pytest

from tests.rules.table import Table


def test_his_blows_are_at_minus_four():
    assert Table("Ab", A="prone").modifiers("A", "attack", "b") == {"prone": -4}


@pytest.mark.parametrize("weapon", ["quarterstaff", "long_spear", "great_sword", "lance"])
def test_heavy_and_two_handed_weapons_are_no_use(weapon):
    assert Table("Ab", A=f"prone {weapon}").refusal("A", "attack", "b") == "prone"


def test_he_is_easier_to_strike_and_harder_to_shoot():
    table = Table("Ab", A="spear", b="prone")
    assert table.modifiers("A", "attack", "b") == {"prone": 2}
    assert table.modifiers("A", "throw", "b") == {"range": 1, "prone": -2}


@pytest.mark.parametrize("action", ["move", "run", "withdraw"])
def test_he_cannot_move_until_he_stands(action):
    assert Table("A...b", A="prone").refusal("A", action, (1, 0)) == "prone"


def test_he_shoots_only_a_crossbow_and_at_no_penalty():
    assert Table("A..b", A="prone light_crossbow").modifiers(
        "A", "shoot", "b", phase="surprise"
    ) == {"range": 1}
    for weapon, action in (("long_bow", "shoot"), ("sling", "shoot"), ("spear", "throw")):
        assert Table("A..b", A=f"prone {weapon}").refusal("A", action, "b") == "prone"
