"""Which wins are marked in the list of battles."""

from collections.abc import Iterable

from game.ai.levels import LEVELS
from game.core.scenario import Goal
from game.files.victories import Victory
from game.match.seats import HUMAN, Seats
from game.rules.judging.judge import Judge
from game.systems.battle import Battle


def victory_in(battle: Battle, seats: Seats) -> Victory | None:
    """A person's win over computers alone, in a battle fought whole and with no judge."""
    scenario, winner = battle.scenario, battle.result.winner if battle.result else ""
    if seats.people != [winner] or battle.opening.phase != "setup" or not scenario.id:
        return None
    if battle.world.uses(Judge.id):
        return None
    level = min(set(seats.players.values()) - {HUMAN}, key=list(LEVELS).index)
    name = scenario.side_titles[winner]
    met = tuple(each.goal for each in battle.view().goals() if each.outlook == "met")
    return Victory(scenario.id, scenario.title, winner, name, level, met)


def _weakest_first(victories: Iterable[Victory], battle: str, title: str) -> list[Victory]:
    own = [each for each in victories if (each.battle, each.title) == (battle, title)]
    return [each for level in LEVELS for each in own if each.level == level]


def best_victories(victories: Iterable[Victory], battle: str, title: str) -> list[Victory]:
    """For each side that has won this battle, its win over the strongest level."""
    return list({each.side: each for each in _weakest_first(victories, battle, title)}.values())


def goals_met(victories: Iterable[Victory], battle: str, title: str) -> dict[Goal, str]:
    """Each goal that has been met in this battle, with the strongest level it was met against."""
    ranked = _weakest_first(victories, battle, title)
    return {goal: each.level for each in ranked for goal in each.goals}
