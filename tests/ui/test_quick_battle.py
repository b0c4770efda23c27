"""The Quick battle screen, through the mouse."""

import pytest

from game.files.scenarios.catalog import player_battles
from game.files.scenarios.reader import load_scenario
from game.generator.points import totals
from game.ui.screens.quick.scene import QuickScene


@pytest.fixture
def player(drive):
    return drive(QuickScene(7), size=(1024, 640), speed="instant")


def test_choices_make_the_battle_and_its_seed_makes_it_again(player):
    scene = player.scene
    fair = totals(scene.generated.scenario)
    player.click("difficulty: Deadly")
    assert totals(scene.generated.scenario)["red"] > 1.2 * fair["red"]
    assert scene.briefing.players == {"blue": "human", "red": "hard"}
    player.click("size: Small")
    player.choose("Ground", "A cave")
    shared = scene.generated
    assert shared.layout == "cave" and player.sees("7 small deadly cave")
    assert not player.layout_faults()
    player.click("Another")
    assert scene.generated != shared and scene.generated.layout == "cave"
    player.fill("Seed", "cave deadly small 7")
    assert scene.generated == shared


def test_a_seed_that_cannot_be_read_says_why_and_keeps_the_battle(player):
    before = player.scene.generated
    player.fill("Seed", "x")
    assert player.sees("A seed has one number") and player.scene.generated is before


def test_two_people_fight_on_equal_terms_and_come_back_to_a_new_battle(player):
    scene = player.scene
    player.click("difficulty: Hard")
    player.click("players: Two")
    fought = scene.briefing.scenario
    assert scene.choices.difficulty == "fair"
    player.click("Fight")
    assert player.scene.players == {"blue": "human", "red": "human"}
    assert player.scene.battle.scenario == fought and "(Seed 7)" in fought.briefing
    player.app.pop()
    assert player.scene is scene and scene.choices.seed != 7


def test_a_kept_battle_is_among_the_players_own(player):
    player.click("Keep it")
    (kept,) = player_battles()
    assert load_scenario(kept.path).units == player.scene.generated.scenario.units
    assert player.buttons()["Keep it"]
