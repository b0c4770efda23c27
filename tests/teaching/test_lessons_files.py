"""A teacher's own lessons."""

import json
import re
from pathlib import Path

import pytest

from game.core.dice import Stream
from game.files.problems import BadInput
from game.files.progress import NEW_LESSONS, load_progress
from game.teaching.lessons.course import (
    all_lessons,
    find_lesson,
    lesson_for,
    lessons_folder,
    shipped_lessons,
)
from game.teaching.lessons.reader import load_lesson
from game.teaching.lessons.trials import verify

TESTS = Path(__file__).parent.parent
MANUAL = (TESTS.parent / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE, FREE_PLAY = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def write(home):
    def write(text, name="mine.toml"):
        path = lessons_folder() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def changed(old, new):
    assert old in EXAMPLE
    return EXAMPLE.replace(old, new, 1)


def test_the_manuals_example_is_listed_found_and_solved(write):
    path = write(EXAMPLE + FREE_PLAY)
    lesson = all_lessons()[-1]
    assert (lesson.id, lesson.rules, lesson.puzzle) == ("mine", ("charge",), False)
    assert {find_lesson(word).path for word in ("mine", "A first charge", str(path))} == {path}
    assert verify(lesson).solved, verify(lesson).detail


@pytest.mark.parametrize(
    "path", sorted((TESTS / "samples" / "lessons-v1").iterdir()), ids=lambda path: path.stem
)
def test_a_lesson_of_the_first_release_still_opens_and_is_solved(path):
    lesson = load_lesson(path)
    assert len(lesson.steps) == path.read_text("utf-8").count("[[step]]") and verify(lesson).solved


def test_progress_on_the_first_course_is_carried_over_to_the_lessons_that_hold_its_matter(
    home, write
):
    write(EXAMPLE, "saves.toml")
    finished = ["first-strike", "charge", "bows", "shadows", "the-courier", "saves"]
    (home / "progress.json").write_text(
        json.dumps({"format": 1, "finished": finished}), encoding="utf-8"
    )
    carried, ids = set(load_progress()[0].finished), [lesson.id for lesson in all_lessons()]
    assert carried == {
        *finished[:-1],
        "reach",
        "clear-run",
        "close-quarters",
        "surprise",
        "my-saves",
    }
    assert carried <= set(ids) and ids[-1] == "my-saves"
    # Each of the 27 lessons of that course has kept its id.
    assert len({lesson.id for lesson in shipped_lessons()} - NEW_LESSONS.keys()) == 27


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ('until = "soon round two"', "is not a time"),
        ('until = "mele"', "did you mean 'melee'"),
        ('keep = ["Aldric at 40,1"]', "is off the board"),
        ('keep = ["foe not dawn"]', "did you mean 'down'"),
    ],
)
def test_a_mistake_in_the_terms_of_free_play_is_reported(write, line, mend):
    with pytest.raises(BadInput, match=mend):
        load_lesson(write(EXAMPLE + FREE_PLAY.replace('computer = "easy"', line)))


def test_the_manual_lists_the_course():
    for number, lesson in enumerate(shipped_lessons(), 1):
        rules = ", ".join(f"`{rule}`" for rule in lesson.rules)
        assert f"| {number} | `{lesson.id}` | {lesson.title} | {rules} |" in MANUAL


def test_a_lesson_is_found_by_its_number_and_a_misspelling_gets_a_guess():
    assert find_lesson("2").id == "the-blow"
    with pytest.raises(BadInput, match="did you mean 'parry'"):
        find_lesson("pary")
    with pytest.raises(BadInput, match="no such file"):
        find_lesson("nowhere/parry.toml")


def test_a_teachers_lesson_never_hides_a_shipped_one_and_a_broken_one_hides_none(write):
    write(EXAMPLE, "parry.toml")
    write("title = 3", "broken.toml")
    problems = []
    assert all_lessons(problems)[-1].id == "my-parry"
    assert problems and all(problem.file.endswith("broken.toml") for problem in problems)
    with pytest.raises(BadInput, match="needs steps"):
        find_lesson("broken")


@pytest.mark.parametrize(
    ("old", "new", "mend"),
    [
        ('do = ["Aldric charge Orc"]', 'do = ["Aldrik charge Orc"]', "did you mean 'Aldric'"),
        ('do = ["Aldric charge Orc"]', 'do = ["Aldric chrage Orc"]', "did you mean 'charge'"),
        ('do = ["Aldric charge Orc"]', 'do = ["Aldric move to 40,1"]', "is off the board"),
        ('do = ["Aldric charge Orc"]', 'do = ["Aldric move to"]', "nothing follows 'to'"),
        ('do = ["Aldric charge Orc"]', 'do = ["Aldric"]', "is not an order"),
        ("{need:", "{nead:", "did you mean 'need'"),
        ("{move: Aldric}", "{move: Aldric", "has no partner"),
        ("](charge)", "](chargee)", "did you mean 'charge'"),
        ('teaches = ["charge"]', 'teaches = ["charging"]', "unknown rule"),
        ('"Orc down"', '"Orc dawn"', "did you mean 'down'"),
        ('"charge +1"', '"glory"', "is not a goal"),
        ('answer = "{need: Aldric charge Orc}"', 'answer = "14"', "unknown answer '14'"),
        ('show = ["Orc"]', 'show = ["Ork"]', "choose from Aldric, Orc"),
        ('show = ["Orc"]', 'shew = ["Orc"]', "did you mean 'show'"),
        ("hit = [11]", "hits = [11]", "did you mean 'hit'"),
    ],
)
def test_a_mistake_is_reported_with_its_file_line_and_mend(write, old, new, mend):
    path = write(changed(old, new))
    line = EXAMPLE[: EXAMPLE.index(old)].count("\n") + 1
    with pytest.raises(BadInput) as caught:
        load_lesson(path)
    (problem,) = caught.value.problems
    assert problem.file == str(path) and f"line {line}" in problem.place and mend in problem.message


def test_every_mistake_is_reported_at_once(write):
    text = changed('"Orc down"', '"Orc dawn"').replace("{need:", "{nead:").replace("show", "shew")
    with pytest.raises(BadInput) as caught:
        load_lesson(write(text))
    assert len(caught.value.problems) == 3


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("hit = [11]", "hit = [10]", "step 2: the goal 'Orc down' was not reached"),
        ('"charge +1"', '"charge +2"', "the goal 'charge +2' was not reached"),
        ('do = ["Aldric charge Orc"]', 'do = ["Aldric attack Orc"]', "cannot be done"),
        ('"11", ', "", "step 1: the answer is 11, which is not among the choices"),
    ],
)
def test_verify_fails_a_lesson_that_reads_well_but_does_not_work(write, old, new, reason):
    verdict = verify(load_lesson(write(changed(old, new))))
    assert not verdict.solved and reason in verdict.detail


def test_verify_fails_free_play_whose_solution_mostly_loses(write):
    idle = re.sub(r"do = .*", 'do = ["Aldric parry"]', FREE_PLAY, count=1)
    verdict = verify(load_lesson(write(EXAMPLE + idle)))
    assert not verdict.solved and "won 0 of 20" in verdict.detail


def test_mangled_lessons_are_refused_with_a_message_or_else_can_be_verified(write):
    whim, read = Stream(7), 0
    texts = [EXAMPLE + FREE_PLAY, *(each.path.read_text("utf-8") for each in shipped_lessons())]
    junk = [
        '""',
        "[]",
        "{}",
        "0",
        "-1",
        "true",
        '"{"',
        '"{need:}"',
        '"anyone pass"',
        "[[1]]",
        "[{}]",
    ]
    for _ in range(100):
        pieces = re.split(r'("[^"\n]*"|\w+)', whim.choice(texts))
        place = 1 + 2 * whim.below(len(pieces) // 2)
        words = pieces[place].split(" ")
        words[whim.below(len(words))] = whim.choice(whim.choice(pieces[1::2]).strip('"').split(" "))
        pieces[place] = whim.choice([whim.choice(junk), whim.choice(pieces[1::2]), " ".join(words)])
        path = write("".join(pieces))
        try:
            lesson = load_lesson(path)
        except BadInput as error:
            assert all(p.file == str(path) and p.message for p in error.problems)
        else:
            read += 1
            assert lesson.puzzle or verify(lesson).detail
    assert 5 < read < 80


def test_a_rule_leads_to_the_lesson_that_teaches_it():
    assert lesson_for("receive-charge").id == "set-spears" and lesson_for("petrify") is None
