"""The routes between screens. A screen names where to go, and `router.py` builds what is there.

app.push(navigation.Rulebook("charge"))
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.problems import bad
from game.ui.toolkit import Route

if TYPE_CHECKING:  # the menu shows before the engine is imported
    from game.core.commands import Command
    from game.core.content import Content
    from game.core.scenario import Scenario
    from game.files.saves.format import Standing
    from game.systems.battle import Battle


class Battles(Route):
    path: Path | None = None  # a file to show first
    players: Collection[str] = ()  # those of the last battle, to seat again


class NewBattle(Route):
    scenario: Scenario
    players: Mapping[str, str]  # levels by side; a side that is left out is a person's
    seed: int | None = None
    source: Path | None = None  # the scenario's file
    back: str = ""  # the label of the result screen's way out, if that is not to the menu
    standing: Mapping[str, Standing] = {}


class Resume(Route):
    battle: Battle  # filmed
    players: Mapping[str, str]
    standing: Mapping[str, Standing] = {}
    ask: bool = False  # stops at the present decision, whatever the pace


class Campaigns(Route):
    path: Path | None = None  # a campaign to offer, or a saved one to go on with


class CampaignBattle(Route):
    """A battle that cannot be begun again. At its end the screen beneath it takes over."""

    battle: Battle  # filmed
    players: Mapping[str, str]
    standing: Mapping[str, Standing]
    path: Path  # where it is saved
    owners: Mapping[str, str]  # by figure's name: which of two people who share a side plays it


class SavedGame(Route):
    """Opens the battle, or its result if it is over."""

    path: Path
    table: bool = False  # go on to the referee's table, with its position


class Result(Route):
    battle: Battle
    players: Mapping[str, str]
    source: Path | None = None
    back: str = ""


class Replay(Route):
    battle: Battle
    players: Mapping[str, str]


class Review(Route):
    battle: Battle
    players: Mapping[str, str]


class Lessons(Route):
    lesson: str = ""  # the number, id or file of one to begin at once


class Drills(Route): ...


class Rulebook(Route):
    rule: str = ""
    content: Content | None = None  # a battle's, in place of the player's own


class Saves(Route): ...


class Settings(Route): ...


class QuickBattle(Route): ...


class Skirmish(Route): ...


class Referee(Route):
    battle: Battle | None = None  # whose present position is to be on the table
    correct: Callable[[Command], object] | None = None  # is given the changes that come back
    scenario: Scenario | None = None  # in place of the table's own


def route_to(path: Path) -> Route:
    """The route that opens a scenario, a map, a saved game or a lesson. Raises BadInput."""
    from game.core.scenario import holding_ground
    from game.files.parsing.locating import MAP_SUFFIXES, is_file, is_vtt
    from game.files.saves.store import is_save
    from game.files.scenarios.catalog import find_battle, is_campaign, is_lesson
    from game.files.scenarios.reader import load_scenario

    if not is_file(path):
        path = find_battle(str(path))
    if is_campaign(path):
        return Campaigns(path)
    if is_save(path):
        return SavedGame(path)
    if is_lesson(path):
        return Lessons(str(path))
    if is_vtt(path):  # which has no figures
        return Referee(scenario=holding_ground(load_scenario(path)))
    if path.suffix.lower() in (".toml", *MAP_SUFFIXES):
        return Battles(path)
    maps = "a Tiled map (.tmx, .tmj), a Universal VTT map (.dd2vtt, .uvtt)"
    kinds = f"a scenario or lesson (.toml), {maps} or a saved game (.json)"
    raise bad(path, "", f"is not a file that Shieldbreak opens: choose {kinds}")
