"""Battles between computer players, with no window."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from game.ai.levels import player_for
from game.ai.player import Player
from game.core.events import Event
from game.core.scenario import Scenario
from game.core.world import Snapshot
from game.match.seats import USUAL_LEVEL
from game.systems.battle import Battle


def play_out(
    scenario: Scenario, seed: int, levels: Mapping[str, str], record: bool = False
) -> Battle:
    """The finished battle. `levels` is by side, and a side that it omits plays `normal`."""
    battle = Battle(scenario, seed, record=record)
    for _ in fight(battle, levels):
        pass
    return battle


def fight(battle: Battle, levels: Mapping[str, str]) -> Iterator[list[Event]]:
    """Plays to the end, giving the events of each decision in turn."""
    players = {
        side.id: player_for(levels.get(side.id, USUAL_LEVEL), battle.seed, index)
        for index, side in enumerate(battle.scenario.sides)
    }
    return fight_between(battle, players)


def fight_between(battle: Battle, players: Mapping[str, Player]) -> Iterator[list[Event]]:
    """The same, with a player given for every side."""
    views = {side: battle.view(side) for side in players}
    while decision := battle.decision:
        yield battle.apply(players[decision.side].choose(decision, views[decision.side]).command)


def with_other_dice(position: Snapshot, seed: int) -> Snapshot:
    return replace(position, dice=replace(position.dice, stream=seed))


def without(scenario: Scenario, rule: str) -> Scenario:
    house = scenario.rules
    on = tuple(other for other in house.on if other != rule)
    return replace(scenario, rules=replace(house, on=on, off=(*house.off, rule)))
