import pytest

from game.files.saves.store import autosave, save_named, saves_folder
from game.ui.screens.saves.scene import SavesScene
from tests.ui.fought import PLAYERS, SIZES, fought, melee


def test_with_no_saves_it_leads_to_the_battles(drive):
    player = drive(SavesScene(), size=SIZES[0])
    assert player.sees("No saved games yet") and not player.layout_faults()
    player.click("Choose a battle")
    assert type(player.scene).__name__ == "BattlesScene"


@pytest.mark.parametrize("size", SIZES)
def test_saves_are_listed_with_title_round_and_time(drive, size):
    autosave(fought(melee(), commands=2), PLAYERS)
    save_named("Our <b>best</b> night", ended := fought(melee()), PLAYERS)
    player = drive(SavesScene(), size=size)
    assert player.sees("Our <b>best</b> night") and player.sees("Round 1.\nBlue against Red.")
    winner = ended.result.winner.title()
    assert player.sees(f"Brawl. Won by {winner} in round {ended.view().round}.")
    assert player.sees("today, ") and player.sees("Autosave") and not player.layout_faults()


@pytest.mark.parametrize(
    ("commands", "button", "scene"),
    [(2, "Load", "BattleScene"), (2, "Replay", "ReplayScene"), (999, "Result", "ResultScene")],
)
def test_a_save_can_be_loaded_or_watched(drive, commands, button, scene):
    autosave(fought(melee(), commands=commands), PLAYERS)
    player = drive(SavesScene())
    player.click(button)
    assert type(player.scene).__name__ == scene and player.sees("Brawl")


def test_deleting_asks_first_and_takes_only_that_save(drive):
    battle = fought(melee(), commands=2)
    kept, doomed = save_named("Keep", battle, PLAYERS), save_named("Be rid of", battle, PLAYERS)
    player = drive(SavesScene())
    player.click("Delete")
    player.click("Cancel")
    assert doomed.exists()
    player.click("Delete")
    assert player.sees("“Be rid of”")
    player.click("Delete")
    assert kept.exists() and not doomed.exists() and not player.sees("Be rid of")


@pytest.mark.parametrize(
    ("text", "words"),
    [('{"shieldbreak": "sa', "damaged"), ('{"shieldbreak": "save", "format": 999}', "newer")],
)
def test_a_damaged_or_newer_save_says_so_and_is_left_alone(drive, text, words):
    saves_folder().mkdir(parents=True)
    (path := saves_folder() / "old.json").write_text(text, encoding="utf-8")
    player = drive(SavesScene(), size=SIZES[0])
    assert player.sees(words) and not player.layout_faults()
    player.click("Load")
    player.click("Replay")
    assert isinstance(player.scene, SavesScene) and path.read_text(encoding="utf-8") == text
