"""The course, through real mouse events."""

import shutil
from pathlib import Path

import pytest

from game.core.commands import PASS
from game.files.profiles import current_profile
from game.files.progress import load_progress, note_place
from game.teaching.lessons import trials
from game.teaching.lessons.commands import named
from game.teaching.lessons.course import lessons_folder, shipped_lessons
from game.ui.screens.lessons.scene import LessonsScene
from tests.ui.pupil import (
    click_figure,
    follow_directions,
    point_at,
    settle,
    take_lesson,
    take_steps,
    tutor_of,
    weigh,
)

GUIDED = [lesson.id for lesson in shipped_lessons() if not lesson.puzzle]
CONTRARY = {
    "real_dice": True,
    "parry": "never",
    "meet_charge": "never",
    "shield_sacrifice": "never",
    "extra_attack": "never",
    "stop_phases": ("surprise", "morale"),
}


@pytest.fixture(autouse=True)
def few_tries_and_the_same_dice(monkeypatch):
    monkeypatch.setattr(trials, "TRIALS", 8)
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)


@pytest.fixture
def begin(drive):
    def begin(name, speed="instant", **settings):
        player = drive(LessonsScene(name), (1024, 640), speed=speed, **settings)
        settle(player)
        return player

    return begin


def press(player, *labels):
    for label in labels:
        player.click(label)
        settle(player)


@pytest.mark.parametrize("name", GUIDED)
def test_the_lesson_is_finished_by_doing_what_the_screen_says_whatever_the_settings(begin, name):
    player, faults = begin(name, **CONTRARY), []
    take_lesson(player, lambda: faults.extend(player.layout_faults()))
    assert load_progress()[0].finished == (name,) and not faults


def test_a_newcomer_begins_goes_on_to_the_next_lesson_and_sees_his_ticks(drive):
    player = drive(LessonsScene(), (1024, 640), speed="fast")
    assert player.sees(f"0 of {len(shipped_lessons())} finished") and not player.layout_faults()
    player.click("Begin")
    take_lesson(player)
    player.click("Next lesson")
    take_lesson(player)
    player.click("All lessons")
    assert player.sees(f"2 of {len(shipped_lessons())} finished")
    press(player, "Continue")
    assert tutor_of(player).lesson.id == "six-phases"


def test_a_wrong_prediction_is_corrected_and_the_lesson_goes_on(begin):
    player = begin("the-blow")
    assert player.sees("Staged dice") and player.scene.flow.hides_odds
    press(player, "19")
    assert player.sees("Not quite. You said “19”") and player.sees("45%")
    assert player.sees("What does Aldric need?")
    press(player, "Next")
    assert player.sees("Click Orc.")


def test_a_move_off_the_script_is_taken_back_in_one_click(begin):
    player = begin("first-steps")
    press(player, point_at(player, (3, 5)))
    assert player.sees("That is legal") and named(player.scene.battle, "Aldric").at == (3, 5)
    press(player, "Go back")
    assert named(player.scene.battle, "Aldric").at == (1, 4)
    take_lesson(player)


@pytest.mark.parametrize("button", ["Pass phase", "Advance", "End turn"])
def test_the_battle_screens_own_shortcuts_do_not_jam_a_lesson(begin, button):
    player = begin("first-steps")
    press(player, button)
    if "Go back" in player.buttons():
        press(player, "Go back")
    take_lesson(player)


def test_undo_takes_the_lesson_back_too_and_restart_goes_to_the_top(begin):
    player = begin("first-steps")
    press(player, "Show me")
    assert player.sees("Step 2 of 4")
    press(player, "Undo")
    assert player.sees("Step 1 of 4")
    follow_directions(player)
    press(player, "Restart")
    assert player.sees("Step 1 of 4") and named(player.scene.battle, "Aldric").at == (1, 4)
    take_lesson(player)


def test_a_slip_meets_the_real_rule_and_the_lesson_names_it(begin):
    note_place(current_profile(), "breaking-away", 1)
    player = begin("breaking-away")
    press(player, point_at(player, (1, 3)))
    if tutor_of(player).run.playing:  # a move that draws a blow may ask to be confirmed
        press(player, point_at(player, (1, 3)))
    wren = named(player.scene.battle, "Wren")
    assert player.sees("Free attack: ") and wren.health.hp < wren.health.most
    assert not player.layout_faults()
    press(player, "Go back")
    wren = named(player.scene.battle, "Wren")
    assert wren.at == (6, 3) and wren.health.hp == wren.health.most


def test_a_lesson_is_stepped_back_in_and_resumed_where_it_was_left(begin):
    player = begin("parry")
    assert player.buttons()["Step back"]
    take_steps(player)
    press(player, "Step back", "Step back")
    assert player.sees("Step 3 of 5") and named(player.scene.battle, "Wren").health.hp == 9
    player.click("Lessons")
    assert player.sees("You left it at step 3 of 5.")
    press(player, "Continue")
    assert player.sees("Step 3 of 5") and tutor_of(player).lesson.id == "parry"
    press(player, "Step back")
    assert tutor_of(player).run.stage == "question"
    take_lesson(player)
    assert load_progress()[0].places == {}


def test_the_first_battle_has_the_learner_choose_skip_and_pass_a_phase(begin):
    player, told = begin("first-battle"), []
    take_lesson(player, lambda: told.append(tutor_of(player).directions))
    words = [each.words for each in told if each]
    assert words == ["Click any foe in reach.", "Press Skip.", "Press Pass phase."]
    press(player, "Next")
    assert player.sees("You know enough to play")
    player.click("All lessons")
    player.click("Drills")
    assert type(player.scene).__name__ == "DrillsScene"


def test_a_position_that_is_not_solved_earns_no_tick_and_is_called_no_draw(begin):
    note_place(current_profile(), "set-spears", 2)
    player = begin("set-spears")
    assert not player.scene.battle.history  # the foe is to open, and waits for the task to be read
    press(player, "Go on")
    while tutor_of(player).run.playing:
        player.scene.play(PASS)
        settle(player)
    weigh(player)
    assert player.sees("Not this time") and not player.sees("draw")
    assert load_progress()[0].finished == () and load_progress()[0].places == {"set-spears": 2}


def test_learners_are_added_chosen_renamed_and_removed_with_the_mouse(drive, home):
    home.mkdir(exist_ok=True)
    shutil.copy(
        Path(__file__).parent.parent / "samples" / "progress-v1.json", home / "progress.json"
    )
    player, total = drive(LessonsScene(), (1024, 640)), len(shipped_lessons())
    player.click("Learner")
    player.type("learner 1\n")
    assert player.sees("There is already a learner")
    player.fill("name", "W" * 30 + "\n")
    assert player.sees(f"0 of {total} finished") and current_profile().name == "W" * 24
    player.click("rename 2")
    player.type("<b>Zoë\n")
    assert current_profile().name == "<b>Zoë" and not player.layout_faults()
    player.click("learner 1")
    assert player.sees(f"2 of {total} finished")
    for target in ("Learner", "remove 1", "Remove", "Close"):
        player.click(target)
    assert player.sees(f"0 of {total} finished") and player.sees("<b>Zoë")


def test_the_reference_sheet_is_written_and_opened_with_the_mouse(drive, home, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    player = drive(LessonsScene())
    player.click("Reference sheet")
    player.click("Open it")
    sheet = home / "sheets" / "reference.html"
    assert opened == [sheet.as_uri()] and "Lucerne hammer" in sheet.read_text(encoding="utf-8")
    assert player.sees("No browser could be started")


def test_a_puzzle_tells_the_odds_and_keeps_its_secret_until_it_is_solved(begin):
    player = begin("the-courier", real_dice=True)
    assert player.sees("Honest dice")
    press(player, "End turn", "End turn")
    weigh(player)
    assert player.sees("there is a better way") and player.sees("100%")
    assert not player.sees("Isolde leaves first") and not load_progress()[0].finished
    press(player, "Try again")
    press(player, point_at(player, (7, 3)), "Parry")
    if "Take the hit" in player.buttons():
        press(player, "Take the hit")
    press(player, point_at(player, (0, 3)))
    weigh(player)
    assert player.sees("You earned that.") and load_progress()[0].finished == ("the-courier",)


def test_a_whole_phase_can_be_passed_in_a_puzzle(begin):
    player = begin("the-ogre-on-the-hill")
    press(player, "Pass phase")
    assert player.sees("Ogre has charged")


def test_being_shown_a_puzzles_solution_earns_no_tick(begin):
    player = begin("the-horse-thief", **CONTRARY)
    click_figure(player, "Thief")
    settle(player)
    press(player, "Restart", "A hint")
    player.click("Show me")
    weigh(player)
    assert player.sees("Pull him out of the saddle") and not load_progress()[0].finished


def test_a_teachers_mistakes_are_shown_from_the_list(drive):
    lessons_folder().mkdir(parents=True)
    (lessons_folder() / "mine.toml").write_text("title = 'Mine'", encoding="utf-8")
    player = drive(LessonsScene())
    player.click("Some of your own lessons have mistakes…")
    assert player.sees("a lesson needs steps")
