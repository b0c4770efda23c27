"""Optional: a charge needs a clear, straight lane."""

import pytest

from tests.rules.table import Table

ID = "straight-charge"


def lanes(sketch, on=(ID,), **keys):
    return Table(sketch, on=on, **keys)


def refused(table, target="b", **keys):
    return table.decision("A", "charge").refusal(table.command("charge", target, **keys))


@pytest.mark.parametrize("between", ["C", "c", ",", "~", "*"])
def test_a_figure_or_slow_ground_in_the_lane_stops_a_charge(between):
    refusal = refused(lanes(f"....../A.{between}..b/......"), square=(4, 1))
    assert (refusal.rule, refusal.blocked) == (ID, (2, 1))
    assert refusal.lane == tuple((x, 1) for x in range(5))


def test_a_charge_goes_down_its_lane():
    table = lanes("A...../....../.....b")
    assert table.preview("A", "charge", "b", square=(4, 1)).route[::3] == ((0, 0), (3, 1))
    assert table.do("A", "charge", "b", square=(4, 1)).blows == ["A>b"]


def test_a_charge_ends_on_the_near_side_of_its_target():
    table = lanes("....../A...b./......")
    assert [y for y in range(3) if not refused(table, square=(3, y))] == [0, 1, 2]
    assert refused(table, square=(4, 0)).rule == ID


def test_it_is_off_unless_turned_on():
    assert not refused(lanes("....../A.,..b/......", on=()), square=(4, 1))
