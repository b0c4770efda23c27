"""Optional: a heavy blow floors its target."""

import pytest

from tests.rules.table import Table


def floored(weapon, damage, check=11, target="", on=("knock-down",)):
    table = Table("A.b./....", A=weapon, b=target, on=on)
    action, phase = ("shoot", "surprise") if "crossbow" in weapon else ("attack", "melee")
    return bool(
        table.do("A", action, "b", phase=phase, hit=17, damage=damage, check=check)["b"].prone
    )


@pytest.mark.parametrize("weapon", ["flail", "light_crossbow"])
def test_five_damage_calls_for_a_dex_check(weapon):
    assert [floored(weapon, 5), floored(weapon, 5, check=10), floored(weapon, 4)] == [
        True,
        False,
        False,
    ]


def test_not_with_a_normal_weapon_nor_on_the_large():
    assert not floored("sword", 6)
    assert not floored("flail", 6, target="hill_giant")


def test_a_rider_is_knocked_from_the_saddle():
    assert floored("flail", 5, target="mount=light_horse")


def test_it_is_off_unless_turned_on():
    assert not floored("flail", 6, on=())
