"""Every kind of command can be given by mouse."""

import functools
from unittest import mock

import pygame
import pytest

from game.core import events as e
from game.core.commands import Command
from game.rules.book import RULES
from game.ui.battle.flow import Flow
from tests.ui.battlefield import Player, ann, rex, scenario, unit

MAGE = {"class": "magic_user", "level": 5, "weapon": "dagger"}
THIEF = {"class": "thief", "level": 3}
CLAIMED = set()


def clicks(*actions):
    """The test fails unless a mouse button gives each of these actions, and the battle takes it."""
    CLAIMED.update(actions)

    def decorate(test):
        @functools.wraps(test)
        def watched(**arguments):
            given, play = set(), Flow.play

            def spy(flow, ui, command):
                length = len(flow.battle.history)
                play(flow, ui, command)
                if ui.input and ui.input.kind in ("down", "up"):
                    given.update(entry.command.action for entry in flow.battle.history[length:])

            with mock.patch.object(Flow, "play", spy):
                test(**arguments)
            assert given >= set(actions)

        return watched

    return decorate


def test_every_action_in_the_book_is_clicked_by_some_test():
    assert {"pass"} | {action.id for rule in RULES for action in rule.actions} <= CLAIMED


@clicks("move", "run")
def test_a_click_on_a_square_moves_and_one_beyond_the_move_runs():
    friend = unit("Bea", "blue", (0, 4), dex=15)
    player = Player(scenario(ann((0, 2)), friend, rex((13, 0))))
    assert player.sees("Ann: click a square to move")
    player.tap((3, 2))
    player.tap((9, 4))
    assert player.commands == [Command("move", square=(3, 2)), Command("run", square=(9, 4))]


def test_a_refused_click_says_why_and_changes_nothing():
    player = Player(scenario(ann((0, 2)), rex((13, 0))))
    player.tap((13, 5))
    assert player.sees("No route of 60' leads there.")
    player.tap("Rex")
    assert player.sees("more than twice the move away") and not player.commands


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


@clicks("withdraw")
def test_a_route_out_of_contact_warns_of_the_free_attack():
    player = Player(scenario(ann(), rex(), phase="movement"))
    player.look((0, 5))
    assert player.sees("free attack") or player.sees("Free attack")
    player.press("Withdraw")
    player.tap((0, 4))
    assert player["Ann"].at == (0, 4) and not player.events(e.AttackRolled)


def test_right_click_and_escape_back_out_before_escape_opens_the_menu():
    player = Player(scenario(ann(), rex((13, 2))))
    for back_out in (
        lambda: player.right_click(player.point((5, 5))),
        lambda: player.key("escape"),
    ):
        player.press("Run")
        assert player.sees("Run: click a square")
        back_out()
        assert not player.sees("Run: click a square") and not player.sees("Back to the battle")
    player.key("escape")
    assert player.sees("Back to the battle")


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


@clicks("dismount", "mount", "pass")
def test_a_rider_dismounts_and_mounts_again():
    player = Player(scenario(ann(mount="light_horse"), rex((13, 5), move=5)))
    player.press("Dismount", "Dismount")
    player.tap((0, 1))
    assert not player["Ann"].mount
    player.press("End turn")
    player.tap((1, 2))
    assert player["Ann"].mount


@clicks("stand")
def test_a_prone_figure_may_try_to_stand_quickly():
    player = Player(scenario(ann(prone=True), rex((13, 2)), dice={"check": [1]}))
    player.press("Stand up", "Stand up quickly")
    player.tap((3, 3))
    assert player["Ann"].at == (3, 3)


@clicks("cast")
def test_magic_missiles_are_shared_out_among_foes():
    foes = rex((8, 2)), unit("Sid", "red", (8, 4))
    player = Player(scenario(ann(**MAGE, spells=["magic_missile", "sleep"]), *foes))
    player.press("Cast", "Magic missile")
    player.tap("Rex")
    player.tap("Sid")
    assert not player.commands
    player.press("Cast now")
    assert (player.commands[0].target, *player.commands[0].others) == (
        player["Rex"].id,
        player["Sid"].id,
    )


def test_an_area_follows_the_mouse_and_may_be_laid_on_empty_ground():
    player = Player(scenario(ann(**MAGE, carries=["scroll:fire_ball"]), rex((12, 2))))
    player.press("Cast")
    player.look((11, 3))
    assert player.sees("Rex: ")
    player.tap((7, 5))
    assert player.commands == [Command("cast", square=(7, 5), item="scroll:fire_ball")]


@clicks("drink")
def test_a_phase_stop_reaches_a_potion_and_more_tells_how():
    player = Player(scenario(ann(carries=["healing_potion"], wounds=9), rex((13, 5), move=5)))
    player.click("More")
    assert "magic phase" in player.buttons()["Drink"]
    player.click("Always stop in magic")
    player.key("escape")
    player.press("End turn")
    player.press("End turn")
    assert player.asked == ("Ann", "turn", "magic")
    player.press("Drink")
    assert player["Ann"].health.hp > 21
    player.click("phase: magic")
    assert not player.app.settings.stop_phases


@clicks("throw")
def test_a_spear_is_thrown_at_a_stop_in_the_missile_phase():
    player = Player(scenario(ann(weapon="spear"), rex((5, 2))), stop_phases=("missile",))
    player.tap("Rex")
    assert player.commands[0].action == "throw"


def test_a_click_throws_oil_before_the_only_dagger():
    player = Player(scenario(ann(weapon="dagger", carries=["oil"]), rex((5, 2))))
    player.tap("Rex")
    assert player.commands[0].item == "oil" and player["Ann"].wields.id == "dagger"


def test_a_spell_that_cannot_be_cast_says_why_in_the_list():
    cleric = ann(
        level=4, weapon="mace", spells=["cure_light_wounds", "bless"], **{"class": "cleric"}
    )
    player = Player(scenario(cleric, rex((13, 2))), stop_phases=("magic",))
    player.click("Cast")
    why = next(
        r.disabled for r in player.ui.regions if r.id[2] == "Cure light wounds" and r.disabled
    )
    assert player.sees(why) and not player.layout_faults()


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


@clicks("place")
def test_a_side_is_deployed_by_clicking_a_figure_and_then_a_square():
    sides = [{"id": "blue", "deploy": [0, 0, 3, 6]}, {"id": "red"}]
    player = Player(scenario(ann(), unit("Bea", "blue", (1, 4)), rex((13, 2)), side=sides))
    player.tap("Bea")
    player.tap((8, 0))
    assert player.sees("outside the ground")
    player.tap((2, 0))
    player.press("Ready")
    assert player["Bea"].at == (2, 0) and player.asked[1] == "turn"


@clicks("offer", "accept", "switch")
def test_under_side_initiative_a_click_on_a_friend_switches_to_him():
    units = ann(), unit("Bea", "blue", (1, 4)), rex((13, 2))
    player = Player(scenario(*units, rules={"sequence": "sides"}, dice={"initiative": [1, 6]}))
    player.press("Offer first go")
    player.press("Go first")
    assert player.asked == ("Ann", "turn", "action")
    player.tap("Bea")
    player.tap((3, 4))
    assert player["Bea"].at == (3, 4) and not player.layout_faults()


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
    player = Player(scenario(ann(), rex((6, 2), weapon="spear")), meet_charge="ask")
    player.tap("Rex")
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


@clicks("rally")
def test_the_fleeing_are_rallied_by_a_click():
    runner = unit("Bea", "blue", (7, 2), fleeing=True, morale=10, dex=3)
    dice = {"check": [1], "morale": [1]}
    player = Player(scenario(ann((6, 2)), runner, rex((13, 0)), phase="morale", dice=dice))
    player.look("Bea")
    assert "Bea: Rallies" in player.texts() and "50%" not in player.texts()
    player.tap("Bea")
    assert player.commands[0].action == "rally" and not player["Bea"].fleeing
    assert player.sees("takes heart again")


@clicks("turn_undead")
def test_the_undead_are_turned_from_the_bar():
    cleric = ann(level=3, weapon="mace", **{"class": "cleric"})
    bones = {"name": "Rex", "side": "red", "at": [5, 2], "creature": "skeleton"}
    player = Player(scenario(cleric, bones))
    player.press("Turn undead")
    assert player.commands[0].action == "turn_undead" and player.sees("holy symbol")


@clicks("sacrifice_shield")
def test_a_shield_that_is_given_up_takes_the_whole_blow():
    player = Player(scenario(ann(), rex(shield=True, hp=6), dice={"hit": [15], "damage": [6]}))
    player.tap("Rex")
    player.press("Sacrifice shield")
    assert player["Rex"].health.hp == 6 and not player["Rex"].shield


@clicks("hide", "sneak")
def test_a_thief_hides_in_shadow_and_creeps_on():
    shadows = "\n".join(["%%%" + "." * 11] * 6)
    setup = scenario(ann(**THIEF), rex((13, 5), move=5), grid=shadows, dice={"skill": [6] * 6})
    player = Player(setup, curtain=False)
    player.hover("Hide")
    assert player.sees("loses track")
    player.press("Hide")
    assert player["Ann"].undetected
    player.press("End turn")
    player.tap((2, 3))
    assert player["Ann"].undetected and player["Ann"].at == (2, 3)


@clicks("dismount", "mount")
def test_a_fighter_dismounts_quickly_and_mounts_quickly():
    foe = rex((13, 5), move=5)
    player = Player(scenario(ann(mount="light_horse"), foe, dice={"check": [1, 1]}))
    player.click("Dismount")
    assert player.sees("Takes the whole move") and player.sees("STR check")
    player.press("Dismount quickly")
    player.tap((0, 1))
    assert player.asked[0] == "Ann" and not player["Ann"].mount
    player.press("End turn")
    player.press("End turn")
    player.press("Mount", "Mount quickly")
    player.tap((1, 2))
    assert player["Ann"].mount and [c.intent for c in player.commands] == ["quick", "quick"]


@clicks("change_weapon")
def test_the_weapon_button_lists_what_could_be_drawn_and_its_price():
    player = Player(scenario(ann(carries=["mace", "spear"]), rex((13, 2))))
    player.press("Change weapon", "Draw spear (uses the move)")
    assert player["Ann"].wields.id == "spear"


@clicks("quick_draw")
def test_a_thiefs_quick_draw_leaves_the_turn_open():
    thief = ann(**THIEF, skills=["quick_draw"], carries=["club"])
    player = Player(scenario(thief, rex(), dice={"skill": [6]}))
    player.press("Quick draw")
    assert player["Ann"].wields.id == "club" and player.asked == ("Ann", "turn", "melee")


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


@clicks("cast")
def test_a_wand_is_chosen_among_the_spells_and_loses_a_charge():
    mage = ann(**MAGE, spells=["sleep"], carries=["wand:web:2"])
    player = Player(scenario(mage, rex((3, 2))))
    player.click("Cast")
    assert player.sees("Range 10'") and not player.layout_faults()
    player.press("Wand of web (2)")
    player.tap("Rex")
    assert player.events(e.Cast)[0].source == "wand"
    assert player["Ann"].carries.items[0].charges == 1


@clicks("attack")
def test_a_warhorse_kicks_at_a_click():
    player = Player(scenario(ann(mount="heavy_warhorse"), rex()), extra_attack="ask")
    horse = player["Ann"].horse
    player.press("End turn")
    player.press("End turn")
    assert player.sees("Ann's horse: click a ringed foe")
    player.tap("Rex")
    assert player.events(e.AttackRolled)[0].actor == horse.id


@clicks("pick_up")
def test_the_pick_up_button_lists_the_things_within_reach():
    items = [{"id": "mace", "at": [0, 2]}, {"id": "spear", "at": [0, 1]}]
    player = Player(scenario(ann(weapon=""), rex((13, 2)), item=items))
    player.press("Pick up", "Pick up spear")
    assert player["Ann"].wields.id == "spear"
