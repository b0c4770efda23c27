"""No shooting in contact."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(
    ("weapon", "phase"),
    [("long_bow", "missile"), ("sling", "missile"), ("heavy_crossbow", "surprise")],
)
def test_contact_silences_a_shooter_at_any_target(weapon, phase):
    table = Table("bA...c", A=weapon)
    assert {table.refusal("A", "shoot", name, phase=phase) for name in "bc"} == {
        "missiles-in-melee"
    }


def test_throwing_is_still_allowed():
    table = Table("bA...c", A="hand_axe +oil")
    assert table.refusal("A", "throw", "c") is table.refusal("A", "throw", "b", "oil") is None


def test_a_pike_at_a_distance_or_a_stray_horse_silences_nobody():
    assert Table("cA.b", A="sling", b="pike", c="light_horse").refusal("A", "shoot", "b") is None


def test_left_out_one_may_shoot_from_contact():
    assert Table("Ab", A="sling", off=["missiles-in-melee"]).refusal("A", "shoot", "b") is None
