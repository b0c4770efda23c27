"""Sides caught off guard."""

import pytest

from game.core.events import (
    SideRolled,
)
from tests.rules.table import Table


@pytest.mark.parametrize(
    ("rolls", "rounds"),
    [
        ((3, 6), ["Ab"]),
        ((6, 1), ["A", "Ab"]),
        ((2, 3), ["b", "b", "Ab"]),
        ((1, 1), ["Ab"]),
        ((2, 2), ["Ab"]),
        ((1, 2), ["A", "Ab"]),
    ],
)
def test_a_one_loses_a_round_a_two_loses_two_and_shared_rounds_cancel(rolls, rounds):
    table = Table("A....b", surprise="roll").stage(surprise=rolls)
    for movers in rounds:
        assert table.turns("movement") == movers
        table.next_round()


def test_nobody_rolls_unless_the_scenario_asks():
    assert not Table("A....b").next_round().events(SideRolled)


def test_the_surprised_do_not_parry_meet_a_charge_or_strike_at_a_leaver():
    table = Table("A...bC.", surprise="blue").do("A", "charge", "b", stop="parry")
    assert table.asked == ("C", "turn")
    assert table.answer("move", (6, 0)).blows == ["A>b"]


def test_the_surprised_may_still_sacrifice_a_shield():
    table = Table("Ab", b="shield", surprise="blue")
    assert table.do("A", "attack", "b", hit=15, stop="shield-sacrifice").asked == (
        "b",
        "shield-sacrifice",
    )


def test_those_in_contact_who_had_surprise_last_round_attack_in_the_first_phase():
    table = Table("Ab.C", b="pike", surprise="blue").until("A", "melee")
    assert table.refusal("A", "attack", "b", phase="surprise") == "phases"
    table.next_round()
    assert table.refusal("C", "attack", "b", phase="surprise") == "phases"
    assert table.refusal("b", "attack", "A", phase="surprise") == "phases"
    assert table.do("A", "attack", "b", phase="surprise").blows == ["A>b"]
    assert table.refusal("A", "attack", "b") == "action-economy"
    assert table.next_round().refusal("A", "attack", "b", phase="surprise") == "phases"


def test_left_out_nobody_is_surprised():
    assert Table("A....b", surprise="blue", off=["surprise"]).turns("movement") == "Ab"


def test_contact_counts_as_the_round_begins_and_not_as_it_comes_about_later():
    """b lunges out of hiding in the surprise phase, and so only then is in contact with C."""
    table = Table("C.b/...", surprise="blue", b="hidden dex=18").next_round()
    table.do("b", "attack", "C", phase="surprise")
    assert table.refusal("C", "attack", "b", phase="surprise") == "phases"
