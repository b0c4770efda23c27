"""The attack roll."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(("roll", "lost"), [(14, 0), (15, 1)])
def test_a_blow_hits_on_the_base_number_less_the_armour_class(roll, lost):
    table = Table("Ab", b="mail shield").do("A", "attack", "b", hit=roll)
    assert (table.blow.need, table.blow.chance, table.lost("b")) == (15, 0.3, lost)


def test_a_natural_twenty_can_miss():
    table = Table("Ab", A="goblin club", b="angel shield").do("A", "attack", "b", hit=20)
    assert (table.blow.need, table.blow.chance, table.lost("b")) == (21, 0, 0)


def test_a_natural_one_can_hit():
    table = Table("Ab", A="level=13").do("A", "attack", "b", hit=1)
    assert table.blow.chance == 1
    assert table.lost("b")


def test_a_hit_does_at_least_one():
    feather = {"feather": {"damage": "1d4-3"}}
    assert (
        Table("Ab", A="weapon=feather", weapon=feather).do("A", "attack", "b", hit=15).lost("b")
        == 1
    )


@pytest.mark.parametrize(
    ("words", "ac"),
    [
        ("", 9),
        ("leather", 7),
        ("mail", 5),
        ("plate", 3),
        ("plate shield", 2),
        ("ac=6 leather", 6),
        ("ac=6 mail", 5),
        ("ac=6 shield", 5),
        ("shield halberd", 9),
        ("shield long_bow", 9),
        ("thief shield", 9),
        ("magic_user shield", 9),
        ("cleric shield", 8),
        ("shield lance", 9),
        ("shield lance mount=light_horse", 8),
    ],
)
def test_armour_class_is_the_better_of_hide_and_armour_with_a_shield_if_in_use(words, ac):
    assert Table("Ab", b=words).odds("A", "attack", "b").ac == ac
