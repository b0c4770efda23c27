"""Optional: no step goes between two foes who stand corner to corner."""

import pytest

from tests.rules.table import Table

ID = "closed-ranks"


def ranks(sketch="Ab./c../...", on=(ID,), **keys):
    return Table(sketch, on=on, **keys)


@pytest.mark.parametrize("action", ["move", "run", "withdraw"])
def test_no_way_of_moving_passes_between_two_foes(action):
    assert ranks().refusal("A", action, (1, 1))


@pytest.mark.parametrize("sketch", ["AB./c../...", "Ab./.../..c"])
def test_it_takes_two_foes(sketch):
    assert not ranks(sketch).refusal("A", "move", (1, 1))


def test_it_is_off_unless_turned_on():
    assert not ranks(on=()).refusal("A", "move", (1, 1))
