"""One attack and one move a round."""

import pytest

from game.core.commands import Refused
from game.core.events import (
    AttackRolled,
)
from tests.rules.table import Table, by_rule


def test_a_figure_attacks_once_and_moves_once():
    table = Table("..Ab").do("A", "attack", "b")
    assert table.refusal("A", "attack", "b") == "action-economy"
    table.do("A", "move", (1, 0)).answer()
    assert table.refusal("A", "move", (0, 0)) == "action-economy"


def test_both_come_back_next_round():
    table = Table("Ab").do("A", "attack", "b").next_round().do("A", "attack", "b")
    assert table.blows == ["A>b", "A>b"]


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("spells=shield", ("cast", None, "shield")),
        ("+wand:shield", ("cast", None, "wand:shield")),
        ("magic_user +scroll:shield", ("cast", None, "scroll:shield")),
        ("wounds=5 +healing_potion", ("drink", None, "healing_potion")),
        ("+oil", ("throw", "b", "oil")),
        ("cleric", ("turn_undead",)),
    ],
)
def test_magic_and_flasks_use_the_attack_but_not_the_move(words, command):
    table = Table("A...b..c", A=words, b="zombie").do("A", *command, turning=2)
    assert table.refusal("A", "run", (1, 0)) == "action-economy"
    assert table.refusal("A", "move", (1, 0)) is None


def test_a_monster_makes_all_its_natural_attacks_and_may_share_them_out():
    table = (
        Table("bAc", A="troll").do("A", "attack", "b").answer("attack", "c").answer("attack", "b")
    )
    assert table.blows == ["A>b", "A>c", "A>b"]
    assert [e.forecast.weapon for e in table.events(AttackRolled)] == ["bite", "claw", "claw"]
    assert table.asked[1] == "turn"


def test_a_monster_charges_with_its_best_attack_only():
    table = Table("A....b./.......", A="purple_worm", off=["meet-charge"])
    table.do("A", "charge", "b", save=20)
    assert (table.blows, table.blow.weapon, table.asked[1]) == (["A>b"], "sting", "turn")


def test_a_monster_meets_a_charge_with_its_best_attack_only():
    table = Table("A...b./......", b="dragon").do("A", "charge", "b").answer("attack", "A")
    assert (table.blows, table.blow.weapon, table.asked[1]) == (["A>b", "b>A"], "bite", "turn")


def test_a_monster_with_a_weapon_in_hand_uses_it_instead():
    forecasts = Table("Ab", A="troll club").preview("A", "attack", "b").forecasts
    assert [forecast.weapon for forecast in forecasts] == ["club"]


def test_an_extra_attack_carries_over_no_bonus():
    table = Table("A...b", off=["meet-charge"]).do("A", "charge", "b", hit=19).answer("attack", "b")
    assert (by_rule(table.blow), table.blow.damage) == ({}, "1d6")


def test_an_extra_attack_costs_neither_action():
    table = Table("..Ab...").do("A", "move", (0, 0)).answer("attack", "A")
    assert table.refusal("b", "move", (6, 0)) is None
    assert not (table["b"].spent.attack or table["b"].spent.move)


def test_a_refused_command_changes_nothing():
    table = Table("A.....b").until("A", "movement")
    before = table.battle.snapshot()
    with pytest.raises(Refused, match="melee phase"):
        table.answer("attack", "b")
    assert table.battle.snapshot() == before
