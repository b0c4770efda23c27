"""Figures of two classes."""

import pytest

from tests.rules.table import CONTENT, Table


@pytest.mark.parametrize(("level", "base"), [(1, 19), (4, 17), (7, 14), (16, 7)])
def test_it_has_the_better_base_number(level, base):
    assert (
        Table("Ab", A=f"class=magic_user/fighter level={level}").odds("A", "attack", "b").base
        == base
    )


def test_its_hit_die_is_the_mean():
    names = ("fighter/magic_user", "fighter/cleric", "thief/magic_user")
    assert [CONTENT.classes[name].hit_die for name in names] == [6, 7, 4]


@pytest.mark.parametrize("sequence", ["phases", "sides"])
def test_it_reads_scrolls_and_bears_a_shield(sequence):
    words = "class=fighter/magic_user shield +scroll:magic_missile"
    table = Table("A...b", A=words, sequence=sequence)
    assert table.view.uses_shield(table["A"])
    assert table.do("A", "cast", "b", item="scroll:magic_missile", damage=3).lost("b") == 4


def test_it_counts_as_each_class_for_every_rule():
    rider = Table("Ab", A="class=thief/fighter mount=light_horse")
    assert rider.modifiers("b", "attack", "A")["mounted-fighter"] == -2
    assert Table("Ab", A="class=fighter/thief hidden").odds("A", "attack", "b").times == 2
    assert Table("A..b", A="class=fighter/cleric", b="skeleton").refusal("A", "turn_undead") is None
    assert Table("Ab", A="class=cleric/thief").odds("A", "attack", "b").earns_from == 20


@pytest.mark.parametrize(("other", "penalty"), [("fighter", -4), ("cleric", -2)])
def test_it_parries_as_a_fighter(other, penalty):
    table = Table("Ab", b=f"class=magic_user/{other} level=10 parrying")
    assert table.modifiers("A", "attack", "b")["parry"] == penalty


def test_a_fighter_and_thief_gets_up_by_the_higher_ability():
    table = Table("A..b", A="class=fighter/thief prone str=9 dex=16")
    assert table.preview("A", "stand", intent="quick").first.need == 16
