"""The screen after a battle: who won, at what cost, and how the dice fell."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from pygame import Rect, Surface

from game.files.parsing.locating import is_file
from game.files.parsing.words import file_stem
from game.files.paths import data_folder
from game.files.saves.store import list_saves, save_named
from game.files.scenarios.catalog import Listing, shipped_battles
from game.files.writing import write_atomically
from game.match.seats import Seats
from game.systems.battle import Battle
from game.teaching.endings import ending
from game.teaching.narration import log_text
from game.teaching.tally import Deeds, SideTally, tally
from game.teaching.wording import counted, goal_in_words
from game.ui import navigation
from game.ui.art import emblem, icon, portrait
from game.ui.board import livery_of, look_of
from game.ui.panels.controls import player_title
from game.ui.panels.goals import OUTLOOKS, star
from game.ui.panels.line_up import LineUp, side_title, troops_of
from game.ui.toolkit import GUTTER, Scene, Span, Ui, theme
from game.ui.toolkit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset

_FATES = {
    "standing": theme.GOOD,
    "escaped": theme.BLUE,
    "withdrew": theme.DIM,
    "helpless": theme.GOLD,
    "surrendered": theme.GOLD,
    "fleeing": theme.GOLD,
    "fled": theme.GOLD,
    "down": theme.BAD,
}
_PAD, _GAP, _ROW, _GOAL = 14, 12, 27, 22
_FIXED = 194  # of a side's card: all but the line-up and the figures' rows
_WITH_ICON = 150  # the least width of a button that has one
_LINE_UP = 135  # at most
_FEWEST_ROWS = 6  # of figures, which the line-up leaves room for
_EXPECTED = (
    "Expected hits are the chances that were shown before each attack roll, added up."
    " Damage, saves and checks are not counted."
)


class ResultScene(Scene):
    """With `back`, the way out is a button of that label, to the screen that began the battle."""

    def __init__(
        self, battle: Battle, players: Mapping[str, str], source: Path | None = None, back: str = ""
    ) -> None:
        seats = Seats(battle, players)
        self.battle, self.players, self.source = battle, seats.players, source
        self._back = back
        view = battle.view()
        self._sides = tally(battle)
        self._looks = {
            deeds.figure.id: look_of(deeds.figure, view)
            for side in self._sides
            for deeds in side.deeds
        }
        self._troops = {
            side.side: troops_of(
                (self._looks[deeds.figure.id], _fate(deeds), deeds.figure.name)
                for deeds in sorted(side.troops, key=lambda d: list(_FATES).index(_fate(d)))
            )
            for side in self._sides
        }
        for side in self._sides:
            side.deeds.sort(key=lambda deeds: (-deeds.damage, -deeds.kills))
        goals = view.goals()
        self._goals = {s.side: [g for g in goals if g.goal.side == s.side] for s in self._sides}
        self._goal_rows = _GOAL * max(map(len, self._goals.values()), default=0)
        self._saved = ""
        self._cause = ending(battle.result, view) if battle.result else ""
        self._winner = battle.result.winner if battle.result else ""
        self._sides.sort(key=lambda side: side.side != self._winner)
        self._beaten = bool(seats.people and self._winner) and self._winner not in seats.people
        self._next = None if back else _after(battle)

    def frame(self, ui: Ui) -> None:
        ui.backdrop()
        room = centred(inset(ui.rect, 16, 12), 1240 if len(self._sides) < 3 else 1400, ui.rect.h)
        self._banner(ui, cut_top(room, 92, 8))
        self._buttons(ui, cut_bottom(room, 46, 10))
        if len(self._sides) <= 3:
            self._cards(ui, room, self._sides, max(2, len(self._sides)), room.h)
            return
        across = 3 if len(self._sides) > 4 and room.w > 1200 else 2
        room.w += GUTTER
        with ui.scroll(room, "sides") as column:
            for first in range(0, len(self._sides), across):
                cut_top(column, _GAP * bool(first))
                self._cards(ui, column, self._sides[first : first + across], across)

    def _cards(
        self, ui: Ui, column: Rect, sides: list[SideTally], across: int, most: int = 0
    ) -> None:
        """Draws some sides' cards in a row. Within a height of `most`, each scrolls."""
        wide = columns(column, across, _GAP)[0].w - 2 * _PAD
        rows = max(len(side.deeds) for side in sides)
        fixed = _FIXED + self._goal_rows
        spare = most - fixed - round(_ROW * min(rows, _FEWEST_ROWS)) if most else _LINE_UP
        line_up = LineUp((self._troops[side.side] for side in sides), wide, min(spare, _LINE_UP))
        tall = fixed + line_up.height + _ROW * rows
        strip = cut_top(column, min(tall, most or tall))
        for side, card in zip(sides, columns(strip, across, _GAP), strict=False):
            self._card(ui, card, side, line_up)

    def _banner(self, ui: Ui, room: Rect) -> None:
        rounds = max(1, self.battle.view().round)
        winner = next((side for side in self._sides if side.side == self._winner), None)
        verdict = f"Victory for {winner.name}" if winner else "A draw"
        if winner and self._beaten:
            verdict = f"Defeated by {winner.name}"
        ui.text(cut_top(room, 20), self.battle.scenario.title, 15, theme.DIM, "title", "centre")
        line = inset(cut_top(room, 48), 64, 0)
        words = ui.text(
            line, verdict, 34, theme.BAD if self._beaten else theme.GOLD, "title", "centre"
        )
        px = ui.pixels(44)
        livery = livery_of(self.battle.scenario, self._winner)
        badge = emblem(livery, px) if winner else icon("melee", px)
        for x in (words.left - 60, words.right + 16):
            ui.image(Rect(x, line.y, 44, line.h), badge)
        how = f"{self._cause} The battle ended in round {rounds}."
        ui.text(room, how.strip(), 16, theme.TEXT, "italic", "centre")

    def _card(self, ui: Ui, card: Rect, side: SideTally, line_up: LineUp) -> None:
        ui.box(card, theme.GILDED if side.side == self._winner else theme.PLAIN)
        body = inset(card, _PAD, 12)
        head = cut_top(body, 30, 2)
        player = player_title(self.players[side.side])
        if ui.text_width(side.name, 18, "title") + ui.text_width(player, 14) + 46 <= head.w:
            ui.text(cut_right(head, ui.text_width(player, 14), 8), player, 14, theme.DIM, "italic")
        else:
            ui.tooltip(head, player)
        side_title(ui, head, side.name, livery_of(self.battle.scenario, side.side))
        ui.paragraph(cut_top(body, 22), _losses(side))
        goals = cut_top(body, self._goal_rows)
        for goal, outlook, _ in self._goals[side.side]:
            row, (verdict, colour) = cut_top(goals, _GOAL), OUTLOOKS[outlook]
            ui.tooltip(row.copy(), "This side's harder goal.")
            star(ui, cut_left(row, 18, 4), outlook)
            shade = colour if outlook == "met" else theme.DIM
            ui.text(row, f"{goal_in_words(goal)}: {verdict}", 14, shade, "bold")
        line_up.draw(ui, cut_top(body, line_up.height, 4), self._troops[side.side])
        self._luck(ui, cut_top(body, 82, 6), side)
        cut_right(body, GUTTER - _PAD + 4)
        heads = cut_top(body, 24)
        for spot, label in zip(_cells(heads), ("Hits", "Damage", "Kills"), strict=True):
            ui.text(spot, label, 13 if body.w > 380 else 11, theme.DIM, "title", "right")
        ui.subheading(heads, "Deeds")
        body.update(body.x - 4, body.y, body.w + GUTTER + 4, body.h)
        for index, row in _rows(ui, body, side):
            ui.fill(row, theme.TEXT, 0 if index % 2 else 10)
            self._deeds(ui, row.move(4, 0).clip(row), side.deeds[index])

    def _luck(self, ui: Ui, room: Rect, side: SideTally) -> None:
        ui.box(room, theme.WELL)
        body = inset(room, 10, 7)
        head = cut_top(body, 24, 2)
        rolls = ui.text(
            head, counted(len(side.chances), "attack roll"), 14, theme.DIM, align="right"
        )
        cut_right(head, rolls.w, 8)
        ui.text(head, side.luck, 15, theme.TEXT, "bold")
        most = max(1.0, *(max(each.hits, each.expected) for each in self._sides))
        for label, value, shown, colour in (
            ("Hits", side.hits, str(side.hits), theme.GOLD),
            ("Expected", side.expected, f"{side.expected:.1f}", theme.FAINT),
        ):
            row = cut_top(body, 21)
            ui.text(cut_left(row, 68), label, 14, theme.DIM)
            ui.text(cut_right(row, 44, 4), shown, 15, theme.TEXT, "bold", "right")
            ui.bar(centred(row, row.w, 12), value / most, colour=colour)
        ui.tooltip(room, _EXPECTED)

    def _deeds(self, ui: Ui, row: Rect, deeds: Deeds) -> None:
        numbers = (f"{deeds.hits} of {deeds.attacks}", deeds.damage, deeds.kills)
        for spot, number in zip(_cells(row), numbers, strict=True):
            colour = theme.FAINT if number in (0, "0 of 0") else theme.TEXT
            ui.text(spot, str(number), 15, colour, "bold", "right")
        ui.image(cut_left(row, 24, 8), portrait(self._looks[deeds.figure.id], ui.pixels(24)))
        health = deeds.figure.health
        fate = f"{health.hp}/{health.most} hp" if _fate(deeds) == "standing" else _fate(deeds)
        hurt = _fate(deeds) == "standing" and health.hp * 2 <= health.most
        colour, name = theme.GOLD if hurt else _FATES[_fate(deeds)], deeds.figure.name
        if ui.text_width(name, 14) + ui.text_width(fate, 13) + 6 <= row.w:
            ui.text(cut_right(row, ui.text_width(fate, 13), 6), fate, 13, colour)
            ui.text(row, name)
        elif ui.text_width(name, 11) <= row.w:
            ui.text(cut_top(row, 15), name, 13)
            ui.text(row, fate, 11, colour)
        else:
            ui.tooltip(row, f"{name}: {fate}")
            ui.paragraph(row, name, 12)

    def _buttons(self, ui: Ui, room: Rect) -> None:
        count = 7 if self._next else 6
        review, replay, export, save, again, *onward, menu = columns(
            centred(room, 188 * count, 46), count
        )
        retry = self._beaten and not self._back

        def sign(name: str) -> Surface | None:
            return icon(name, ui.pixels(20)) if menu.w >= _WITH_ICON else None

        tip = "How the chances went, how much was luck, and where a better choice was missed."
        if ui.button(review, "Review", key="r", icon=sign("search"), tip=tip, size=15):
            self.app.push(navigation.Review(self.battle, self.players))
        if ui.button(replay, "Watch replay", key="w", icon=sign("play"), size=15):
            self.app.push(navigation.Replay(self.battle, self.players))
        tip = "Writes every roll to a text file."
        if ui.button(export, "Export log", key="e", icon=sign("scroll"), tip=tip, size=15):
            ui.message("The log is written", [Span(str(self._export()), theme.GOLD)])
        tip = "Keeps this battle and its replay among the saved games."
        done = self._saved or None
        if ui.button(save, "Save", key="s", icon=sign("save"), tip=tip, size=15, disabled=done):
            self._saved = f"Saved as “{self._save()}”."
            ui.toast(self._saved, theme.GOOD)
        tip = "The same armies and players, with fresh dice."
        picture = sign("melee")
        if ui.button(again, "Fight again", key="f", icon=picture, tip=tip, size=15, primary=retry):
            self._leave()
            scenario = self.battle.scenario
            self.app.push(
                navigation.NewBattle(scenario, self.players, source=self.source, back=self._back)
            )
        if following := self._next:
            tip = f"{following.title}. {following.tagline}"
            if ui.button(onward[0], "Next battle", key="n", tip=tip, size=15, primary=not retry):
                self._leave()
                self.app.push(navigation.Battles(following.path, self.players.values()))
        last = not (retry or following)
        pressed = ui.button(menu, self._back or "Menu", key="m", size=15, primary=last)
        if pressed or ui.key("escape"):
            self._leave()

    def _leave(self) -> None:
        if self._back:
            self.app.pop()
        else:
            self.app.home()

    def _save(self) -> str:
        """Saves the battle under a name not yet taken, and returns the name."""
        title, taken = self.battle.scenario.title[:40], {save.name for save in list_saves()}
        names = (f"{title}, battle {number}" for number in itertools.count(1))
        name = next(name for name in names if name not in taken)
        save_named(name, self.battle, self.players)
        return name

    def _export(self) -> Path:
        folder, stem = data_folder() / "logs", file_stem(self.battle.scenario.title)
        paths = (folder / f"{stem}-{number}.txt" for number in itertools.count(1))
        path = next(path for path in paths if not is_file(path))
        write_atomically(path, log_text(self.battle.events, self.battle.view()).encode())
        return path


def _after(battle: Battle) -> Listing | None:
    """The shipped battle that follows this one, if it is one of them."""
    fought = battle.scenario.id, battle.scenario.title
    pairs = itertools.pairwise(shipped_battles())
    return next((then for first, then in pairs if (first.id, first.title) == fought), None)


def _rows(ui: Ui, room: Rect, side: SideTally) -> Iterator[tuple[int, Rect]]:
    if _ROW * len(side.deeds) > room.h:
        return ui.listing(room, f"deeds of {side.side}", [_ROW] * len(side.deeds))
    cut_right(room, GUTTER)
    return ((n, row) for n, _ in enumerate(side.deeds) if ui.visible(row := cut_top(room, _ROW)))


def _cells(row: Rect) -> list[Rect]:
    """The three columns of numbers, cut from the right of a row."""
    gap, widths = (14, (42, 64, 58)) if row.w > 380 else (4, (34, 52, 54))
    return [cut_right(row, wide, gap) for wide in widths][::-1]


def _fate(deeds: Deeds) -> str:
    return "fleeing" if deeds.fate == "standing" and deeds.figure.fleeing else deeds.fate


def _losses(side: SideTally) -> list[Span]:
    spans, fates = [Span(f"Of {len(side.troops)}: ", theme.DIM)], Counter(map(_fate, side.troops))
    for fate, colour in _FATES.items():
        if number := fates[fate]:
            spans += [Span(f"{number} {fate}", colour, bold=True), Span(", ", theme.DIM)]
    # The foe's kills count them, so without this the two would not agree.
    horses = sum(deeds.figure.is_horse and deeds.fate == "down" for deeds in side.deeds)
    return [*spans[:-1], Span(f"; {counted(horses, 'horse')} down" if horses else "", theme.DIM)]
