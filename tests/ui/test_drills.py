"""The drills, with the mouse and the keyboard."""

from random import Random

from game.files.profiles import current_profile
from game.teaching.drills.maker import make_drill
from game.teaching.drills.record import Learner
from game.ui import navigation
from game.ui.screens.drills import referee_test
from game.ui.screens.drills.practice import PracticeScene
from game.ui.screens.drills.question import QuestionPage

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


def test_the_test_is_marked_only_at_its_end(drive, monkeypatch):
    monkeypatch.setattr(referee_test, "TEST_LENGTH", 2)
    monkeypatch.setattr(referee_test, "PASS_MARK", 1)
    scene = referee_test.RefereeTestScene(Learner(current_profile()), seed=3)
    player = drive(scene, size=SMALL)
    for meant_right in (False, True):
        question = scene.page.drill.question
        wrong = [min(set(range(len(question.options))) - question.right, default=0)]
        for place in question.right if meant_right else wrong:
            player.click(f"option {place + 1}")
        player.click("Answer")
        assert not player.sees("Not so.")
    assert Learner(current_profile()).record.tests == (1,)
    assert player.sees("1 of 2: Ready to referee") and not player.layout_faults()
    player.click("question 1")
    assert scene.page is scene.done[0] and player.sees("Not so.")


def test_the_map_of_the_rules_cuts_no_name_short_at_the_largest_scale(drive):
    player = drive(navigation.Drills(), size=(1920, 1080), ui_scale=1.5)
    assert player.sees("Gear and improvising") and not player.layout_faults()
    player.wheel(-30, "map")
    assert not player.layout_faults()
