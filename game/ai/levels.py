"""The computer players, by the names that people give."""

from game.ai.easy import EasyPlayer
from game.ai.hard import HardPlayer
from game.ai.normal import NormalPlayer
from game.ai.player import Player
from game.ai.random_player import RandomPlayer
from game.core.dice import derive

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
