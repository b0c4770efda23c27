"""The longer weapon, from the saddle."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(
    ("foe", "bonus"),
    [
        ("mace", 1),
        ("long_bow", 1),
        ("sword", 0),
        ("spear", 0),
        ("fist", 0),
        ("wolf", 0),
        ("cleric mace mount=light_horse", 0),
    ],
)
def test_a_rider_gains_one_against_a_shorter_weapon_on_foot(foe, bonus):
    table = Table("Ab", A="mount=light_horse", b=foe)
    assert table.modifiers("A", "attack", "b").get("rider-reach", 0) == bonus


def test_not_with_a_missile_nor_for_his_horse():
    table = Table("Ab", A="spear mount=heavy_warhorse", b="dagger")
    assert table.modifiers("A", "throw", "b") == {"range": 1}
    assert table.modifiers("A's horse", "attack", "b") == {}


def test_left_out_the_saddle_gives_nothing():
    assert (
        Table("Ab", A="mount=light_horse", b="mace", off=["rider-reach"]).modifiers(
            "A", "attack", "b"
        )
        == {}
    )
