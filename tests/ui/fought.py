"""Battles for the screens that come after the fighting."""

from game.ai.levels import player_for
from game.files.scenarios.reader import scenario_from
from game.systems.battle import Battle

SIZES = [(1024, 640), (1920, 1080)]
PLAYERS = {"blue": "human", "red": "easy"}


def fought(scenario, seed=3, commands=100_000):
    """Played by easy computer players, to the end or for so many commands."""
    battle = Battle(scenario, seed)
    players = {side.id: player_for("easy", seed, n) for n, side in enumerate(scenario.sides)}
    while battle.decision and len(battle.history) < commands:
        side = battle.decision.side
        battle.apply(players[side].choose(battle.decision, battle.view(side)).command)
    return battle


def melee(sides=("blue", "red"), each=2, **keys):
    """A rank of fighters for each side, face to face. Other keywords are a scenario's keys."""
    units = [
        {"side": side, "class": "fighter", "weapon": "sword", "hp": 9, "at": [x, y]}
        for x, side in enumerate(sides, 1)
        for y in range(each)
    ]
    grid = "\n".join(["." * 9] * max(each, 6))
    return scenario_from({"title": "Brawl", "grid": grid, "unit": units} | keys)
