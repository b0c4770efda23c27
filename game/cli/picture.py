"""`play --screenshot`: the battle screen as a picture, with no window."""

import os
import secrets
from collections.abc import Mapping
from pathlib import Path

from game.core.commands import PASS
from game.core.scenario import Scenario
from game.files.settings import Settings
from game.match.pace import Habits, standing_answer
from game.match.seats import HUMAN
from game.systems.battle import Battle
from game.ui.app import App
from game.ui.screens.battle.scene import BattleScene
from game.ui.toolkit import Route

# A picture depends on nobody's own settings.
_SETTINGS = Settings(muted=True, speed="instant", rule_cards=False, curtain=False)


def at_first_choice(scenario: Scenario, seed: int | None, players: Mapping[str, str]) -> Battle:
    """A new battle, past the turns that the window would not stop a person for."""
    battle = Battle(scenario, secrets.randbits(30) if seed is None else seed, film=True)
    while (decision := battle.decision) and players[decision.side] == HUMAN:
        answer = standing_answer(decision, battle.view(decision.side), Habits())
        if answer != PASS or battle.world.round > 1:
            break
        battle.apply(PASS)
    return battle


def photograph(
    battle: Battle, players: Mapping[str, str], size: tuple[int, int], path: Path
) -> None:
    app = _unseen_app(size)
    scene = BattleScene(battle, players)
    scene.flow.reconsider(ask=True)
    scene.flow.paused = True  # or the computer would play on, and the battle be autosaved
    app.push(scene)
    app.screenshot(path)


def photograph_screen(route: Route, size: tuple[int, int], path: Path) -> None:
    app = _unseen_app(size)
    app.push(route)
    app.screenshot(path)


def _unseen_app(size: tuple[int, int]) -> App:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    return App(size=size, settings=_SETTINGS, catch_errors=False)
