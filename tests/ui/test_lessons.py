"""The course, through real mouse events."""

import pytest

from game.files.progress import load_progress
from game.teaching.lessons import trials
from game.teaching.lessons.commands import named
from game.teaching.lessons.course import lessons_folder, shipped_lessons
from game.ui.screens.lessons.scene import LessonsScene
from tests.ui.pupil import click_figure, follow_directions, point_at, settle, take_lesson, tutor_of

GUIDED = [lesson.id for lesson in shipped_lessons() if not lesson.puzzle]
CONTRARY = {
    "real_dice": True,
    "parry": "never",
    "meet_charge": "never",
    "shield_sacrifice": "never",
    "extra_attack": "never",
    "stop_phases": ("surprise", "morale"),
}


@pytest.fixture
def begin(drive, monkeypatch):
    monkeypatch.setattr(trials, "TRIALS", 40)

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
    assert player.sees("0 of 27 finished") and not player.layout_faults()
    player.click("Begin")
    take_lesson(player)
    player.click("Next lesson")
    take_lesson(player)
    player.click("All lessons")
    assert player.sees("2 of 27 finished")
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
    press(player, "Next", "15'", "Next", point_at(player, (3, 5)))
    assert player.sees("That is legal") and named(player.scene.battle, "Aldric").at == (3, 5)
    press(player, "Try again")
    assert named(player.scene.battle, "Aldric").at == (1, 4)
    take_lesson(player)


@pytest.mark.parametrize("button", ["Pass phase", "Advance", "End turn"])
def test_the_battle_screens_own_shortcuts_do_not_jam_a_lesson(begin, button):
    player = begin("first-steps")
    press(player, "Next", "15'", "Next", button)
    if "Try again" in player.buttons():
        press(player, "Try again")
    take_lesson(player)


def test_undo_takes_the_lesson_back_too_and_restart_goes_to_the_top(begin):
    player = begin("first-steps")
    press(player, "Next", "15'", "Next", "Show me")
    assert player.sees("Step 4 of 7")
    press(player, "Undo")
    assert player.sees("Step 3 of 7")
    follow_directions(player)
    press(player, "Restart")
    assert player.sees("Step 1 of 7") and named(player.scene.battle, "Aldric").at == (1, 4)
    take_lesson(player)


def weigh(player):
    player.until(lambda: tutor_of(player).trials and tutor_of(player).trials.complete)
    player.step()
    assert not player.layout_faults()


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
