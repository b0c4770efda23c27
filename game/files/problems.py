"""Mistakes in a player's files: the file, the place and the mend."""

import difflib
from collections.abc import Iterable

from msgspec import Struct

from game.files.parsing.words import as_id


class Problem(Struct, frozen=True):
    file: str
    place: str
    message: str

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
    return BadInput([Problem(str(file), place, message)])


def unknown(kind: str, word: str, choices: Iterable[str]) -> str:
    """Says that `word` is no `kind`, and what was probably meant."""
    known = sorted(choices)
    word = word if len(word) <= 60 else word[:60] + "…"
    if near := difflib.get_close_matches(word.lower(), known, n=1):
        return f"unknown {kind} '{word}': did you mean '{near[0]}'?"
    if not known:
        return f"unknown {kind} '{word}': there are none"
    parts = set(as_id(word).split("_"))
    known.sort(key=lambda choice: parts.isdisjoint(as_id(choice).split("_")))  # kindred ones first
    listed = ", ".join(known[:12]) + (", …" if len(known) > 12 else "")
    return f"unknown {kind} '{word}': choose from {listed}"
