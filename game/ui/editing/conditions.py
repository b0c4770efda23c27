"""The list of a figure's conditions, and the menu that gives it another."""

from collections.abc import Collection, Iterable

from pygame import Rect

from game.core.figure import Figure
from game.rules.judging.conditions import on_offer, state_named, title_of
from game.systems.view import View
from game.ui.art import icon
from game.ui.editing.forms import ROW
from game.ui.toolkit import Ui, cut_left, cut_right, cut_top

_LABEL = "Give a condition"


def conditions_list(
    ui: Ui, column: Rect, figure: Figure, view: View, had: Iterable[str], but: Collection[str] = ()
) -> tuple[str, bool] | None:
    """Returns a condition's name and whether it is to be on, if one was clicked."""
    content, change = view.content, None
    for name in had:
        row, title, state = (
            cut_top(column, 24, 2),
            title_of(content, name),
            state_named(content, name),
        )
        if ui.button(cut_right(row, 28, 4), "", name=f"End {title}", icon="minus", tip="Ends it."):
            change = name, False
        ui.image(cut_left(row, 22, 5), icon(state.icon or state.id, ui.pixels(19)))
        ui.text(row, title, 14)
    open_to = (n for n in on_offer(content) if n not in but and view.ask.may_be_given(figure, n))
    options = {name: title_of(content, name) for name in open_to}
    given = ui.dropdown(cut_top(column, ROW, 4), _LABEL, options, "", placeholder=_LABEL)
    return (given, True) if given else change
