"""The saved games: load one, watch its replay, review it, or delete it."""

from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from pygame import Rect

from game.files.saves.store import SaveListing, list_saves, read_save, saves_folder
from game.files.writing import delete_file
from game.ui import navigation
from game.ui.art import icon
from game.ui.toolkit import GUTTER, Scene, Span, Ui, theme
from game.ui.toolkit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, inset

_BUTTONS, _WHEN, _BADGE, _PAD = 416, 130, 60, 14


class SavesScene(Scene):
    def __init__(self) -> None:
        self._saves = list_saves()

    def on_resume(self) -> None:
        self._saves = list_saves()

    def frame(self, ui: Ui) -> None:
        room = ui.page("Saved games", "A battle saves itself every round", width=1120)
        if ui.button(cut_right(ui.header, 160), "Open a file…", key="ctrl+o"):
            ui.browse(
                "Open a saved game", (".json",), lambda f: ui.app.push(navigation.SavedGame(f))
            )
        saves, where = self._saves, f"They are kept in {saves_folder()}"
        wide = room.w - 2 * _PAD - _BUTTONS - _WHEN - _BADGE - 28
        heights = [52 + ui.measure(_story(save), wide, 14) for save in saves]
        below = ui.measure(where, room.w - 2 * _PAD, 13)
        tall = (sum(heights) or 300) + below + 2 * _PAD + 6
        body = ui.panel(cut_top(room, tall), theme.GILDED, pad=_PAD, shadow=True)
        ui.paragraph(cut_bottom(body, below, 6), where, 13, theme.DIM, align="centre")
        if not saves:
            self._nothing(ui, centred(body, 420, 220))
            return
        body.w += GUTTER - 4
        for index, row in ui.listing(body, "saves", heights):
            self._row(ui, cut_top(row, row.h - 6), saves[index])

    def _nothing(self, ui: Ui, room: Rect) -> None:
        ui.image(cut_top(room, 72, 10), icon("save", ui.pixels(64)))
        ui.text(cut_top(room, 30), "No saved games yet", 20, theme.GOLD, "title", "centre")
        words = "Begin a battle, and it will be waiting here whenever you leave it."
        ui.paragraph(cut_top(room, 44, 10), words, 15, theme.DIM, align="centre")
        if ui.button(centred(room, 220, 44), "Choose a battle", primary=True, key="enter"):
            self.app.push(navigation.Battles())

    def _row(self, ui: Ui, row: Rect, save: SaveListing) -> None:
        ui.box(row, theme.WELL)
        room = inset(row, 12, 10)
        sign = "warning" if save.damaged else "flag" if save.finished else "melee"
        ui.image(cut_left(room, _BADGE - 16, 16), icon(sign, ui.pixels(38)))
        buttons = centred(cut_right(room, _BUTTONS), _BUTTONS, 36)
        when = centred(cut_right(room, _WHEN), _WHEN - 24, 38)
        ui.text(cut_top(when, 20), _when(save.time), 14, theme.TEXT, align="right")
        kind = "Autosave" if save.auto else "" if save.damaged else "Saved by you"
        ui.text(when, kind, 13, theme.DIM, "italic", "right")
        title = save.name or save.title
        ui.text(cut_top(room, 24, 2), title, 18, theme.GOLD, "title")
        ui.paragraph(room, _story(save), 14, theme.DIM)

        why = "This save cannot be opened." if save.damaged else None
        label = "Result" if save.finished else "Load"
        first = save is next((s for s in self._saves if not (s.damaged or s.finished)), None)
        if ui.button(cut_left(buttons, 90, 6), label, disabled=why, primary=first):
            self.app.push(navigation.SavedGame(save.path))
        for word, route in (("Replay", navigation.Replay), ("Review", navigation.Review)):
            if ui.button(cut_left(buttons, 90, 6), word, disabled=why):
                saved = read_save(save.path)
                self.app.push(route(saved.battle, saved.players))
        tip = "Opens its position on the referee's table."
        if ui.button(cut_left(buttons, 80, 6), "Table", disabled=why, tip=tip):
            self.app.push(navigation.SavedGame(save.path, table=True))
        if ui.button(buttons, "", name="Delete", icon=icon("trash", ui.pixels(20)), tip="Delete"):
            question = f"“{title}”, saved {_when(save.time)}, will be gone for good."
            ui.confirm("Delete this save?", question, "Delete", partial(self._delete, save.path))

    def _delete(self, path: Path) -> None:
        delete_file(path)
        self._saves = list_saves()


def _story(save: SaveListing) -> list[Span]:
    if save.damaged:
        return [Span(save.damaged, theme.BAD)]
    battle = f"{save.title}. " if save.name not in ("", save.title) else ""
    return [
        Span(f"{battle}{save.stage}.\n", theme.TEXT, bold=True),
        Span(f"{' against '.join(save.sides)}."),
    ]


def _when(seconds: float) -> str:
    try:
        then = datetime.fromtimestamp(seconds).astimezone()
    except (OverflowError, OSError, ValueError):
        return "at an unknown time"
    age = datetime.now().astimezone().date() - then.date()
    day = {timedelta(0): "today", timedelta(1): "yesterday"}.get(age)
    return f"{day}, {then:%H:%M}" if day else f"{then.day} {then:%b %Y}"
