"""The computer gets through doors, and holds them when delay is to its good."""

import pytest

from game.api import Computer
from game.core.events import AttackRolled, DoorWorked
from tests.rules.table import Table

ROOMS = "A......./......../.......b"
WALL = [[4, 0, "west", 3]]


def played(table, levels, rounds=8):
    """A side with no level passes. It stops at the first blow."""
    battle = table.battle
    players = {side: Computer(battle, side, level) for side, level in levels.items()}
    while battle.decision and table.view.round <= rounds and not table.events(AttackRolled):
        player = players.get(battle.decision.side)
        battle.apply(player.choose() if player else table.command("pass"))
    return [event.verb for event in table.events(DoorWorked)]


@pytest.mark.parametrize("sequence", ["phases", "sides"])
@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize(("state", "verb"), [("shut", "opened"), ("stuck", "forced")])
def test_it_gets_through_a_door_to_its_foe(level, state, verb, sequence):
    table = Table(
        ROOMS, b="waiting hp=1", thin_walls=WALL, doors=[[4, 1, "west", state]], sequence=sequence
    )
    table.stage(check=[20, 1])
    assert played(table, {"blue": level}, 14) == [verb] and table.events(AttackRolled)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_it_opens_a_door_that_a_foe_stands_just_behind(level):
    table = Table("A...b", b="hp=1", doors=[[4, 0, "west"]])
    assert played(table, {"blue": level}, 14) == ["opened"] and table.events(AttackRolled)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_giant_forces_both_leaves_of_a_double_door(level):
    doors = [[4, 0, "west", 2, "stuck"]]
    rockless = "hill_giant +mace"  # or he would throw one through the first
    table = Table(ROOMS, A=rockless, b="hp=1", thin_walls=WALL, doors=doors).stage(check=[1, 1])
    assert played(table, {"blue": level}, 14) == ["forced"] * 2


def test_it_takes_a_door_that_opens_and_not_one_that_is_stuck():
    doors = [[4, 0, "west", "stuck"], [4, 2, "west"]]
    table = Table("A......b/......../........", b="hp=1", thin_walls=WALL, doors=doors)
    assert played(table, {"blue": "easy"}) == ["opened"]


def test_a_side_that_need_only_last_shuts_and_holds_its_door_and_the_other_forces_it():
    survive = [{"side": "red", "kind": "survive", "rounds": 9}]
    table = Table(
        "A............b./...............", b="dex=18", objective=survive,
        thin_walls=[[13, 0, "west", 2]], doors=[[13, 0, "west", "open"]],
    ).stage(check=[20, 20, 1])  # fmt: skip
    verbs = played(table, {"blue": "easy", "red": "normal"})
    assert verbs[:3] == ["shut", "held", "forced"] and len(table.checks("doors")) >= 3


@pytest.mark.parametrize(("late", "verbs"), [("c", ["shut", "held"]), ("C", [])])
def test_it_holds_a_door_for_its_own_reinforcements_and_not_for_the_foes(late, verbs):
    table = Table(
        f"A............b./..............{late}", b="dex=18", **{late: "arrives=9"},
        thin_walls=[[13, 0, "west", 2]], doors=[[13, 0, "west", "open"]],
    )  # fmt: skip
    assert played(table, {"red": "normal"}, 2) == verbs


def test_it_leaves_a_door_that_the_foe_has_got_behind():
    objectives = [
        {"side": "red", "kind": "survive", "rounds": 9},
        {"side": "blue", "kind": "fell", "who": "c"},
    ]
    table = Table(
        "A...b..............D.c", b="dex=18", objective=objectives, doors=[[4, 0, "west"]]
    )
    table.do("b", "hold_door", next(iter(table.view.doors)), phase="melee")
    assert played(table, {"red": "normal"}, 3)[:2] == ["held", "released"]


def test_it_does_not_go_out_by_a_door_that_a_friend_is_holding():
    survive = [{"side": "red", "kind": "survive", "rounds": 9}]
    table = Table(
        "A...bc", A="peasant hp=1", c="level=8", objective=survive, doors=[[4, 0, "west"]]
    )
    table.do("b", "hold_door", next(iter(table.view.doors)), phase="melee")
    assert played(table, {"red": "normal"}, 3) == ["held"]
