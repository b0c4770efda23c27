"""The shipped battles do what their briefings say."""

from game.ai.levels import player_for
from game.core.commands import PASS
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


def test_a_rearguard_that_stands_still_is_overrun():
    battle, player = (
        begun("retreat"),
        {side: player_for("normal", 0, 0) for side in ("blue", "red")},
    )
    while decision := battle.decision:
        command = player[decision.side].choose(decision, battle.view(decision.side)).command
        moves = command.action in ("move", "run", "charge", "withdraw")
        battle.apply(PASS if moves and decision.side == "blue" else command)
    assert battle.result.winner == "red"
