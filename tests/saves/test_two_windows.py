"""Two windows on one data folder, and a game that was killed while it wrote."""

import os
import time

import pytest
from msgspec.structs import replace

from game.core.commands import PASS, Command
from game.files.paths import data_folder
from game.files.profiles import current_profile
from game.files.progress import load_progress, note_finished
from game.files.saves.store import autosave, list_saves, read_save, saves_folder
from game.files.settings import load_settings
from game.files.writing import write_atomically
from game.ui.screens.settings.scene import SettingsScene
from tests.match.matches import begin
from tests.ui.battlefield import Player, ann, rex, scenario
from tests.ui.driver import Driver


def passed(battle, until_round):
    while battle.view().round < until_round:
        battle.apply(PASS)
    return battle


@pytest.fixture
def windows():
    path = autosave(passed(begin(ann(), rex((19, 2))).battle, 2), {})
    return read_save(path).battle, read_save(path).battle


@pytest.mark.parametrize("idle_round", [2, 3])
@pytest.mark.parametrize("idle_closes_first", [False, True])
def test_the_game_that_went_further_survives(windows, idle_round, idle_closes_first):
    closing = [passed(windows[0], 7), passed(windows[1], idle_round)]
    for battle in closing[::-1] if idle_closes_first else closing:
        autosave(battle, {})
    assert [save.round for save in list_saves()] == [7]


def test_games_that_went_different_ways_are_both_kept_and_stay_apart(windows):
    one, other = windows
    while other.decision.bar("move"):
        other.apply(PASS)
    other.apply(Command("move", square=(2, 2)))
    for rounds in ((7, 3), (8, 4)):
        for battle, number in zip((one, other), rounds, strict=True):
            autosave(passed(battle, number), {})
        assert {save.round for save in list_saves()} == set(rounds)


def test_an_undo_is_saved_over_the_windows_own_later_game(windows):
    battle, length = windows[0], len(windows[0].history)
    autosave(passed(battle, 5), {})
    battle.rewind(length)
    autosave(battle, {})
    assert [save.round for save in list_saves()] == [2]


def test_a_save_that_can_no_longer_be_read_is_not_written_over(windows):
    (path,) = saves_folder().iterdir()
    path.write_bytes(b'{"shieldbreak": "save", "format": 99}')
    assert autosave(windows[0], {}) != path and b"99" in path.read_bytes()


def test_each_window_changes_only_the_settings_that_were_changed_in_it():
    one, other = Driver(SettingsScene()), Driver(SettingsScene())
    before = one.app.settings
    one.click("Rewind")
    other.click("Mute")
    one.close()
    other.close()
    assert load_settings()[0] == replace(before, rewind=True, muted=True)


def test_lessons_finished_in_either_window_count():
    for lesson in ("one", "other"):
        note_finished(current_profile(), lesson)
    assert load_progress()[0].finished == ("one", "other")


def left(folder, name, age):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(b"{")
    os.utime(folder / name, (time.time() - age,) * 2)


def test_stale_drafts_are_cleared_but_not_one_being_written_nor_anybody_elses(tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("pictures")
    ours, unnamed = ".shieldbreak-abcd_123.part", ".abcd_123.part"
    fresh = ".shieldbreak-00000000.part"
    for folder, kept in ((saves_folder(), set()), (elsewhere, {unnamed})):
        for name in (ours, unnamed, ".notes.part"):
            left(folder, name, 86_400)
        left(folder, fresh, 1)
        write_atomically(folder / "new", b"")
        assert {path.name for path in folder.iterdir()} == {"new", fresh, ".notes.part", *kept}


def test_stale_drafts_are_cleared_when_the_game_starts():
    left(saves_folder(), ".abcd_123.part", 86_400)
    Driver(SettingsScene())
    assert not list(saves_folder().iterdir())


def test_a_rule_card_seen_in_one_window_is_not_forgotten_by_the_other():
    player = Player(scenario(ann(), rex()), rule_cards=True)
    seen = data_folder() / "rules-seen.txt"
    write_atomically(seen, b"lance")
    player.tap("Rex")
    player.wait(30, dt=1)
    assert {"lance"} < set(seen.read_text(encoding="utf-8").split())
