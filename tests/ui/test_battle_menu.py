"""Restart and Concede, in the battle's menu; and what a battle leaves behind it in the list."""

import pytest

from game.core.commands import PASS
from game.files.saves.store import list_saves
from game.files.scenarios.catalog import battles_folder
from game.files.victories import load_victories, victories_path
from game.ui.screens.battles.scene import BattlesScene
from tests.ui.battlefield import Player, ann, rex, scenario
from tests.ui.clicks import clicks

EXECUTION = """
title = "Execution"
grid = "......"
dice = { hit = [19], damage = [6] }
unit = [
  { name = "Ann", side = "blue", weapon = "sword", dex = 18, hp = 20, at = [0, 0] },
  { name = "Rex", side = "red", weapon = "dagger", dex = 3, hp = 1, at = [1, 0] },
]
"""


def test_restart_begins_again_with_the_same_players_and_keeps_the_old_battle():
    player = Player(scenario(ann(), rex(), rules={"on": ["judge"]}), {"red": "easy"})
    player.tap("Rex")
    player.press("Menu", "Restart", "Cancel")
    assert player.scene is player.screen
    player.click("Menu")
    assert not player.layout_faults()
    player.click("Restart")
    player.click("Restart")
    again = player.scene
    assert again is not player.screen and len(player.app.stages) == 1 and again.match.judged
    assert again.players == {"blue": "human", "red": "easy"}
    assert all(played.command.action == "pass" for played in again.battle.history)
    assert any(save.begun for save in list_saves())


@pytest.fixture
def page(drive):
    battles_folder().mkdir(parents=True)
    (path := battles_folder() / "execution.toml").write_text(EXECUTION, encoding="utf-8")
    return drive(BattlesScene(path), (1024, 640), speed="instant")


def win(player, level):
    player.choose("Player of Red", level)
    player.click("Fight")
    scene = player.scene
    while not scene.battle.result:
        player.until(lambda: scene.choices or scene.battle.result)
        if scene.choices:
            scene.play(next(scene.battle.decision.options("attack"), PASS))
    assert scene.battle.result.winner == "blue"
    player.app.pop()
    player.step()
    return [text for text in player.texts() if text.startswith("Won")]


def test_the_list_marks_each_sides_best_win_over_the_computer(page):
    assert win(page, "A person") == []
    assert win(page, "Computer: normal") == ["Won as Blue, against normal"]
    assert win(page, "Computer: easy") == ["Won as Blue, against normal"]
    assert len(load_victories()[0]) == 2 and not page.layout_faults()


def test_victories_from_a_newer_game_are_left_as_they_are(page):
    victories_path().write_bytes(newer := b'{"format": 2, "wins": {}}')
    assert win(page, "Computer: easy") == []
    assert victories_path().read_bytes() == newer and page.sees("newer Shieldbreak")


def test_the_sequence_and_house_rules_are_chosen_on_the_page_and_the_file_is_untouched(page):
    page.click("Side initiative")
    page.click("House rules…")
    page.click("Lunge")
    page.click("Cancel")
    assert not page.sees("Left out")
    page.click("House rules…")
    page.click("Charge")
    assert not page.layout_faults()
    page.click("Use these")
    assert page.sees("Left out: Charge") and not page.layout_faults()
    page.click("Fight")
    rules = page.scene.battle.scenario.rules
    assert (rules.sequence, rules.off) == ("sides", ("charge",))
    assert page.scene.source.read_text(encoding="utf-8") == EXECUTION


@clicks("concede")
def test_conceding_is_confirmed_and_loses_the_battle():
    player = Player(scenario(ann(), rex()), {"red": "easy"})
    player.press("Menu", "Concede", "Cancel")
    assert not player.battle.result
    player.press("Menu", "Concede", "Concede")
    assert player.battle.result.winner == "red" and player.sees("Blue conceded.")
    player.click("See the result")
    assert player.sees("Defeated by Red") and not player.layout_faults()
