"""A lance couched on a warhorse."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("mount=medium_warhorse", "2d8"),
        ("mount=heavy_warhorse", "2d8"),
        ("mount=heavy_warhorse level=4 str=15", "2d8+2"),
        ("mount=light_horse", "1d8+1"),
        ("", "1d8+1"),
        ("mount=heavy_warhorse spear", "1d6+1"),
    ],
)
def test_from_a_warhorse_double_dice_replace_the_one_damage(words, damage):
    table = Table("A....b", A=f"lance {words}")
    assert (
        table.odds("A", "charge", "b").damage,
        table.modifiers("A", "charge", "b")["charge"],
    ) == (damage, 1)


def test_downhill_still_adds_one():
    assert (
        Table("A...b", A="lance mount=medium_warhorse", heights="10000")
        .odds("A", "charge", "b")
        .damage
        == "2d8+1"
    )


def test_only_a_charge_doubles():
    assert Table("Ab", A="lance mount=medium_warhorse").odds("A", "attack", "b").damage == "1d8"


def test_left_out_it_is_an_ordinary_charge():
    assert (
        Table("A...b", A="lance mount=medium_warhorse", off=["lance"])
        .odds("A", "charge", "b")
        .damage
        == "1d8+1"
    )
