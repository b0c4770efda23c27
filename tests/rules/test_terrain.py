"""What each kind of ground costs and blocks."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(("sign", "feet"), [(".", 5), ("%", 5), (",", 10), ("~", 10), ("*", 10)])
def test_entering_a_square_costs_what_its_ground_says(sign, feet):
    assert Table(f"A{sign}..b").preview("A", "move", (1, 0)).feet == feet


@pytest.mark.parametrize("sign", "=#")
def test_deep_water_and_walls_are_impassable(sign):
    table = Table(f"A{sign}..b")
    assert table.refusal("A", "move", (1, 0)) == "terrain"
    assert table.refusal("A", "move", (2, 0)) == "move"


@pytest.mark.parametrize(
    ("sign", "refusal"), [("%", None), (",", "charge"), ("~", "charge"), ("*", "charge")]
)
def test_no_charge_enters_slow_ground(sign, refusal):
    assert Table(f"A{sign}..b").refusal("A", "charge", "b") == refusal


@pytest.mark.parametrize(("sign", "refusal"), [("=", None), ("*", None), ("#", "sight")])
def test_only_a_wall_blocks_sight(sign, refusal):
    assert Table(f"A{sign}..b", A="sling").refusal("A", "shoot", "b") == refusal
