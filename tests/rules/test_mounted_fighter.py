"""Hard to hit from the ground."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize("action", ["attack", "throw"])
def test_those_on_foot_are_at_minus_two_against_him_but_not_his_horse(action):
    table = Table("Ab", A="spear", b="knight")
    assert table.modifiers("A", action, "b")["mounted-fighter"] == -2
    assert "mounted-fighter" not in table.modifiers("A", action, "b's horse")


def test_riders_and_ridden_horses_are_not():
    table = Table("Ab", A="knight", b="knight")
    assert table.modifiers("A", "attack", "b") == table.modifiers("A's horse", "attack", "b") == {}


@pytest.mark.parametrize("rider", ["cleric", "thief", "orc"])
def test_only_a_fighter_gains_it(rider):
    assert Table("Ab", b=f"{rider} mount=light_horse").modifiers("A", "attack", "b") == {}


def test_left_out_he_is_as_easy_as_any():
    assert Table("Ab", b="knight", off=["mounted-fighter"]).modifiers("A", "attack", "b") == {}
