"""The card at a lesson's end: what to remember, or what a puzzle's plans were worth."""

import time
from collections.abc import Callable

from pygame import Rect

from game.teaching.lessons.model import Lesson
from game.teaching.lessons.trials import TRIALS, PlanOdds
from game.ui.panels.links import open_rule
from game.ui.screens.lessons.panel import spans
from game.ui.screens.lessons.tutor import Tutor
from game.ui.toolkit import Ui, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_Begin = Callable[[Lesson], None]
_WIDTH = 640
_SLICE = 0.03  # seconds of a frame for trying the plans


def draw(ui: Ui, tutor: Tutor, begin: _Begin) -> None:
    if tutor.run.stage == "finished":
        _recap(ui, tutor, begin)
    elif tutor.trials:
        _odds(ui, tutor, tutor.trials, begin)


def _recap(ui: Ui, tutor: Tutor, begin: _Begin) -> None:
    points = [spans(point, theme.GOLD) for point in tutor.lesson.recap]
    height = sum(ui.measure(point, _WIDTH - 40, 17) + 10 for point in points)
    body = ui.modal(tutor.lesson.title, _WIDTH, height + 100)
    again, back, onward = columns(cut_bottom(body, 42, 8), 3)
    lead = "Finished. Remember:" if points else "Finished."
    ui.text(cut_top(body, 28, 10), lead, 16, theme.GOOD, "bold")
    with ui.scroll(body, "recap") as column:
        for point in points:
            row = cut_top(column, ui.measure(point, column.w - 22, 17), 10)
            ui.mark(cut_top(cut_left(row, 14, 8), 24), "diamond", theme.GOLD, 8)
            open_rule(ui, ui.paragraph(row, point, 17))
    if ui.button(again, "Once more"):
        tutor.restart()
    _leave(ui, back, onward, tutor, begin, earned=True)


def _leave(ui: Ui, back: Rect, onward: Rect, tutor: Tutor, begin: _Begin, earned: bool) -> None:
    following = tutor.following
    label = "Next puzzle" if following and following.puzzle else "Next lesson"
    if not following:
        back = back.union(onward)
    elif ui.button(onward, label, primary=earned, key="enter", tip=following.title):
        begin(following)
    if ui.button(back, "All lessons", primary=earned and not following) or ui.back():
        ui.app.pop()


def _odds(ui: Ui, tutor: Tutor, trials: PlanOdds, begin: _Begin) -> None:
    until = time.perf_counter() + _SLICE
    while ui.drawing and not trials.complete and time.perf_counter() < until:
        ui.keep_awake()
        trials.try_each()
    run, solution, shown = tutor.run, trials.plans[1], tutor.demonstrating
    known = shown or (trials.complete and trials.good_enough)
    # Until the learner has found the point, the better plans keep their names to themselves.
    odds = list(enumerate(trials.odds))[shown : None if known else 2]
    idea = solution if known else trials.idea
    moral = spans(idea.why if idea and (idea is solution) == known else run.hint, theme.GOLD)
    height = 124 + 32 * len(trials.plans[shown:]) + max(66, ui.measure(moral, _WIDTH, 16))
    title = solution.title if shown else "You did it" if trials.won else "Not this time"
    body = ui.modal(title, _WIDTH, height)
    again, show, back, onward = columns(cut_bottom(body, 42, 8), 4)
    verdict = trials.verdict if trials.complete else "Weighing your plan…"
    if shown:
        verdict = "It worked this time." if trials.won else "Even the best plan can fail."
    ui.text(cut_top(body, 28, 2), verdict, 18, theme.GOOD if known else theme.GOLD, "bold")
    ui.text(cut_top(body, 22, 6), f"How often each wins, in {TRIALS} more tries:", 14, theme.DIM)
    for place, (plan, share) in odds:
        row, colour = cut_top(body, 28, 4), (theme.BLUE, theme.GOOD, theme.DIM)[min(place, 2)]
        ui.text(cut_right(row, 46, 8), f"{share:.0%}", 16, colour, "bold", "right")
        ui.bar(inset(cut_right(row, 230, 10), 0, 6), share, colour=colour)
        ui.text(row, plan.title if known or place == 0 else "The best plan", 16)
    if known or trials.complete:
        open_rule(ui, ui.paragraph(body.move(0, 6), moral, 16))
    else:
        tried = f"{trials.tries} of {TRIALS}"
        ui.bar(cut_top(body.move(0, 12), 18), trials.tries / TRIALS, tried, theme.BORDER)
    again_first = not tutor.credited if shown else trials.complete and not known
    onward_first = (known or trials.won) and not again_first
    # The buttons keep their places, since the verdict may come as one is being clicked.
    if ui.button(again, "Try again", primary=again_first):
        tutor.retry()
    elif ui.button(show, "Show me"):
        tutor.retry(demonstrate=True)
    elif run.at_last_step and not (tutor.credited and tutor.lesson.recap):
        _leave(ui, back, onward, tutor, begin, earned=onward_first)
    elif ui.button(back.union(onward), "Next", primary=onward_first, key="enter"):
        run.proceed()
