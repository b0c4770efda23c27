"""Other keyboards, other scripts and dense displays."""

from types import SimpleNamespace

import pygame
import pytest
from pygame import Event, Rect

from game.files.settings import Settings
from game.ui.app import App
from game.ui.toolkit import Scene, Span, font_files, fonts
from game.ui.toolkit.wrapping import wrap
from game.ui.window import open_window, start_video
from tests.ui.driver import click_events

ALT_GR = pygame.KMOD_LCTRL | pygame.KMOD_RALT  # as Windows has it


class Form(Scene):
    text = ""

    def __init__(self):
        self.heard = []

    def frame(self, ui):
        self.heard += [key for key in ("s", "ctrl+s", "a", "q", "w", "p", "[") if ui.key(key)]
        self.text = ui.field(Rect(0, 0, 300, 30), "Name", self.text)
        if ui.button(Rect(400, 300, 100, 40), "Go"):
            self.heard.append("Go")


def stroke(key, place, mod=0, typed=""):
    keys = {"key": ord(key), "scancode": getattr(pygame, f"KSCAN_{place}"), "mod": mod}
    text = [Event(pygame.TEXTINPUT, text=typed)] if typed else []
    return [Event(pygame.KEYDOWN, unicode=typed, **keys), *text, Event(pygame.KEYUP, **keys)]


@pytest.mark.parametrize(
    ("events", "heard"),
    [
        pytest.param(stroke("ы", "S", typed="ы"), ["s"], id="russian"),
        pytest.param(stroke("ы", "S", pygame.KMOD_LCTRL), ["ctrl+s"], id="russian-ctrl"),
        pytest.param(stroke("ς", "W", typed="ς"), ["w"], id="greek"),
        pytest.param(stroke(";", "Q", typed=";"), ["q"], id="greek-sign"),
        pytest.param(stroke("'", "W", typed="'"), ["w"], id="hebrew-sign"),
        pytest.param(stroke("a", "Q", typed="a"), ["a"], id="french"),
        pytest.param(stroke(";", "P", typed=";"), [], id="colemak"),
        pytest.param(stroke("8", "8", ALT_GR, "["), ["["], id="german-alt-gr"),
        pytest.param(stroke("s", "S", ALT_GR, "ś"), [], id="polish-alt-gr"),
    ],
)
def test_hotkeys_on_other_layouts(drive, events, heard):
    player = drive(Form())
    player.step(*events)
    assert player.scene.heard == heard and not player.ui.keys_down


@pytest.mark.parametrize(("key", "typed"), [("a", "ą"), ("c", "ć"), ("x", "ź"), ("v", "@")])
def test_alt_gr_types_its_letter_and_does_nothing_else(drive, key, typed):
    player = drive(Form())
    player.click("Name")
    player.type("Bor")
    player.step(*stroke(key, key.upper(), ALT_GR, typed))
    assert player.scene.text == f"Bor{typed}"


def test_select_all_on_a_russian_layout(drive):
    player = drive(Form())
    player.click("Name")
    player.type("Bor")
    player.step(*stroke("ф", "A", pygame.KMOD_LCTRL), *stroke("я", "Z", typed="я"))
    assert player.scene.text == "я"


def pixels(text, face):
    return pygame.image.tobytes(fonts.render(text, face, 20, "white")[0], "RGBA")


@pytest.mark.parametrize("face", ["body", "bold", "italic", "title"])
@pytest.mark.parametrize("letters", ["Пп", "Σή", "中文", "אב", "😀😎"])
def test_two_letters_of_any_script_are_not_the_same_box(face, letters):
    if letters not in "ПпΣή" and font_files.missing_letters(letters):
        pytest.skip("this system has no font for them")
    one, other = (f"Orc {letter}" for letter in letters)
    assert pixels(one, face) != pixels(other, face)
    assert fonts.render(one, face, 20, "white")[0].width == pytest.approx(
        fonts.width(one, face, 20), abs=1
    )


def test_a_line_is_not_half_italic():
    [[run]] = wrap((Span("Orc Пётр", italic=True),), "body", 16, 500)
    assert run.face == "body"


def test_hebrew_runs_from_right_to_left_and_its_numbers_do_not():
    drawn = "".join(
        piece.text[::-1] if piece.right_to_left else piece.text
        for piece in font_files.pieces("Orc אב 12 גד hits", "body")
    )
    assert drawn == "Orc דג 12 בא hits"


@pytest.mark.parametrize("text", ["\ufe0f", "\u0301", "❤\ufe0f", "\U00018b00", "א\u05b8"])
def test_odd_letters_can_be_drawn(text):
    assert fonts.render(f"a{text}", "body", 20, "white")[0].width
    assert fonts.render(text, "body", 20, "white")[0].width <= 40


def test_the_display_may_sleep_while_the_window_is_open():
    start_video()
    pygame.display.set_allow_screensaver(False)
    open_window(Settings()).destroy()
    assert pygame.display.get_allow_screensaver()


def test_on_a_dense_display_it_is_drawn_in_pixels_and_clicked_in_points(monkeypatch):
    start_video()
    surface, asked = pygame.Surface((2048, 1280)), {}
    window = SimpleNamespace(size=(1024, 640), get_surface=lambda: surface)
    window.flip = window.destroy = window.set_icon = lambda *_: None
    frames = iter([[], click_events((450, 320)), [Event(pygame.QUIT)]])
    monkeypatch.setattr("game.ui.app.start_video", lambda: True)
    monkeypatch.setattr(pygame, "Window", lambda *_, **options: asked.update(options) or window)
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    app, form = App(settings=Settings(muted=True), catch_errors=False), Form()
    app.push(form)
    app.run()
    assert asked["allow_high_dpi"] and app.ui.scale == 2 and form.heard == ["Go"]
    assert app.settings.window == (1024, 640)
