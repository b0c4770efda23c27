import subprocess
import sys

import pytest

from game.files.paths import ASSETS, MAPS
from game.files.progress import first_start
from game.files.saves.store import autosave, save_named
from game.ui.screens.menu.scene import MenuScene
from tests.ui.fought import PLAYERS, SIZES, fought, melee


def menu(drive, **options):
    player = drive(MenuScene(), **options)
    player.step()
    return player


def showing(player):
    return type(player.scene).__name__


def test_the_first_frame_needs_neither_the_engine_nor_the_ground():
    script = (
        "import sys\n"
        "from game.ui.app import App\n"
        "from game.ui.screens.menu.scene import MenuScene\n"
        "app = App(); app.push(MenuScene()); app.step()\n"
        "assert any(drawn.text == 'Shieldbreak' for drawn in app.ui.drawn)\n"
        "assert not {'game.systems.battle', 'game.ui.ground', 'pytmx'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=MAPS.parent)


@pytest.mark.parametrize("size", SIZES)
def test_the_title_fits_and_its_picture_follows(drive, size):
    player = menu(drive, size=size)
    assert player.sees("Version ") and not player.layout_faults()
    meadow = (size[0] * 2 // 3, size[1] // 5)
    player.until(lambda: (colour := player.app.surface.get_at(meadow)).g > colour.b + 30)
    player.click("Not now")
    assert player.sees("Drop a scenario") and not player.layout_faults()


@pytest.mark.parametrize(
    ("label", "key", "scene"),
    [
        ("Quick battle", "k", "QuickScene"),
        ("Battles", "b", "BattlesScene"),
        ("Learn", "l", "LessonsScene"),
        ("Rulebook", "r", "RulebookScene"),
        ("Saved games", "g", "SavesScene"),
        ("Settings", "o", "SettingsScene"),
    ],
)
def test_each_entry_opens_by_mouse_and_by_key(drive, label, key, scene):
    player = menu(drive, size=SIZES[0])
    player.click(label)
    assert showing(player) == scene
    player.click("Back")
    assert showing(player) == "MenuScene"
    player.key(key)
    assert showing(player) == scene


def test_quit_closes_the_game_and_escape_does_not(drive):
    player = menu(drive)
    player.key("escape")
    assert player.app.running
    player.click("Quit")
    assert not player.app.running


def test_the_first_lesson_is_offered_once(drive):
    player = menu(drive)
    player.click("First lesson")
    assert showing(player) != "MenuScene" and not first_start()
    assert not menu(drive).sees("New to these rules?")


def test_continue_takes_up_the_newest_unfinished_battle(drive):
    assert menu(drive).buttons()["Continue"] == "There is no unfinished battle."
    autosave(fought(melee(title="Older"), commands=1), PLAYERS)
    autosave(battle := fought(melee(title="Newer"), commands=3), PLAYERS)
    autosave(fought(melee(title="Over")), PLAYERS)
    player = menu(drive)
    assert player.sees("Newer, round 1")
    player.click("Continue")
    assert showing(player) == "BattleScene" and player.sees("Newer")
    assert player.scene.battle.history[:3] == battle.history


def test_dropped_files_open_by_their_kind(drive):
    finished = save_named("Done", fought(melee()), PLAYERS)
    lesson = min((ASSETS / "lessons" / "course").glob("*.toml"))
    player = menu(drive, size=SIZES[0])
    for path, scene, words in (
        (MAPS / "troll.toml", "BattlesScene", "The Troll of Mirkmere"),
        (MAPS / "ford.tmx", "BattlesScene", "22 by 14 squares"),
        (finished, "ResultScene", "Victory for"),
    ):
        player.drop(path)
        assert showing(player) == scene and player.sees(words)
        player.app.home()
    player.drop(lesson)
    assert player.sees("Staged dice")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("notes.txt", "hello", "is not a file that Shieldbreak opens"),
        ("later.json", '{"shieldbreak": "save", "format": 999}', "newer"),
        ("missing.toml", None, "no such file"),
    ],
)
def test_any_other_file_gets_a_clear_message(drive, tmp_path, name, text, words):
    if text:
        (tmp_path / name).write_text(text, encoding="utf-8")
    player = menu(drive)
    player.drop(tmp_path / name)
    assert showing(player) == "MenuScene" and player.sees(words)
