"""The screen after a battle: who won, at what cost, and how the dice fell."""

import itertools
from collections.abc import Mapping
from pathlib import Path

from pygame import Rect

from game.files.locating import is_file
from game.files.paths import data_folder
from game.files.saves import list_saves, save_named
from game.files.words import file_stem
from game.files.writing import write_atomically
from game.systems.battle import Battle
from game.teaching.narration import log_text
from game.teaching.tally import Deeds, Fate, SideTally, tally
from game.teaching.wording import counted
from game.ui.art import emblem, icon, portrait
from game.ui.board import livery_of, look_of
from game.ui.kit import (
    GUTTER,
    Scene,
    Span,
    Ui,
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    theme,
)
from game.ui.scenes.menu import to_menu
from game.ui.scenes.parade import (
    parade,
    parade_height,
    player_title,
    side_title,
    troops_of,
)

_FATES: dict[Fate, str] = {
    "standing": theme.GOOD,
    "escaped": theme.BLUE,
    "withdrew": theme.DIM,
    "helpless": theme.GOLD,
    "surrendered": theme.GOLD,
    "fled": theme.GOLD,
    "down": theme.BAD,
}
_PAD, _GAP, _ROW = 14, 12, 27
_FIXED = 206  # of a side's card: all but the parade and the figures' rows
_EXPECTED = "Expected hits are the chances that were shown before each roll, added up."


class ResultScene(Scene):
    """With `back`, the way out is a button of that label, to the screen that began the battle."""

    def __init__(
        self, battle: Battle, players: Mapping[str, str], source: Path | None = None, back: str = ""
    ) -> None:
        self.battle, self.players, self.source = battle, dict(players), source
        self._back = back
        view = battle.view()
        self._sides = tally(battle)
        self._looks = {
            deeds.figure.id: look_of(deeds.figure, view)
            for side in self._sides
            for deeds in side.deeds
        }
        self._parades = {
            side.side: troops_of(
                (self._looks[deeds.figure.id], deeds.fate, deeds.figure.name)
                for deeds in sorted(side.troops, key=lambda d: list(_FATES).index(d.fate))
            )
            for side in self._sides
        }
        for side in self._sides:
            side.deeds.sort(key=lambda deeds: (-deeds.damage, -deeds.kills))
        self._saved = ""
        self._winner = battle.result.winner if battle.result else ""
        self._sides.sort(key=lambda side: side.side != self._winner)

    def frame(self, ui: Ui) -> None:
        ui.backdrop()
        room = centred(inset(ui.rect, 16, 12), 1240 if len(self._sides) < 3 else 1400, ui.rect.h)
        self._banner(ui, cut_top(room, 92, 8))
        self._buttons(ui, cut_bottom(room, 46, 10))
        across = 3 if len(self._sides) in (3, 5, 6) and room.w > 1200 else 2
        room.w += GUTTER
        with ui.scroll(room, "sides") as column:
            for first in range(0, len(self._sides), across):
                sides = self._sides[first : first + across]
                wide = columns(column, across, _GAP)[0].w - 2 * _PAD
                ranks = max(parade_height(self._parades[side.side], wide) for side in sides)
                tall = _FIXED + ranks + _ROW * max(len(side.deeds) for side in sides)
                strip = cut_top(column, tall, _GAP * (sides[-1] is not self._sides[-1]))
                for side, card in zip(sides, columns(strip, across, _GAP), strict=False):
                    self._card(ui, card, side, ranks)

    def _banner(self, ui: Ui, room: Rect) -> None:
        result, rounds = self.battle.result, max(1, self.battle.view().round)
        winner = next((side for side in self._sides if side.side == self._winner), None)
        verdict = f"Victory for {winner.name}" if winner else "A draw"
        ui.text(cut_top(room, 20), self.battle.scenario.title, 15, theme.DIM, "title", "centre")
        line = inset(cut_top(room, 48), 64, 0)
        words = ui.text(line, verdict, 34, theme.GOLD, "title", "centre")
        px = ui.pixels(44)
        badge = (
            emblem(livery_of(self.battle.scenario, winner.side), px)
            if winner
            else icon("melee", px)
        )
        for x in (words.left - 60, words.right + 16):
            ui.image(Rect(x, line.y, 44, line.h), badge)
        how = f"{result.text if result else ''} The battle lasted {counted(rounds, 'round')}."
        ui.text(room, how.strip(), 16, theme.TEXT, "italic", "centre")

    def _card(self, ui: Ui, card: Rect, side: SideTally, ranks: int) -> None:
        ui.box(card, theme.GILDED if side.side == self._winner else theme.PLAIN)
        body = inset(card, _PAD, 12)
        head = cut_top(body, 30, 2)
        player = player_title(self.players.get(side.side, "human"))
        ui.text(cut_right(head, ui.text_width(player, 14), 8), player, 14, theme.DIM, "italic")
        side_title(ui, head, side.name, livery_of(self.battle.scenario, side.side))
        ui.paragraph(cut_top(body, 22), _losses(side))
        parade(ui, cut_top(body, ranks, 6), self._parades[side.side])
        self._luck(ui, cut_top(body, 88, 8), side)
        heads = cut_top(body, 24)
        for spot, label in zip(_cells(heads), ("Hits", "Damage", "Kills"), strict=True):
            ui.text(spot, label, 13, theme.DIM, "title", "right")
        ui.subheading(heads, "Deeds")
        for index, deeds in enumerate(side.deeds):
            if ui.visible(row := cut_top(body, _ROW)):
                ui.fill(row.inflate(8, 0), theme.TEXT, 0 if index % 2 else 10)
                self._deeds(ui, row, deeds)

    def _luck(self, ui: Ui, room: Rect, side: SideTally) -> None:
        ui.box(room, theme.WELL)
        body = inset(room, 10, 7)
        head = cut_top(body, 24, 2)
        rolls = ui.text(head, counted(len(side.chances), "attack"), 14, theme.DIM, align="right")
        cut_right(head, rolls.w, 8)
        ui.text(head, side.luck, 15, theme.TEXT, "bold")
        most = max(1.0, *(max(each.hits, each.expected) for each in self._sides))
        for label, value, shown, colour in (
            ("Hits", side.hits, str(side.hits), theme.GOLD),
            ("Expected", side.expected, f"{side.expected:.1f}", theme.FAINT),
        ):
            row = cut_top(body, 24)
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
        fate = f"{health.hp}/{health.most} hp" if deeds.fate == "standing" else deeds.fate
        if (wide := ui.text_width(fate, 13)) + 6 + ui.text_width(deeds.figure.name) <= row.w:
            ui.text(cut_right(row, wide, 6), fate, 13, _FATES[deeds.fate])
        ui.text(row, deeds.figure.name)

    def _buttons(self, ui: Ui, room: Rect) -> None:
        replay, export, save, again, menu = columns(centred(room, 940, room.h), 5, 10)
        px = ui.pixels(20)
        if ui.button(replay, "Watch replay", key="w", icon=icon("play", px), size=15):
            from game.ui.scenes.replay import ReplayScene

            self.app.push(ReplayScene(self.battle, self.players))
        tip = "Writes every roll to a text file."
        if ui.button(export, "Export log", key="e", icon=icon("scroll", px), tip=tip, size=15):
            ui.message("The log is written", [Span(str(self._export()), theme.GOLD)])
        tip = "Keeps this battle and its replay among the saved games."
        done = self._saved or None
        if ui.button(save, "Save", key="s", icon=icon("save", px), tip=tip, size=15, disabled=done):
            self._saved = f"Saved as “{self._save()}”."
            ui.toast(self._saved, theme.GOOD)
        tip = "The same armies and players, with fresh dice."
        if ui.button(again, "Fight again", key="f", icon=icon("melee", px), tip=tip, size=15):
            from game.ui.battle import open_battle

            self._leave()
            scenario = self.battle.scenario
            open_battle(self.app, scenario, self.players, source=self.source, back=self._back)
        if ui.button(menu, self._back or "Menu", key="m", primary=True) or ui.key("escape"):
            self._leave()

    def _leave(self) -> None:
        if self._back:
            self.app.pop()
        else:
            to_menu(self.app)

    def _save(self) -> str:
        """Under a name of its own, since a save of the same name would be replaced."""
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


def _cells(row: Rect) -> list[Rect]:
    """The three columns of numbers, cut from the right of a row."""
    return [cut_right(row, wide, 4) for wide in (48, 72, 62)][::-1]


def _losses(side: SideTally) -> list[Span]:
    spans = [Span(f"Of {len(side.troops)}: ", theme.DIM)]
    for fate, colour in _FATES.items():
        if number := side.fates[fate]:
            spans += [Span(f"{number} {fate}", colour, bold=True), Span(", ", theme.DIM)]
    return spans[:-1]
