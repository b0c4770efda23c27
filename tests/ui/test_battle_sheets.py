"""The card and the forecast tell what a player would otherwise find out too late."""

import itertools

import pytest

from game.teaching.wording import percent
from tests.rules.table import OWN_SPELLS
from tests.ui.battlefield import MAGE, Player, ann, rex, scenario, unit


def test_a_volleys_chance_to_fell_counts_every_dart():
    foes = rex((8, 2), hp=17), unit("Sid", "red", (8, 4))
    player = Player(scenario(ann(**MAGE, spells=["darts"]), *foes, spell=OWN_SPELLS))
    player.press("Cast")
    player.tap("Rex")
    player.look("Rex")
    assert player.sees("Chosen ×1")
    choices = player.screen.flow.choices
    dart, *others = choices.preview(player.screen.board_input.intent.command).forecasts
    plus = dart.most_damage - 6
    ways = sum(sum(rolls) + 3 * plus >= 17 for rolls in itertools.product(range(1, 7), repeat=3))
    assert others == [dart] * 2 and 2 * dart.most_damage < 17
    assert player.sees("The 3 together fell Rex")
    assert percent(dart.chance**3 * ways / 216) in player.texts()


def test_a_card_says_that_a_caster_cannot_cast_or_that_a_hand_is_empty():
    mage = ann(**MAGE, spells=["sleep"])
    player = Player(scenario(mage, rex(weapon="", dex=3), phase="melee"))
    assert player.sees("Cannot cast") and not player.sees("Unarmed")
    player.look("Rex")
    assert player.sees("Unarmed")
    assert not Player(scenario(mage, rex((9, 2)))).sees("Cannot cast")


def test_a_foe_who_is_pointed_at_shows_its_whole_card_in_the_least_window():
    player = Player(scenario(ann(move=5), rex((12, 2), creature="troll")), rule_cards=True)
    player.look("Rex")
    assert player.sees("Regenerates") and not player.layout_faults()


def test_a_foe_beyond_a_flasks_range_is_refused_for_that():
    foes = rex((4, 2)), unit("Sid", "red", (28, 2))
    player = Player(scenario(ann(carries=["oil", "oil", "acid"]), *foes, width=30))
    player.tap("Sid")
    assert "range" in player.ui.toasts[0].text
    player.click("Throw")
    assert player.sees("2 carried.") and not player.layout_faults()


@pytest.mark.parametrize(("flasks", "cost"), [(1, "the last one."), (2, "Leaves 1 more.")])
def test_a_flask_is_named_and_counted_before_a_click_spends_it(flasks, cost):
    player = Player(scenario(ann(carries=["acid"] * flasks), rex((4, 2))))
    player.hover(player.point("Rex"))
    assert player.sees("a marked foe to throw the acid") and player.sees(cost)
    assert not player.layout_faults()


def test_a_lone_change_of_weapon_is_named_before_it_is_paid_for():
    player = Player(scenario(ann(carries=["mace"]), rex((13, 2))))
    assert "Draw mace" in player.texts() and not player.layout_faults()


def test_the_badly_hurt_stop_for_a_potion_with_no_flag():
    player = Player(
        scenario(ann(wounds=20, carries=["healing_potion"]), rex((13, 0))), {"red": "easy"}
    )
    assert player.asked[2] == "magic" and not player.app.settings.stop_phases


def test_a_spell_is_cast_as_soon_as_no_choice_of_target_is_left():
    player = Player(scenario(ann(**MAGE, spells=["magic_missile"]), rex((8, 2))))
    player.press("Cast")
    player.tap("Rex")
    assert [command.action for command in player.commands] == ["cast"]


def test_a_move_out_of_a_fight_sums_its_risks_and_tells_where_withdrawing_would_do():
    player = Player(
        scenario(ann((4, 2)), rex((5, 2)), unit("Sid", "red", (5, 3)), phase="movement")
    )
    player.look((2, 2))
    first, second = player.battle.decision.preview(player.screen.board_input.intent.command).risks
    harm = 3.5 * (first.forecast.chance + second.forecast.chance)
    assert player.sees("Withdraw (W) gets here safely") and f"{harm:.1f}" in player.texts()
    player.look((0, 2))
    assert player.sees("Damage to expect") and not player.sees("gets here safely")


def test_a_move_warns_of_the_pike_that_would_reach_its_end():
    pikeman = unit("Sid", "red", (7, 2), weapon="pike", shield=False)
    player = Player(scenario(ann((1, 2)), pikeman, phase="movement"))
    player.look((4, 2))
    assert player.sees("Sid charges")
    player.look((5, 2))
    assert player.sees("Sid strikes")


def test_one_who_must_escape_is_marked_and_told_which_square_does_it():
    escape = [{"kind": "escape", "side": "blue", "who": "Ann", "area": [4, 0, 1, 2]}]
    player = Player(scenario(ann(), rex((13, 5)), objective=escape))
    player.look((3, 1))
    assert "Objective" in player.texts() and not player.sees("gets away")
    player.look((4, 1))
    assert player.sees("gets away")
    player.tap((4, 1))
    assert player.battle.result.winner == "blue"
