"""Takes a lesson with the mouse alone, by doing what the screen says."""

from game.teaching.lessons.commands import named
from game.ui.coach import PASS_PHASE


def tutor_of(player):
    return player.scene.coach


def point_at(player, square):
    return player.ui.px(player.scene.board.rect_of(square)).center


def click_figure(player, name):
    player.click(point_at(player, named(player.scene.battle, name).at))


def settle(player):
    """Until the lesson wants something of the learner."""

    def waiting():
        scene, tutor = player.scene, tutor_of(player)
        if scene.busy or scene.battle is not tutor.run.battle:
            return False
        caught_up = (tutor.shown.index, tutor.shown.stage) == (tutor.run.index, tutor.run.stage)
        return caught_up and (not tutor.run.playing or tutor.waiting or scene.flow.choices)

    player.until(waiting)
    player.step()


def follow_directions(player):
    scene, told = player.scene, tutor_of(player).directions
    if told.button == PASS_PHASE:
        player.click("Pass phase")
    elif told.button:
        named_button = told.words.removeprefix("Press ").removesuffix(".").split(", then")[0]
        assert any(text.startswith(named_button) for text in player.texts()), told.words
        actions = scene.battle.decision.actions
        player.click(next(action.title for action in actions if action.id == told.button))
    if told.way:
        player.click(told.way)
    if told.figure:
        click_figure(player, scene.battle.view().name(told.figure))
    elif told.squares:
        player.click(point_at(player, told.squares[-1]))


def weigh(player):
    player.until(lambda: tutor_of(player).trials and tutor_of(player).trials.complete)
    player.step()


def take_steps(player, look=lambda: None):
    """Until the learner is left on his own. `look` is called at every stop."""
    for _ in range(80):
        settle(player)
        look()
        tutor = tutor_of(player)
        run = tutor.run
        assert run.stage not in ("off-script", "broken"), (run.lesson.id, run.index, run.problem)
        if run.stage in ("free", "finished") and not tutor.waiting:
            return
        if run.stage == "question":
            player.click(run.right)
        elif run.stage != "scripted":
            player.click(
                next(name for name in ("Next", "Go on", "Finish") if name in player.buttons())
            )
        elif tutor.directions:
            follow_directions(player)
        else:
            player.click("A hint")
    raise AssertionError(f"{run.lesson.id} jammed at step {run.index + 1}: {player.texts()}")


def take_lesson(player, look=lambda: None):
    """The steps, and then the solution of the position that is left to the learner."""
    take_steps(player, look)
    run = tutor_of(player).run
    while run.playing:
        player.scene.play(run.solution())
        settle(player)
    weigh(player)
    look()
