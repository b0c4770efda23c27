"""Four on one."""

import pytest

from tests.rules.table import Table, by_rule


def bonus(sketch="AC./Db./E..", target="b", **keys):
    return Table(sketch, **keys).modifiers("A", "attack", target).get("ganging-up", 0)


def test_four_attackers_get_two_and_three_get_nothing():
    assert bonus() == 2
    assert bonus("AC./Db./...") == 0


def test_each_of_the_four_gets_it_even_after_the_others_have_struck():
    table = Table("AC./Db./E..")
    for name in "ACDE":
        assert by_rule(table.do(name, "attack", "b").blow) == {"ganging-up": 2}


def test_an_ally_next_to_the_target_denies_it():
    assert bonus("AC../Dbf./E...") == 0
    assert bonus("AC../Db.f/E...") == 2


def test_a_horse_or_a_hidden_ally_does_not_deny_it():
    assert bonus("AC./Dbf/E..", f="light_horse") == 2
    assert bonus("AC./Dbf/E..", f="hidden") == 2
    assert bonus(b="mount=heavy_warhorse") == 2


def test_an_ally_who_is_not_able_does_not_deny_it():
    table = Table("AC..../Dbf..G/E.....", G="spells=hold_person").do(
        "G", "cast", "f", "hold_person"
    )
    assert table.modifiers("A", "attack", "b") == {"ganging-up": 2}


def test_a_rider_is_his_horses_ally():
    assert bonus(target="b's horse", b="mount=light_horse") == 0


@pytest.mark.parametrize("words", ["fleeing", "parrying", "light_horse", "hidden"])
def test_some_friends_do_not_count(words):
    assert bonus(E=words) == 0


def test_a_ridden_horse_is_no_fourth_attacker():
    assert bonus("AC./Db./...", C="mount=heavy_warhorse") == 0


def test_a_friend_counts_if_his_weapon_reaches():
    assert bonus("AC../Db.E", E="halberd") == 2
    assert bonus("AC../Db.E") == 0


@pytest.mark.parametrize("creature", ["dragon", "purple_worm", "carnosaur", "hill_giant"])
def test_there_is_no_ganging_up_on_the_large(creature):
    assert bonus("AC./Db./E..", b=creature) == 0


def test_an_ogre_is_not_large():
    assert bonus(b="ogre") == 2


def test_missiles_gain_nothing():
    assert "ganging-up" not in Table("AC./Db./EF.", A="spear").modifiers("A", "throw", "b")


def test_left_out_numbers_give_nothing():
    assert bonus(off=["ganging-up"]) == 0


@pytest.mark.parametrize("sequence", ["phases", "sides"])
@pytest.mark.parametrize(
    ("fourth", "counts"),
    [("", True), ("wolf", True), ("long_bow +sword", False), ("pike prone", False)],
)
def test_the_fourth_counts_only_if_he_could_strike_now(fourth, counts, sequence):
    table = Table(".B./AzC/.D.", D=fourth, sequence=sequence)
    assert ("ganging-up" in table.modifiers("A", "attack", "z")) == counts


@pytest.mark.parametrize("sequence", ["phases", "sides"])
@pytest.mark.parametrize(("struck", "counts"), [("z", True), ("y", False)])
def test_one_who_has_attacked_counts_only_against_the_foe_he_struck(struck, counts, sequence):
    table = Table("y../A../.zB/DC.", sequence=sequence).do("A", "attack", struck)
    assert ("ganging-up" in table.modifiers("B", "attack", "z")) == counts
