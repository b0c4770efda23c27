"""The lessons there are: the shipped course, and then a teacher's own."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from game.files.parsing import limits
from game.files.parsing.locating import is_file, names_in
from game.files.parsing.words import match_key, one_line, printable
from game.files.paths import ASSETS, data_folder
from game.files.problems import BadInput, Problem, bad, unknown
from game.teaching.lessons.model import Lesson
from game.teaching.lessons.reader import load_lesson


def lessons_folder() -> Path:
    return data_folder() / "lessons"


def _files(folder: Path) -> list[Path]:
    names = sorted(names_in(folder))[: limits.LIST_LENGTH]
    return [folder / name for name in names if name.lower().endswith(".toml") and name[0] != "."]


@cache
def shipped_lessons() -> tuple[Lesson, ...]:
    return tuple(map(load_lesson, _files(ASSETS / "lessons" / "course")))


def lesson_for(rule: str) -> Lesson | None:
    """The first lesson of the course that teaches a rule, by the rule's id. Never a puzzle."""
    teaching = (lesson for lesson in shipped_lessons() if not lesson.puzzle)
    return next((lesson for lesson in teaching if rule in lesson.rules), None)


def all_lessons(problems: list[Problem] | None = None) -> list[Lesson]:
    """A teacher's lesson that cannot be read is left out, and its mistakes go in `problems`."""
    own = []
    for path in _files(lessons_folder()):
        try:
            own.append(load_lesson(path))
        except BadInput as error:
            if problems is not None:
                problems += error.problems
    lessons = list(shipped_lessons())
    for lesson in sorted(own, key=lambda lesson: lesson.order):
        while any(other.id == lesson.id for other in lessons):
            lesson = replace(lesson, id=f"my-{lesson.id}")
        lessons.append(lesson)
    return lessons


def find_lesson(word: str) -> Lesson:
    """By its number in the course, its id, its title or its path. Raises BadInput."""
    path = Path(word)
    if path.suffix and is_file(path):
        return load_lesson(path)
    lessons, wanted = all_lessons(), match_key(word)
    for lesson in lessons:
        if wanted == match_key(lesson.id):
            return lesson
    for number, lesson in enumerate(lessons, 1):
        if wanted in (match_key(lesson.title), str(number), f"{number:02}"):
            return lesson
    for own in _files(lessons_folder()):
        if wanted in map(match_key, (own.stem, own.stem.lstrip("0123456789"), own.name)):
            return load_lesson(own)
    word = one_line(printable(word))
    if path.suffix or len(path.parts) > 1:
        raise bad(word, "", "there is no such file: check its name and folder")
    raise bad("", "", unknown("lesson", word, [lesson.id for lesson in lessons]))
