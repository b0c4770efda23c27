"""The settings screen."""

from typing import get_args

from msgspec.structs import asdict
from pygame import Rect

from game.files.paths import asset
from game.files.settings import Answer, PhaseId, Settings, Speed
from game.ui.toolkit import Scene, Ui, centred, columns, cut_right, cut_top, theme
from game.ui.toolkit.interaction import scale_for

_SCALES = {0.7: "70%", 0.85: "85%", 1.0: "100%", 1.15: "115%", 1.3: "130%"}
_SPEEDS = {speed: speed.title() for speed in get_args(Speed)}
_ANSWERS = {answer: answer.title() for answer in get_args(Answer)}
_SWITCHES = asset("words/screens.toml", dict[str, tuple[str, str]], "switches")
_REACTIONS = asset("words/screens.toml", dict[str, tuple[str, str]], "reactions")
_HEIGHT = 550


class SettingsScene(Scene):
    def frame(self, ui: Ui) -> None:
        room = ui.page("Settings", "Changes are kept as you make them", width=1120)
        if ui.button(cut_right(ui.header, 170), "Restore defaults"):
            question = "Every setting on this page goes back to how it began."
            ui.confirm("Restore the defaults?", question, "Restore", self._restore)
        left, right = columns(centred(room, room.w, _HEIGHT), 2, 16)
        self._screen_and_sound(ui, _section(ui, cut_top(left, 280, 14), "Screen and sound"))
        self._table(ui, _section(ui, left, "At the table"))
        self._pace(ui, _section(ui, cut_top(right, 252, 8), "Pace"))
        self._reactions(ui, _section(ui, right, "Standing answers"))

    def _restore(self) -> None:
        self.app.change(**asdict(Settings(window=self.app.settings.window)))

    def _screen_and_sound(self, ui: Ui, body: Rect) -> None:
        now = self.app.settings
        note = "Text and panels already grow with the window; this adjusts them further."
        if ui.scale < scale_for(ui.surface.size, 1, ui.density) * now.ui_scale - 0.01:
            note = "Text and panels are as large as this window allows."
        spot = _line(ui, body, "Interface size", note)
        scale = ui.choice(spot, _SCALES, now.ui_scale)
        full = _switch(ui, body, "Full screen", "F11 does this on any screen.", now.fullscreen)
        spot = _line(ui, body, "Volume", "How loud the blows, dice and horns are.")
        ui.text(cut_right(spot, 44), f"{now.volume:.0%}", 15, theme.TEXT, "bold", "right")
        volume = round(ui.slider(spot, "Volume", now.volume, step=0.05), 2)
        muted = _switch(ui, body, "Mute", "Play in silence.", now.muted)
        self.app.change(ui_scale=scale, fullscreen=full, volume=volume, muted=muted)
        if volume != now.volume:
            ui.play("dice")

    def _table(self, ui: Ui, body: Rect) -> None:
        for field, (label, note) in _SWITCHES.items():
            on = getattr(self.app.settings, field)
            self.app.change(**{field: _switch(ui, body, label, note, on)})

    def _pace(self, ui: Ui, body: Rect) -> None:
        now = self.app.settings
        spot = _line(ui, body, "Animation", "How quickly walks, blows and dice are shown.")
        speed = ui.choice(spot, _SPEEDS, now.speed)
        ui.text(cut_top(body, 22), "Always stop in", face="bold")
        _note(ui, body, "Other phases pass by themselves unless there is a choice worth making.")
        phases = get_args(PhaseId)
        stops = []
        for phase, spot in zip(phases, columns(cut_top(body, 32), len(phases), 5), strict=True):
            on = phase in now.stop_phases
            if on != ui.button(spot, phase.title(), selected=on, face="bold", size=13):
                stops.append(phase)
        cut_top(body, 8)
        note = "A figure keeps at its foe, or stays put, until something changes."
        keep = _switch(ui, body, "Standing orders", note, now.keep_attacking)
        self.app.change(speed=speed, stop_phases=tuple(stops), keep_attacking=keep)

    def _reactions(self, ui: Ui, body: Rect) -> None:
        for field, (label, note) in _REACTIONS.items():
            spot = _line(ui, body, label, note)
            answer = ui.choice(spot, _ANSWERS, getattr(self.app.settings, field), name=label)
            self.app.change(**{field: answer})


def _section(ui: Ui, rect: Rect, title: str) -> Rect:
    body = ui.panel(rect, theme.GILDED, pad=12, shadow=True).inflate(-16, 0)
    ui.heading(cut_top(body, 34, 8), title)
    return body


def _note(ui: Ui, body: Rect, note: str) -> None:
    ui.text(cut_top(body, 20, 6), note, 14, theme.DIM)


def _line(ui: Ui, body: Rect, label: str, note: str) -> Rect:
    """Draws a setting's name and explanation. Returns the room for its control."""
    head = cut_top(body, 30, 2)
    spot = cut_right(head, 280, 8)
    ui.text(head, label, face="bold")
    _note(ui, body, note)
    return spot


def _switch(ui: Ui, body: Rect, label: str, note: str, on: bool) -> bool:
    return ui.toggle(cut_top(body, 40, 8), label, on, note=note)
