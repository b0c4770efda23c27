"""The score or less."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(("roll", "passed"), [(13, True), (14, False)])
def test_an_ordinary_check_is_on_a_d20(roll, passed):
    table = Table("A..b", A="str=13 prone").do("A", "stand", intent="quick", check=roll)
    assert table.checks("stand-and-mount") == [("d20", 13, passed)]


@pytest.mark.parametrize(("roll", "passed"), [(13, True), (14, False)])
def test_a_preposterous_one_is_on_a_d100(roll, passed):
    table = Table("Ab", A="dex=13").do("A", "improvise", item="whirl", check=roll)
    assert table.checks("improvise") == [("d100", 13, passed)]
