"""Small matches, played with no window."""

from game.files.scenarios.reader import scenario_from
from game.match.match import Match
from game.systems.battle import Battle

_FIGHTER = {"weapon": "sword", "hp": 30, "morale": "hero"}


def ann(at=(1, 2), **more):
    return _FIGHTER | {"name": "Ann", "side": "blue", "at": list(at), "dex": 16} | more


def rex(at=(2, 2), **more):
    return _FIGHTER | {"name": "Rex", "side": "red", "at": list(at), "dex": 9} | more


def begin(*units, players=(), **keys):
    """A match at its first stop. Other keywords are a scenario's keys."""
    grid = "\n".join(["." * 20] * 6)
    scenario = scenario_from({"title": "Trial", "grid": grid, "unit": list(units)} | keys)
    return play_on(Match(Battle(scenario, 1), dict(players)))


def play_on(match):
    """Until a person is asked, or the battle is over."""
    while match.battle.decision and not match.asking:
        if command := match.next_command():
            match.apply(command)
    return match


def play(match, *commands):
    for command in commands:
        match.apply(command)
        play_on(match)
