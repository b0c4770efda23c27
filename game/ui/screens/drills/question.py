"""One drill on the screen: the position, the question, and then the engine's working."""

from collections.abc import Iterable, Iterator

from pygame import Rect

from game.teaching.drills.model import Drill
from game.teaching.drills.text import ASSUMED, TICK_ALL
from game.teaching.explanation import Section
from game.teaching.rulebook import page
from game.teaching.wording import TITLES
from game.ui.panels.links import open_lesson, open_rule
from game.ui.panels.sheet import Heading, Remark, Row, ValueRow
from game.ui.screens.drills.diagram import Diagram
from game.ui.toolkit import (
    Span,
    Ui,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    theme,
)

_PANEL, _BUTTON, _NUMBERS_A_ROW = 372, 38, 5
_DIGITS = "1234567890"


class QuestionPage:
    """`given` is the answer, as places among the options, once there is one."""

    def __init__(self, drill: Drill) -> None:
        self.drill, self.diagram = drill, Diagram(drill)
        self.given: frozenset[int] | None = None
        self._chosen: set[int] = set()
        self._typed = ""

    @property
    def right(self) -> bool:
        return self.given == self.drill.question.right

    def draw(self, ui: Ui, room: Rect, onward: str) -> bool:
        """Returns whether the button `onward`, which comes with the working, was pressed."""
        question, answered = self.drill.question, self.given is not None
        side = cut_right(room, _PANEL + max(0, room.w - 1000) // 5, 10)
        pointed = self.diagram.draw(ui, room, self._chosen, answered=answered)
        body = ui.panel(side, theme.GILDED, pad=14)
        foot = cut_bottom(body, 42, 8)
        body.w += 8
        with ui.scroll(body, f"question {self.drill.setup.seed}") as column:
            ui.flow(column, " ".join(self.drill.story), 14 if answered else 16)
            ui.flow(column, question.text, 15 if answered else 18, theme.GOLD, "bold")
            if answered:
                self._working(ui, column)
            else:
                self._options(ui, column, pointed)
                cut_top(column, 6)
                ui.flow(column, ASSUMED, 13, theme.DIM, "italic")
        if answered:
            return ui.button(foot, onward, primary=True, key="enter", name="Onward") or ui.key(
                "space"
            )
        ready = question.form == "several" or self._chosen
        why = None if ready else "Choose an answer first."
        if ui.button(foot, "Answer", primary=bool(ready), key="enter", disabled=why):
            self.given = frozenset(self._chosen)
        return False

    def _options(self, ui: Ui, column: Rect, pointed: int | None) -> None:
        question = self.drill.question
        options = list(enumerate(question.options))
        if question.form == "several":
            ui.flow(column, TICK_ALL, 13, theme.DIM, "italic", gap=6)
        across = _NUMBERS_A_ROW if question.form == "number" else 1
        for first in range(0, len(options), across):
            label = options[first][1].label
            tall = max(_BUTTON - 6 * (len(options) > 6), ui.measure(label, column.w - 56) + 10)
            spots = columns(cut_top(column, tall, 4), across, 4)
            for (place, _), spot in zip(options[first:], spots, strict=False):
                if self._option(ui, spot, place):
                    pointed = place
        pointed = self._typed_option(ui) if pointed is None else pointed
        if pointed is not None:
            self._chosen = self._chosen ^ {pointed} if question.form == "several" else {pointed}

    def _option(self, ui: Ui, spot: Rect, place: int) -> bool:
        question, chosen = self.drill.question, place in self._chosen
        label, name = question.options[place].label, f"option {place + 1}"
        if question.form == "number":
            return ui.button(spot, label, name=name, selected=chosen, size=17, face="bold")
        clicked = ui.button(spot, "", name=name, selected=chosen)
        room = inset(spot, 10, 0)
        box = cut_left(room, 18, 8)
        if question.form == "several":
            ui.box(inset(box, 0, (box.h - 18) // 2), theme.WELL)
        if chosen:
            ui.mark(box, "tick", theme.GOLD, 13)
        ui.text(cut_right(room, 10), str(place + 1), 11, theme.DIM, "bold", "right")
        cut_top(room, (room.h - ui.measure(label, room.w)) // 2)
        ui.paragraph(room, label)
        return clicked

    def _typed_option(self, ui: Ui) -> int | None:
        """A number is typed as it is written; any other option by its place."""
        digit = next((digit for digit in _DIGITS if ui.key(digit)), "")
        question = self.drill.question
        labels = [option.label for option in question.options]
        if question.form != "number":
            labels, self._typed = list(_DIGITS[: len(labels)]), ""
        if not digit:
            return None
        self._typed = self._typed + digit if self._typed + digit in labels else digit
        return labels.index(self._typed) if self._typed in labels else None

    def _working(self, ui: Ui, column: Rect) -> None:
        assert self.given is not None
        drill, colour = self.drill, theme.GOOD if self.right else theme.BAD
        verdict = [Span("Right. " if self.right else "Not so. ", colour, bold=True)]
        if not self.right:
            verdict.append(Span(f"You said: {drill.question.in_words(self.given)}.\nThe answer: "))
        verdict.append(Span(f"{drill.answer}.", bold=True))
        banner = cut_top(column, ui.measure(verdict, column.w - 44) + 14, 4)
        ui.fill(banner, colour, 34)
        ui.mark(cut_top(cut_left(banner, 34), 34), "tick" if self.right else "cross", colour, 16)
        ui.paragraph(inset(banner, 4, 7), verdict)
        for row in _sheet_rows(drill.question.working):
            row.draw(ui, cut_top(column, row.height(ui, column.w)))
        cut_top(column, 8)
        for rule in drill.rules:
            gist = [Span(TITLES[rule], bold=True, link=rule), Span(f"  {page(rule).summary}")]
            open_rule(ui, ui.flow(column, gist, 13, theme.DIM, gap=4))
        if not self.right:
            open_lesson(ui, cut_top(column, 22), drill.rules[0])


def _sheet_rows(working: Iterable[Section]) -> Iterator[Row]:
    for section in working:
        yield Heading(section.title)
        for row in section.rows:
            colour = theme.GOLD if row.total else theme.TEXT
            sum_row = ValueRow(row.label, row.value, row.rule, colour, row.total)
            yield sum_row if row.value else Remark(row.label, row.rule)
