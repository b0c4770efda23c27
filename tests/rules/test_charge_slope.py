"""Uphill and down."""

import pytest

from game.core.events import (
    AttackRolled,
)
from tests.rules.table import Table, apart, by_rule


@pytest.mark.parametrize(
    ("heights", "to_hit", "damage"),
    [
        ("00001", {}, "1d6"),
        ("10000", {"charge": 1}, "1d6+2"),
        ("01100", {"charge": 1}, "1d6+1"),
        ("10001", {"charge": 1}, "1d6+1"),
    ],
)
def test_the_start_is_compared_with_the_targets_square(heights, to_hit, damage):
    forecast = Table("A...b", heights=heights).odds("A", "charge", "b")
    assert (by_rule(forecast), forecast.damage) == (to_hit, damage)


def test_downhill_it_goes_five_feet_further():
    assert Table(apart(13), heights="1" + "0" * 13).do("A", "charge", "b")["A"].at == (12, 0)
    assert Table(apart(14), heights="1" + "0" * 14).refusal("A", "charge", "b") == "charge"


def test_uphill_loses_only_the_charges_own_bonuses():
    forecast = Table("A...b", A="knight", heights="00001").odds("A", "charge", "b")
    assert (by_rule(forecast), forecast.damage) == ({"rider-reach": 1}, "1d8+2")


def test_uphill_it_is_still_a_charge_for_a_spear_to_receive():
    table = (
        Table("A...b", b="spear", heights="00001")
        .do("A", "charge", "b")
        .answer("attack", "A", stop="parry")
    )
    assert table.events(AttackRolled)[0].forecast.damage == "2d6"


def test_left_out_all_ground_is_level():
    assert (
        Table("A...b", heights="00001", off=["charge-slope"]).odds("A", "charge", "b").damage
        == "1d6+1"
    )
