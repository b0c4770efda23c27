"""Blows, charges, shots, throws and manoeuvres, by mouse."""

import pygame
import pytest

from game.core import events as e
from tests.ui.battlefield import Player, ann, rex, scenario, unit
from tests.ui.clicks import clicks


def test_the_forecast_is_itemised_beside_the_board_and_links_to_its_rules():
    player = Player(scenario(ann(), rex((7, 2), weapon="spear")))
    player.look("Rex")
    for words in ("Charge: Rex", "Charging", "9 or more", "misses 40%", "Rex may strike first"):
        assert player.sees(words), words
    board = next(region.rect for region in player.ui.regions if region.id[2] == "board")
    assert not board.collidepoint(player.find("Roll on a d20"))
    player.step(pygame.Event(pygame.MOUSEMOTION, pos=player.point((11, 2)), rel=(0, 0), buttons=()))
    player.click("Charging")
    assert type(player.scene).__name__ == "RulebookScene"


@pytest.mark.parametrize(
    ("dx", "dy", "end"), [(0, 0, (5, 2)), (0, -0.4, (6, 1)), (0.4, 0.4, (7, 3))]
)
@clicks("charge")
def test_a_charge_ends_on_the_side_of_the_target_that_is_pointed_at(dx, dy, end):
    player = Player(scenario(ann(), rex((6, 2))), meet_charge="ask")
    player.tap("Rex", dx, dy)
    assert player.commands[0].action == "charge" and player["Ann"].at == end


@clicks("attack")
def test_a_click_on_a_foe_two_squares_off_lunges():
    player = Player(scenario(ann(), rex((3, 2))))
    player.tap("Rex", -0.4, 0.4)
    assert player["Ann"].at == (2, 3) and player.events(e.AttackRolled)


@clicks("shoot", "second_shot")
def test_an_archer_shoots_and_shoots_again():
    player = Player(scenario(ann(weapon="long_bow"), rex((12, 2)), dice={"hit": [3, 3]}))
    player.tap("Rex")
    player.tap("Rex")
    assert [command.action for command in player.commands] == ["shoot", "second_shot"]


def test_a_shot_into_a_melee_names_the_friend_who_may_be_hit():
    units = ann(weapon="long_bow"), unit("Bea", "blue", (8, 2)), rex((9, 2))
    player = Player(scenario(*units))
    player.look("Rex")
    assert player.sees("May be hit") and player.sees("Bea")


@clicks("attack")
def test_a_rider_can_be_unhorsed_from_the_popup():
    player = Player(scenario(ann(weapon="glaive"), rex(mount="light_horse")))
    player.press("Attack", "Attack to unhorse")
    player.tap("Rex")
    assert player.commands[0].intent == "unhorse"


@clicks("attack")
def test_the_horse_can_be_struck_in_place_of_its_rider():
    player = Player(scenario(ann(), rex(mount="light_horse")))
    player.press("Aim at horse")
    player.tap("Rex")
    assert player.commands[0].target == player["Rex"].horse.id


@clicks("throw")
def test_a_spear_is_thrown_at_a_stop_in_the_missile_phase():
    player = Player(scenario(ann(weapon="spear"), rex((5, 2))), stop_phases=("missile",))
    player.tap("Rex")
    player.press("Keep it")
    assert not player.commands
    player.tap("Rex")
    player.press("Throw spear at Rex")
    assert player.commands[0].action == "throw"


def test_a_click_throws_oil_before_the_only_dagger_but_asks_about_the_last_flask():
    player = Player(scenario(ann(weapon="dagger", carries=["oil", "oil"]), rex((5, 2))))
    player.tap("Rex")
    assert player.commands[0].item == "oil" and player["Ann"].wields.id == "dagger"
    player = Player(scenario(ann(weapon="dagger", carries=["oil"]), rex((5, 2))))
    player.tap("Rex")
    assert not player.commands and not player.layout_faults()
    player.press(next(name for name in player.buttons() if "oil at Rex" in name))
    assert player.commands[0].item == "oil"


@clicks("improvise")
def test_a_manoeuvre_is_chosen_from_the_tables():
    player = Player(scenario(ann(), rex()), {"red": "easy"})
    player.click("Improvise")
    assert "Make one up…" not in player.buttons()
    player.press("Trip")
    player.tap("Rex")
    assert player.commands[0].item == "trip"


def test_friends_at_one_mouse_may_make_a_manoeuvre_up():
    player = Player(scenario(ann(), rex(), dice={"check": [1, 20]}))
    player.press("Improvise", "Make one up…")
    player.fill("Name", "Rug pull")
    player.fill("Damage", "lots")
    assert "cannot be read" in player.buttons()["Try it"] and not player.layout_faults()
    player.fill("Damage", "1d4")
    player.press("Try it")
    player.tap("Rex")
    assert player.events(e.Improvised)[0].title == "Rug pull" and player["Rex"].prone
