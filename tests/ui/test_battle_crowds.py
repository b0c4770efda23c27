"""What keeps a big battle quick to play and easy to read."""

import pytest

from game.ai.levels import player_for
from game.core import events as e
from game.core.commands import PASS
from game.systems.battle import Battle
from game.ui.screens.menu.scene import MenuScene
from tests.ui.battlefield import Player, ann, declining_key, rex, scenario, unit

SOLO = {"red": "easy"}


def rank(side, x, count, title="Man", **more):
    return [unit(f"{title} {n + 1}", side, (x + n // 6, n % 6), **more) for n in range(count)]


def in_order(player):
    names = (region.id[2] for region in player.ui.regions)
    return [name.removeprefix("order: ") for name in names if name.startswith("order: ")]


@pytest.mark.parametrize(
    "give", [lambda p: p.press("Play for me", "This phase"), lambda p: p.key("j")]
)
def test_play_for_me_takes_the_hints_to_the_phases_end_and_one_undo_takes_all_back(give):
    setup = scenario(*rank("blue", 0, 3, dex=16), rex((29, 2)), width=30)
    player, twin = Player(setup), Battle(setup, 1)
    for entry in player.battle.history:
        twin.apply(entry.command)
    start, hints = len(player.battle.history), player_for("normal", 1, 0)
    while twin.decision.side == "blue":
        twin.apply(hints.choose(twin.decision, twin.view("blue")).command)
    give(player)
    player.settle()
    assert player.asked[0] == "Rex" and len(player.commands) == 3
    assert player.commands == [x.command for x in twin.history if x.command != PASS]
    player.press("End turn")
    assert player.asked[0].startswith("Man") and len(player.commands) == 3
    player.press("Undo", "Undo")
    assert len(player.battle.history) == start and not player.screen.match.orders


def test_play_for_me_breaks_off_at_a_wound_and_its_dice_stand():
    units = ann(), rex(dex=12, weapon="sword"), unit("Bea", "blue", (3, 2), dex=3)
    player = Player(scenario(*units, dice={"hit": [2, 15]}), SOLO, parry="never")
    player.press("Play for me", "This phase")
    assert player.asked[0] == "Bea" and player.sees("has been wounded")
    assert player.buttons()["Undo"]


def test_play_for_me_leaves_the_answer_to_a_blow_to_the_player():
    units = ann(shield=True, hp=5), rex(dex=3)
    player = Player(scenario(*units, dice={"hit": [2, 19]}), parry="never")
    player.press("Play for me", "This phase")
    player.tap("Ann")
    assert player.screen.match.orders and player.asked[:2] == ("Ann", "shield-sacrifice")


def test_play_for_me_can_be_halted():
    player = Player(scenario(*rank("blue", 0, 4, dex=16), rex((29, 2)), width=30), speed="slow")
    player.key("j")
    player.until(lambda: player.sees("Played for you"), dt=0.01)  # a panel lags by a few frames
    player.press("Halt")
    assert len(player.commands) == 1 and player.asked[0].startswith("Man")


def test_the_card_counts_a_morale_group_and_lights_those_still_fighting():
    wing = rank("red", 2, 3, morale="standard", group="Wing", hp=1, dex=3)
    player = Player(scenario(ann((1, 0)), *wing, dice={"hit": [15]}))
    player.tap("Man 1")
    assert player.sees("Wing, 2 of 3") and not player.layout_faults()
    player.hover("Wing, 2 of 3")
    lit = {ring.figure for ring in player.marks.rings if ring.style == "lit"}
    assert lit == {player["Man 2"].id, player["Man 3"].id}


def test_a_groups_count_gives_no_hidden_member_away():
    wing = rank("red", 12, 2, morale="standard", group="Wing")
    wing.append(unit("Sly", "red", (13, 5), morale="standard", group="Wing", hidden=True))
    player = Player(scenario(ann(), *wing), SOLO)
    player.look("Man 1")
    assert player.sees("Wing, 2 of 2")


def test_a_long_turn_order_leaves_out_those_who_will_be_skipped():
    idle = rank("blue", 8, 18, dex=12, carries=["mace"])
    player = Player(scenario(ann(), rex((0, 2), weapon="great_sword"), *idle, phase="melee"))
    player.wait(1)
    assert in_order(player) == ["Rex", "Ann"] and "…" not in player.texts()


def test_the_melee_order_parts_the_first_clash_from_the_locked():
    units = ann(), rex(), unit("Bea", "blue", (9, 2), dex=18), unit("Sid", "red", (11, 2))
    player = Player(scenario(*units, dice={"hit": [2] * 9}))
    assert player.sees("first clash") and not player.sees("locked")
    while player.battle.view().round < 2:
        player.tap("Rex") if player.asked == ("Ann", "turn", "melee") else player.press("End turn")
    assert in_order(player)[2:] == ["Ann", "Rex"] and not player.layout_faults()
    sid, divider, locked = map(player.find, ("order: Sid", "locked:", "order: Ann"))
    assert sid[0] < divider[0] < locked[0]
    player.press("End turn")
    player.press("End turn")
    assert player.sees("locked: short first") and not player.sees("first clash")


def test_the_sides_yet_to_act_follow_the_turn_order():
    sides = {"rules": {"sequence": "sides"}, "dice": {"initiative": [6, 1]}}
    player = Player(scenario(ann(), rex((13, 2)), **sides))
    player.press("Go first")
    player.hover("later: Red")
    assert player.sees("Red: yet to act")
    player.press("End turn")
    assert player.asked[0] == "Rex" and "then" not in player.texts()


def test_a_run_of_moves_is_one_line_of_the_log_until_it_is_clicked():
    player = Player(scenario(*rank("blue", 0, 3, dex=16), rex((13, 2))))
    for told in (1, 2, 0):
        player.tap((1, player[player.asked[0]].at[1]))
        assert sum("moves 5'" in text for text in player.texts()) == told
    assert len(player.events(e.Moved)) == 3
    player.click("log moves")
    player.step()
    assert sum("moves 5'" in text for text in player.texts()) == 3


def test_a_hint_brings_its_figure_back_into_view():
    player = Player(scenario(ann(), rex((59, 2)), width=60))
    player.key("z")
    player.wait(1)
    for _ in range(3):
        player.drag((700, 300), (50, 300))
    assert player.point("Ann")[0] < 0
    player.key("h")
    player.until(lambda: player.screen.match.hint)
    player.wait(2)
    assert 0 < player.point("Ann")[0] < 740


def test_leaving_says_that_the_battle_is_kept():
    player = Player(scenario(ann(), rex()))
    player.app.replace(MenuScene())
    player.app.push(player.screen)
    player.step()
    player.click("Menu")
    player.click("Leave")
    player.step()
    assert player.sees("The battle is kept") and "Continue" in player.buttons()


def test_the_friends_whom_a_shot_may_hit_are_one_warning():
    friends = unit("Bea", "blue", (8, 1)), unit("Cal", "blue", (8, 3))
    player = Player(scenario(ann(weapon="long_bow"), rex((9, 2)), *friends))
    player.look("Rex")
    assert player.sees("may hit Bea or Cal.") and not player.sees("May be hit")
    assert sum(ring.style == "danger" for ring in player.marks.rings) == 2


def test_advance_halts_before_its_first_step_into_a_charge_and_goes_on_if_pressed_again():
    player = Player(scenario(ann(), rex((19, 2)), width=20))
    player.press("Advance")
    assert not player.commands and player.sees("would come within Rex's charge")
    player.press("Advance")
    assert player.commands[0].action == "move"


def test_advance_given_again_after_a_charges_warning_moves_the_whole_line():
    line = [unit(f"Man {y}", "blue", (1, y), dex=16) for y in range(5)]
    foes = rex((13, 0)), unit("Sid", "red", (13, 5), dex=9)
    player = Player(scenario(*line, *foes, phase="movement"))
    player.press("Advance")
    assert player.sees("Halted") and player.sees("charge") and not player.commands
    player.press("Advance")
    assert [command.action for command in player.commands] == ["move"] * 5


def test_advance_leaves_an_archer_who_has_shot_where_she_stands():
    man = unit("Man", "blue", (1, 4), dex=12)
    player = Player(scenario(ann(weapon="sling"), man, rex((29, 2), dex=3), width=30))
    player.tap("Rex")
    assert player["Ann"].spent.attack == "shoot" and player.asked == ("Ann", "turn", "movement")
    player.press("Advance")
    assert player["Ann"].at == (1, 2) and player["Man"].at != (1, 4)


def test_one_who_has_passed_does_not_return_to_the_order_while_the_next_one_moves():
    player = Player(
        scenario(ann(), unit("Bea", "blue", (1, 4), dex=12), rex((13, 2))), speed="slow"
    )
    player.press("End turn")
    player.wait(0.5)
    player.click(player.point((4, 4)))
    assert player.screen.busy and "order: Bea" in player.buttons()
    assert "order: Ann" not in player.buttons()


def test_sides_that_tied_are_joined_in_the_turn_order():
    sides = {"rules": {"sequence": "sides"}, "dice": {"initiative": [6, 2, 2]}}
    player = Player(scenario(ann(), rex((13, 2)), unit("Gus", "green", (7, 5)), **sides))
    player.hover("later: Red")
    assert "+" in player.texts() and player.sees("act together") and not player.layout_faults()


def test_space_goes_first_whether_that_was_won_or_is_offered():
    sides = {"rules": {"sequence": "sides"}, "dice": {"initiative": [6, 1]}}
    player = Player(scenario(ann(), rex((13, 2)), **sides))
    player.press("Offer first go")
    assert player.sees("All sides roll again")
    player.key("space")
    player.settle()
    assert player.commands[-1].action == "accept" and player.asked[:2] == ("Rex", "turn")


def test_a_giants_move_is_not_folded_away():
    men = [unit(f"Man {y}", "blue", (0, y), dex=18) for y in range(3)]
    giant = unit("Gog", "blue", (0, 4), creature="hill_giant", dex=17)
    player = Player(scenario(*men, giant, rex((29, 2)), width=30, phase="movement"))
    for y in range(3):
        player.tap((1, y))
    player.tap((2, 5), -0.3, -0.3)
    assert any(t.startswith("Man") and t.endswith(" move") for t in player.texts())
    assert player.sees("Gog moves")


def test_the_key_of_play_for_me_says_why_it_does_not_answer_a_question():
    player = Player(scenario(ann(), rex(), dice={"hit": [20]}), extra_attack="ask")
    player.tap("Rex")
    while player.asked[1] != "extra-attack":
        player.key(declining_key(player.screen))
        player.settle()
    player.key("j")
    assert player.sees("This answer is yours") and player.asked[1] == "extra-attack"
