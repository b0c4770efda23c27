"""An extra attack for a modified 20."""

import pytest

from tests.rules.table import Table

EARNED = ("A", "bonus-attack")


@pytest.mark.parametrize(
    ("words", "earns"),
    [
        ("fighter", True),
        ("cleric", True),
        ("thief", True),
        ("magic_user", True),
        ("orc", False),
        ("ogre", False),
    ],
)
def test_the_four_classes_earn_it_and_monsters_never(words, earns):
    assert (Table("Ab", A=words).do("A", "attack", "b", hit=20).asked == EARNED) == earns


@pytest.mark.parametrize(
    ("mine", "theirs", "lowest"), [("", "prone", 18), ("level=20", "", 20), ("", "plate", 20)]
)
def test_modifiers_count_and_neither_level_nor_ac_does(mine, theirs, lowest):
    for roll in (lowest - 1, lowest):
        assert (Table("Ab", A=mine, b=theirs).do("A", "attack", "b", hit=roll).asked == EARNED) == (
            roll == lowest
        )


def test_a_natural_twenty_under_a_penalty_earns_nothing():
    assert Table("Ab", b="parrying").do("A", "attack", "b", hit=20).asked != EARNED


def test_the_roll_need_not_hit():
    table = Table("Ab", b="angel ac=-5").do("A", "attack", "b", hit=20)
    assert (table.lost("b"), table.asked) == (0, EARNED)


def test_it_goes_at_anyone_in_reach_with_no_lunge_once_a_round():
    table = Table("bAc.d", A="dex=15").do("A", "attack", "b", hit=20)
    assert table.battle.decision.refusal(table.command("attack", "d")).rule == "reach"
    assert table.answer("attack", "c", hit=20).asked != EARNED
    assert table.next_round().do("A", "attack", "b", hit=20).asked == EARNED


def test_a_bow_shoots_again_at_anyone_in_range_and_keeps_its_second_shot():
    table = Table("A...b...c", A="long_bow").do("A", "shoot", "b", hit=19).answer("shoot", "c")
    assert table.do("A", "second_shot", "b", hit=20).asked != EARNED
    assert table["A"].ammunition.counts == {"arrow": 17}


@pytest.mark.parametrize(
    ("words", "command", "phase"),
    [
        ("sling", ("shoot", "b"), "missile"),
        ("light_crossbow", ("shoot", "b"), "surprise"),
        ("+oil +oil", ("throw", "b", "oil"), "missile"),
        ("spells=magic_missile", ("cast", "b", "magic_missile"), "magic"),
        ("spear", ("throw", "b"), "missile"),
    ],
)
def test_never_with_sling_crossbow_flask_spell_or_the_last_weapon(words, command, phase):
    assert Table("A.b", A=words).do("A", *command, phase=phase, hit=20).asked != EARNED


def test_a_throw_that_earns_it_lets_any_spare_weapon_be_drawn_for_nothing():
    table = (
        Table("A.b", A="spear +hand_axe")
        .do("A", "throw", "b", hit=19)
        .answer("throw", "b", "hand_axe")
    )
    assert table.blow.weapon == "hand_axe"
    table = Table("Ab", A="spear +mace").do("A", "throw", "b", hit=19).answer("attack", "b", "mace")
    assert (table.blow.weapon, table.holds("A")) == ("mace", "mace")


def test_a_free_attack_can_earn_it():
    assert (
        Table("..bA", b="dex=15").do("b", "move", (0, 0)).answer("attack", "b", hit=18).asked
        == EARNED
    )


def test_left_out_a_twenty_earns_nothing():
    assert Table("Ab", off=["bonus-attack"]).do("A", "attack", "b", hit=20).asked != EARNED


def test_after_a_throw_a_bow_is_drawn_free_and_shot():
    table = Table("A...b", A="javelin +short_bow").do("A", "throw", "b", hit=19)
    table.answer("shoot", "b", item="short_bow")
    assert (table.blows, table.holds("A")) == (["A>b"] * 2, "short_bow")
    assert table.refusal("A", "second_shot", "b") == "second-shot"


@pytest.mark.parametrize("spare", ["sling", "light_crossbow"])
def test_a_spare_sling_or_crossbow_earns_a_thrower_nothing(spare):
    assert Table("A...b", A=f"javelin +{spare}").odds("A", "throw", "b").earns_from is None
