"""A drill's position on the real board, with what is told of its figures beneath."""

from pygame import Rect

from game.core.figure import squares_between
from game.teaching.drills.model import Drill, Given
from game.teaching.drills.text import still
from game.ui.board import Aim, BoardWidget, Callout, Marks, Range, Ring, Route
from game.ui.panels.links import livery_of
from game.ui.toolkit import GUTTER, Span, Ui, columns, cut_bottom, cut_top, inset, theme

_PAD, _TERM = 8, 25
_MOST_NAMED = 4  # of figures alike; more are a mob, whose names do not matter


class Diagram:
    def __init__(self, drill: Drill) -> None:
        self.drill, self._view = drill, still(drill)
        self.board = BoardWidget(drill.setup.scenario)
        self.board.survey = True
        self._lit: tuple[int, ...] = ()
        self._size = 0  # of the text

    def draw(self, ui: Ui, room: Rect, chosen: set[int], *, answered: bool) -> int | None:
        """Returns the place of the option that has just been clicked on the board."""
        self._size = 17 if room.w > 700 and len(self.drill.givens) <= 4 else 15
        wide = columns(inset(room, 2 * _PAD + GUTTER, 0), 2, 12)[0].w
        heights = [
            ui.measure(self._spans(each), wide, self._size) + 4 for each in self.drill.givens
        ]
        pairs = [max(heights[n : n + 2]) for n in range(0, len(heights), 2)]
        below = cut_bottom(room, min(sum(pairs) + 2 * _PAD, room.h // 2), 8)
        pointer = self.board.interact(ui, room, keys=False)
        options = self.drill.question.options
        pointed = [
            place
            for place, option in enumerate(options)
            if option.figure in pointer.figures
            or (option.square and option.square == pointer.square)
        ]
        marks = self._marks(chosen, answered)
        marks.cursor = pointer.square if len(pointed) == 1 and not answered else None
        self.board.draw(ui, room, self._view, marks)
        with ui.clip(room):
            self._write_on_board(ui, room, answered)
        self._givens(ui, ui.panel(below, theme.PLAIN, pad=_PAD), pairs, pointer.figure)
        return pointed[0] if pointer.clicked and len(pointed) == 1 else None

    def _spans(self, given: Given) -> list[Span]:
        colour = livery_of(self.drill.setup.scenario, given.side).text
        return [
            Span(given.names, colour, bold=True),
            Span(f"  {given.kind}. ", bold=True),
            Span(" ".join(given.lines).replace("S-R ", "S-R\u00a0")),
        ]

    def _givens(self, ui: Ui, room: Rect, heights: list[int], hovered: int) -> None:
        self._lit = ()
        with ui.scroll(room, "givens") as column:
            spots = [spot for tall in heights for spot in columns(cut_top(column, tall), 2, 6)]
            for given, spot in zip(self.drill.givens, spots, strict=False):
                if ui.area(spot, f"given: {given.names}").hovered:
                    self._lit = given.figures
                ui.fill(spot, theme.GOLD, 30 * (hovered in given.figures))
                ui.paragraph(inset(spot, 3, 1), self._spans(given), self._size)

    def _marks(self, chosen: set[int], answered: bool) -> Marks:
        question, view = self.drill.question, self._view
        marks = Marks(rings=[Ring(figure, "hover") for figure in self._lit])
        for given in self.drill.givens:
            colour = livery_of(view.scenario, given.side).text
            named = given.figures if len(given.figures) <= _MOST_NAMED else ()
            marks.callouts += [Callout(figure, view.name(figure), colour) for figure in named]
        marks.lit += question.numbered
        marks.callouts += [Callout(at, view.item_title(item)) for _, at, item in view.items]
        if question.route:
            charging = self.drill.setup.deeds[0].action == "charge"
            marks.route = Route(question.route, style="charge" if charging else "move")
        elif question.blow:
            striker, target = (view.figure(each) for each in question.blow)
            assert striker and target
            marks.rings.append(Ring(target.id, "target"))
            if squares_between(striker, target) > 1:
                marks.aims.append(Aim(striker.id, target.id))
        if answered:
            self._show_answer(marks)
        else:
            picked = (question.options[place].figure for place in chosen)
            marks.rings += [Ring(figure, "selected") for figure in picked if figure]
        return marks

    def _show_answer(self, marks: Marks) -> None:
        question = self.drill.question
        if question.area:
            charging = not question.numbered
            marks.ranges.append(Range(question.area, "charge" if charging else "move"))
        pointed_at = [option.square or option.figure for option in question.options]
        for place, at in enumerate(pointed_at):
            right = place in question.right
            if at and pointed_at.count(at) == 1 and (right or question.form == "several"):
                verdict = ("Yes", theme.GOOD) if right else ("No", theme.BAD)
                marks.callouts.append(Callout(at, *verdict))

    def _write_on_board(self, ui: Ui, room: Rect, answered: bool) -> None:
        """The squares' numbers; and with the answer, the terms of the blow beneath its figures."""
        question = self.drill.question
        for number, square in enumerate(question.numbered, 1):
            ui.pill(str(number), theme.GOLD, 16, center=self.board.centre_of(square))
        if answered and question.blow:
            spots = [self.board.rect_of(f.at, f.size) for f in self._view.figures]
            x, y = spots[question.blow[0] - 1].centerx, max(spot.bottom for spot in spots) + 28
            y = min(y, room.bottom - _TERM * len(question.terms))
            for line, term in enumerate(question.terms):
                spot = ui.pill_rect(term, 14).move_to(midtop=(x, y + _TERM * line)).clamp(room)
                ui.pill(term, theme.GOLD, 14, center=spot.center)
