"""What could turn a choice sour is said before the click."""

import pygame
import pytest

from game.core import events as e
from game.core.commands import Command
from game.teaching.wording import percent
from tests.ui.battlefield import MAGE, Player, ann, rex, scenario, unit

GHOUL = {"creature": "ghoul", "dex": 18}


@pytest.mark.parametrize("at", [(2, 2), (3, 2), (7, 2)])
def test_a_forecast_gives_the_chance_that_is_rolled_if_the_foe_parries(at):
    player = Player(scenario(ann(), rex(at, shield=True)), parry="always", meet_charge="never")
    player.look("Rex")
    warning = next(text for text in player.texts() if "If parried" in text)
    player.tap("Rex")
    assert f": {percent(player.events(e.AttackRolled)[0].forecast.chance)} to hit" in warning


@pytest.mark.parametrize("shield", [True, False])
def test_only_a_shield_may_parry_an_arrow_or_be_given_up_to_it(shield):
    player = Player(scenario(ann(weapon="long_bow"), rex((9, 2), shield=shield, hp=3)))
    player.look("Rex")
    assert player.sees("Unless the shield is given up") == player.sees("If parried") == shield


@pytest.mark.parametrize("carries", [[], ["oil"]])
def test_throwing_the_weapon_in_hand_is_warned_of(carries):
    setup = scenario(ann(weapon="dagger", carries=carries), rex((5, 2)))
    player = Player(setup, stop_phases=("missile",))
    player.look("Rex")
    assert player.sees("Will be unarmed") == player.sees("no weapon in hand") == (not carries)


def test_paralysis_shows_on_the_card_and_in_the_question_and_space_does_not_accept_it():
    setup = scenario(ann(shield=True, dex=3), rex(**GHOUL), dice={"hit": [19], "save": [1]})
    player = Player(setup, parry="never")
    while player.asked[0] != "Rex":
        player.press("End turn")
    assert player.sees("1d3, paralyses")
    player.tap("Ann")
    player.key("space")
    assert player.asked[1] == "shield-sacrifice" and player.sees("Ask if deadly")
    said = next(text for text in player.texts() if "to be paralysed" in text)
    assert not player.layout_faults()
    player.key("2")
    player.settle()
    (save,) = player.events(e.Checked)
    assert said.startswith(percent((save.need - 1) / 20)) and player["Ann"].held


def test_the_loser_is_not_told_that_no_foe_is_left():
    setup = scenario(ann(hp=1, dex=3), rex(dex=18), dice={"hit": [19]})
    player = Player(setup, {"red": "easy"}, parry="never")
    assert player.sees("Defeat") and player.sees("Nobody is left to fight for Blue: 1 down")
    player.look("Ann")
    assert "Down" in player.texts() and "Move" not in player.texts()


def test_a_second_click_on_a_fallen_foe_does_not_stoop_for_a_weapon():
    units = ann(), unit("Bea", "blue", (1, 3), dex=15), rex(hp=1), unit("Sid", "red", (3, 4), dex=3)
    setup = scenario(*units, item=[{"id": "mace", "at": [2, 2]}], dice={"hit": [15]})
    player = Player(setup)
    player.tap((2, 2))
    assert player.asked[0] == "Bea"
    player.tap((2, 2))
    assert len(player.commands) == 1
    player.look((5, 5))
    player.tap((2, 2))
    assert player.commands[1].action == "pick_up"


def test_an_effect_on_a_crowd_is_said_once_with_their_names():
    foes = [unit(name, "red", (11, y)) for y, name in enumerate(("Rex", "Sid", "Tom"))]
    player = Player(scenario(ann(**MAGE, carries=["scroll:fire_ball"]), *foes))
    player.press("Cast")
    player.look((11, 1))
    assert (
        player.sees("Rex, Sid, Tom")
        and sum("none on a save. Save" in t for t in player.texts()) == 1
    )


def test_a_refusal_speaks_of_the_blow_that_was_meant():
    player = Player(scenario(ann(), rex(), phase="movement"))
    player.tap("Rex")
    assert "melee phase" in player.ui.toasts[0].text
    player = Player(scenario(ann(), rex((3, 2)), phase="movement"))
    player.tap("Rex")
    assert player.ui.toasts and not player.commands


def test_a_barrel_and_a_manoeuvre_say_what_they_are_for():
    player = Player(scenario(ann(), rex(), item=[{"id": "barrel", "at": [0, 2]}]))
    player.look((0, 2))
    assert player.sees("Barrel: Improvise beside it")
    player.click("Improvise")
    assert player.sees("Hook a foe's legs away.") and not player.layout_faults()
    player.click("Trip")
    player.look("Rex")
    assert player.sees("Prone on a failed check") and not player.sees("Hook a foe's legs away.")


def test_a_foes_reach_is_one_area_until_ctrl_tells_its_parts():
    player = Player(scenario(ann(move=5), rex((13, 2), weapon="long_bow"), phase="movement"))
    player.look("Rex")
    (whole,) = player.marks.ranges
    player.step(pygame.Event(pygame.KEYDOWN, key=pygame.K_LCTRL))
    move, *others = (each.mask for each in player.marks.ranges[::-1])
    assert others and whole.mask == move | others[0] | others[-1]


def test_the_log_comes_back_to_its_end_when_the_player_acts():
    player = Player(scenario(ann(), rex(), dice={"hit": [2] * 30}))
    while player.battle.view().round < 7:
        name, _, phase = player.asked
        if phase == "melee":
            player.tap("Rex" if name == "Ann" else "Ann")
        else:
            player.press("End turn")
    player.wheel(100, "log")
    assert "Round 1" in player.texts()
    player.tap("Rex")
    assert "Round 1" not in player.texts()


def test_one_who_is_armed_and_in_a_fight_picks_up_only_by_the_button():
    player = Player(scenario(ann(), rex(), item=[{"id": "mace", "at": [0, 2]}]))
    player.tap((0, 2))
    assert not (player.marks.lit or player.commands) and player.sees("on the ground: Mace")
    player.press("Pick up")
    assert [command.action for command in player.commands] == ["pick_up"]


def test_the_middle_of_a_foe_is_charged_by_the_safest_way():
    player = Player(scenario(ann(), rex((7, 2)), unit("Sid", "red", (7, 3), weapon="spear", dex=3)))
    plain = player.battle.decision.preview(Command("charge", player["Rex"].id))
    player.look("Rex")
    chosen = player.battle.decision.preview(player.screen.board_input.intent.command)
    assert len(chosen.risks) < len(plain.risks) and chosen.forecasts == plain.forecasts


def test_a_hint_is_shown_though_the_mouse_lies_on_another_move():
    player = Player(scenario(ann(), rex((23, 2)), width=24))
    player.look((0, 0))
    player.key("h")
    player.until(lambda: player.screen.match.hint)
    hinted = player.battle.decision.preview(player.screen.match.hint.command)
    assert player.marks.route.squares == hinted.route and hinted.route[-1] != (0, 0)
    player.look((0, 1))
    assert player.marks.route.squares[-1] == (0, 1)


def test_a_riders_card_says_that_the_horses_kick_has_cost_the_move():
    player = Player(scenario(ann(mount="heavy_warhorse"), rex(dex=3), dice={"hit": [2] * 9}))
    assert not player.sees("Cannot move")
    player.tap("Rex")
    while not player["Ann"].horse.spent.attack:
        player.press("End turn")
    player.look("Ann")
    player.hover("Cannot move")
    assert player.sees("The horse has kicked")


def test_ground_held_for_a_round_is_announced():
    hold = [{"kind": "hold", "side": "red", "area": [12, 0, 2, 6], "rounds": 3}]
    player = Player(scenario(ann(), rex((13, 2)), objective=hold))
    player.press("End turn")
    assert not player.sees("is held")
    player.press("End turn")
    assert player.sees("the marked ground is held, 1 of 3 rounds")


@pytest.mark.parametrize("habit", ["auto", "never"])
def test_a_rider_is_warned_when_the_blow_would_bring_a_kick_that_costs_the_move(habit):
    setup = scenario(ann(mount="heavy_warhorse"), rex(dex=3), dice={"hit": [2] * 9})
    player = Player(setup, extra_attack=habit)
    player.look("Rex")
    warned = player.sees("The horse will kick too")
    player.tap("Rex")
    while player.asked[2] == "melee":
        player.press("End turn")
    assert warned == bool(player["Ann"].horse.spent.attack) == (habit == "auto")


@pytest.mark.parametrize(
    ("objective", "aim"),
    [
        ({"kind": "protect", "who": "Rex"}, "Fell Rex"),
        ({"kind": "fell", "who": "Ann"}, "Do not let Ann fall"),
        ({"kind": "survive", "rounds": 8}, "Win within 8 rounds"),
        ({"kind": "escape", "who": "Rex", "area": [13, 0, 1, 1]}, "Stop Rex getting away"),
        (
            {"kind": "hold", "rounds": 2, "area": [13, 0, 1, 1]},
            "Deny them the marked ground",
        ),
    ],
)
def test_a_side_that_has_only_to_thwart_the_other_is_told_its_own_aim(objective, aim):
    player = Player(scenario(ann(), rex(), objective=[{"side": "red", **objective}]))
    assert aim in player.texts() and not player.layout_faults()
    player.key("b")
    assert player.sees(f"Blue: {aim}.")


def test_a_shot_that_is_out_of_sight_shows_its_line():
    grid = "\n".join([".....#........"] * 3 + ["." * 14] * 3)
    units = ann((1, 1), weapon="long_bow"), rex((9, 1)), unit("Sid", "red", (3, 5))
    player = Player(scenario(*units, grid=grid))
    player.look("Rex")
    assert [(aim.end, aim.refused) for aim in player.marks.aims] == [((9, 1), True)]


@pytest.mark.parametrize("weapon", ["long_bow", "light_crossbow"])
@pytest.mark.parametrize("between", ["#", "."])
def test_the_card_of_one_who_has_no_shot_says_so(weapon, between):
    grid = "\n".join([f"......{between}......."] * 6)
    player = Player(scenario(ann(weapon=weapon), rex((12, 2)), grid=grid))
    assert player.asked[0] == "Ann" and player.sees("No shot") == (between == "#")
    assert not player.layout_faults()


@pytest.mark.parametrize("fleeing", [True, False])
def test_the_prompt_says_when_every_foe_is_fleeing(fleeing):
    foe = unit("Mog", "red", (7, 2), creature="orc", dex=3, fleeing=fleeing)
    player = Player(scenario(ann(), foe, phase="movement"))
    assert player.sees("Every foe in view is fleeing.") == fleeing
