"""Mistakes in a player's input. Each message gives the cause, then how to put it right."""

import difflib
import re
from collections.abc import Iterable

from msgspec import Struct

_WORD = re.compile(r"[^\W_]+")


class Problem(Struct, frozen=True):
    file: str
    place: str
    message: str
    # For one who is editing on screen, and has no file:
    unit: str = ""  # the name of the unit at fault, if it is one
    cause: str = ""  # the message without its advice, if that is only of use in a file

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.place, self.message) if part)


class BadInput(Exception):
    """Everything that is wrong with what the player gave us."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def bad(file: object, place: str, message: str) -> BadInput:
    """A BadInput with one problem, to be raised."""
    return BadInput([Problem(str(file), place, message)])


def guess(word: str, choices: Iterable[str]) -> str:
    """A question that names the nearest choice, or "" if none is near."""
    near = difflib.get_close_matches(word[:60].lower(), sorted(choices), n=1)
    return f"did you mean '{near[0]}'?" if near else ""


def unknown(kind: str, word: str, choices: Iterable[str]) -> str:
    """A message that `word` is not a known `kind`, with the likeliest choice or else a list."""
    known = sorted(choices)
    word = word if len(word) <= 60 else word[:60] + "…"
    if (near := guess(word, known)) or not known:
        return f"unknown {kind} '{word}': {near or 'there are none'}"
    # Those that share a word with the mistake come first.
    parts = set(_WORD.findall(word.lower()))
    known.sort(key=lambda choice: parts.isdisjoint(_WORD.findall(choice.lower())))
    listed = ", ".join(known[:12]) + (", …" if len(known) > 12 else "")
    return f"unknown {kind} '{word}': choose from {listed}"
