"""The questions put to a player in another's turn, or in the middle of a blow."""

import pytest

from game.core import events as e
from game.ui.panels.controls import player_title
from tests.ui.battlefield import Player, ann, rex, scenario, unit
from tests.ui.clicks import clicks


@clicks("parry")
def test_a_parry_is_offered_with_the_odds_both_ways():
    player = Player(scenario(ann(), rex(), dice={"hit": [2]}), parry="ask")
    player.tap("Rex")
    assert player.asked[:2] == ("Rex", "parry")
    assert player.sees("55% to hit") and player.sees("45% to hit") and not player.layout_faults()
    player.press("Parry")
    assert player["Rex"].parrying


@pytest.mark.parametrize(("answer", "broken"), [("Sacrifice shield", 1), ("Take the hit", 0)])
def test_a_shield_is_asked_about_when_the_blow_could_fell(answer, broken):
    player = Player(scenario(ann(), rex(shield=True, hp=6), dice={"hit": [15], "damage": [1]}))
    player.tap("Rex")
    assert player.sees("17% to fall") and not player.layout_faults()
    player.press(answer)
    assert len(player.events(e.ShieldBroken)) == broken


def test_a_standing_answer_given_at_the_prompt_answers_it_and_is_kept():
    setup = scenario(ann(), rex((6, 2), weapon="spear"))
    player = Player(setup, meet_charge="ask")
    player.tap("Rex")
    player.click("Menu")
    player.choose("Player: blue", player_title("easy"))
    player.press("Back to the battle")
    assert player.asked[:2] == ("Rex", "meet-charge")
    player.choose("Standing answer", "Always")
    player.settle()
    assert player.events(e.AttackRolled)[0].actor == player["Rex"].id
    assert player.app.settings.meet_charge == "always"


def test_an_extra_attack_with_several_targets_is_aimed_by_a_click():
    foes = rex(), unit("Sid", "red", (2, 3))
    player = Player(scenario(ann(), *foes, dice={"hit": [20, 2]}))
    player.tap("Rex")
    assert player.asked[:2] == ("Ann", "extra-attack")
    player.tap("Sid")
    assert player.events(e.AttackRolled)[1].target == player["Sid"].id


@clicks("sacrifice_shield")
def test_a_shield_that_is_given_up_takes_the_whole_blow():
    player = Player(scenario(ann(), rex(shield=True, hp=6), dice={"hit": [15], "damage": [6]}))
    player.tap("Rex")
    player.press("Sacrifice shield")
    assert player["Rex"].health.hp == 6 and not player["Rex"].shield


@clicks("attack")
def test_a_warhorse_kicks_at_a_click():
    player = Player(scenario(ann(mount="heavy_warhorse"), rex()), extra_attack="ask")
    horse = player["Ann"].horse
    player.press("End turn")
    player.press("End turn")
    assert player.sees("Ann's horse: click a marked foe")
    assert player.sees("cannot move") and not player.layout_faults()
    player.tap("Rex")
    assert player.events(e.AttackRolled)[0].actor == horse.id
