"""Lessons: data files played on the real engine.

    for lesson in all_lessons():        # .id, .title, .rules, .chapter, .puzzle
        verdict = verify(lesson)        # .solved, and .detail to show either way
    lesson = find_lesson("charge")      # by number, id, title or path; raises BadInput

`Run` takes a learner through one.
"""

from game.teaching.lessons.course import all_lessons, find_lesson, lessons_folder
from game.teaching.lessons.model import Lesson
from game.teaching.lessons.reader import load_lesson
from game.teaching.lessons.run import Run
from game.teaching.lessons.verifying import Verdict, verify

__all__ = [
    "Lesson",
    "Run",
    "Verdict",
    "all_lessons",
    "find_lesson",
    "lessons_folder",
    "load_lesson",
    "verify",
]
