"""Takes a lesson with the mouse alone, by doing what the screen says."""

from game.teaching.lessons.commands import named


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
        return caught_up and (not tutor.run.playing or scene.flow.choices)

    player.until(waiting)
    player.step()


def follow_directions(player):
    scene, told = player.scene, tutor_of(player).directions
    if told.button:
        actions = scene.battle.decision.actions
        player.click(next(action.title for action in actions if action.id == told.button))
    if told.way:
        player.click(told.way)
    if told.figure:
        click_figure(player, scene.battle.view().name(told.figure))
    elif told.square:
        player.click(point_at(player, told.square))


def take_lesson(player, look=lambda: None):
    """`look` is called at every stop."""
    for _ in range(80):
        settle(player)
        look()
        tutor = tutor_of(player)
        run = tutor.run
        assert run.stage not in ("off-script", "broken"), (run.lesson.id, run.index, run.problem)
        if run.stage == "finished":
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
