"""Standing orders, and clicks that stand for more than one command."""

import pytest

from game.files.saves.store import list_saves
from game.match.orders import KeepAt
from game.rules.gear.change_weapon import QuickDraw
from game.ui import navigation
from game.ui.panels.card import Card
from tests.ui.battlefield import THIEF, Player, ann, rex, scenario, unit

MISSES = {"hit": [2] * 40}
SIDES = {"rules": {"sequence": "sides"}, "dice": MISSES | {"initiative": [6, 1]}}


def ordering(*units, players=None, speed="instant", **keys):
    setup = scenario(*units, **{"dice": MISSES} | keys)
    return Player(setup, players, keep_attacking=True, speed=speed)


def order_of(player, name):
    return player.screen.match.orders.of(player[name].id)


def actions(player):
    return [command.action for command in player.commands]


def test_a_click_on_a_figure_withdraws_its_order_and_pointing_says_what_that_is():
    player = ordering(ann(), rex(), unit("Bea", "blue", (12, 5)), players={"red": "easy"})
    player.tap("Rex")
    player.look("Ann")
    assert player.sees("Ann keeps at Rex") and not player.layout_faults()
    assert player.marks.orders[player["Ann"].id].icon == "attack"
    player.tap("Ann")
    assert not order_of(player, "Ann") and not player.marks.orders


def test_an_order_is_withdrawn_by_a_click_while_the_battle_runs_on():
    player = ordering(ann(), rex(), players={"red": "easy"}, speed="slow")
    player.click(player.point("Rex"))
    player.until(lambda: player.screen.busy and player.battle.view().round > 1)
    player.tap("Ann")
    assert player.asked[0] == "Ann" and player.battle.view().round <= 3


def test_halt_withdraws_every_order_and_escape_only_opens_the_menu():
    player = ordering(ann(), rex(), players={"red": "easy"}, speed="slow")
    player.click(player.point("Rex"))
    player.key("escape")
    assert order_of(player, "Ann")
    player.click("Back to the battle")
    player.press("Halt")
    assert player.asked[0] == "Ann" and not order_of(player, "Ann")


def test_the_list_withdraws_an_order_and_turns_them_off():
    player = ordering(
        ann(), unit("Bea", "blue", (3, 2), dex=12), rex(dex=3), players={"red": "easy"}
    )
    player.tap("Rex")
    player.press("Orders")
    assert not player.layout_faults()
    player.press("Withdraw: Ann keeps at Rex")
    assert not order_of(player, "Ann")
    player.press("Orders", "Turn standing orders off")
    player.tap("Rex")
    assert not player.screen.match.orders and not player.app.settings.keep_attacking


def test_the_bar_says_why_an_order_broke_off():
    far = unit("Sid", "red", (13, 5), dex=3)
    player = ordering(ann(), rex(hp=1), far, dice={"hit": [15]})
    player.tap("Rex")
    assert player.asked[0] == "Ann" and player.sees("Rex has fallen")


def test_an_order_is_continued_from_a_save_and_not_carried_into_a_restart():
    player = ordering(ann(), rex())
    player.tap("Rex")
    player.screen.match.autosave()
    player.app.replace(navigation.SavedGame(list_saves()[0].path))
    player.step()
    assert isinstance(player.scene.match.orders.of(1), KeepAt)
    player.click("Menu")
    player.click("Restart")
    player.click("Restart")
    assert not player.scene.match.orders


@pytest.mark.parametrize("keep", [True, False])
def test_under_side_initiative_one_click_moves_and_attacks(keep):
    player = Player(scenario(ann(), rex((3, 2)), **SIDES), keep_attacking=keep)
    player.press("Go first")
    player.look("Rex")
    assert player.marks.route
    player.tap("Rex")
    assert actions(player) == ["move", "attack"] and bool(order_of(player, "Ann")) == keep


def test_the_side_of_the_foe_that_is_pointed_at_is_where_the_move_ends():
    player = Player(scenario(ann(), rex((3, 2)), **SIDES))
    player.press("Go first")
    player.tap("Rex", dy=0.4)
    assert player["Ann"].at == (3, 3)


def test_a_click_on_a_foe_too_near_to_charge_moves_up_and_attacks_in_the_next_round():
    player = ordering(ann(), rex((3, 2)), phase="movement")
    player.look("Rex")
    player.wait(1)
    assert player.sees("No charge.")
    player.tap("Rex")
    player.press("End turn")
    assert actions(player) == ["move", "attack"] and player.battle.view().round == 2


def test_a_click_before_the_melee_phase_is_an_order_to_attack_in_it():
    player = ordering(ann(wounds=20, carries=["healing_potion"]), rex())
    assert player.asked == ("Ann", "turn", "magic")
    player.tap("Rex")
    while player.asked[0] == "Rex" and player.battle.view().round == 1:
        player.press("End turn")
    assert set(actions(player)) == {"attack"} and player.asked[0] == "Rex"


def test_a_last_flask_can_be_kept_in_favour_of_the_sword():
    player = ordering(ann(carries=["oil"]), rex(dex=3))
    player.tap("Rex")
    player.press("Attack in the melee phase")
    while not player.commands:
        player.press("End turn")
    assert actions(player) == ["attack"] and player["Ann"].carries.items


def test_an_extra_attack_has_a_button_for_each_target():
    foes = rex(hp=1), unit("Sam", "red", (2, 3), dex=3), unit("Tom", "red", (2, 1), dex=3)
    player = ordering(ann(), *foes, dice={"hit": [20, 2]})
    player.tap("Rex")
    assert player.asked[1] == "extra-attack" and not player.layout_faults()
    player.press("Tom")
    assert player.commands[1].target == order_of(player, "Ann").target == player["Tom"].id


def test_the_button_names_whom_it_skips_and_a_click_on_a_skipped_friend_says_why():
    player = ordering(ann(), unit("Bea", "blue", (12, 5)), rex())
    assert player.sees("Skip Ann") and player.sees("keeps the attack")
    player.tap("Bea")
    assert "Bea is skipped" in player.ui.toasts[0].text


def test_play_for_me_can_take_the_whole_battle():
    player = Player(scenario(ann(hp=8), rex(hp=8)), {"red": "easy"})
    player.press("Play for me", "The whole battle")
    assert player.battle.result


def test_another_players_orders_are_not_shown_while_somebody_is_hidden():
    thief = unit("Pip", "blue", (12, 5), hidden=True, dex=3, **THIEF)
    player = Player(scenario(ann(), rex(), thief, dice=MISSES), keep_attacking=True, curtain=False)
    while player.asked != ("Ann", "turn", "melee"):
        player.press("End turn")
    player.tap("Rex")
    assert player.asked[0] == "Rex" and order_of(player, "Ann")
    assert player["Ann"].id not in player.marks.orders


@pytest.mark.parametrize(
    ("name", "label"), [("Sir Bertrand", "Skip Sir Bertrand"), ("Ragna of the Far Beacon", "Skip")]
)
def test_a_long_name_is_never_cut_short_on_the_skip_button(name, label):
    player = ordering(unit(name, "blue", (1, 2), dex=16), rex())
    assert label in player.texts() and not player.layout_faults()


@pytest.mark.parametrize("far", [(26, 4), "Rex"])
def test_a_click_on_a_far_square_or_foe_walks_there_over_several_rounds(far):
    player = Player(scenario(ann(), rex((45, 2)), width=48), keep_attacking=True)
    player.look(far)
    assert player.sees("then walks on")
    player.tap(far)
    while player.asked[0] != "Ann":
        player.press("End turn")
    assert player["Ann"].at == far if far != "Rex" else player.sees("within Rex's charge")
    assert player.battle.view().round > 4


def test_the_card_has_one_line_for_a_quick_draw():
    thief = ann(carries=["mace"], skills=["quick_draw"])
    player = Player(scenario(thief, rex(), dice={"skill": [6]}))
    lines = Card(player["Ann"], player.battle.view()).lines
    assert player["Ann"].get(QuickDraw) and [x.label for x in lines].count("Quick draw") == 1
