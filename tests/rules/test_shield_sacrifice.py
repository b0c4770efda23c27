"""A shield for a hit."""

import pytest

from game.core.events import (
    Checked,
    Damaged,
)
from tests.rules.table import OWN_SPELLS, Table, apart

ASKED = ("b", "shield-sacrifice")


def struck(
    attacker="", defender="shield", command=("attack", "b"), sketch="Ab.c", hit=17, off=(), **keys
):
    table = Table(sketch, A=attacker, b=defender, off=off, spell=OWN_SPELLS)
    return table.do("A", *command, hit=hit, stop="shield-sacrifice", **keys)


def test_the_choice_comes_with_the_hit_known_and_its_damage_not():
    table = struck()
    assert (table.asked, table.blows, table.events(Damaged)) == (ASKED, ["A>b"], [])
    assert table.answer(damage=5).lost("b") == 5
    assert table["b"].shield


def test_the_hit_does_nothing_and_the_shield_is_destroyed():
    table = struck().answer("sacrifice_shield")
    assert (table.lost("b"), table["b"].shield, table.ground) == (0, None, [])
    assert table.next_round().odds("A", "attack", "b").ac == 9


def test_a_miss_asks_nothing():
    assert struck(hit=10).asked != ASKED


@pytest.mark.parametrize(
    ("attacker", "command"),
    [
        ("sling", ("shoot", "b")),
        ("+oil", ("throw", "b", "oil")),
        ("spells=darts", ("cast", "b", "darts")),
    ],
)
def test_it_stops_any_missile_and_what_would_have_followed(attacker, command):
    table = struck(attacker, command=command, sketch="A..b").answer("sacrifice_shield")
    assert table.next_round(2).lost("b") == 0


def test_it_cancels_paralysis_and_unhorsing():
    assert not struck("ghoul").answer("sacrifice_shield").events(Checked)
    table = struck("glaive", "shield mount=light_horse", intent="unhorse").answer(
        "sacrifice_shield"
    )
    assert not table.events(Checked)


def test_it_is_no_help_against_an_area():
    assert struck("spells=fire_ball", command=("cast", (6, 0), "fire_ball"), sketch=apart(6)).lost(
        "b"
    )


@pytest.mark.parametrize(
    "words", ["thief shield", "magic_user shield", "shield great_sword", "shield long_bow"]
)
def test_he_must_be_allowed_a_shield_and_be_using_it(words):
    assert struck(defender=words).lost("b") == 1


def test_the_attacker_keeps_the_bonus_attack_that_his_roll_earned():
    assert struck(hit=20).answer("sacrifice_shield").asked == ("A", "bonus-attack")


def test_left_out_a_hit_always_tells():
    assert struck(off=["shield-sacrifice"]).lost("b") == 1
