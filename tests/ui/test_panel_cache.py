"""Panels that take turns must look and behave like panels that do not."""

from unittest import mock

import pygame
import pytest
from pygame import Rect

from game.ui.board import figures
from game.ui.toolkit import PanelCache, Scene
from tests.ui.battlefield import Player, ann, rex, scenario, unit
from tests.ui.driver import FRAME, click_events

SPOTS = {name: Rect(200 * n, 0, 200, 100) for n, name in enumerate(("a", "b", "c"))}


class Panels(Scene):
    def __init__(self):
        self.cache, self.running, self.spare, self.count = PanelCache(), True, True, 0
        self.draws, self.clicks, self.ages = [], [], dict.fromkeys(SPOTS, 0.0)

    def frame(self, ui):
        ui.fill(ui.rect, "#ff00ff")
        self.cache.begin(ui, running=self.running, spare=self.spare)
        for name, spot in SPOTS.items():
            self.cache.show(ui, name, spot, lambda name=name: self.panel(ui, name))

    def panel(self, ui, name):
        self.draws += [name] * ui.drawing
        self.ages[name] += ui.dt
        ui.fill(SPOTS[name], "#202020")
        ui.text(SPOTS[name].move_to(h=30), f"{name}{self.count}")
        if ui.button(SPOTS[name].move_to(y=50, h=40), "Go"):
            self.clicks.append(name)


def drawn_in(player, frames):
    found = []
    for _ in range(frames):
        player.scene.draws.clear()
        player.step()
        found.append("".join(player.scene.draws))
    return found


def test_one_panel_is_drawn_in_each_frame_and_the_screen_is_none_the_worse(drive):
    player = drive(Panels())

    def screen():
        return pygame.image.tobytes(player.app.surface, "RGB"), player.ui.regions, player.texts()

    whole = screen()
    assert drawn_in(player, 6) == list("abcabc")
    assert screen() == whole


def test_a_full_frame_draws_no_panel_until_one_is_due(drive):
    player = drive(Panels())
    player.scene.spare, player.scene.count = False, 1
    frames = drawn_in(player, 15)
    assert not any(frames[:7]) and [*filter(None, frames)] == list("abc")
    assert all(player.sees(f"{name}1") for name in SPOTS)


def test_a_panel_is_told_of_all_the_time_since_its_last_turn(drive):
    player = drive(Panels())
    drawn_in(player, 30)
    assert player.scene.ages["c"] == pytest.approx(31 * FRAME)


def test_the_panel_under_the_mouse_is_always_drawn_and_takes_its_own_click(drive):
    player = drive(Panels())
    player.step(click_events((500, 70))[0])
    assert all("c" in frame for frame in drawn_in(player, 6))
    player.click((300, 70))
    assert player.scene.clicks == ["b"]


@pytest.mark.parametrize("cause", ["key", "resize", "stop"])
def test_all_are_drawn_at_once_after(drive, cause):
    player = drive(Panels())
    player.scene.count = 1
    if cause == "key":
        player.key("x")
    elif cause == "resize":
        player.resize(1920, 1080)
    else:
        player.scene.running = False
        player.step()
    assert all(player.sees(f"{name}1") for name in SPOTS)


def test_a_battle_that_plays_itself_stops_with_every_panel_up_to_date():
    player = Player(scenario(ann(), rex()), {"red": "normal"}, speed="fast")
    for _ in range(4):
        player.key("space")
        player.until(lambda: player.screen.flow.choices, frames=3000, dt=FRAME)
        shown = player.texts()
        with mock.patch.object(player.screen.foresight, "update"):  # it would add to the panels
            player.step(dt=0)
        assert shown == player.texts()
    assert player.sees("Round 2")


def test_the_panels_are_whole_in_every_frame_of_an_animation():
    player = Player(scenario(ann(), rex()), speed="slow")
    player.click(player.point("Rex"))
    frames = 0
    while player.screen.busy:
        assert {"Menu", "Close up", "phase: melee", "AC"} <= set(player.buttons())
        assert not player.layout_faults()
        player.step()
        frames += 1
    assert frames > 30


def test_a_panel_that_has_waited_claims_a_frame_but_never_two_running(drive):
    player = drive(Panels())
    cache = player.scene.cache
    assert not cache.claims_frame(player.ui)
    player.ui.time += 0.25
    assert [cache.claims_frame(player.ui) for _ in range(3)] == [True, False, True]
    player.scene.spare = False
    with mock.patch.object(type(player.ui), "spent", 1.0):
        assert drawn_in(player, 1) == ["a"]


def test_a_figure_is_drawn_fallen_before_the_blow_that_fells_it_has_been_shown():
    setup = scenario(ann(), rex(hp=1), unit("Sid", "red", (9, 2)), dice={"hit": [19]})
    player = Player(setup, speed="slow")
    with (
        mock.patch.object(type(player.ui), "spent", 0.0),
        mock.patch.object(figures, "fitted_miniature", wraps=figures.fitted_miniature) as draw,
    ):
        player.click(player.point("Rex"))
        player.wait(0.2, dt=FRAME)
    assert player["Rex"].down and not player.screen.flow.view.figure(player["Rex"].id).down
    assert {c.args[0].flip for c in draw.call_args_list if c.args[0].pose == "down"} == {0, 1}
