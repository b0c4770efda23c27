"""Reads a lesson file, and reports every mistake in it with its place."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from game.ai.levels import LEVELS
from game.core.scenario import Scenario
from game.files.content.tables import read_headings
from game.files.parsing.forms import choose, convert, entries, keys_of, tables, take_keys
from game.files.parsing.report import Location, Report
from game.files.parsing.toml import read_toml
from game.files.parsing.words import match, one_line, printable, quoted
from game.files.scenarios.reader import SCENARIO_KEYS, staged_dice
from game.teaching.lessons.boards import BOARD_KEYS, Boards
from game.teaching.lessons.model import Goal, Lesson, Order, Plan, Step
from game.teaching.lessons.syntax import RULE_IDS, Parser
from game.teaching.wording import plain

MOST_STEPS = 100
MOST_LINES = 60
MOST_CHOICES = 5
Prose = Annotated[str, Meta(max_length=1200)]
Line = Annotated[str, Meta(max_length=200)]
_SINGULAR = {"units": "unit", "items": "item", "objectives": "objective", "plans": "plan"}
# These are lists of lines, in which a comma is not a separator.
_LISTS = ("do", "goal", "keep", "show", "foe", "sign", "recap")


class _Heading(Struct, frozen=True):
    chapter: Annotated[str, Meta(max_length=60)] = "Your own lessons"
    teaches: tuple[str, ...] = ()
    learner: str = ""
    recap: Annotated[tuple[Prose, ...], Meta(max_length=8)] = ()


Lines = Annotated[tuple[Line, ...], Meta(max_length=MOST_LINES)]


class _Plan(Struct, frozen=True):
    title: Line
    do: Lines
    sign: Lines = ()
    why: Prose = ""


class _Step(Struct, frozen=True):
    say: Prose = ""
    show: Lines = ()
    hint: Prose = ""
    choices: Annotated[tuple[Line, ...], Meta(max_length=MOST_CHOICES)] = ()
    answer: Line = ""
    why: Prose = ""
    do: Lines = ()
    goal: Lines = ()
    keep: Lines = ()
    until: Line = ""
    foe: Lines = ()
    computer: str = ""


def load_lesson(path: Path) -> Lesson:
    """Reads a lesson file. Raises BadInput with every problem."""
    document, report = read_toml(path), Report()
    top = report.in_file(str(path), document)
    setup = (key for key in SCENARIO_KEYS if key != "goal")  # in a lesson, a step has the goal
    data = read_headings(document, (*setup, *keys_of(_Heading), "step"), top)
    own = {key: data.pop(key) for key in keys_of(_Heading) if key in data}
    heading = convert(_as_lists(own), _Heading, top) or _Heading()
    rules = [choose(rule, RULE_IDS, "rule", top.at("teaches")) for rule in heading.teaches]
    written = list(tables(data.pop("step", ()), top.at("step"), MOST_STEPS))
    if not written:
        top.error('a lesson needs steps: add [[step]], and under it say = "…"')
    boards = Boards(data)
    opening = boards.build({}, top)
    if not opening:
        # The steps name figures and squares, so they cannot be judged without a board.
        report.raise_errors()
    assert opening
    sides = [side.id for side in opening.sides]
    side = choose(heading.learner, sides, "side", top.at("learner")) if heading.learner else None
    parser: Parser | None = Parser(opening)
    assert parser
    recap = tuple(parser.text(line, top.at("recap")) for line in heading.recap)
    if any(phrase.fact for line in recap for phrase in line):
        top.at("recap").error("a recap has no board to work a {fact} out on: write it in words")
    steps: list[Step] = []
    for table, where in written:
        table = {_SINGULAR.get(key, key): value for key, value in table.items()}
        changes, rest = take_keys(table, (*BOARD_KEYS, "dice"), where)
        board = None if steps else opening
        if changes.keys() - {"dice"}:
            board = boards.build(changes, where)
            parser = Parser(board) if board else None
        if board and (side or sides[0]) not in [each.id for each in board.sides]:
            where.error(f"nobody here is on the learner's side, '{side or sides[0]}': add a unit")
        if parser:
            steps.append(_step(rest, changes, board, parser, where))
    report.raise_errors()
    return Lesson(
        id=re.sub(r"^[0-9]+[-_ ]+(?=.)", "", printable(path.stem)),
        title=opening.title,
        path=path,
        side=side or sides[0],
        steps=tuple(steps),
        rules=tuple(filter(None, rules)),
        chapter=one_line(heading.chapter),
        tagline=opening.tagline,
        recap=recap,
        order=opening.order,
    )


def _as_lists(table: Mapping[str, Any]) -> dict[str, Any]:
    """Wraps a single line in a list where lines are expected, so it is not split at commas."""
    return {
        key: [value] if isinstance(value, str) and match(key, _LISTS) else value
        for key, value in table.items()
    }


def _step(
    table: dict[str, Any],
    changes: dict[str, Any],
    board: Scenario | None,
    parser: Parser,
    where: Location,
) -> Step:
    planned, table = take_keys(table, ("plan",), where)
    before = where.report.error_count
    given = convert(_as_lists(table), _Step, where) or _Step()
    plans = [
        _plan(plan, parser, here.labelled(f"{where.label}, {here.label}"))
        for plan, here in tables(entries(planned.get("plan", ()), where), where.at("plan"), 6)
    ]
    if where.report.error_count == before:
        _check_parts(given, bool(plans), where)
    answer = parser.text(given.answer, where.at("answer"))
    if given.choices and answer and not any(phrase.fact for phrase in answer):
        choose(plain(answer), given.choices, "answer", where.at("answer"))
    goals = tuple(parser.goal(goal, where.at("goal", n)) for n, goal in enumerate(given.goal))
    kept = tuple(parser.goal(goal, where.at("keep", n)) for n, goal in enumerate(given.keep))
    level = given.computer and choose(given.computer, LEVELS, "level", where.at("computer"))
    return Step(
        say=parser.text(given.say, where.at("say")),
        board=board,
        dice=staged_dice(changes.get("dice", {}), where.at("dice")),
        show=parser.marks(given.show, where.at("show")),
        hint=parser.text(given.hint, where.at("hint")),
        choices=given.choices,
        answer=answer,
        why=parser.text(given.why, where.at("why")),
        script=_orders(given.do, parser, where.at("do"), anybody=False),
        goals=goals or ((Goal("win"),) if plans and not kept else ()),
        kept=kept,
        until=parser.deadline(given.until, where.at("until")) if given.until else None,
        plans=tuple(filter(None, plans)),
        foe=_orders(given.foe, parser, where.at("foe")),
        level=level or ("easy" if plans and not given.foe else ""),
    )


def _check_parts(given: _Step, free: bool, where: Location) -> None:
    """Checks that a step's keys go together. `free` says that it has plans for free play."""
    if not given.say:
        where.error("'say' is missing: tell the learner something")
    if bool(given.choices) + bool(given.do) + free > 1:
        where.error("a step has one of 'choices', 'do' and [[step.plan]]: split it in two")
    if given.choices and not given.answer:
        where.error(
            f"'answer' is missing: name the right choice, such as {quoted(given.choices[0])}"
        )
    if (given.answer or (given.why and not given.do)) and len(set(given.choices)) < 2:
        where.error('a question needs two choices at least: add choices = ["Yes", "No"]')
    if given.goal and not (given.do or free):
        where.at("goal").error("a goal needs a solution: add 'do' or a [[step.plan]]")
    for key in ("foe", "computer", "keep", "until"):
        if getattr(given, key) and not free:
            where.at(key).error(f"'{key}' is for free play: add a [[step.plan]], or use 'do'")


def _plan(table: Mapping[str, Any], parser: Parser, where: Location) -> Plan | None:
    given = convert(_as_lists(table), _Plan, where)
    if not given:
        return None
    orders = _orders(given.do, parser, where.at("do"))
    signs = _orders(given.sign, parser, where.at("sign")) or orders[:1]
    return Plan(given.title, orders, signs, parser.text(given.why, where.at("why")))


def _orders(
    lines: tuple[str, ...], parser: Parser, where: Location, *, anybody: bool = True
) -> tuple[Order, ...]:
    return tuple(parser.order(line, where.at(n), anybody=anybody) for n, line in enumerate(lines))
