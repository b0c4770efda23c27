"""The side's plan, and the habits that it has been cured of."""

import pytest

from game.ai.levels import player_for
from game.ai.win_chance import win_chances
from tests.ai.asking import advice, end_of_move, field, gap, plan, play
from tests.rules.table import Table

ON = {"on": ["straight-charge", "closed-ranks"]}


def said(table, name="A"):
    decision = table.until(name, "movement").battle.decision
    return player_for("normal", 0, 0).plan(decision, table.battle.view(decision.side))


LINES = field("A" + "." * 14 + "x", "B" + "." * 14 + "y", "C" + "." * 14 + "z")


@pytest.mark.parametrize(
    ("kit", "words"),
    [
        ({}, "Hold this ground"),
        ({"B": "archer"}, "Shoot it out"),
        ({"y": "archer"}, "Advance in line"),
        ({"y": "archer", "B": "knight"}, "riders round"),
        ({"objective": [{"side": "red", "kind": "survive", "rounds": 3}]}, "objective"),
    ],
)
def test_the_posture_follows_from_the_two_armies(kit, words):
    assert words in said(Table(LINES, **ON, **kit))


def test_a_song_that_does_not_carry_to_the_foe_is_no_answer_to_his_bows():
    harpies = dict.fromkeys("ABC", "harpy")
    assert "Advance" in said(Table(LINES, **ON, **harpies, y="archer"))


def test_a_side_that_is_being_shot_to_pieces_does_not_wait_for_its_line():
    kit = dict.fromkeys("ABC", "hp=8") | dict.fromkeys("xy", "archer")
    assert "Close with them quickly" in said(Table(LINES, **ON, **kit))


def test_all_go_in_once_the_fight_is_joined():
    assert said(Table(field("A.....Bz"))).startswith("All in")


def test_one_far_ahead_falls_back_and_does_not_take_on_four():
    sketch = field(
        "B" + "." * 17 + "w", "C.........A.......x", "D" + "." * 17 + "y", "." * 18 + "z"
    )
    table = Table(sketch, **ON)
    assert said(table).startswith("Fall back")
    assert gap(table, end_of_move(table, "A"), "x") >= 8


def test_a_doorway_is_not_entered_until_the_others_have_come_up():
    wall = "..........#...."
    sketch = field("B" + wall[1:], "C........A..yz", "D" + wall[1:], wall)
    table = Table(sketch, z="archer", **ON)
    assert said(table).startswith("Gather")
    assert end_of_move(table, "A")[0] < 10


def test_it_hunts_a_hider_where_it_was_last_seen():
    sketch = field("%" * 20, "." * 19 + "b", "A", "%" * 20)
    table = Table(sketch, b="thief on=% dex=18").do("b", "hide", skill=6)
    assert said(table).startswith("Hunt")
    assert gap(table, end_of_move(table, "A"), "b") <= 13


@pytest.mark.parametrize("hp", [1, 2, 3, 4])
def test_one_who_keeps_the_attack_to_withdraw_does_withdraw(hp):
    table = Table(field(".....Ab", ".....F."), A=f"wizard hp={hp}", F="plate", b="ogre")
    assert "withdrawal" in advice(table.until("A", "melee")).why
    assert plan(table.answer(), "A", "movement").action == "withdraw"


def test_it_makes_no_roll_that_cannot_hit():
    table = play(
        Table("Ab", A="peasant morale=hero", b="creature=iron", creature={"iron": {"ac": -5}}),
        rounds=2,
        blue="normal",
    )
    assert "A>b" not in table.blows


def test_the_win_chance_follows_strength_and_objectives():
    def blues(**keys):
        return win_chances(Table(LINES, **keys).view)["blue"]

    assert blues() == pytest.approx(0.5)
    assert blues(A="level=6") > 0.55 > blues(A="hp=1")
    assert blues(objective=[{"side": "blue", "kind": "survive", "rounds": 1}]) > 0.6
