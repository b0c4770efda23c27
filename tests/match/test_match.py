"""A match played with no window."""

import subprocess
import sys

from game.ai.plans import CHARGE
from game.core.commands import PASS, Command
from game.files.paths import MAPS
from game.files.saves.store import list_saves, read_save, saves_folder
from game.files.settings import Settings
from game.match.match import Match
from game.match.orders import PassPhase
from game.match.script import Script
from tests.match.matches import ann, begin, play, play_on, rex

SOLO = {"red": "normal"}


def test_it_imports_no_pygame():
    script = "import sys, game.match.match; assert 'pygame' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True, cwd=MAPS.parent)


def test_computers_fight_to_the_end_give_their_reasons_and_are_saved():
    match = begin(ann(hp=6), rex(hp=6), players={"blue": "easy", "red": "normal"})
    assert match.battle.result and match.seats.viewer is None and match.reasons
    (save,) = list_saves()
    assert save.finished and read_save(save.path).players == match.seats.players


def test_a_person_is_stopped_only_where_there_is_a_choice():
    match = begin(ann(), rex((12, 2)), players=SOLO)
    assert (match.decision.figure.name, match.battle.view().phase) == ("Ann", "movement")
    assert match.asking and not match.needs_curtain


def test_an_order_answers_for_the_whole_side_until_it_lapses():
    match = begin(ann(), ann((1, 4), name="Bea"), rex((13, 2)))
    match.give(PassPhase.begin(match.battle.view("blue"), match.unordered("blue")))
    play_on(match)
    assert match.decision.side == "red"
    play(match, PASS)
    assert match.decision.side == "blue" and not match.orders.of(match.decision.actor)


def test_undo_returns_to_the_last_choice_and_asks_again():
    match = begin(ann(), ann((1, 4), name="Bea", dex=15), rex((13, 2)), players=SOLO)
    assert match.why_no_undo(rewind=True) == "There is nothing to undo."
    before = match.battle.snapshot()
    play(match, Command("move", square=(2, 2)))
    assert match.why_no_undo(rewind=False) is None
    match.undo()
    assert match.asking and match.battle.snapshot() == before


def test_a_die_is_unrolled_only_with_rewind():
    match = begin(ann(), rex())
    play(match, next(match.decision.options("attack")))
    assert "die has been rolled" in match.why_no_undo(rewind=False)
    assert match.why_no_undo(rewind=True) is None


def test_each_round_is_saved_and_a_failure_to_save_stops_nothing():
    match = begin(ann(), rex((13, 2)))
    play(match, PASS, PASS)
    assert [save.round for save in list_saves()] == [2]
    saves_folder().rename(saves_folder().with_name("elsewhere"))
    saves_folder().write_bytes(b"")
    errors = []
    while match.battle.view().round == 2:
        match.apply(PASS)
        errors += filter(None, [match.save_error])
    assert len(errors) == 1 and "cannot be written" in str(errors[0])


def test_a_sides_own_answer_lasts_until_the_settings_change_it():
    match = begin(ann(), rex())
    match.own_habits["red"] = {"parry": "never"}
    match.use_settings(Settings(meet_charge="ask"))
    assert [match.habits(side).parry for side in ("blue", "red")] == ["auto", "never"]
    match.use_settings(Settings(parry="always"))
    assert [match.habits(side).parry for side in ("blue", "red")] == ["always", "always"]


def test_a_script_plays_before_anyone_and_is_never_saved():
    class Idle(Script):
        def answer(self, decision):
            return PASS

    battle = begin(ann(), rex(), rules={"rounds": 2}).battle
    play_on(Match(battle, SOLO, Idle()))
    assert battle.result and not battle.result.winner and not list_saves()


def test_without_rewind_undo_stops_once_the_other_side_has_moved():
    units = ann(), ann((1, 4), name="Bea", dex=3), rex((19, 2))
    match = begin(*units, players=SOLO)
    play(match, Command("move", square=(0, 2)))
    assert match.battle.history[-1].side == "red" and not match.battle.undo_floor
    assert "other side has acted" in match.why_no_undo(rewind=False)
    assert match.why_no_undo(rewind=True) is None
    match.undo()
    assert match.decision.figure.name == "Ann"


def test_a_plan_is_told_again_when_the_fight_is_joined_in_the_middle_of_a_round():
    riders = (rex((9, y), name=f"Rex {y}", dex=12 - y, level=5) for y in (1, 2, 3))
    match = begin(ann(weapon="dagger"), *riders, players=SOLO, dice={"hit": [2] * 30})
    told = []
    while len(told) < 2:
        if command := PASS if match.asking else match.next_command():
            if command.action == "charge":
                told.append((match.battle.view().round, match.plans["red"]))
            match.apply(command)
    (began, first), (then, second) = told
    assert began == then and first != second == CHARGE.words


def test_a_computer_that_chooses_to_hold_still_has_acted_too():
    match = begin(ann(), ann((1, 4), name="Bea", dex=3), rex((19, 2)), players=SOLO)
    match.apply(Command("move", square=(0, 2)))
    while match.decision.side == "blue":
        match.apply(match.next_command())
    assert match.why_no_undo(rewind=False) is None
    match.apply(PASS)
    assert "other side has acted" in match.why_no_undo(rewind=False)
