"""Around the commands: whole battles, undo, secrets, saves, teaching, real dice and a coach."""

import pytest

from game.ai.levels import LEVELS, player_for
from game.ai.player import Choice
from game.ai.player import Player as Computer
from game.core import events as e
from game.core.commands import PASS
from game.files.saves.store import list_saves, read_save, saves_folder
from game.files.scenarios.catalog import find_battle
from game.files.scenarios.reader import load_scenario
from game.ui.board import Callout
from game.ui.coach import Coach
from game.ui.panels.controls import player_title
from game.ui.screens.battle.scene import BattleScene
from game.ui.toolkit import cut_top
from tests.ui.battlefield import Player, ann, declining_key, rex, scenario, unit

SOLO = {"red": "easy"}
THIEF = {"class": "thief", "weapon": "dagger", "hidden": True}


def test_a_whole_battle_is_played_by_mouse_to_its_result_screen():
    blue = ann(hp=9), unit("Bea", "blue", (0, 4), weapon="long_bow", hp=8, carries=["sword"])
    red = rex((13, 2), hp=9, shield=True), unit("Sid", "red", (13, 4), creature="orc")
    player, brain = Player(scenario(*blue, *red), SOLO), player_for("easy", 1, 0)
    for _ in range(200):
        if not (decision := player.battle.decision):
            break
        view = player.battle.view("blue")
        command = brain.choose(decision, view).command
        if command.target:
            player.tap(view.name(command.target))
        elif command.square:
            player.tap(command.square)
        else:
            player.press(next(a.title for a in decision.actions if a.id == command.action))
    assert player.sees("Nobody is left to fight for Red") and len(player.commands) > 5
    player.click("See the result")
    assert type(player.scene).__name__ == "ResultScene" and list_saves()[0].finished


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
def test_nothing_is_clipped_or_overlaps(size):
    ford = load_scenario(find_battle("ford"))
    player = Player(ford, {ford.sides[1].id: "easy"}, size, rule_cards=True)
    faults = player.layout_faults()
    for _ in range(5):
        for target in list(player.screen.flow.choices.obvious)[:1]:
            player.look(player.battle.view().name(target))
            faults += player.layout_faults()
        player.key(declining_key(player.screen))
        player.settle()
    for button in ("More", "Menu", "Objectives", "Hint"):
        player.click(button)
        player.wait(0.3)
        faults += player.layout_faults()
        player.key("escape")
    assert not faults


def test_undo_goes_back_over_automatic_passes_to_the_last_stop():
    player = Player(scenario(ann(), rex((13, 2))), SOLO, rewind=True)
    assert player.buttons()["Undo"] == "There is nothing to undo."
    player.tap((0, 0))
    assert player.battle.view().round == 2
    player.press("Undo")
    assert player["Ann"].at == (1, 2) and player["Rex"].at == (13, 2)
    assert player.asked == ("Ann", "turn", "movement") and not player.sees("Round 2")


@pytest.mark.parametrize("rewind", [False, True])
def test_a_die_seals_undo_unless_rewinding_is_allowed(rewind):
    player = Player(scenario(ann(), rex()), SOLO, rewind=rewind)
    player.tap("Rex")
    player.press("Undo")
    assert player.sees("A die has been rolled") != rewind
    assert bool(player.events(e.AttackRolled)) != rewind


def test_a_move_can_be_undone_while_it_is_still_being_shown():
    player = Player(scenario(ann(), rex((13, 2), weapon="long_bow"), phase="movement"), SOLO)
    player.app.change(speed="slow")
    player.click(player.point((5, 2)))
    assert player.screen.busy
    player.key("ctrl+z")
    assert player["Ann"].at == (1, 2)


def test_the_curtain_falls_only_before_a_secret_is_shown_and_nothing_leaks():
    open_game = Player(scenario(ann(), rex((13, 2))))
    open_game.press("End turn")
    assert open_game.asked[0] == "Rex" and not open_game.sees("look away")
    player = Player(scenario(ann(), unit("Pip", "blue", (1, 4), dex=5, **THIEF), rex((13, 2))))
    player.press("Show the field")
    player.look("Pip")
    assert player.sees("Pip") and "order: Pip" in player.buttons()
    player.press("End turn")
    assert player.sees("Everybody may look") and not player.sees("Pip")
    player.look("Pip")
    assert player.asked[0] == "Rex" and not player.sees("Pip")
    assert "order: Pip" not in player.buttons()
    assert player.screen.board_input.intent.command.action == "run"
    player.press("End turn")
    assert list(player.buttons()) == ["Show the field"] and not player.sees("Pip")


def test_a_lone_player_never_sees_the_computers_hidden_figure_or_a_curtain():
    units = ann(), rex((13, 2)), unit("Pip", "red", (12, 4), dex=3, **THIEF)
    player = Player(scenario(*units), SOLO)
    player.look("Pip")
    assert player.asked[0] == "Ann" and not player.sees("look away")
    assert not player.sees("Pip") and "order: Pip" not in player.buttons()


def test_computers_can_be_watched_paused_and_relieved_from_the_menu():
    units = ann(hp=200), rex(hp=200), unit("Gus", "green", (2, 3), hp=200)
    player = Player(scenario(*units), {"red": "easy", "green": "random"})
    player.click("Menu")
    player.choose("Player: blue", player_title("easy"))
    player.click("Back to the battle")
    player.until(lambda: player.battle.view().round > 1)
    player.click("Pause")
    length = len(player.battle.history)
    player.wait(0.3)
    assert len(player.battle.history) == length
    player.click("Resume")
    player.until(lambda: len(player.battle.history) > length)


def test_frames_go_on_while_the_computer_thinks_and_the_bar_names_its_side(monkeypatch):
    done = []

    class Slow(Computer):
        def think(self, decision, view):
            while not done:
                yield
            return Choice(PASS, "It took its time.")

    monkeypatch.setitem(LEVELS, "hard", Slow)
    player = Player(scenario(ann(), rex((13, 2)), phase="movement"), {"red": "hard"})
    player.click(player.point((0, 0)))
    player.until(lambda: player.sees("The computer is thinking"))
    assert "Red" in player.texts() and "Blue" not in player.texts()
    done.append(True)
    player.settle()
    assert player.asked[0] == "Ann"


def test_a_hint_gives_a_choice_and_its_reason():
    player = Player(scenario(ann(), rex()), SOLO)
    player.click("Hint")
    player.until(lambda: player.screen.match.hint)
    player.step()
    command, why, plan = player.screen.match.hint
    assert plan
    assert player.sees(why)
    length = len(player.battle.history)
    player.press("Take the hint")
    assert player.battle.history[length].command == command


def test_advance_walks_everybody_up_and_says_why_it_halted():
    units = ann((0, 1)), unit("Bea", "blue", (0, 3)), rex((39, 2))
    player = Player(scenario(*units, width=40), SOLO)
    player.press("Advance")
    assert player.sees("Halted: ") and player["Ann"].at[0] > 6 and player["Bea"].at[0] > 6


def test_two_people_may_each_pass_the_phase():
    blue = ann(), unit("Bea", "blue", (1, 4), dex=5)
    red = rex((33, 2)), unit("Sid", "red", (33, 4), dex=3)
    player = Player(scenario(*blue, *red, width=34))
    player.press("Pass phase")
    assert player.asked[0] == "Rex"
    player.press("Pass phase")
    assert player.asked[0] == "Ann" and player.battle.view().round == 2


def test_the_card_turns_to_the_next_figure_though_the_mouse_lies_on_the_last():
    player = Player(scenario(ann(), unit("Bea", "blue", (1, 4), dex=12), rex((13, 2))), SOLO)
    player.tap((3, 2))
    assert "Bea" in player.texts() and "Ann" not in player.texts()


def test_hovering_shows_a_foes_sheet_and_reach_and_a_squares_ground():
    foe = rex((13, 2), armour="plate", shield=True)
    player = Player(scenario(ann((0, 2)), foe, phase="movement"))
    player.look("Rex")
    assert player.sees("Rex's reach")
    player.hover("AC")
    assert player.sees("Plate") and player.sees("Shield: −1")
    player.look((5, 5))
    assert player.sees("Open · 5' to enter")


def test_a_line_of_the_log_opens_its_working_and_has_the_computers_reason():
    player = Player(scenario(ann(dex=3), rex(), dice={"hit": [14]}), SOLO)
    player.hover("log line")
    assert player.sees("The computer's reason")
    player.click("log line")
    assert player.sees("d20, needing 10: a hit") and not player.layout_faults()
    assert {ring.figure for ring in player.screen._marks().rings if ring.style == "lit"} == {1, 2}


def test_a_rule_card_is_shown_once_and_cards_can_be_turned_off():
    setup = scenario(ann(), rex((6, 2)))
    first = Player(setup, rule_cards=True)
    assert first.sees("Rule: The six phases")
    second = Player(setup, rule_cards=True)
    assert not second.sees("Rule: The six phases")
    second.tap("Rex")
    second.look((0, 0))
    assert second.sees("Rule: Charg")
    second.click("No more cards")
    assert not second.app.settings.rule_cards and not second.sees("Rule: ")


def test_a_battle_is_saved_by_name_in_mid_attack_and_plays_on():
    player = Player(scenario(ann(), rex()), parry="ask")
    player.tap("Rex")
    player.press("Menu", "Save")
    player.fill("Name", "Mid-blow")
    player.press("Save")
    saved = read_save(next(s.path for s in list_saves() if s.name == "Mid-blow"), film=True)
    player.app.replace(BattleScene(saved.battle, saved.players))
    player.wait(0.2)
    assert player.sees("give up attacking to parry?")


def test_it_is_saved_each_round_on_closing_and_in_a_rescue():
    player = Player(scenario(ann(), rex((13, 2))), SOLO)
    player.press("End turn")
    assert [save.round for save in list_saves()] == [2]
    player.tap((0, 0))
    assert read_save(player.screen.rescue()).battle.snapshot() == player.battle.snapshot()
    player.close()
    autosave = next(save for save in list_saves() if save.auto)
    assert read_save(autosave.path).battle.history == player.battle.history


def test_a_failed_save_is_reported_and_the_battle_goes_on():
    player = Player(scenario(ann(), unit("Bea", "blue", (1, 4)), rex((13, 2), move=5)), SOLO)
    saves_folder().parent.mkdir(parents=True, exist_ok=True)
    saves_folder().write_text("in the way", encoding="utf-8")
    player.press("Pass phase")
    player.click("Move")
    player.tap((13, 5))
    assert player.sees("The autosave failed") and player.sees("No route")
    player.tap((0, 0))
    assert player.sees("The autosave failed") and not player.sees("No route")
    player.press("Menu", "Save", "Save")
    assert player.sees("Not saved")
    player.press("Cancel", "Menu", "Leave")
    assert player.sees("Leave anyway") and player.scene is player.screen


def test_f5_reloads_the_file_and_a_broken_one_leaves_the_battle_alone(tmp_path):
    path = tmp_path / "duel.toml"
    units = "".join(f'[[unit]]\nside = "{s}"\nat = [{x}, 0]\n' for s, x in (("a", 0), ("b", 4)))
    path.write_text(f'title = "Before"\ngrid = "....."\n{units}', encoding="utf-8")
    player = Player(load_scenario(path), scene={"source": path})
    path.write_text(f'title = "After"\ngird = "....."\n{units}', encoding="utf-8")
    player.key("f5")
    assert player.sees("gird") and player.scene is player.screen
    player.key("escape")
    path.write_text(f'title = "After"\ngrid = "....."\n{units}', encoding="utf-8")
    player.key("f5")
    assert player.scene.battle.scenario.title == "After"


def test_real_dice_are_asked_for_one_by_one_and_may_be_cancelled():
    player = Player(scenario(ann(), rex()), wait=True, real_dice=True)
    player.tap("Rex")
    player.press("Cancel")
    assert player.asked[:2] == ("Ann", "turn") and not player.commands
    player.tap("Rex")
    assert player.sees("Ann rolls 1d20 to hit. The target is Rex.")
    player.type("21")
    assert player.buttons()["Enter"] and not player.layout_faults()
    player.press("17")
    assert player.sees("for damage")
    player.type("5\n")
    assert player.events(e.AttackRolled)[0].roll == 17 and player["Rex"].health.hp == 25


def test_the_rest_of_the_real_dice_are_left_to_the_game_until_the_next_choice():
    player = Player(scenario(ann(), rex()), SOLO, wait=True, real_dice=True, parry="never")
    player.tap("Rex")
    player.press("17")
    player.press("Roll the rest")
    mine, theirs = player.events(e.AttackRolled)[:2]
    assert mine.roll == 17 and player["Rex"].health.hp < 30 and theirs.actor == player["Rex"].id
    assert player.screen.flow.choices
    while player.asked[2] != "melee":
        player.press("End turn")
    player.tap("Rex")
    assert player.sees("Ann rolls 1d20 to hit")


def test_the_window_dozes_only_while_nothing_moves_or_is_touched():
    player = Player(scenario(ann(), rex((13, 2))), SOLO, speed="slow")
    player.wait(4, dt=1)
    assert player.app.idle
    player.look((5, 5))
    assert not player.app.idle
    player.click(player.point((11, 5)))
    assert player.screen.busy
    while not player.screen.flow.choices:
        player.step(dt=4)
        assert player.screen.flow.choices or not player.app.idle


class Tutor(Coach):
    def __init__(self):
        self.talking, self.heard, self.endings = True, [], 0

    def panel(self, ui, room, scene):
        self.talking &= not ui.button(cut_top(room, 40), "Go on")

    def mark(self, marks):
        marks.callouts.append(Callout((5, 3), "Look here"))

    def holding(self):
        return self.talking

    def stops(self, decision):
        return decision.kind == "parry"

    def answer(self, decision):
        if decision.side == "red":
            return next(decision.options("attack"), PASS)
        return None

    def applied(self, side, command, events):
        self.heard.append((side, command.action))

    def ended(self, ui):
        self.endings += 1


def test_a_coach_holds_marks_answers_stops_listens_and_has_the_last_word():
    tutor = Tutor()
    setup = scenario(ann(dex=3), rex(hp=1), dice={"hit": [2, 19]})
    player = Player(setup, SOLO, scene={"coach": tutor})
    assert player.sees("Look here") and not player.battle.history
    player.press("Go on")
    assert player.asked[:2] == ("Ann", "parry") and ("red", "attack") in tutor.heard
    player.press("Take the blow")
    player.tap("Rex")
    player.wait(0.3)
    assert tutor.endings == 1 and not player.sees("See the result")
    player.close()
    assert not list_saves()


def test_the_computers_plan_is_announced_and_stands_in_the_bar_while_it_acts():
    player = Player(scenario(ann(), rex((12, 2))), {"red": "normal"}, speed="slow")
    player.key("space")
    player.until(lambda: player.sees("Their plan"), dt=0.02)
    plan = player.screen.match.plans["red"]
    player.until(lambda: player.sees(f"Red: “{plan}”"), dt=0.02)
    assert not player.layout_faults()


def test_the_skull_on_a_target_has_a_key_while_rule_cards_are_on():
    for cards in (True, False):
        player = Player(scenario(ann(), rex(hp=3)), rule_cards=cards)
        assert player.sees("After the skull") == cards


def test_a_blow_at_a_charger_shows_its_odds_though_there_is_a_choice_of_weapon():
    archer = ann(weapon="long_bow", carries=["dagger", "sword"], dex=3)
    player = Player(scenario(archer, rex((6, 2)), phase="movement", dice={"hit": [2, 2]}))
    player.tap("Ann")
    assert player.asked[:2] == ("Ann", "meet-charge") and not player.sees("Click a marked foe")
    player.key("1")
    player.settle()
    assert [command.action for command in player.commands] == ["charge", "attack"]
