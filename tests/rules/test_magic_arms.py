"""Weapons, armour and shields with a bonus."""

import pytest

from tests.rules.table import Table, apart

WARDED = "armour=plate~+2 shield=+1"


@pytest.mark.parametrize("sequence", ["phases", "sides"])
@pytest.mark.parametrize(
    ("weapon", "need", "lost"),
    [
        ("sword~+2", 8, 3), ("great_sword~+1", 9, 3), ("short_sword~-1", 11, 3), ("mace~+2", 8, 5),
        ("mace~-1", 11, 2), ("silver~dagger", 10, 3),
    ],
)  # fmt: skip
def test_a_sword_adds_to_hit_and_any_other_to_damage_too(weapon, need, lost, sequence):
    table = Table("Ab", A=f"weapon={weapon}", sequence=sequence)
    assert table.do("A", "attack", "b", hit=need, damage=3).lost("b") == lost
    assert table.blow.need == need


def test_a_bows_bonus_counts_for_its_arrows():
    table = Table(apart(4), A="weapon=short_bow~+1").do("A", "shoot", "b", hit=8, damage=3)
    assert (table.lost("b"), table["A"].ammunition.counts) == (4, {"arrow": 19})


def test_a_lance_keeps_its_bonus_in_a_charge():
    table = Table(apart(8), A="weapon=lance~+1 mount=medium_warhorse")
    assert table.modifiers("A", "charge", "b")["magic-arms"] == 1
    assert ("magic-arms", 1) in [
        (m.rule, m.value) for m in table.odds("A", "charge", "b").damage_modifiers
    ]


def test_armour_and_shield_are_itemised():
    parts = Table("Ab", b=WARDED).odds("A", "attack", "b").ac_parts
    assert [(part.label, part.value) for part in parts] == [
        ("Plate", 3), ("Shield", -1), ("Magic armour", -2), ("Magic shield", -1)
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("words", "ac"),
    [
        ("armour=leather~+1 ac=4", 4),
        ("armour=mail~+2 ac=4", 3),
        ("armour=leather~-3", 10),
        ("shield=+3 great_sword", 9),
    ],
)
def test_only_what_is_in_use_counts(words, ac):
    assert Table("Ab", b=words).odds("A", "attack", "b").ac == ac


def test_a_sacrificed_magic_shield_is_destroyed():
    table = Table("Ab", b=WARDED).do("A", "attack", "b", hit=20, stop="shield-sacrifice")
    table.answer("sacrifice_shield")
    assert (table.lost("b"), table.ground) == (0, [])
    assert sum(part.value for part in table.view.armour_class(table["b"])) == 1


def test_the_fallen_leave_their_arms_as_they_are():
    table = Table("Ab..c", A="cleric", b="hp=1 shield=+2 weapon=silver~mace~+1").do(
        "A", "attack", "b", hit=15
    )
    assert [thing for thing, _ in table.ground] == ["shield +2", "silver mace +1"]
    table.next_round().do("A", "pick_up", table.lying("shield +2")).next_round()
    assert table["A"].shield.bonus == 2


@pytest.mark.parametrize(("weapon", "lost"), [("mace", 0), ("silver~mace", 3), ("sword~-1", 3)])
def test_silver_and_magic_harm_what_steel_cannot(weapon, lost):
    table = Table("Ab", A=f"weapon={weapon}", b="immune=plain_weapons")
    assert table.do("A", "attack", "b", hit=15, damage=3).lost("b") == lost
