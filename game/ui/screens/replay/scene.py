"""The replay viewer: a battle's past, stepped through either way or played as it was fought."""

import secrets
from collections.abc import Mapping
from itertools import chain

from pygame import Rect

from game.core.commands import Refused
from game.files.settings import Speed
from game.match.branching import branch
from game.match.seats import HUMAN, Seats
from game.match.timeline import Timeline, after, before
from game.systems.battle import Battle
from game.ui import navigation
from game.ui.art import icon
from game.ui.board import BoardWidget, Marks, Playback, Ring
from game.ui.panels.card import Card
from game.ui.panels.forecast import explanation_rows
from game.ui.panels.links import open_rule
from game.ui.panels.log import LogPanel
from game.ui.panels.sheet import draw_sheet, sheet_height
from game.ui.panels.track import phase_track, round_title
from game.ui.toolkit import Scene, Ui, theme
from game.ui.toolkit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, inset

_SPEEDS: dict[Speed, str] = {"slow": "Slow", "normal": "Normal", "fast": "Fast"}
_SHEET = 320
_BEGINNING = "Press Play, or drag the slider to a round. Click any line here for its dice and sums."
_KNOB = 9  # the slider's track stops this far short of its ends


class ReplayScene(Scene):
    """The replay viewer. A side that `players` does not name is a person's."""

    sidebar_width, scrubber_height = 296, 38

    def __init__(
        self, battle: Battle, players: Mapping[str, str] | None = None, *, playing: bool = False
    ) -> None:
        self.battle, self.seats = battle, Seats(battle, players or {})
        # A battle that may yet be played on must give nothing away.
        side = None if battle.result else self.seats.viewer
        self.timeline = Timeline(battle, side)
        self.board = BoardWidget(battle.scenario)
        self.playback = Playback(battle.scenario, battle.opening, side)
        self.log = LogPanel()
        self._start = 0  # the place from which the playback counts
        self._goal = 0  # and the one to which it is on its way
        self._logged = -1
        self.pinned = 0
        self._card: Card | None = None
        self.seek(0)
        self.playing = playing

    @property
    def place(self) -> int:
        return self._start + len(self.playback.played)

    def seek(self, place: int) -> None:
        self.playing, self._start, self._goal = False, place, place
        self.playback.show(self.timeline.snapshot(place))

    def frame(self, ui: Ui) -> None:
        self._advance(ui)
        room = ui.rect.copy()
        top, side = cut_top(room, 58), cut_right(room, self.sidebar_width)
        foot = cut_bottom(room, 58 + self.scrubber_height)
        hovered = self._field(ui, room)
        self._controls(ui, ui.panel(foot.inflate(2, 2).move(0, 1), theme.BAR, pad=8))
        self.sidebar(ui, ui.panel(side.inflate(2, 2).move(1, 0), theme.BAR, pad=10), hovered)
        self._notice(ui, room)
        self._draw_explanation(ui, room)
        self._header(ui, ui.panel(top.inflate(4, 2).move(0, -1), theme.BAR, pad=10))

    def _advance(self, ui: Ui) -> None:
        playback = self.playback
        if not playback.speed:
            usual = self.app.settings.speed
            playback.speed = usual if usual in _SPEEDS else "fast"
        if self.playing and not playback.busy:
            self.playing = self._goal < self.timeline.end
            self._act_next()
        playback.update(ui)
        if self._logged != self.place:
            self._logged, self._card = self.place, None
            self.log.show(self.timeline.events[: self.place], playback.view)

    def _act_next(self) -> None:
        goal = after(self.timeline.stops, self._goal)
        self.playback.add(self.timeline.frames[self._goal : goal])
        self._goal = goal

    def _field(self, ui: Ui, room: Rect) -> int:
        """Draws the board and takes its input. Returns the figure under the mouse."""
        pointer = self.board.interact(ui, room, keys=False)
        if steps := ui.key("+", "=", repeat=True) - ui.key("-", repeat=True):
            self.board.zoom(steps)
        if ui.key("f"):
            self.board.fit()
        if ui.key("z"):
            self.board.close_in(None)
        self.board.survey ^= ui.key("g")
        figure = pointer.horse if pointer.on_horse else pointer.figure
        if pointer.clicked or pointer.right_clicked:
            self.pinned = figure if pointer.clicked else 0
            self.log.select(None)
        marks = Marks(cursor=pointer.square)
        if self.log.explanation:
            marks.rings += [Ring(each, "lit") for each in self.log.explanation.figures]
            marks.lit += self.log.explanation.squares
        marks.rings += [Ring(each, "hover") for each in {figure, self.pinned} if each]
        self.mark(marks)
        self.board.draw(ui, room, self.playback.view, marks, self.playback)
        return figure

    def mark(self, marks: Marks) -> None:
        """Adds to what is laid over the board."""

    def _header(self, ui: Ui, room: Rect) -> None:
        back = centred(cut_left(room, 104, 14), 96, 34)
        if ui.button(back, "Back", icon="left") or ui.back():
            self.app.pop()
        view = self.playback.view
        round_title(ui, cut_left(room, 190, 8).inflate(0, 6), view)
        self._play_from_here(ui, centred(cut_right(room, 140, 12), 140, 34))
        by_phases = view.scenario.rules.sequence == "phases"
        if phase_track(ui, room, view):
            open_rule(ui, "phases" if by_phases else "side-initiative")

    def _play_from_here(self, ui: Ui, spot: Rect) -> None:
        commands = self.timeline.commands_at(self.place)
        over = self.battle.result and commands >= len(self.battle.history)
        why = "The battle is over at this point." if over else None
        tip = "Fights on from this moment with fresh dice, as a new battle. The replay is kept."
        if ui.button(spot, "Play from here", key="p", tip=tip, disabled=why, face="bold"):
            self.play_from(ui, commands)

    def play_from(self, ui: Ui, commands: int, *, ask: bool = False) -> None:
        try:
            battle = branch(self.battle, commands, secrets.randbits(30))
        except Refused:
            ui.refuse("Today's rules would not have led here. Choose an earlier moment.")
            return
        players = dict(self.seats.players)
        if battle.decision and not self.seats.people:
            players[battle.decision.side] = HUMAN
        self.playing = False
        self.app.push(navigation.Resume(battle, players, ask=ask))

    def sidebar(self, ui: Ui, room: Rect, hovered: int) -> None:
        view = self.playback.view
        actors = (event.actor for event in reversed(self.timeline.events[: self.place]))
        figure = next(filter(None, map(view.figure, chain((hovered, self.pinned), actors))), None)
        spot = cut_top(room, 216 if ui.rect.h < 760 else 238, 8)
        if figure:
            if not self._card or self._card.id != figure.id:
                self._card = Card(figure, view)
            self._card.draw(ui, spot)
        else:
            body = ui.panel(spot, theme.GILDED)
            words = "Point at a figure for its sheet, and click it to keep the sheet here."
            ui.paragraph(centred(body, body.w, 60), words, 15, theme.DIM, "italic", "centre")
        ui.heading(cut_top(room, 32, 2), "Chronicle", 15)
        room.w += 4
        if not self.place:
            ui.paragraph(inset(room, 10), _BEGINNING, 14, theme.DIM, "italic", "centre")
        if self.log.draw(ui, room):
            self.playing = False

    def _draw_explanation(self, ui: Ui, room: Rect) -> None:
        if not self.log.explanation:
            return
        rows, room = explanation_rows(self.log.explanation), inset(room, 10)
        involved = filter(None, map(self.playback.view.figure, self.log.explanation.figures))
        places = [self.board.centre_of(figure.at)[0] for figure in involved]
        # Beside the log, unless it would lie over those whom it speaks of and need not.
        covers = places and max(places) > room.right - _SHEET and min(places) > room.x + _SHEET
        strip = cut_left(room, _SHEET) if covers else cut_right(room, _SHEET)
        draw_sheet(ui, cut_bottom(strip, sheet_height(ui, rows, _SHEET)), rows)
        if ui.back():
            self.log.select(None)

    def _notice(self, ui: Ui, room: Rect) -> None:
        words, at_end = self.board.message, self.place == self.timeline.end
        if self.timeline.parts_at is not None and self.place >= self.timeline.parts_at:
            words = (
                "Today's rules would have gone another way, so this is shown as it was recorded."
            )
        elif at_end and not self.battle.result:
            words = "The battle has got no further than this."
        elif self.playback.side is not None and not self.place and self.battle.view().hiding:
            words = "This battle is not over, so what is hidden stays hidden."
        if words:
            wide = min(room.w - 60, ui.text_width(words) + 8)
            spot = Rect(0, 0, wide, ui.measure(words, wide)).move_to(midtop=room.midtop).move(0, 18)
            ui.box(spot.inflate(28, 14), theme.PARCHMENT, shadow=True)
            ui.paragraph(spot, words, 15, theme.INK, align="centre")

    def _controls(self, ui: Ui, room: Rect) -> None:
        timeline, room = self.timeline, inset(room, 8, 0)
        self.scrubber(ui, cut_top(room, self.scrubber_height, 2))
        speeds = centred(cut_right(room, 180, 8), 180, 32)
        self.playback.speed = ui.choice(speeds, _SPEEDS, self.playback.speed or "normal")
        first = None if self._goal else "This is the beginning."
        last = None if self.place < timeline.end else "This is the end."

        def press(name: str, sign: str, key: str, why: str | None) -> bool:
            spot, picture = cut_left(room, 56, 6), icon(sign, ui.pixels(22))
            if ui.key(key, repeat=True):  # held down, it runs on quietly
                return not why
            tip = f"{name} ({key.title()})"
            return ui.button(spot, "", name=name, icon=picture, tip=tip, disabled=why)

        if press("Previous round", "skip_back", "up", first):
            self.seek(before(timeline.round_stops, self.place))
        if press("Step back", "step_back", "left", first):
            self.seek(before(timeline.stops, self._goal))
        label = "Pause" if self.playing else "Again" if last else "Play"
        picture = icon("pause" if self.playing else "play", ui.pixels(20))
        if ui.button(cut_left(room, 130, 6), label, key="space", primary=True, icon=picture):
            if label == "Again":
                self.seek(0)
            self.playing = not self.playing
        if press("Step forward", "step_forward", "right", last):
            self.seek(self._goal)
            self._act_next()
        if press("Next round", "skip_forward", "down", last):
            self.seek(after(timeline.round_stops, self.place))
        ui.text(room, f"{self.place} of {timeline.end}", 14, theme.DIM, align="right")
        for key, place in (("home", 0), ("end", timeline.end)):
            if ui.key(key):
                self.seek(place)

    def scrubber(self, ui: Ui, room: Rect) -> None:
        timeline, labels = self.timeline, cut_top(room, 16)
        track, clear_from = inset(labels, _KNOB, 0), 0
        for place, number in timeline.rounds.items():
            x = track.x + track.w * place // timeline.end
            colour = theme.GOLD if place <= self.place else theme.FAINT
            ui.fill(Rect(x, labels.y + 4, 1, 20), colour)
            if x >= clear_from:
                label = f"Round {number}" if number == 1 else str(number)
                clear_from = ui.text(Rect(x + 4, labels.y, 60, 16), label, 12, colour).right
        place = round(ui.slider(room, "Scrubber", self.place, 0, timeline.end, step=1))
        if place != self.place:
            self.seek(place)
