"""Which wins are marked in the list of battles."""

from collections.abc import Iterable

from game.ai.levels import LEVELS
from game.files.victories import Victory
from game.match.seats import HUMAN, Seats
from game.systems.battle import Battle


def victory_in(battle: Battle, seats: Seats) -> Victory | None:
    """A person's win over computers alone, in a battle that was fought from its beginning."""
    scenario, winner = battle.scenario, battle.result.winner if battle.result else ""
    if seats.people != [winner] or battle.opening.phase != "setup" or not scenario.id:
        return None
    level = min(set(seats.players.values()) - {HUMAN}, key=list(LEVELS).index)
    name = next(side.name or side.id for side in scenario.sides if side.id == winner)
    return Victory(scenario.id, scenario.title, winner, name, level)


def best_victories(victories: Iterable[Victory], battle: str, title: str) -> list[Victory]:
    """For each side that has won this battle, its win over the strongest level."""
    own = [each for each in victories if (each.battle, each.title) == (battle, title)]
    ranked = (each for level in LEVELS for each in own if each.level == level)
    return list({each.side: each for each in ranked}.values())
