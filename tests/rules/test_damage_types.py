"""Optional: the right weapon for the armour."""

import pytest

from tests.rules.table import Table, by_rule


@pytest.mark.parametrize(
    ("weapon", "armour", "to_hit", "damage"),
    [
        ("mace", "plate", 1, "1d6"),
        ("mace", "mail", 0, "1d6"),
        ("spear", "mail", 1, "1d6"),
        ("spear", "plate", 0, "1d6"),
        ("battle_axe", "leather", 0, "1d6+1"),
        ("battle_axe", "none", 0, "1d6+1"),
        ("battle_axe", "mail", 0, "1d6"),
        ("sword", "mail", 1, "1d6"),
        ("sword", "leather", 0, "1d6+1"),
    ],
)
def test_each_type_has_its_armour(weapon, armour, to_hit, damage):
    forecast = Table("Ab", A=weapon, b=armour, on=["damage-types"]).odds("A", "attack", "b")
    assert (by_rule(forecast).get("damage-types", 0), forecast.damage) == (to_hit, damage)


def test_barding_counts_as_mail():
    assert (
        Table("Ab", A="spear", b="knight", on=["damage-types"]).modifiers(
            "A", "attack", "b's horse"
        )["damage-types"]
        == 1
    )


def test_it_is_off_unless_turned_on():
    assert Table("Ab", A="mace", b="plate").modifiers("A", "attack", "b") == {}
