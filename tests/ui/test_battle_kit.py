"""Drawing, reloading and picking up weapons, by mouse."""

import pytest

from game.core import events as e
from tests.ui.battlefield import THIEF, Player, ann, rex, scenario
from tests.ui.clicks import clicks


@clicks("fast_draw")
def test_a_weapon_is_drawn_fast_from_more_and_the_turn_goes_on():
    player = Player(scenario(ann(weapon="mace", carries=["dagger"]), rex(weapon="dagger")))
    player.press("More", "Fast draw")
    assert player["Ann"].wields.id == "dagger" and player.asked[0] == "Ann"


@clicks("pick_up")
def test_a_click_on_a_thing_within_reach_picks_it_up():
    items = [{"id": "mace", "at": [0, 2]}]
    player = Player(scenario(ann(weapon=""), rex((13, 2)), item=items))
    player.tap((0, 2))
    assert player["Ann"].wields.id == "mace"


@clicks("change_weapon")
def test_the_weapon_button_lists_what_could_be_drawn_and_its_price():
    player = Player(scenario(ann(carries=["mace", "spear"]), rex((13, 2))))
    player.press("Change weapon", "Draw spear (uses the move)")
    assert player["Ann"].wields.id == "spear"


@clicks("quick_draw")
def test_a_thiefs_quick_draw_leaves_the_turn_open():
    thief = ann(**THIEF, skills=["quick_draw"], carries=["club"])
    player = Player(scenario(thief, rex(weapon="dagger", dex=3), dice={"skill": [6]}))
    player.press("Quick draw")
    assert player["Ann"].wields.id == "club" and player.asked == ("Ann", "turn", "melee")


@clicks("ready_shield")
def test_a_shield_is_readied_after_a_fast_draw():
    player = Player(scenario(ann(weapon="long_bow", shield=True, carries=["sword"]), rex((13, 2))))
    player.press("More", "Fast draw")
    assert player.sees("Shield slung")
    player.press("End turn")
    player.press("Ready shield")
    assert player.sees("readies") and not player["Ann"].shield.slung


@clicks("reload")
def test_a_crossbow_is_reloaded_in_the_round_after_its_shot():
    foe = rex((13, 5), move=5)
    player = Player(scenario(ann(weapon="light_crossbow"), foe, dice={"hit": [2]}))
    player.tap("Rex")
    player.press("End turn")
    player.press("End turn")
    player.press("Reload")
    player.press("Reload")
    assert not player["Ann"].weapon.item.unloaded and player.sees("has loaded")


@clicks("pick_up")
def test_the_pick_up_button_lists_the_things_within_reach():
    items = [{"id": "mace", "at": [0, 2]}, {"id": "spear", "at": [0, 1]}]
    player = Player(scenario(ann(weapon=""), rex((13, 2)), item=items))
    player.press("Pick up", "Pick up spear")
    assert player["Ann"].wields.id == "spear"


@pytest.mark.parametrize("roll", [1, 6])
def test_a_quick_draws_roll_is_logged_only_when_a_weapon_is_drawn_by_it(roll):
    thief = ann(**THIEF, skills=["quick_draw"], carries=["club"])
    player = Player(scenario(thief, rex(), dice={"skill": [roll]}))
    (check,) = player.events(e.Checked)
    assert check.passed == (roll == 6) and not player.sees("a quick draw")
    if check.passed:
        player.press("Quick draw")
        assert player.sees("Ann tries a quick draw") and player.sees("club")
