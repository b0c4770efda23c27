"""One picture of a rule's diagram, on the real board."""

from pygame import Rect

from game.core.board import distance
from game.systems.view import View
from game.teaching.diagrams import Exhibit
from game.ui.board import Aim, Badge, BoardWidget, Callout, Marks, Range, Ring, Route
from game.ui.board.marks import RangeStyle
from game.ui.panels.links import livery_of
from game.ui.toolkit import Ui

_STYLES: dict[str, RangeStyle] = {
    "run": "run", "charge": "charge", "shoot": "shoot", "sight": "area", "area": "area"
}  # fmt: skip


def draw_exhibit(
    board: BoardWidget, view: View, exhibit: Exhibit, caption: str, ui: Ui, rect: Rect
) -> None:
    """Draws the exhibit, and labels the figures that `caption` names."""
    marks = _marks(exhibit, view)
    for figure in view.figures:
        if figure.name not in caption or figure.ridden:
            continue
        if figure.id in exhibit.order:
            marks.orders[figure.id] = Badge(text=str(exhibit.order.index(figure.id) + 1))
        else:
            colour = livery_of(view.scenario, figure.side).text
            marks.callouts.append(Callout(figure.id, figure.name, colour))
    board.draw(ui, rect, view, marks)


def _marks(exhibit: Exhibit, view: View) -> Marks:
    mask = sum(map(view.board.grid.bit, exhibit.area))
    route = max(exhibit.routes, key=len, default=())
    others = [(each[0], each[-1]) for each in exhibit.routes if each is not route]
    # An arrow has no room between neighbours, so a ring shows who is struck.
    close = [aim for aim in exhibit.aims if distance(*aim) <= 1 and not exhibit.refused]
    struck = [f.id for f in view.figures if not f.ridden and any(f.at == end for _, end in close)]
    aims = [Aim(start, end, arc=False) for start, end in others]
    aims += [Aim(*aim, refused=exhibit.refused) for aim in exhibit.aims if aim not in close]
    marks = Marks(aims=aims)
    if mask:
        marks.ranges.append(Range(mask, _STYLES.get(exhibit.area_kind, "move")))
    if route and exhibit.refused:
        marks.route = Route(route, style="refused")
    elif route:
        marks.route = Route(route, style="charge" if "charge" in exhibit.rules else "move")
    if exhibit.actor:
        marks.rings.append(Ring(exhibit.actor, "active"))
    marks.rings += [Ring(each, "target") for each in struck]
    return marks
