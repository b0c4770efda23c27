"""Giving up attacks to be harder to hit."""

import pytest

from game.core.events import (
    AttackRolled,
)
from tests.rules.table import Table, by_rule


def penalty(defender, attacker="", action="attack", **keys):
    table = Table("Ab", A=attacker, b=f"parrying {defender}", **keys)
    return table.modifiers("A", action, "b").get("parry", 0)


def test_a_parry_is_minus_two_or_minus_three_with_a_shield_which_still_helps_the_ac():
    assert [penalty(words) for words in ("", "shield", "shield fist", "shield halberd")] == [
        -2,
        -3,
        -3,
        -2,
    ]
    assert Table("Ab", b="parrying shield").odds("A", "attack", "b").need == 14


@pytest.mark.parametrize(
    ("defender", "attacker", "value"),
    [
        ("dagger", "flail", 0),
        ("long_bow", "flail", 0),
        ("dagger", "battle_axe", -2),
        ("long_bow", "sword", -2),
        ("mace", "flail", -2),
        ("dagger shield", "flail", -3),
        ("dagger", "wolf", -2),
    ],
)
def test_only_a_light_weapon_against_a_heavy_one_fails(defender, attacker, value):
    assert penalty(defender, attacker) == value


@pytest.mark.parametrize("words", ["fist", "wolf", "thief fist shield"])
def test_it_takes_a_weapon_or_a_shield(words):
    assert Table("Ab", A=words).refusal("A", "parry") == "parry"


def test_it_may_be_declared_as_a_blow_is_announced_before_the_roll():
    table = Table("Ab").do("A", "attack", "b", hit=11, stop="parry")
    assert (table.asked, table.blows) == (("b", "parry"), [])
    assert (by_rule(table.answer("parry").blow), table.lost("b")) == ({"parry": -2}, 0)


@pytest.mark.parametrize(
    ("words", "covered"),
    [("goblin club", 1), ("level=1", 1), ("level=2", 2), ("gnoll", 2), ("level=3", 3)],
)
def test_it_covers_as_many_blows_as_his_level_and_one_at_least(words, covered):
    table = (
        Table("Ab", A="troll", b=f"parrying {words}")
        .do("A", "attack", "b")
        .answer("attack", "b")
        .answer("attack", "b")
    )
    assert ["parry" in by_rule(e.forecast) for e in table.events(AttackRolled)] == [
        n < covered for n in range(3)
    ]


def test_a_blow_that_it_cannot_affect_does_not_count():
    table = (
        Table("AbC", A="flail", b="dagger parrying").do("A", "attack", "b").do("C", "attack", "b")
    )
    assert by_rule(table.blow) == {"parry": -2}


def test_not_after_attacking_nor_after_an_extra_attack():
    assert Table("Ab").do("A", "attack", "b").refusal("A", "parry") == "action-economy"
    assert (
        Table("..Ab").do("A", "move", (0, 0)).answer("attack", "A").refusal("b", "parry") == "parry"
    )


def test_the_parrier_makes_no_attack_but_may_move_and_is_free_next_round():
    table = Table("..Ab.", b="dex=3").do("b", "parry", phase="melee")
    assert table.do("A", "move", (0, 0)).asked == ("b", "turn")
    assert table.refusal("b", "move", (4, 0)) is None
    table.do("b", "move", (1, 0)).next_round()
    assert table.modifiers("A", "attack", "b") == table.modifiers("b", "attack", "A") == {}


def test_nobody_is_asked_to_parry_a_blow_from_the_undetected():
    assert Table("Ab", A="hidden").do("A", "attack", "b", stop="parry").blows == ["A>b"]


def test_left_out_nobody_parries():
    assert Table("Ab", off=["parry"]).do("A", "attack", "b", stop="parry").blows == ["A>b"]
    assert penalty("", off=["parry"]) == 0


@pytest.mark.parametrize("held", ["long_bow", "dagger"])
def test_one_whose_weapon_is_too_light_may_draw_a_sword_and_parry(held):
    table = Table("Ab", A="great_sword", b=f"{held} +knife +sword")
    decision = table.do("A", "attack", "b", stop="parry").battle.decision
    (command,) = decision.options("parry")
    assert (command.item, decision.label(command)) == ("sword", "Draw sword and parry")
    need = decision.preview(command).forecasts[0].need
    table.answer("parry", item="sword")
    assert (by_rule(table.blow), table.blow.need) == ({"parry": -2}, need)
    assert table.ground == [(held, (1, 0))]
