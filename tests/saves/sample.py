"""Makes the sample of the current save format: `python -m tests.saves.sample`.

Run it when FORMAT is raised. The sample of a released format is kept as it is, for ever.
"""

import json
from pathlib import Path

from msgspec import inspect

from game.ai.random_player import RandomPlayer
from game.core.components import Component
from game.core.events import Cast, Event
from game.core.facts import Fact
from game.core.scenario import Scenario
from game.core.world import Snapshot, Step
from game.files.saves.format import FORMAT, Summary, kinds_of
from game.files.saves.store import write_save
from game.files.scenarios.reader import scenario_from
from game.systems.battle import Battle, PlayedCommand

SAMPLES = Path(__file__).parents[1] / "samples"
PLAYERS = {"blue": "human", "red": "easy"}
SCENARIO = {
    "title": "Brawl at Ærendel's Well",
    "grid": "%%........\n%...,,..*.\n.....#....\n..~~......",
    "heights": "0000000011\n0000000011\n0000000000\n0000000000",
    "item": [{"id": "barrel", "at": [4, 0]}],
    "objective": [{"side": "red", "kind": "hold", "area": [0, 2, 2, 2], "rounds": 3}],
    "unit": [
        {"side": "blue", "at": [2, 0], "creature": "knight", "name": "Aldric", "leader": True},
        {"side": "blue", "at": [0, 0], "class": "thief", "weapon": "dagger", "hidden": True},
        {"side": "blue", "at": [1, 2], "class": "cleric", "level": 4, "weapon": "mace",
         "spells": ["bless", "bless", "hold_person"], "carries": ["wand:web:2"]},
        {"side": "red", "at": [6, 0], "creature": "ogre"},
        {"side": "red", "at": [6, 2], "creature": "orc"},
        {"side": "red", "at": [9, 3], "creature": "goblin"},
    ],
}  # fmt: skip


def play(battle, seed=0, most=None):
    """Random commands, to the end or until `most` have been given."""
    player = RandomPlayer(seed)
    while (decision := battle.decision) and len(battle.history) != most:
        battle.apply(player.choose(decision, battle.view(decision.side)).command)
    return battle


def is_rich(battle):
    """In mid-attack, with a rider up, a spell cast and somebody hidden."""
    figures = battle.view().figures
    return (
        battle.decision.kind == "shield-sacrifice"
        and any(figure.mount for figure in figures)
        and any(figure.undetected for figure in figures)
        and any(isinstance(event, Cast) for event in battle.events)
    )


def mid_attack():
    for seed in range(1000):
        battle = Battle(scenario_from(SCENARIO), seed)
        while battle.decision and battle.world.round < 4:
            if is_rich(battle):
                return battle
            play(battle, seed + len(battle.history), len(battle.history) + 1)
    raise AssertionError("no seed gives such a position")


def saved_names():
    """Each saved class, by its tag if it has one, with its fields: "!" marks the required."""
    found = {}

    def visit(info):
        if isinstance(info, inspect.StructType):
            name = f"{info.tag_field}={info.tag}" if info.tag else info.cls.__name__
            if name in found:
                return
            found[name] = " ".join(f.encode_name + "!" * f.required for f in info.fields)
            inner = [field.type for field in info.fields]
        else:
            inner = [*getattr(info, "types", ()), *getattr(info, "item_types", ())]
            inner += [getattr(info, key, None) for key in ("item_type", "value_type")]
        for each in filter(None, inner):
            visit(each)

    tagged = [kind for base in (Component, Step, Event, Fact) for kind in kinds_of(base)]
    for kind in (Summary, Scenario, Snapshot, PlayedCommand, *tagged):
        if kind.__module__.startswith("game."):
            visit(inspect.type_info(kind))
    return dict(sorted(found.items()))


if __name__ == "__main__":
    write_save(SAMPLES / f"save-v{FORMAT}.json", mid_attack(), PLAYERS)
    names = json.dumps(saved_names(), indent=1) + "\n"
    (SAMPLES / f"save-v{FORMAT}-names.json").write_text(names, encoding="utf-8")
