"""Lanes, saves against spells, and weapons drawn out of turn, by mouse."""

import pytest

from game.core import events as e
from game.core.scenario import HOLDING_GROUND
from tests.ui.battlefield import MAGE, Player, ann, rex, scenario, unit


@pytest.mark.parametrize("sequence", ["phases", "sides"])
def test_a_refused_charge_shows_its_lane_and_what_blocks_it(sequence):
    rules = {"on": list(HOLDING_GROUND), "sequence": sequence}
    figures = ann((1, 2)), unit("Bo", "blue", (2, 2)), rex((9, 2))
    player = Player(scenario(*figures, rules=rules, dice={"initiative": [6, 1]}))
    if sequence == "sides":
        player.press("Go first")
    player.look("Rex")
    route = player.marks.route
    assert (route.style, route.squares[-1], route.risks[0].square) == ("refused", (8, 2), (2, 2))
    assert player.sees("Bo stands in the lane")
    player.tap("Rex")
    assert not player.commands and player.marks.route == route


def test_the_lane_is_shown_beside_the_move_up_that_a_click_would_give():
    figures = ann((1, 2)), unit("Bo", "blue", (2, 2)), rex((6, 2))
    player = Player(scenario(*figures, rules={"on": list(HOLDING_GROUND)}), keep_attacking=True)
    player.look("Rex")
    assert player.marks.route.style == "move" and player.sees("Bo stands in the lane")
    assert [aim.end for aim in player.marks.aims if aim.refused] == [(5, 2)]


def test_a_volley_is_forecast_with_its_chance_to_fell():
    player = Player(scenario(ann(**MAGE, spells=["magic_missile"]), rex((8, 2), hp=2)))
    player.press("Cast")
    player.look("Rex")
    assert player.sees("3 darts of 1d6+1") and player.sees("98% to fell")


def test_a_bowman_is_offered_a_sword_to_parry_with():
    bowman = rex(weapon="long_bow", carries=["sword"])
    player = Player(scenario(ann(weapon="flail"), bowman, phase="melee"), parry="ask")
    player.tap("Rex")
    player.press("Draw sword and parry")
    assert player["Rex"].wields.id == "sword" and player.events(e.AttackRolled)


def test_a_bowman_who_is_asked_may_draw_for_a_free_attack():
    bowman = rex(weapon="long_bow", carries=["sword"])
    player = Player(scenario(ann(), bowman, phase="movement"), extra_attack="ask")
    player.tap((0, 2))
    assert player.sees("Drops the long bow")
    player.press("Draw sword and attack")
    assert player.events(e.AttackRolled)[0].forecast.kind == "free-attack"


def test_a_bow_is_drawn_for_the_bonus_attack_after_a_throw():
    thrower = ann(weapon="javelin", carries=["short_bow"])
    player = Player(scenario(thrower, rex((5, 2)), dice={"hit": [19]}, phase="missile"))
    player.tap("Rex")
    player.press("Throw javelin at Rex", "Draw short bow and shoot")
    assert player.events(e.AttackRolled)[1].forecast.weapon == "short_bow"


def test_a_barrel_is_thrown_at_a_charger():
    barrel = [{"id": "barrel", "at": [7, 2]}]
    player = Player(scenario(ann(), rex((6, 2)), item=barrel, phase="movement"))
    player.look("Rex")
    assert player.sees("Rex may throw something first")
    player.tap("Rex")
    player.press("Throw a barrel")
    assert player.events(e.Improvised)


def test_mounting_and_dismounting_warn_of_the_free_attack():
    horse = unit("Dobbin", "blue", (0, 2), creature="light_horse")
    player = Player(scenario(ann(), rex(), horse, phase="movement"))
    player.look("Dobbin")
    assert player.sees("Rex gets a free attack")
    player = Player(scenario(ann(mount="light_horse"), rex(), phase="movement"))
    player.press("Dismount", "Dismount")
    player.look((0, 2))
    assert player.sees("Rex gets a free attack")


def test_a_rider_lunges():
    player = Player(scenario(ann(mount="light_horse"), rex((3, 2)), phase="melee"))
    player.look("Rex")
    assert player.marks.route.label == "Lunge"
    player.tap("Rex")
    assert player["Ann"].at == (2, 2)
