"""The log of a battle, as one side knows it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import groupby

import pygame
from pygame import Rect

from game.core.events import Event, Moved
from game.core.scenario import inside
from game.rules.round import deployment
from game.systems.view import View
from game.teaching.explanation import Explanation, explain
from game.teaching.narration import Chronicle, Line, Word
from game.teaching.wording import listed, named, words
from game.ui.board.animation.director import routine
from game.ui.panels.links import livery_of, open_rule
from game.ui.toolkit import GUTTER, Span, Ui, cut_left, cut_top, inset, skins, theme

_DIE, _HEADING = 34, 22
_LEAST_RUN = 3  # of plain moves, to be told as one line
_RECENT = 8  # lines, after which a roll is old news
_FOLDED = Line(())
TONES = {
    "hit": theme.TEXT,
    "fall": theme.GOLD,
    "heal": theme.GOOD,
    "passed": theme.GOOD,
    "failed": theme.BAD,
    "magic": theme.BLUE,
}


def spans_of(words: Sequence[Word], view: View, colour: theme.Colour = theme.TEXT) -> list[Span]:
    """The words as spans, with names in their sides' colours and rules as links."""
    return [
        Span(word.text, livery_of(view.scenario, word.side).text, bold=True)
        if word.side
        else Span(word.text, colour, link=word.rule or None)
        for word in words
    ]


class LogPanel:
    """Call `show` with the events so far whenever they change, and `draw` in every pass."""

    def __init__(self) -> None:
        self.selected: Line | None = None  # the line that was clicked
        self.explanation: Explanation | None = None  # and its working
        self._chronicle: Chronicle | None = None
        self._told: list[Event] = []
        self._routine: dict[tuple[int, str], Event] = {}  # each figure's latest such roll
        self._heights: list[int] = []
        self._folds: dict[int, Line] = {}  # what stands for a run of moves, by its first line
        self._opened: set[int] = set()  # the first lines of the runs that were clicked
        self._measured = (0, 0.0)
        self._anew = False

    @property
    def lines(self) -> list[Line]:
        return self._chronicle.lines if self._chronicle else []

    def show(self, events: Sequence[Event], view: View) -> None:
        """Takes all the events so far. They may be fewer than before, or another side's."""
        told, log = self._told, self._chronicle
        carries_on = len(events) >= len(told) and (not told or events[len(told) - 1] is told[-1])
        if not (log and carries_on and log.view.side == view.side):
            log = self._chronicle = Chronicle(view)
            self.select(None)
            told[:], self._anew = [], True
            self._routine.clear()
            self._opened.clear()
        fresh = events[len(told) :]
        told += fresh
        self._refold(log.add(self._worth_telling(fresh)))

    def _refold(self, first: int) -> None:
        """Folds runs of plain moves again, from the first line that has changed."""
        assert self._chronicle
        lines, plain = self.lines, partial(_plain_move, self._chronicle.view)
        while first and plain(lines[first - 1]):
            first -= 1
        del self._heights[first:]
        self._folds = {at: line for at, line in self._folds.items() if at < first}
        for moves, group in groupby(lines[first:], plain):
            run = list(group)
            if moves and len(run) >= _LEAST_RUN and first not in self._opened:
                self._folds |= dict.fromkeys(range(first + 1, first + len(run)), _FOLDED)
                self._folds[first] = _summary(run, self._chronicle.view)
            first += len(run)

    def select(self, line: Line | None) -> None:
        log = self._chronicle
        self.selected = line
        self.explanation = explain(line.events, log.view) if line and log else None

    def to_end(self) -> None:
        self._anew = True

    def _worth_telling(self, events: Sequence[Event]) -> Iterator[Event]:
        """The events to log. A routine roll is among them only if something comes of it."""
        for event in events:
            if routine(event):
                self._routine[event.actor, event.rule] = event
            # Who was placed where is plain to see, and would push the briefing off the screen.
            elif event.rule != deployment.ID:
                if roll := self._routine.pop((event.actor, event.rule), None):
                    yield roll
                yield event

    def _from_last_roll(self) -> list[Line]:
        recent = self.lines[-_RECENT:]
        # A side's roll is no news: the heading after it says what came of it.
        rolls = [n for n, x in enumerate(recent) if x.die is not None and x.events[0].actor]
        return recent[rolls[-1] :] if rolls else []

    def _height(self, ui: Ui, line: Line, width: int) -> int:
        assert self._chronicle
        view, width = self._chronicle.view, width - GUTTER - _DIE - 4
        if line.heading:
            wrapped = ui.measure(str(line), width + _DIE, 12, "title") + 6
            return 28 if line.tone == "round" else max(_HEADING, wrapped)
        height = ui.measure(spans_of(line.headline, view), width, 14)
        if line.detail:
            height += ui.measure(spans_of(line.detail, view), width, 13)
        return max(height, 0 if line.die is None else 28) + 6

    def last_roll_height(self, ui: Ui, width: int) -> int:
        """The height of the newest roll's line, or 0 if no roll is recent."""
        return sum(self._height(ui, line, width) for line in self._from_last_roll()[:1])

    def draw_last_roll(self, ui: Ui, rect: Rect) -> bool:
        """Draws from the newest roll on, if the log's end in this room would leave it out."""
        lines = self._from_last_roll()
        if not self._chronicle or sum(self._height(ui, line, rect.w) for line in lines) <= rect.h:
            return False
        room = Rect(rect.x, rect.y, rect.w - GUTTER, rect.h)
        for line in (line for line in lines if not line.heading):
            if (tall := self._height(ui, line, rect.w)) > room.h:
                break
            _draw_line(ui, inset(cut_top(room, tall), 2, 3), line, self._chronicle.view)
        return True

    def draw(self, ui: Ui, rect: Rect, reasons: Mapping[int, str] | None = None) -> bool:
        """Returns whether a line was clicked. `reasons` are tips, by the `id` of an event."""
        if not self._chronicle:
            return False
        view, lines, clicked = self._chronicle.view, self.lines, False
        if self._measured != (rect.w, ui.scale):
            self._measured, self._heights = (rect.w, ui.scale), []
        for index in range(len(self._heights), len(lines)):
            line = self._folds.get(index, lines[index])
            self._heights.append(0 if line is _FOLDED else self._height(ui, line, rect.w))
        if self._anew:  # the last player may have left it scrolled back
            self._anew = False
            ui.scroll_to("log", sum(self._heights))
        unfolded = None
        for index, row in ui.listing(rect, "log", self._heights, stick=True):
            line = self._folds.get(index, lines[index])
            if line is _FOLDED:
                continue
            if line.heading:
                grand = line.tone == "round"
                colour = theme.GOLD if grand else theme.DIM
                if row.h > _HEADING and not grand:
                    ui.paragraph(inset(row, 0, 3), str(line), 12, colour, "title")
                else:
                    ui.subheading(row, str(line), 15 if grand else 12, colour)
                continue
            if index not in self._folds:
                whys = (reasons.get(id(event)) for event in line.events) if reasons else ()
                tip = f"{next(filter(None, whys), '')}\nClick for the working.".lstrip()
                chosen = bool(self.selected and self.selected.events[0] is line.events[0])
                if ui.row(row, "log line", selected=chosen, tip=tip).clicked:
                    self.select(None if chosen else line)
                    clicked = True
            elif ui.row(row, "log moves", tip="Click for each move.").clicked:
                unfolded = index
            _draw_line(ui, inset(row, 2, 3), line, view)
        if unfolded is not None:
            self._opened.add(unfolded)
            self._refold(unfolded)
        return clicked


def _plain_move(view: View, line: Line) -> bool:
    """Whether a line tells only of a small figure's move that enters no objective's ground."""
    areas = [objective.area for objective in view.scenario.objectives if objective.area]
    return all(
        isinstance(each, Moved)
        and each.rule in ("move", "run")
        and view.size_of(each.actor) == 1
        and not any(inside(each.route[-1], a) and not inside(each.route[0], a) for a in areas)
        for each in line.events
    )


def _summary(run: Sequence[Line], view: View) -> Line:
    movers = dict.fromkeys(line.events[0].actor for line in run)
    names = [named(mover, view) for mover in movers]
    return Line(words(listed(names), " move" if len(names) > 1 else " moves"))


def _draw_line(ui: Ui, room: Rect, line: Line, view: View) -> None:
    margin, colour = cut_left(room, _DIE), TONES.get(line.tone, theme.DIM)
    if line.die is None:
        ui.mark(Rect(margin.x, margin.y, 28, 18), "diamond", colour, 6)
    else:
        spot = Rect(margin.x, margin.y, 28, 28)
        ui.image(spot, die_face(ui.pixels(28), colour))
        ui.text(inset(spot, 3, 0), str(line.die), 14, colour, "bold", "centre")
    headline = spans_of(line.headline, view)
    top = cut_top(room, ui.measure(headline, room.w, 14))
    open_rule(ui, ui.paragraph(top, headline, 14))
    if line.detail:
        open_rule(ui, ui.paragraph(room, spans_of(line.detail, view, theme.DIM), 13))


@lru_cache(maxsize=32)
def die_face(px: int, colour: str) -> pygame.Surface:
    shape = f'<path d="M14 1l11.500 6.500v13L14 27L2.500 20.500v-13Z" stroke="{colour}"'
    shape += ' stroke-opacity="0.700" fill="#2c2e3a"/>'
    return skins.svg(px, px, f'<g transform="scale({px / 28})">{shape}</g>')
