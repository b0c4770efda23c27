"""The computer players, by the names that people give."""

from game.ai.easy import EasyPlayer
from game.ai.player import Player
from game.ai.random_player import RandomPlayer

LEVELS: dict[str, type[Player]] = {"random": RandomPlayer, "easy": EasyPlayer}
