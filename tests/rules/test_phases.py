"""Six phases, each in order of DEX."""

import pytest

from game.core.events import (
    PhaseBegan,
)
from tests.rules.table import Table

PHASES = ["surprise", "magic", "missile", "melee", "morale", "movement"]


def test_a_round_runs_the_six_phases_in_order():
    table = Table("A....b").next_round()
    assert [event.phase for event in table.events(PhaseBegan) if event.round == 1] == PHASES


@pytest.mark.parametrize(
    ("phase", "words"),
    [
        ("surprise", "light_crossbow"),
        ("magic", "spells=shield"),
        ("missile", "sling"),
        ("movement", ""),
    ],
)
def test_figures_act_by_dex_whatever_their_side(phase, words):
    table = Table("A.C....b", A=f"dex=8 {words}", b=f"dex=12 {words}", C=f"dex=16 {words}")
    assert table.turns(phase) == "CbA"


def test_a_tie_is_rolled_once_for_the_battle():
    table = Table("A....b", dice={"tie": [1, 2]})
    assert table.turns("movement") == table.next_round().turns("movement") == "bA"


@pytest.mark.parametrize(
    ("words", "command", "phases"),
    [
        ("", ("attack", "b"), "melee"),
        ("hidden", ("attack", "b"), "surprise melee"),
        ("sling", ("shoot", "b"), "missile"),
        ("hidden short_bow", ("shoot", "b"), "surprise missile"),
        ("light_crossbow", ("shoot", "b"), "surprise"),
        ("spear", ("throw", "b"), "missile"),
        ("+acid", ("throw", "b", "acid"), "missile"),
        ("spells=shield", ("cast", None, "shield"), "magic"),
        ("wounds=1 +healing_potion", ("drink", None, "healing_potion"), "magic"),
        ("+mace", ("change_weapon", None, "mace"), "melee movement"),
        ("", ("move", (1, 0)), "movement"),
        ("", ("run", (1, 0)), "movement"),
        ("", ("withdraw", (1, 0)), "movement"),
        ("prone", ("stand",), "movement"),
        ("thief on=%", ("hide",), "movement"),
        ("", ("parry",), " ".join(PHASES)),
    ],
)
def test_each_action_belongs_to_its_phases(words, command, phases):
    table = Table("A.b", A=words)
    assert [p for p in PHASES if not table.refusal("A", *command, phase=p)] == phases.split()


def test_a_crossbow_that_holds_its_shot_does_not_shoot_that_round():
    table = Table("A....b", A="light_crossbow").do("A", "pass", phase="surprise")
    assert table.refusal("A", "shoot", "b") == "phases"


def test_one_who_falls_early_in_the_round_loses_his_later_turns():
    table = Table("A....b.c", A="sling", b="hp=1").do("A", "shoot", "b", hit=15)
    assert table.turns("movement") == "Ac"
