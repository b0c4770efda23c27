"""`learn`: the lessons, in the window or as a check of their solutions."""

import sys

from game.cli.output import show_text
from game.cli.streams import FAILED, warn
from game.cli.windows import open_window
from game.files.problems import BadInput, Problem
from game.teaching.lessons.course import all_lessons, find_lesson
from game.teaching.lessons.trials import verify
from game.teaching.wording import counted
from game.ui.navigation import Lessons


def learn(word: str | None) -> None:
    if word is not None:
        find_lesson(word)  # a wrong name is reported before any window opens
    open_window(Lessons(word or ""), instead="Without one, --verify plays each lesson's solution.")


def verify_lessons(word: str | None) -> None:
    unread: list[Problem] = []
    lessons = all_lessons(unread) if word is None else [find_lesson(word)]
    failed = 0
    for lesson in lessons:
        verdict = verify(lesson)
        if verdict.solved:
            show_text(f"solved  {lesson.id}: {verdict.detail}")
        else:
            failed += 1
            warn(f"FAILED  {lesson.path}: {verdict.detail}")
    show_text(f"{len(lessons) - failed} of {counted(len(lessons), 'lesson')} solved.")
    if unread:
        raise BadInput(unread)
    if failed:
        sys.exit(FAILED)
