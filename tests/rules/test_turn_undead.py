"""A cleric against the undead."""

import pytest

from tests.rules.table import Table, apart


def turn(level, hit_dice, **dice):
    table = Table(
        ".A..b......../.............", A=f"cleric level={level}", b=f"zombie level={hit_dice}"
    )
    return table.do("A", "turn_undead", **dice)


@pytest.mark.parametrize(
    ("level", "hit_dice", "need"),
    [
        (1, 0, 7),
        (1, 1, 7),
        (1, 2, 9),
        (1, 3, 11),
        (2, 1, 5),
        (3, 1, 3),
        (6, 6, 7),
        (6, 7, 9),
        (6, 9, 9),
        (6, 10, 11),
    ],
)
def test_the_number_follows_from_hit_dice_and_level(level, hit_dice, need):
    assert turn(level, hit_dice, turning=need).became("fleeing") == "b"
    assert turn(level, hit_dice, turning=need - 1).became("fleeing") == ""


def test_above_eleven_it_cannot_be_done():
    assert (
        Table("A..b", A="cleric", b="zombie level=4").refusal("A", "turn_undead") == "turn-undead"
    )


@pytest.mark.parametrize(("level", "state"), [(4, "fleeing"), (5, "fleeing"), (6, "destroyed")])
def test_a_strong_cleric_needs_no_roll_and_a_stronger_destroys(level, state):
    table = turn(level, 1)
    assert (table.became(state), table.checks("turn-undead")) == ("b", [])


def test_one_roll_serves_for_all_and_the_weakest_and_nearest_go_first():
    table = Table(
        "A.bcdef.", A="cleric", b="ghoul", c="orc", d="skeleton", e="skeleton", f="skeleton"
    )
    assert table.do("A", "turn_undead", turning=12, count=2).became("fleeing") == "de"


def test_it_reaches_sixty_feet_and_only_a_cleric_does_it():
    assert Table(apart(12), A="cleric", b="zombie").refusal("A", "turn_undead") is None
    assert Table(apart(13), A="cleric", b="zombie").refusal("A", "turn_undead") == "turn-undead"
    assert Table(apart(3), b="zombie").refusal("A", "turn_undead") == "turn-undead"


def test_contact_and_wounds_do_not_bar_it():
    table = Table("Ab.c", A="cleric", b="zombie", c="light_crossbow").do(
        "c", "shoot", "A", phase="surprise", hit=15
    )
    assert table.refusal("A", "turn_undead") is None


def test_the_turned_cower_when_cornered_and_cannot_be_rallied():
    table = (
        Table("######/#cbA.#/######", A="cleric level=4", b="skeleton")
        .do("A", "turn_undead")
        .next_round()
    )
    assert table["b"].fleeing
    assert table.refusal("c", "rally", "b") == "rally"
    assert not table.checks("flight")


def test_left_out_nobody_turns_them():
    assert (
        Table("A..b", A="cleric", b="zombie", off=["turn-undead"]).refusal("A", "turn_undead")
        == "turn-undead"
    )


def test_the_undead_must_be_in_sight():
    assert Table("A#b", A="cleric", b="zombie").refusal("A", "turn_undead") == "turn-undead"


@pytest.mark.parametrize(("level", "state"), [(1, "fleeing"), (9, "gone")])
def test_an_undead_horse_that_is_turned_throws_its_rider(level, state):
    nag = {"class": "monster", "level": 1, "traits": ["horse", "undead"]}
    table = Table("A...b....", A=f"cleric level={level}", b="mount=nag", creature={"nag": nag})
    table.do("A", "turn_undead", turning=12)
    assert getattr(table["b's horse"], state)
    assert table["b"].prone and not table["b"].mount
