"""Which button to press and where to click, to give a lesson's next order."""

from typing import NamedTuple

from game.core.board import Square
from game.core.commands import PASS
from game.teaching.lessons.run import Run
from game.ui.choices import Choices, short_title


class Directions(NamedTuple):
    """What the learner must still do. The parts that are set come in this order."""

    words: str
    button: str = ""  # an action's id
    way: str = ""  # in the button's menu
    figure: int = 0
    square: Square | None = None


def directions(run: Run, choices: Choices) -> Directions:
    command, order = run.solution(), run.order
    if command == PASS or not order:
        title = "Skip" if choices.decision.kind == "turn" else choices.decline.title
        return Directions(f"Press {title}.", PASS.action)
    action = next(each for each in choices.actions if each.id == command.action)
    ways = choices.ways(action)
    wanted = command.item, command.intent
    way = next((w for w in ways if (w.command.item, w.command.intent) == wanted), ways[0])
    figure = command.target if way.aim == "figure" else 0
    square = command.square if way.aim == "square" else None
    where = "the marked square" if square else choices.view.name(figure) if figure else ""
    if figure and not order.target and len(choices.options(action.id)) > 1:
        where = "any foe in reach"
    if choices.decision.kind != "turn" and choices.lone(action):
        return Directions(f"Press {action.title}.", action.id)
    obvious = choices.obvious.get(figure) == command and not choices.dear(command)
    plain_click = obvious or action.id in choices.walks
    if choices.armed == way or (plain_click and not choices.armed):
        return Directions(f"Click {where}.", figure=figure, square=square)
    label = way.label if len(ways) > 1 else ""
    press = f"Press {short_title(action)}"
    parts = (press, label and f"choose “{label}”", where and f"click {where}")
    return Directions(", then ".join(filter(None, parts)) + ".", action.id, label, figure, square)
