"""Labels and controls that several screens have."""

from pygame import Rect, Surface

from game.ai.levels import LEVELS
from game.core.scenario import Scenario
from game.match.seats import HUMAN
from game.ui.board import picture
from game.ui.toolkit import Ui


def times(title: str, count: int) -> str:
    return f"{title} ×{count}" if count > 1 else title


def player_title(level: str) -> str:
    return "A person" if level == HUMAN else f"Computer: {level}"


def choose_player(ui: Ui, rect: Rect, name: str, level: str, tip: str = "") -> str:
    """A dropdown of who can play a side."""
    return ui.dropdown(rect, name, {n: player_title(n) for n in (HUMAN, *LEVELS)}, level, tip=tip)


def draw_map(ui: Ui, rect: Rect, scenario: Scenario) -> None:
    """Draws a battle's opening position. The screen keeps the last picture, as it is slow."""
    kept: list[tuple[object, Surface]] = ui.remember((ui.layer, "picture", "map", 0), list)
    if ui.drawing:
        wanted = scenario, ui.px(rect).size
        if not kept or kept[0][0] != wanted:
            kept[:] = [(wanted, picture(*wanted))]
        ui.image(rect, kept[0][1])
