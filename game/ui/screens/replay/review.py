"""The review: a replay whose scrubber is the graph of win chances, with the findings beside it."""

import time
from collections.abc import Mapping

from pygame import Rect

from game.core.board import Square
from game.match.review.luck import LuckyRoll
from game.match.review.review import Review
from game.systems.battle import Battle
from game.teaching import review as told
from game.teaching.wording import TITLES, percent, side_named
from game.ui.board import Aim, Callout, Marks, Range, Ring, Route
from game.ui.panels.links import open_lesson, open_rule
from game.ui.screens.replay.graph import Graph
from game.ui.screens.replay.scene import ReplayScene
from game.ui.slices import work_until
from game.ui.toolkit import (
    Span,
    Ui,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    theme,
)

_AT_REST, _IN_MOTION = 0.025, 0.004  # seconds of each frame, for the review's work
_SIZE = 14
_DOING = {
    "graph": "Drawing the graph",
    "luck": "Weighing the dice",
    "moments": "Trying other choices",
}


class ReviewScene(ReplayScene):
    sidebar_width, scrubber_height = 330, 96

    def __init__(self, battle: Battle, players: Mapping[str, str] | None = None) -> None:
        super().__init__(battle, players)
        self.review = Review(battle, self.seats.players, self.timeline)
        self.side = (self.review.sides or list(self.seats.players))[0]
        self.graph = Graph(self.review, self.side)
        self.accounts: list[told.Account] = []
        self.shown: told.Account | None = None  # on the board
        self.tab = "Review"

    def frame(self, ui: Ui) -> None:
        review = self.review
        if ui.drawing and review.stage != "done":
            moving = self.playback.busy or self.board.gliding or ui.mouse_busy
            work_until(time.perf_counter() + (_IN_MOTION if moving else _AT_REST), review.work)
            ui.keep_awake()
        fresh = review.moments[len(self.accounts) :]
        self.accounts += [told.account(moment, self.battle) for moment in fresh]
        if self.shown and self.place != self.timeline.place_of(self.shown.moment.suspect.command):
            self.shown = None
        super().frame(ui)

    def scrubber(self, ui: Ui, room: Rect) -> None:
        if (place := self.graph.draw(ui, inset(room, 0, 2).move(0, -2), self.place)) != self.place:
            self.seek(place)

    def mark(self, marks: Marks) -> None:
        if not self.shown:
            return
        actor, played, better = (
            self.shown.moment.suspect.actor,
            self.shown.played,
            self.shown.better,
        )
        marks.rings.append(Ring(actor, "active"))
        if better.preview.route:
            marks.route = Route(better.preview.route, style="charge")
        if better.preview.area:
            marks.ranges.append(
                Range(sum(map(self.playback.view.board.grid.bit, better.preview.area)), "area")
            )
        for way, word, colour in ((played, "Played", theme.BAD), (better, "Better", theme.GOOD)):
            aim = way.command.target if self.playback.view.figure(way.command.target) else None
            end = aim or way.command.square
            marks.callouts.append(
                Callout(end, word, colour)
                if end
                else Callout(actor, f"{word}: {way.title}", colour)
            )
            if end and not (way is better and marks.route):
                marks.aims.append(Aim(actor, end, arc=False, refused=way is played))

    def sidebar(self, ui: Ui, room: Rect, hovered: int) -> None:
        self.tab = ui.tabs(cut_top(room, 30, 8), ("Review", "Chronicle"), self.tab)
        if self.tab == "Chronicle":
            super().sidebar(ui, room, hovered)
            return
        if doing := _DOING.get(self.review.stage):
            ui.bar(cut_bottom(room, 20, 6), self.review.progress, f"{doing}…", theme.GOLD)
        room.w += 6
        with ui.scroll(room, "findings") as column:
            self._moments(ui, column)
            self._luck(ui, column)
            self._unused(ui, column)
            if note := told.caveat(self.review):
                ui.flow(column, note, 13, theme.DIM, "italic")

    def _finding(
        self, ui: Ui, column: Rect, name: str, tall: int, *, selected: bool
    ) -> tuple[bool, Rect]:
        """Returns whether it was clicked, and the room inside it."""
        card = cut_top(column, tall + 12, 4)
        ui.box(card, theme.WELL_LIT if selected else theme.WELL)
        return ui.row(inset(card, 1), name).clicked, inset(card, 8, 6)

    def _moments(self, ui: Ui, column: Rect) -> None:
        if not self.review.sides:
            return
        ui.subheading(cut_top(column, 22, 2), "Better choices", 14, theme.GOLD)
        for number, account in enumerate(self.accounts, 1):
            self._moment(ui, column, number, account)
        if not self.accounts:
            done = self.review.stage == "done"
            words = "No choice was clearly worse than another." if done else "Still looking…"
            ui.flow(column, words, _SIZE, theme.TEXT if done else theme.DIM, "italic")
        cut_top(column, 6)

    def _moment(self, ui: Ui, column: Rect, number: int, account: told.Account) -> None:
        moment, opened = account.moment, account is self.shown
        words = [
            Span(f"{number}. {account.when}: {account.who}\n", bold=True),
            Span(f"Played, {percent(moment.played)} to win. ", theme.BAD, bold=True),
            Span(f"{account.played.title}. {account.played.outlook * opened}\n"),
            Span(f"Better, {percent(moment.better)} to win. ", theme.GOOD, bold=True),
            Span(f"{account.better.title}."),
        ]
        if opened:
            words += [
                Span(f"\n{account.why}"),
                Span(
                    f"\nEach was played on {moment.trials} times, from what that side knew. ",
                    theme.DIM,
                ),
                Span("\nRule: "),
                Span(TITLES[account.rule], link=account.rule),
            ]
        tall = ui.measure(words, column.w - 16, _SIZE)
        clicked, room = self._finding(
            ui, column, f"moment {number}", tall + 38 * opened, selected=opened
        )
        open_rule(ui, ui.paragraph(cut_top(room, tall, 6), words, _SIZE))
        tip = "Makes this choice again with fresh dice, as a new battle."
        if opened and ui.button(room, "Try it again", primary=True, tip=tip):
            self.play_from(ui, moment.suspect.command, ask=True)
        elif clicked:
            self._show(account)

    def _show(self, account: told.Account) -> None:
        self.seek(self.timeline.place_of(account.moment.suspect.command))
        self.shown, commands = account, (account.played.command, account.better.command)
        figures = (account.moment.suspect.actor, *(command.target for command in commands))
        self._frame(figures, *(command.square for command in commands if command.square))

    def _frame(self, figures: tuple[int, ...], *squares: Square) -> None:
        known = filter(None, map(self.playback.view.figure, figures))
        if places := [*(figure.at for figure in known), *squares]:
            self.board.release()
            self.board.attend(*places)

    def _luck(self, ui: Ui, column: Rect) -> None:
        review = self.review
        ui.subheading(cut_top(column, 22, 2), "Luck", 14, theme.GOLD)
        if review.stage in ("graph", "luck"):
            ui.flow(column, "Still weighing…", _SIZE, theme.DIM, "italic")
            return
        for side in (review.sides or [self.side])[: 1 if len(review.luck) == 2 else None]:
            ui.flow(column, told.luck_in_words(review, side), _SIZE, gap=6)
        for number, roll in enumerate(review.biggest_rolls, 1):
            self._roll(ui, column, number, roll)
        cut_top(column, 6)

    def _roll(self, ui: Ui, column: Rect, number: int, roll: LuckyRoll) -> None:
        words, place = told.roll_in_words(roll, self.review), self.review.place_of(roll)
        tall = ui.measure(words, column.w - 16 - 46, 13)
        clicked, room = self._finding(
            ui, column, f"roll {number}", tall, selected=place == self.place
        )
        gain, spot = roll.luck[self.side], cut_left(room, 40, 6)
        ui.text(
            spot, told.points(gain), 17, theme.GOOD if gain > 0 else theme.BAD, "bold", "centre"
        )
        name = side_named(self.side, self.battle.view()).text
        ui.tooltip(spot, f"Points of win chance for {name}, against an average roll.")
        ui.paragraph(room, words, 13)
        if clicked:
            self.seek(place)
            self._frame((roll.event.actor, roll.event.target))

    def _unused(self, ui: Ui, column: Rect) -> None:
        if self.review.unused:
            ui.subheading(cut_top(column, 22, 2), "Never used", 14, theme.GOLD)
        for unused in self.review.unused:
            words = [
                Span(unused.title, bold=True, link=unused.rule),
                Span(f"  {told.unused_in_words(unused, self.review)}", theme.DIM),
            ]
            open_rule(ui, ui.flow(column, words, _SIZE, gap=0))
            line = cut_top(column, 20, 6)
            if ui.link(cut_right(line, 56), "Show me", 14):
                self.seek(self.timeline.place_of(unused.command))
                self.pinned = unused.actor
                self._frame((unused.actor,))
            open_lesson(ui, line, unused.rule)
