"""Optional: a short weapon inside a long one's guard."""

import pytest

from tests.rules.table import Table


def blows(mine, theirs, on=("quick-weapon",)):
    table = Table("Ab", A=mine, b=theirs, on=on).do("A", "attack", "b")
    while table.asked == ("A", "quick-weapon"):
        table.answer("attack", "b")
    return len(table.blows)


@pytest.mark.parametrize(
    ("mine", "theirs", "count"),
    [
        ("dagger", "sword", 1),
        ("dagger", "battle_axe", 2),
        ("dagger", "spear", 2),
        ("dagger", "halberd", 3),
        ("dagger", "pike", 3),
        ("pike", "dagger", 1),
        ("wolf", "pike", 1),
    ],
)
def test_four_lower_strikes_twice_and_eight_lower_three_times(mine, theirs, count):
    assert blows(f"{mine} engaged", theirs) == count


def test_not_in_the_first_round():
    assert blows("dagger", "pike") == 1


def test_it_is_off_unless_turned_on():
    assert blows("dagger engaged", "pike", on=()) == 1
