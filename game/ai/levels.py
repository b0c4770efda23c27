"""The computer players, by the names that people give."""

from game.ai.easy import EasyPlayer
from game.ai.hard import HardPlayer
from game.ai.normal import NormalPlayer
from game.ai.player import Player
from game.ai.random_player import RandomPlayer
from game.core.commands import Command
from game.core.dice import derive
from game.systems.battle import Battle

LEVELS: dict[str, type[Player]] = {
    "random": RandomPlayer,
    "easy": EasyPlayer,
    "normal": NormalPlayer,
    "hard": HardPlayer,
}


def player_for(level: str, seed: int, side_index: int) -> Player:
    """The player of one side, in the battle of that seed."""
    if level not in LEVELS:
        raise ValueError(f"unknown computer player '{level}': choose from {', '.join(LEVELS)}")
    return LEVELS[level](derive(seed, side_index + 1))


class Computer:
    """One side's computer player in a battle. `level` is random, easy, normal or hard."""

    def __init__(self, battle: Battle, side: str, level: str = "normal") -> None:
        sides = [each.id for each in battle.scenario.sides]
        if side not in sides:
            raise ValueError(f"unknown side '{side}': choose from {', '.join(sides)}")
        self._battle, self._view = battle, battle.view(side)
        self._player = player_for(level, battle.seed, sides.index(side))

    def choose(self) -> Command:
        """Its answer to the present decision. Raises ValueError if that is not its side's."""
        decision = self._battle.decision
        if not decision:
            raise ValueError("the battle is over")
        if decision.side != self._view.side:
            raise ValueError(f"it is for '{decision.side}' to decide, not '{self._view.side}'")
        return self._player.choose(decision, self._view).command
