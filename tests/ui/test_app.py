import tempfile

import pygame
import pytest
from pygame import Rect

from game.files.problems import bad
from game.ui.app import App
from game.ui.toolkit import Item, Scene
from game.ui.window import NoDisplay
from tests.ui.driver import click_events, key_events


class Page(Scene):
    def __init__(self, name, log):
        self.name, self.log = name, log

    def frame(self, ui):
        ui.page(self.name)
        if ui.button(Rect(100, 100, 140, 40), "Deeper", key="d"):
            ui.app.push(Page(self.name + "+", self.log))
        if ui.button(Rect(100, 200, 140, 40), "Break"):
            raise ZeroDivisionError("the dice fell off the table")
        if ui.button(Rect(100, 300, 140, 40), "Load"):
            raise bad("ford.toml", "line 3", "no such weapon")

    def on_resume(self):
        self.log.append(f"resume {self.name}")

    def on_close(self):
        self.log.append(f"close {self.name}")


def test_scenes_stack_and_back_escape_and_right_click_each_go_back_one(drive):
    player = drive(Page("A", log := []))
    player.key("d", "d", "d")
    assert player.sees("A+++")
    player.click("Back")
    player.key("escape")
    player.right_click((600, 400))
    assert log == ["close A+++", "resume A++", "close A++", "resume A+", "close A+", "resume A"]


def test_replace_and_home_close_what_they_remove(drive):
    player = drive(Page("A", log := []))
    player.key("d", "d")
    player.app.replace(Page("B", log))
    player.app.home()
    assert log == ["close A++", "close B", "close A+", "resume A"]


def test_events_after_a_change_of_scene_go_to_the_new_one(drive):
    player = drive(Page("A", []))
    player.step(*click_events((110, 110)), *click_events((110, 110)), *key_events("escape"))
    assert player.scene.name == "A+"


def test_closing_the_window_closes_every_scene_once(drive):
    player = drive(Page("A", log := []))
    player.key("d")
    player.step(pygame.Event(pygame.WINDOWCLOSE), pygame.Event(pygame.QUIT))
    player.close()
    assert log == ["close A+", "close A"] and not player.app.running


def test_a_scene_that_cannot_save_on_closing_can_still_be_left(drive):
    class Stuck(Page):
        def on_close(self):
            raise bad("autosave", "", "cannot be written")

    player = drive(Page("A", []))
    player.app.push(Stuck("B", []))
    player.key("escape")
    assert player.scene.name == "A" and player.sees("cannot be written")


def test_a_dropped_file_goes_to_the_scene_or_else_is_opened(drive):
    class Pictures(Page):
        def on_drop(self, path):
            return path.suffix == ".png"

    player = drive(Pictures("A", []))
    player.drop("map.png")
    assert not player.sees("Cannot open")
    player.drop("notes.txt")
    assert player.sees("Cannot open notes.txt")


def test_a_dropped_file_closes_a_popup_menu(drive):
    player = drive(Page("A", []))
    player.ui.menu([Item("Remove the ogre")])
    player.drop("ford.toml")
    assert not player.sees("Remove the ogre")


def test_bad_input_from_a_click_becomes_a_dialog(drive):
    player = drive(Page("A", []))
    player.click("Load")
    assert player.sees("ford.toml: line 3\nno such weapon")


def test_an_unexpected_error_rescues_reports_and_says_where(drive, home, capsys):
    class Battle(Page):
        def rescue(self):
            return home / "rescued.save"

    class Hopeless(Page):
        def rescue(self):
            raise OSError("no ink")

    player = drive(Page("A", log := []), catch_errors=True)
    player.app.push(Battle("B", log))
    player.app.push(Hopeless("C", log))
    player.step()
    player.click("Break")
    player.step()
    (report,) = (home / "reports").iterdir()
    written, said = report.read_text("utf-8"), capsys.readouterr().err
    assert "fell off the table" in written and "no ink" in written
    for path in (report, home / "rescued.save"):
        assert player.sees(str(path)) and str(path) in said
    assert player.sees("could not be saved: no ink") and player.layout_faults() == []
    player.click("Carry on")
    assert log == ["resume A"] and player.app.failed


def test_the_report_goes_to_the_temporary_folder_if_it_must(drive, home, tmp_path, monkeypatch):
    home.write_bytes(b"a file where the folder should be")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    player = drive(Page("A", []), catch_errors=True)
    player.click("Break")
    player.step()
    (report,) = tmp_path.glob("shieldbreak-error-*")
    assert player.sees(str(report))


def test_errors_surface_in_tests(drive):
    with pytest.raises(ZeroDivisionError):
        drive(Page("A", [])).click("Break")


def test_with_no_display_run_says_so_but_screenshots_work(tmp_path):
    app = App(size=(1100, 700))
    app.push(Page("A", []))
    with pytest.raises(NoDisplay, match="no display"):
        app.run()
    app.screenshot(tmp_path / "shot.png")
    assert pygame.image.load(tmp_path / "shot.png").size == (1100, 700)


@pytest.mark.parametrize("scale", [0.7, 1.0, 1.5])
def test_the_logical_size_is_never_under_the_least_and_clicks_still_land(drive, scale):
    player = drive(Page("A", []), ui_scale=scale)
    for size in [(1024, 640), (1025, 1400), (2560, 700), (1920, 1080), (800, 500)]:
        player.resize(*size)
        assert player.ui.rect.w >= 1024 and player.ui.rect.h >= 640
        player.click("Deeper")
    assert len(player.app.stages) == 6


def test_f11_toggles_full_screen_once_however_long_it_is_held(drive):
    player = drive(Page("A", []))
    down, up = key_events("f11")
    player.step(down, down, up)
    assert player.app.settings.fullscreen


def test_a_flood_of_mouse_motion_costs_few_passes_and_loses_no_distance(drive):
    class Board(Scene):
        passes = moved = 0

        def frame(self, ui):
            self.passes += 1
            self.moved += ui.area(ui.rect, draggable=True).drag[0]

    player = drive(Board())
    player.step(*click_events((100, 100))[:2])
    player.scene.passes = 0
    player.step(*(click_events((x, 100))[0] for x in range(101, 151)))
    assert player.scene.moved == 50 and player.scene.passes <= 5
