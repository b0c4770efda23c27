"""The title screen. It must show at once, so it imports the engine only after a frame."""

import contextlib
import time
from collections.abc import Iterator
from typing import NamedTuple

from pygame import Rect, Surface

from game.files.paths import warbands_folder
from game.files.problems import BadInput
from game.files.progress import first_start, note_offered
from game.ui import navigation as to
from game.ui.art import icon
from game.ui.toolkit import Route, Scene, Ui, theme
from game.ui.toolkit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset

_WIDTH = 420
_TITLE, _ENTRY, _WORKSHOP, _TOOLS, _GAP = 176, 50, 40, 58, 6
_PAINTING = 0.03  # seconds of each frame, until the picture is done
_FADE = 0.5


class _Button(NamedTuple):
    label: str
    icon: str
    key: str
    note: str
    route: Route | None = None  # None quits
    disabled: str | None = None


_PLAY = (
    _Button(
        "Quick battle", "melee", "k", "A new fight each time, for one or two", to.QuickBattle()
    ),
    _Button("Campaign", "leader", "m", "A lasting warband, and an enemy to beat", to.Campaigns()),
    _Button("Battles", "flag", "b", "Set pieces, for one player or two at one mouse", to.Battles()),
    _Button("Learn", "hint", "l", "Short lessons that teach every rule", to.Lessons()),
)
_WORKSHOPS = (
    _Button(
        "Skirmish", "shield", "s", "Raise two armies, weigh the odds, and fight", to.Skirmish()
    ),
    _Button("Referee's table", "d20", "t", "Set up a position, and ask the rules", to.Referee()),
)
_OTHERS = (
    _Button("Rulebook", "rules", "r", "Every rule, with a diagram", to.Rulebook()),
    _Button("Saved games", "save", "g", "Load a battle, or watch its replay", to.Saves()),
    _Button("Settings", "settings", "o", "Screen, sound and pace", to.Settings()),
    _Button("Quit", "cross", "q", "Close the game"),
)
_NOTHING_TO_CONTINUE = _Button(
    "Continue", "play", "c", "No battle is under way", disabled="There is no unfinished battle."
)


class MenuScene(Scene):
    def __init__(self) -> None:
        self._shown = False  # nothing slow is done until a frame is on the screen
        self._stale = True
        self._continue = _NOTHING_TO_CONTINUE._replace(note="")
        self._newcomer = False
        self._version = ""
        self._painted_for = (0, 0, 0)
        self._painting: Iterator[Surface | None] = iter(())
        self._picture: Surface | None = None
        self._faded = 0.0

    def on_resume(self) -> None:
        self._stale = True

    def frame(self, ui: Ui) -> None:
        if self._shown and self._stale:
            self._look_around()
        side = Rect(0, 0, _WIDTH + max(0, ui.rect.w - 1024) // 6, ui.rect.h)
        if ui.drawing:
            self._background(ui, side)
        entries = (self._continue, *_PLAY)
        tall = _TITLE + 12 + len(entries) * (_ENTRY + _GAP) + _WORKSHOP + _GAP + _TOOLS
        body = centred(side, _WIDTH - 64, tall).move((side.w - _WIDTH) // 4, -12)
        self._title(ui, cut_top(body, _TITLE, 12))
        first = "" if self._newcomer else _PLAY[0].label if self._continue.disabled else "Continue"
        pressed = None
        for entry in entries:
            primary, spot = entry.label == first, cut_top(body, _ENTRY, _GAP)
            if _entry(ui, spot, entry, primary=primary) or (primary and ui.key("enter")):
                pressed = entry
        for row, height, size in ((_WORKSHOPS, _WORKSHOP, 14), (_OTHERS, _TOOLS, 13)):
            spots = columns(cut_top(body, height, _GAP), len(row), _GAP)
            for entry, spot in zip(row, spots, strict=True):
                picture, tip = icon(entry.icon, ui.pixels(24)), entry.note
                if ui.button(spot, entry.label, key=entry.key, icon=picture, tip=tip, size=size):
                    pressed = entry
        if pressed and pressed.route:
            self.app.push(pressed.route)
        elif pressed:
            self.app.quit()
        ui.fill(foot := cut_bottom(ui.rect.copy(), 24), theme.NIGHT, 190)
        foot = inset(foot, 12, 2)
        ui.text(foot, self._version, 13, theme.DIM)
        if self._newcomer:
            self._welcome(ui, Rect(side.right, 0, ui.rect.w - side.w, ui.rect.h))
        else:
            hint = "Drop a scenario, a Tiled map or a saved game on this window to open it."
            ui.text(foot, hint, 13, theme.DIM, "italic", "right")
        self._shown |= ui.drawing

    def _look_around(self) -> None:
        from importlib.metadata import version

        from game.files.saves.store import list_saves

        self._stale = False
        self._version = f"Version {version('shieldbreak')}"
        self._continue = _NOTHING_TO_CONTINUE
        saves = list_saves()
        if last := next((save for save in saves if save.begun and not save.finished), None):
            words = f"{last.title}, round {max(1, last.round)}"
            self._continue = _Button("Continue", "play", "c", words, to.SavedGame(last.path))
        if campaigning := warbands_folder().is_dir():
            self._continue = _campaign_since(last.time if last else 0) or self._continue
        self._newcomer = not (saves or campaigning) and first_start()

    def _title(self, ui: Ui, room: Rect) -> None:
        ui.image(cut_top(room, 88), icon("logo", ui.pixels(88)))
        name = cut_top(room, 54)
        ui.text(name, "Shieldbreak", 48, theme.GOLD, "title", "centre")
        ui.divider(inset(cut_top(room, 10, 2), 20, 0), diamond=True)
        motto = "Old-school battles in which every number explains itself"
        ui.text(room, motto, 14, theme.TEXT, "italic", "centre")

    def _welcome(self, ui: Ui, room: Rect) -> None:
        card = centred(cut_bottom(inset(room, 16, 32), 104), 540, 104)
        body = ui.panel(card, theme.PARCHMENT, shadow=True)
        buttons = cut_right(body, 170, 14)
        ui.text(cut_top(body, 26, 4), "New to these rules?", 18, theme.RUST, "title")
        words = "Ten minutes of lessons are enough to play, and you learn by moving real figures."
        ui.paragraph(body, words, 15, theme.INK)
        if ui.button(cut_top(buttons, 40, 6), "First lesson", primary=True, key="enter"):
            self._offered()
            self.app.push(to.Lessons("1"))
        if ui.button(buttons, "Not now"):
            self._offered()

    def _offered(self) -> None:
        self._newcomer = False
        # If it cannot be written down, the worst that follows is a second offer.
        with contextlib.suppress(BadInput):
            note_offered()

    def _background(self, ui: Ui, side: Rect) -> None:
        wanted = (*ui.surface.size, ui.pixels(side.w))
        if self._shown and wanted != self._painted_for:
            from game.ui.screens.menu.background import paint

            self._painted_for, self._picture, self._faded = wanted, None, 0.0
            self._painting = paint(ui.surface.size, wanted[2])
        until = time.perf_counter() + _PAINTING
        while self._shown and not self._picture and time.perf_counter() < until:
            ui.keep_awake()
            self._picture = next(self._painting)
        if self._faded < 1:
            ui.backdrop()
        if self._picture:
            self._faded = min(1.0, self._faded + ui.dt / _FADE)
            self._picture.set_alpha(None if self._faded == 1 else int(255 * self._faded))
            ui.surface.blit(self._picture)


def _campaign_since(when: float) -> _Button | None:
    """Continue, for a campaign that has been played since then."""
    from game.campaign.store import latest_unfinished, list_campaigns

    saved = latest_unfinished(list_campaigns())
    if not (saved and saved.campaign and saved.time >= when):
        return None
    words = f"{saved.campaign.name}, battle {saved.campaign.battle}"
    return _Button("Continue", "play", "c", words, to.Campaigns(saved.path))


def _entry(ui: Ui, rect: Rect, entry: _Button, *, primary: bool) -> bool:
    clicked = ui.button(
        rect, "", name=entry.label, key=entry.key, disabled=entry.disabled, primary=primary
    )
    strong, weak = (theme.INK, theme.INK) if primary else (theme.TEXT, theme.DIM)
    if entry.disabled:
        strong = weak = theme.FAINT
    room = inset(rect, 14, 3)
    picture = icon(entry.icon, ui.pixels(34))
    ui.image(cut_left(room, 36, 12), picture, alpha=80 if entry.disabled else 255)
    ui.text(cut_top(room, 25), entry.label, 19, strong, "title")
    ui.text(room, entry.note, 14, weak)
    return clicked
