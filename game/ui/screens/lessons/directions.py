"""Which button to press and where to click, to give a lesson's next order."""

from collections.abc import Callable
from typing import NamedTuple

from game.core.board import Square
from game.core.commands import PASS
from game.teaching.lessons.commands import nearest_squares
from game.teaching.lessons.run import Run
from game.ui.choices import Choices, short_title
from game.ui.coach import PASS_PHASE


class Directions(NamedTuple):
    """What the learner must still do. The parts that are set come in this order."""

    words: str
    button: str = ""  # an action's id
    way: str = ""  # in the button's menu
    figure: int = 0
    squares: tuple[Square, ...] = ()  # any of which will do
    any_foe: bool = False  # will do, as well as `figure`


def directions(run: Run, choices: Choices, label_of: Callable[[str], str]) -> Directions:
    """`label_of` gives what is written on an action's button."""
    command, order = run.solution(), run.order
    if command == PASS or not order:
        if [(each.action, each.phase) for each in run.orders[:2]] == [
            ("pass", choices.view.phase)
        ] * 2:
            return Directions("Press Pass phase.", PASS_PHASE)
        title = "Skip" if choices.decision.kind == "turn" else choices.decline.title
        return Directions(f"Press {title}.", PASS.action)
    action = next(each for each in choices.actions if each.id == command.action)
    ways = choices.ways(action)
    wanted = command.item, command.intent
    way = next((w for w in ways if (w.command.item, w.command.intent) == wanted), ways[0])
    figure = command.target if way.aim == "figure" else 0
    squares: tuple[Square, ...] = (
        (command.square,) if command.square and way.aim == "square" else ()
    )
    if squares and order.toward:
        squares = tuple(nearest_squares(order, choices.decision))
    where = choices.view.name(figure) if figure else ""
    if squares:
        where = "any marked square" if squares[1:] else "the marked square"
    any_foe = bool(figure) and not order.target and len(choices.options(action.id)) > 1
    if any_foe:
        where = "any foe in reach"
    press = f"Press {label_of(action.id) or short_title(action)}"
    if choices.decision.kind != "turn" and choices.lone(action):
        return Directions(f"{press}.", action.id)
    obvious = choices.obvious.get(figure) == command and not choices.dear(command)
    plain_click = obvious or action.id in choices.walks
    if choices.armed == way or (plain_click and not choices.armed):
        return Directions(f"Click {where}.", figure=figure, squares=squares, any_foe=any_foe)
    label = way.label if len(ways) > 1 else ""
    parts = (press, label and f"choose “{label}”", where and f"click {where}")
    return Directions(
        ", then ".join(filter(None, parts)) + ".", action.id, label, figure, squares, any_foe
    )
