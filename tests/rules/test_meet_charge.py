"""Spending a kept attack on a charger."""

import pytest

from tests.rules.table import Table, by_rule


@pytest.mark.parametrize(
    ("charger", "target", "first"),
    [
        ("sword", "spear", "b>A"),
        ("spear", "sword", "A>b"),
        ("sword dex=12", "sword", "A>b"),
        ("sword dex=8", "sword", "b>A"),
        ("wolf dex=18", "dagger", "b>A"),
        ("dagger dex=3", "wolf", "A>b"),
    ],
)
def test_the_longer_weapon_strikes_first(charger, target, first):
    table = (
        Table("A....b.C", A=charger, b=target, C="dex=1")
        .do("A", "charge", "b")
        .answer("attack", "A")
    )
    assert table.blows == [first, first[::-1]]
    assert table.refusal("b", "run", (6, 0)) == "action-economy"


def test_one_who_has_attacked_or_is_parrying_cannot_meet_it():
    table = Table("A....b.", b="+oil").do("b", "throw", "A", "oil").do("A", "charge", "b")
    assert table.asked == ("b", "turn")
    assert Table("A....b.", b="spear parrying").do("A", "charge", "b").asked == ("b", "turn")


def test_one_who_has_only_moved_can():
    assert Table("A....b.", b="dex=15").do("b", "move", (6, 0)).do("A", "charge", "b").asked == (
        "b",
        "meet-charge",
    )


def test_a_charger_who_is_dropped_first_makes_no_attack():
    table = (
        Table("CA....b", A="hp=1", b="spear").do("A", "charge", "b").answer("attack", "A", hit=15)
    )
    assert table.blows == ["b>A"]


@pytest.mark.parametrize(
    ("target", "keys"),
    [("A", {"intent": "unhorse", "save": [1, 20]}), ("A's horse", {"damage": 16})],
)
def test_nor_does_one_who_is_unhorsed_first(target, keys):
    table = Table("A....b", A="mount=light_horse", b="lucerne_hammer", dice={"hp": [1, 1]})
    table.do("A", "charge", "b").answer("attack", target, hit=16, **keys)
    assert (table.became("unhorsed"), len(table.blows)) == ("A", 1)


def test_friends_join_in_only_with_an_rc_weapon_that_reaches():
    table = Table(
        "A...b.c./....d.../...e...f", b="dagger", c="pike", d="battle_axe", e="halberd", f="pike"
    )
    table.do("A", "charge", "b", square=(3, 0))
    while table.asked[1] == "meet-charge":
        table.answer("attack", "A")
    assert table.blows == ["c>A", "e>A", "A>b", "b>A"]


def test_one_who_declines_may_parry_instead():
    table = Table("A....b", b="spear").do("A", "charge", "b").answer(stop="parry").answer("parry")
    assert by_rule(table.blow) == {"charge": 1, "parry": -2}


def test_a_rider_may_meet_a_charge_at_his_horse():
    assert Table("A....b", b="knight").do("A", "charge", "b's horse").asked == ("b", "meet-charge")


def test_an_invisible_charger_cannot_be_met():
    table = Table("CA...b.", b="pike", C="spells=invisibility").do("C", "cast", "A", "invisibility")
    assert table.do("A", "charge", "b").asked == ("b", "turn")


def test_left_out_nobody_meets_a_charge():
    assert Table("A....b.", b="pike", off=["meet-charge"]).do("A", "charge", "b").asked == (
        "b",
        "turn",
    )
