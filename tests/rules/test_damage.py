"""What a hit does."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("str=14", "1d6"),
        ("str=15", "1d6+1"),
        ("str=18", "1d6+1"),
        ("level=6 str=15", "1d6+3"),
        ("cleric level=10", "1d6"),
        ("ogre", "1d10"),
    ],
)
def test_melee_adds_strength_and_a_fighters_bonus(words, damage):
    assert Table("Ab", A=words).odds("A", "attack", "b").damage == damage


@pytest.mark.parametrize(("weapon", "action"), [("long_bow", "shoot"), ("spear", "throw")])
def test_missiles_add_the_fighters_bonus_but_not_strength(weapon, action):
    assert Table("A..b", A=f"{weapon} level=6 str=18").odds("A", action, "b").damage == "1d6+2"


def test_the_roll_and_the_bonuses_come_off_the_hit_points():
    assert Table("Ab", A="level=4 str=15").do("A", "attack", "b", hit=15, damage=4).lost("b") == 6


def test_two_doublings_make_triple_and_only_of_the_dice():
    weapon = {"boar_lance": {"damage": "1d8", "lance": True, "receives_charge": True}}
    table = Table(
        "b...C/...../A....",
        A="weapon=boar_lance mount=medium_warhorse level=4",
        b="dex=15",
        weapon=weapon,
        off=["meet-charge"],
    )
    assert table.do("b", "charge", "C").odds("A", "charge", "b").damage == "3d8+1"


def test_at_zero_a_figure_is_down_and_drops_weapon_and_shield():
    table = Table("Ab...c", b="hp=3 shield").do("A", "attack", "b", hit=15, damage=6)
    assert table["b"].down
    assert table["b"].health.hp == 0
    assert sorted(table.ground) == [("shield", (1, 0)), ("sword", (1, 0))]
    assert table.refusal("A", "attack", "b", phase="melee")


def test_healed_above_zero_he_is_back_in_the_fight_prone():
    table = Table("Abc", b="hp=3", c="spells=cure_light_wounds").do(
        "A", "attack", "b", hit=15, damage=6
    )
    table.next_round().do("c", "cast", "b", "cure_light_wounds", healing=1)
    assert table["b"].able
    assert table["b"].prone
    assert (table["b"].health.hp, table.holds("b")) == (2, None)
