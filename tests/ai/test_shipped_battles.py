"""The shipped battles do what their briefings say."""

import tomllib

import pytest
from msgspec.structs import replace

from game.ai.levels import player_for
from game.core.commands import PASS
from game.core.figure import squares_between
from game.files.scenarios.catalog import shipped_battles
from game.files.scenarios.reader import load_scenario
from game.systems.battle import Battle


def begun(name, seed=0):
    path = next(each.path for each in shipped_battles() if each.path.stem == name)
    return Battle(load_scenario(path), seed)


def test_every_hunter_moves_before_the_troll():
    battle, moved = begun("troll"), set()
    while not ((decision := battle.decision).figure and decision.figure.name == "Old Mossback"):
        if battle.view().phase == "movement" and decision.side == "blue":
            moved.add(decision.figure.name)
        battle.apply(PASS)
    assert len(moved) == 5


def test_nobody_can_stand_in_the_camps_fire():
    grid = begun("ambush").view().board.grid
    assert not grid.standing(1) & grid.bit((10, 7))


def without_blue_moving(name):
    battle = begun(name)
    players = {side: player_for("normal", 0, 0) for side in ("blue", "red")}
    while decision := battle.decision:
        command = players[decision.side].choose(decision, battle.view(decision.side)).command
        moves = command.action in ("move", "run", "charge", "withdraw")
        battle.apply(PASS if moves and decision.side == "blue" else command)
    return battle.result


def test_a_rearguard_that_stands_still_is_overrun():
    assert without_blue_moving("retreat").winner == "red"


@pytest.mark.parametrize("name", ["ford", "pikes", "downhill", "bridge", "field"])
def test_in_the_open_nobody_starts_within_a_charge(name):
    view = begun(name).view()
    for figure in view.figures:
        if band := view.ask.charge_band(figure, 0):
            gaps = [squares_between(figure, foe) for foe in view.ask.foes(figure.side)]
            assert min(gaps) > band[1], figure.name


@pytest.mark.parametrize("listing", shipped_battles(), ids=lambda listing: listing.id)
def test_no_named_figure_checks_morale_in_a_group_of_one_or_two(listing):
    named = {unit.get("name") for unit in tomllib.loads(listing.path.read_text("utf-8"))["unit"]}
    view = begun(listing.id).view()
    groups = {f.name: view.morale(f) for f in view.figures if f.name in named}
    assert groups
    assert [name for name, group in groups.items() if group and len(group.members) < 3] == []


@pytest.mark.parametrize("name", ["downhill", "bridge"])
def test_felling_every_defender_does_not_win_without_the_marked_ground(name):
    scenario = begun(name).scenario
    relief = tuple(unit for unit in scenario.units if unit.side == "red" or unit.arrives > 1)
    battle = Battle(replace(scenario, units=relief), 0)
    while battle.decision:
        battle.apply(PASS)
    assert (battle.result.winner, battle.result.how) == ("blue", "survive")


def test_turning_and_standing_fast_does_not_win_the_crypt():
    assert without_blue_moving("crypt").winner != "blue"
