"""A point in the gaps."""

import pytest

from tests.rules.table import Table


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
