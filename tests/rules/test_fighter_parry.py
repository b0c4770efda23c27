"""A fighter's better guard."""

import pytest

from tests.rules.table import Table


def penalty(defender, action="attack", **keys):
    table = Table("Ab", A="spear", b=f"parrying {defender}", **keys)
    return table.modifiers("A", action, "b").get("parry", 0)


@pytest.mark.parametrize(
    ("level", "value"), [(1, -2), (4, -2), (7, -2), (8, -3), (10, -4), (20, -9)]
)
def test_it_equals_his_damage_bonus_is_never_under_two_and_is_one_more_with_a_shield(level, value):
    assert (penalty(f"level={level}"), penalty(f"level={level} shield")) == (value, value - 1)


def test_other_classes_do_not_improve():
    assert penalty("cleric level=20") == -2


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("shield", -3),
        ("shield level=10", -5),
        ("level=10", 0),
        ("cleric shield", 0),
        ("orc", 0),
        ("shield halberd", 0),
    ],
)
def test_only_a_fighter_using_a_shield_parries_missiles(words, value):
    assert penalty(words, "throw") == value


def test_he_may_declare_it_as_the_arrow_is_aimed():
    table = (
        Table("A...b", A="long_bow", b="shield").do("A", "shoot", "b", stop="parry").answer("parry")
    )
    assert [m.value for m in table.blow.modifiers if "parry" in m.rule] == [-3]


def test_left_out_he_parries_like_anyone():
    assert penalty("level=10 shield", off=["fighter-parry"]) == -3
    assert penalty("level=10 shield", "throw", off=["fighter-parry"]) == 0


@pytest.mark.parametrize(("level", "value", "by"), [(1, -2, ""), (10, -4, "fighter-parry")])
def test_it_is_shown_as_one_parry_modifier(level, value, by):
    [modifier] = Table("Ab", b=f"parrying level={level}").odds("A", "attack", "b").modifiers
    assert (modifier.rule, modifier.value, modifier.by) == ("parry", value, by)
