"""A point in the gaps."""

import pytest

from tests.rules.table import Table, by_rule


@pytest.mark.parametrize(
    ("weapon", "target", "modifiers"),
    [
        ("dagger", "prone plate", {"prone": 2, "prone-plate": 4}),
        ("sword", "prone plate", {"prone": 2, "prone-plate": 4}),
        ("mace", "prone plate", {"prone": 2}),
        ("dagger", "prone mail", {"prone": 2}),
        ("dagger", "plate", {}),
    ],
)
def test_it_takes_a_point_a_prone_foe_and_plate(weapon, target, modifiers):
    assert Table("Ab", A=weapon, b=target).modifiers("A", "attack", "b") == modifiers


def test_never_with_a_missile():
    assert "prone-plate" not in Table("Ab", A="dagger", b="prone plate").modifiers(
        "A", "throw", "b"
    )


def test_left_out_only_the_two_counts():
    assert Table("Ab", b="prone plate", off=["prone-plate"]).modifiers("A", "attack", "b") == {
        "prone": 2
    }


@pytest.mark.parametrize("creature", ["wolf", "purple_worm"])
def test_teeth_and_stings_are_not_rated_weapons(creature):
    table = Table("A.b/...", A=creature, b="plate prone")
    blows = table.preview("A", "attack", "b").forecasts
    assert all(by_rule(blow) == {"prone": 2} for blow in blows) and blows
