"""Up to 5' is a slope, and more is a cliff."""

import pytest

from tests.rules.table import Table


def test_a_slope_costs_nothing_extra():
    assert Table("A....b", heights="012333").preview("A", "move", (3, 0)).feet == 15


@pytest.mark.parametrize("heights", ["0222", "2000"])
def test_no_step_crosses_a_cliff_up_or_down(heights):
    assert Table("A..b", heights=heights).refusal("A", "move", (1, 0)) == "move"


def test_melee_crosses_a_slope_but_not_a_cliff():
    assert Table("Ab", heights="01").refusal("A", "attack", "b") is None
    assert Table("Ab", heights="02").refusal("A", "attack", "b") == "reach"
