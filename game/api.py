"""The public Python names. They keep working in later releases; all else is internal."""

from game.ai.levels import Computer
from game.core.commands import PASS, Command, Refused
from game.files.problems import BadInput
from game.files.scenarios.catalog import find_battle
from game.files.scenarios.reader import load_scenario
from game.systems.battle import Battle

__all__ = [
    "PASS",
    "BadInput",
    "Battle",
    "Command",
    "Computer",
    "Refused",
    "find_battle",
    "load_scenario",
]
