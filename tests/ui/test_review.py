"""The review's screen."""

from game.core.commands import PASS, Command
from game.files.saves.store import save_named
from game.systems.battle import Battle
from game.ui import navigation
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.replay.review import ReviewScene
from tests.match.test_review import PLAYERS, duel, finished


def blundered():
    battle = Battle(duel())
    battle.apply(PASS)
    battle.apply(Command("attack", 1))
    return finished(battle)


def test_a_moment_is_shown_and_tried_again_from_the_result(drive):
    player = drive(navigation.Result(blundered(), PLAYERS), size=(1024, 640))
    player.click("Review")
    scene = player.scene
    assert scene.review.stage != "done"
    scene.review.finish()
    player.step()
    bar = next(region.rect for region in player.ui.regions if region.id[2] == "Scrubber")
    player.click((bar.right - 1, bar.centery))
    assert scene.place == scene.timeline.end
    player.click("roll 1")
    assert scene.timeline.events[scene.place - 1] == scene.review.biggest_rolls[0].event
    player.click("moment 1")
    assert scene.place == scene.timeline.place_of(0) and not player.layout_faults()
    player.click("Try it again")
    again = player.scene
    assert isinstance(again, BattleScene) and again.match.asking
    assert again.battle.decision.figure.name == "Ann" and not again.battle.history


def test_a_saved_game_is_reviewed_as_the_frames_go_by(drive):
    save_named("Duel", finished(Battle(duel(), 3)), PLAYERS)
    player = drive(navigation.Saves(), size=(1024, 640))
    player.click("Review")
    assert isinstance(player.scene, ReviewScene)
    player.until(lambda: player.scene.review.stage == "done")
    assert player.sees("No choice was clearly worse") and not player.layout_faults()
