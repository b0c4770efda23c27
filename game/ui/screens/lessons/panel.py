"""The parchment above the board, on which a lesson talks and asks."""

import re
import string

from pygame import Rect

from game.teaching.lessons.model import Phrase, Text
from game.teaching.lessons.run import Run
from game.teaching.rulebook import page
from game.teaching.wording import plain
from game.ui.coach import BattleScreen
from game.ui.panels.links import open_rule
from game.ui.screens.lessons.tutor import Tutor
from game.ui.toolkit import Span, Ui, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_TITLE, _FOOT, _MOST_TEXT = 22, 32, 130
_LINK, _RIGHT, _WRONG, _FADED = "#1d4f91", "#1f6326", "#96281b", "#6d5a3c"
_ASTRAY = "That is legal, and this is what comes of it."
_UNAIDED = "On your own: any way that works will do."
_STAGED = "The rolls are fixed beforehand, and the foe follows a script, to show the rule."
_HONEST = "Nothing is fixed here: every try has fresh dice."


def spans(text: Text, link: theme.Colour = _LINK) -> list[Span]:
    return [
        Span(each.text, link if each.rule else None, each.bold, link=each.rule or None)
        for each in text
    ]


def draw(ui: Ui, room: Rect, tutor: Tutor, screen: BattleScreen) -> None:
    size, width = 18 if room.w > 900 else 16, room.w - 40
    # One height for the whole lesson, so that the board keeps still.
    steps = tutor.lesson.steps
    texts = [text for s in steps for text in ((*s.say, *s.hint), (Phrase("Right\n"), *s.why))]
    guessed = ([Phrase("00") if each.fact else each for each in text] for text in texts)
    lines = max(ui.measure(spans(tuple(text)), width, size) for text in guessed)
    frame = cut_top(room, min(max(lines, 3 * size + 12), _MOST_TEXT) + _TITLE + _FOOT + 34)
    ui.fill(frame, theme.NIGHT)
    body = inset(ui.panel(inset(frame, 6, 4), theme.PARCHMENT, pad=9), 5, 0)
    _title(ui, cut_top(body, _TITLE, 4), tutor)
    foot = cut_bottom(body, _FOOT, 4)
    open_rule(ui, ui.paragraph(body, _words(tutor), size, theme.INK))
    if not screen.busy:
        _buttons(ui, foot, tutor, screen)


def _title(ui: Ui, line: Rect, tutor: Tutor) -> None:
    run, lesson = tutor.shown, tutor.lesson
    if ui.button(cut_right(line, 66, 4), "Lessons", face="bold", size=13, tip="Back to the list."):
        ui.app.pop()
    if ui.button(cut_right(line, 62, 4), "Restart", face="bold", size=13, tip="From the top."):
        tutor.restart()
    first = None if tutor.run.index else "This is the first step."
    back = cut_right(line, 78, 10)
    if ui.button(back, "Step back", face="bold", size=13, key="alt+left", disabled=first):
        tutor.going_back = True
    dice, honest = cut_right(line, 78, 6), bool(run.step.plans)
    ui.text(dice, "Honest dice" if honest else "Staged dice", 14, _FADED, "italic", "right")
    ui.tooltip(dice, _HONEST if honest else _STAGED)
    if len(lesson.steps) > 1:
        count = f"Step {run.index + 1} of {len(lesson.steps)}"
        ui.text(cut_right(line, 80, 6), count, 14, _FADED, "bold", "right")
    number = f"{tutor.number}. " if tutor.number else ""
    ui.text(line, number + lesson.title, 16, theme.RUST, "title")


def _words(tutor: Tutor) -> list[Span]:
    run = tutor.shown
    if run.stage == "answered":
        right = run.chosen == run.right
        verdict = "Right" if right else f"Not quite. You said “{run.chosen}”, and the answer is"
        colour = _RIGHT if right else _WRONG
        return [Span(f"{verdict}: {run.right}\n", colour, True), *spans(run.why)]
    if run.stage == "broken":
        return [Span("This lesson's file needs mending. ", _WRONG, True), Span(run.problem)]
    if run.stage == "off-script":
        return [Span(f"{_ASTRAY}\n", _WRONG, True), *spans(_consequence(run))]
    if run.stage == "done" and run.why:
        return spans(run.why)
    if tutor.hinted and run.hint:
        return [*spans(run.say), Span(" Hint: ", _RIGHT, True), *spans(run.hint)]
    return spans(run.say)


def _consequence(run: Run) -> Text:
    """The rule that a command off the script ran into, if any; or else what was asked."""
    if not run.provoked:
        return run.hint or (Phrase("It is not what this step is about. Go back, and try again."),)
    rule = page(run.provoked)
    return Phrase(rule.title, rule=rule.id), Phrase(f": {rule.summary}")


def _buttons(ui: Ui, foot: Rect, tutor: Tutor, screen: BattleScreen) -> None:
    run = tutor.run
    if run.stage == "question":
        _choices(ui, foot, run)
    elif tutor.waiting:
        tutor.waiting = not ui.button(
            cut_right(foot, 140), "Go on", primary=True, key="enter", size=16
        )
    elif run.playing:
        _help(ui, foot, tutor, screen)
    elif run.stage == "off-script":
        if ui.button(cut_right(foot, 140), "Go back", primary=True, key="enter", size=16):
            tutor.retry()
    elif run.stage in ("talk", "answered", "ready", "done", "broken"):
        onward = "Finish" if run.at_last_step else "Next"
        label = {"ready": "Go on", "broken": "Skip"}.get(run.stage, onward)
        if ui.button(cut_right(foot, 140, 8), label, primary=True, key="enter", size=16):
            run.proceed()
        elif run.stage == "done":
            ui.text(foot, "Done.", 16, _RIGHT, "bold", "right")
        elif run.stage == "answered":
            ui.text(foot, _question(run.say), 14, _FADED, "italic")


def _question(text: Text) -> str:
    sentences = re.split(r"(?<=[.!?])\s+", plain(text))
    return next((each for each in reversed(sentences) if each.endswith("?")), sentences[-1])


def _choices(ui: Ui, foot: Rect, run: Run) -> None:
    choices = run.step.choices
    most = (foot.w - 8 * (len(choices) - 1)) // len(choices)
    for key, choice in zip(string.ascii_lowercase, choices, strict=False):
        spot = cut_left(foot, min(most, max(110, ui.text_width(choice, 15, "bold") + 44)), 8)
        if ui.button(spot, choice, face="bold", size=15, key=key):
            run.answer(choice)
            ui.play("success" if choice == run.right else "miss")
            return


def _help(ui: Ui, foot: Rect, tutor: Tutor, screen: BattleScreen) -> None:
    run, asked = tutor.run, screen.choices
    if tutor.demonstrating:
        ui.text(foot, f"Watch: {run.step.plans[0].title}.", 16, theme.RUST, "bold")
        return
    if not asked:
        return
    spot = cut_right(foot, 110, 8)
    if run.hint and not tutor.hinted:
        tutor.hinted = ui.button(spot, "A hint", face="bold", size=14)
    elif ui.button(spot, "Show me", face="bold", size=14):
        if run.step.plans:
            tutor.retry(demonstrate=True)
        else:
            screen.play(run.solution())
    if tutor.directions:
        ui.mark(cut_left(foot, 16, 4), "right", theme.RUST)
        ui.text(foot, tutor.directions.words, 16, theme.RUST, "bold")
    elif run.step.plans:
        ui.text(foot, _UNAIDED, 14, _FADED, "italic")
