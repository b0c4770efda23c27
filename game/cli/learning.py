"""`learn` and `reference`: the lessons, a check of their solutions, and the sheet to print."""

import sys
from pathlib import Path

from game.cli.arguments import check_output
from game.cli.output import show_text
from game.cli.streams import FAILED, warn
from game.cli.windows import open_window
from game.files.problems import BadInput, Problem, bad
from game.files.writing import write_atomically
from game.teaching.lessons.course import all_lessons, find_lesson
from game.teaching.lessons.trials import verify
from game.teaching.reference import reference_sheet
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


def write_reference(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise bad(path, "", "would hold a web page: give a name that ends in .html")
    check_output(path, [])
    write_atomically(path, reference_sheet().encode())
    show_text(f"Wrote {path}. Open it in a browser, and print it on two pages.")
