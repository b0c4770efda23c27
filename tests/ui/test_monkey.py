"""The short version of tools/monkey.py, and proof that it notices what it looks for."""

import pytest

from game.ui.screens.settings.scene import SettingsScene
from game.ui.toolkit import Ui
from tests.ui.battlefield import Player, ann, rex, scenario
from tools.monkey import Findings, run_once
from tools.monkey_sandbox import sandbox
from tools.monkey_starts import STARTS

SETTINGS, BATTLE = 2, 13  # seeds that start there


def test_random_input_on_every_screen_meets_no_crash_and_no_dead_end():
    found = Findings()
    for seed in range(len(STARTS)):
        found.add(run_once(seed, 25))
    assert not found.failures, "\n".join(found.failures)
    assert found.unvisited() == [] and found.during["animations"]


def test_the_battles_menu_has_room_for_a_long_name_of_a_side():
    sides = [{"id": "blue", "name": "The Company of the Wyrm"}, {"id": "red"}]
    player = Player(scenario(ann(), rex(), side=sides))
    player.press("Menu")
    assert player.sees("Who plays") and player.layout_faults() == []


def test_a_crash_is_reported_with_its_seed(monkeypatch):
    monkeypatch.setattr(SettingsScene, "frame", lambda self, ui: 1 / 0)
    (failure,) = run_once(SETTINGS, 5).failures
    assert "--seed 2" in failure and "ZeroDivisionError" in failure


def test_a_screen_with_no_way_out_is_a_dead_end(monkeypatch):
    monkeypatch.setattr(SettingsScene, "frame", lambda self, ui: None)
    (failure,) = run_once(SETTINGS, 5).failures
    assert "no way to the menu from SettingsScene" in failure


def test_a_battle_that_waits_for_nothing_is_a_dead_end(monkeypatch):
    monkeypatch.setattr(Ui, "run_pass", lambda *_: False)  # spares drawing the long wait
    (failure,) = run_once(BATTLE, 1).failures
    assert "the battle is stuck" in failure


def test_nothing_can_be_written_or_deleted_outside_the_scratch_folder(tmp_path):
    kept = tmp_path / "kept.json"
    kept.write_bytes(b"mine")
    with sandbox(0) as root:
        (root / "inside").write_bytes(b"")
        for harm in (kept.unlink, lambda: kept.open("wb"), lambda: (root / "inside").replace(kept)):
            with pytest.raises(AssertionError, match="outside the scratch folder"):
                harm()
    assert kept.read_bytes() == b"mine"
