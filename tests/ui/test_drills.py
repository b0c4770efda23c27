"""The drills, with the mouse and the keyboard."""

from random import Random

from game.files.profiles import current_profile
from game.teaching.drills.maker import TEST_LENGTH, make_drill
from game.teaching.drills.record import Learner
from game.ui import navigation
from game.ui.screens.drills.practice import PracticeScene
from game.ui.screens.drills.question import QuestionPage
from game.ui.screens.drills.referee_test import RefereeTestScene

SMALL = (1024, 640)


def asking(drive, rule, case):
    scene = PracticeScene(Learner(current_profile()))
    scene.page = QuestionPage(make_drill(rule, 1, Random(2), case=case))
    return drive(scene, size=SMALL), scene.page


def test_a_rule_is_drilled_from_the_map_and_the_answer_is_kept(drive):
    player = drive(navigation.Drills(), size=SMALL)
    assert not player.layout_faults()
    player.click("rule: to-hit")
    page = player.scene.page
    assert player.buttons()["Answer"] and not player.sees("Needed on the die")
    player.key(*page.drill.answer, "enter")
    assert page.right and player.sees("Needed on the die") and not player.layout_faults()
    player.click("Onward")
    assert player.scene.page.given is None
    player.click("Back")
    assert player.sees("Being learned: 1")
    assert Learner(current_profile()).record.of("to-hit").right == 1


def test_squares_are_chosen_on_the_board(drive):
    player, page = asking(drive, "move", "how-far")
    options = page.drill.question.options
    for place in (0, 2, 0):
        player.click(page.diagram.board.centre_of(options[place].square))
    player.click("Answer")
    assert page.given == {2}


def test_a_wrong_answer_leads_to_the_lesson(drive):
    player, page = asking(drive, "charge", "charge-from-contact")
    (right,) = page.drill.question.right
    player.click(f"option {2 - right}")
    player.click("Answer")
    assert not page.right and player.sees("Lesson: ")
    assert player.scene.learner.record.of("charge").grasp == "missed"


def test_the_test_is_marked_only_at_its_end(drive):
    scene = RefereeTestScene(Learner(current_profile()), seed=3)
    player = drive(scene, size=SMALL)
    for number in range(TEST_LENGTH):
        page = scene.page
        assert not player.layout_faults()
        everything = set(range(len(page.drill.question.options)))
        right = page.drill.question.right
        page._chosen = set(right if number > 2 else [min(everything - right, default=0)])
        player.key("enter")
    assert Learner(current_profile()).record.tests == (17,)
    assert player.sees("Ready to referee") and not player.layout_faults()
    player.click("question 2")
    assert scene.page is scene.done[1] and player.sees("Not so.")
