"""The real command, in a real window on an X server of its own, played with xdotool."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.files.saves.store import list_saves, read_save
from game.files.scenarios.reader import load_scenario
from game.files.settings import Settings, load_settings, save_settings
from tests.ui.battlefield import Player

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)

MAIN = Path(__file__).parents[2] / "main.py"
PATIENCE = 300  # seconds; only a failure waits so long
BUTTS = """
title = "The butts"
grid = "........\\n........\\n........"
unit = [
    {name = "Ann", side = "blue", at = [0, 1], weapon = "longbow", dex = 16, hp = 30},
    {name = "Rex", side = "red", at = [7, 1], weapon = "sword", dex = 9, hp = 900},
]
"""


@pytest.fixture
def display():
    """The environment of a program on a new display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as server:
        try:
            number = int(server.stdout.readline())  # written once it takes connections
            yield os.environ | {
                "DISPLAY": f":{number}",
                "SDL_VIDEODRIVER": "x11",
                "SDL_FRAMEBUFFER_ACCELERATION": "0",
            }
        finally:
            server.terminate()


def until(condition, game):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert game.poll() is None, f"the game ended with status {game.returncode}"
        assert time.monotonic() < deadline, f"gave up waiting for {condition.__name__}"
        time.sleep(0.2)
    return found


def test_a_click_on_a_foe_in_a_real_window_shoots_him_and_is_saved(display, tmp_path):
    def xdotool(*words):
        command = ["xdotool", *map(str, words)]
        done = subprocess.run(command, env=display, capture_output=True, timeout=PATIENCE)
        return done.stdout.decode().split()

    def window():
        return xdotool("search", "--all", "--onlyvisible", "--pid", game.pid)

    def a_round_of_clicks():
        """Whatever is asked, the mouse alone answers. Early clicks are lost, so they go on."""
        for x, y in (rex, end_turn):
            xdotool("mousemove", "--window", shown, round(x), round(y), "click", 1)
        return [save for save in list_saves() if save.round > 2]

    path = tmp_path / "butts.toml"
    path.write_text(BUTTS, "utf-8")
    rehearsal = Player(load_scenario(path))
    rex, end_turn = rehearsal.point("Rex"), rehearsal.find("End turn")
    save_settings(Settings(speed="instant", rule_cards=False))
    command = [sys.executable, MAIN, "play", path, "--seed", "1", "--size", "1024x640"]
    with subprocess.Popen(command, env=display) as game:
        try:
            (shown,) = until(window, game)
            until(a_round_of_clicks, game)
            game.send_signal(signal.SIGTERM)  # SDL takes it as the closing of the window
            assert game.wait(PATIENCE) == 0
        finally:
            game.kill()

    (save,) = list_saves()
    battle = read_save(save.path).battle
    shots = [entry for entry in battle.history if entry.command.action == "shoot"]
    assert {(shot.side, shot.command.target) for shot in shots} == {("blue", rehearsal["Rex"].id)}
    assert load_settings()[0].window == (1024, 640)
