"""`quiz`: drills as text, as JSON or as a sheet to print."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from game.cli.arguments import check_output, pick
from game.cli.output import show_json, show_text
from game.files.problems import bad
from game.files.writing import write_atomically
from game.teaching.drills.maker import drilled_rules, quiz
from game.teaching.drills.sheet import quiz_sheet
from game.teaching.drills.text import ASSUMED, as_json, in_full, working
from game.teaching.wording import TITLES, counted


def show_quiz(
    length: int, seed: int | None, words: Sequence[str], html: Path | None, json: bool
) -> None:
    rules = [_drilled(word) for word in words]
    if html:
        check_output(html, [])
    seed = secrets.randbelow(100_000) if seed is None else seed
    drills = list(quiz(length, seed, rules))
    if html:
        write_atomically(html, quiz_sheet(drills, seed).encode())
    if json:
        show_json(list(map(as_json, drills)))
    elif html:
        show_text(f"Wrote {html}: {counted(length, 'question')} and their key, from seed {seed}.")
    else:
        numbered = list(enumerate(drills, 1))
        show_text(ASSUMED, "")
        show_text(*(f"Question {number}\n{in_full(drill)}\n" for number, drill in numbered))
        show_text(f"Answers (seed {seed})")
        for number, drill in numbered:
            show_text(f"{number}. {drill.answer}", *(f"     {line}" for line in working(drill)))


def _drilled(word: str) -> str:
    rule = pick(word, TITLES, "rule", "--rule", TITLES)
    if rule not in drilled_rules():
        raise bad("", "--rule", f"'{rule}' has no drills: choose from {', '.join(drilled_rules())}")
    return rule
