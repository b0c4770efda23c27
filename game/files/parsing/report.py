"""Collects the mistakes in a player's files, so that all of them can be reported at once.

report = Report()
rules = convert(data["rules"], HouseRules, report.in_file("a.toml", data).at("rules"))
report.raise_errors()
"""

import contextlib
from collections.abc import Iterator, Mapping
from math import inf
from pathlib import Path
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from game.files.parsing import limits
from game.files.parsing.toml import Document, KeyPath
from game.files.problems import BadInput, Problem


class Abandoned(BadInput):
    """Ends the whole reading. It holds every problem found up to then."""


class Report:
    """The errors and warnings found so far, in one file or several."""

    def __init__(self, warnings: list[str] | None = None) -> None:
        self.problems: dict[Problem, int] = {}  # with the line of each, or 0
        self.warnings = [] if warnings is None else warnings
        self.error_count = 0  # repeats included

    def in_file(
        self, file: str = "", data: Mapping[str, object] | None = None, folder: Path | None = None
    ) -> "Location":
        """The top of a file. Its mistakes get line numbers if `data` came from `read_toml`."""
        document = data if isinstance(data, Document) else None
        return Location(self, file, folder or Path(file).parent, document)

    def add(self, *problems: Problem, line: int = 0) -> None:
        self.problems.update(dict.fromkeys(problems, line))
        self.error_count += len(problems)
        if self.error_count >= limits.PROBLEMS:
            more = Problem(problems[-1].file, "", "and perhaps more: mend these first")
            raise Abandoned([*self.in_order(), more])

    @contextlib.contextmanager
    def catching(self) -> Iterator[None]:
        """Records a BadInput raised in the block, so that reading goes on after it."""
        try:
            yield
        except Abandoned:
            raise
        except BadInput as error:
            self.add(*error.problems)

    def raise_errors(self) -> None:
        if self.problems:
            raise BadInput(self.in_order())

    def in_order(self) -> list[Problem]:
        """By file, then by line. Those with no line come last, as they are often consequences."""
        files = list(dict.fromkeys(problem.file for problem in self.problems))
        return sorted(self.problems, key=lambda p: (files.index(p.file), self.problems[p] or inf))


class Location(Struct, frozen=True):
    """A place in a file, and the report that its mistakes go into."""

    report: Report
    file: str
    folder: Path  # which the file's relative paths start from
    document: Document | None = None
    keys: KeyPath = ()
    label: str = ""  # what the player calls the place: "unit 'Mog'"
    unit: str = ""  # the name of the unit that it is within, where that is known
    system: str = ""  # the game whose stat lines the file has, if it says

    def at(self, *keys: str | int) -> Self:
        """The location of a value within this one."""
        return replace(self, keys=(*self.keys, *keys))

    def labelled(self, label: str, unit: str = "") -> Self:
        return replace(self, label=label, unit=unit)

    @property
    def key(self) -> str:
        """The innermost key, which messages name."""
        return next((key for key in reversed(self.keys) if isinstance(key, str)), "value")

    def error(self, message: str, lines_down: int = 0, *, in_a_file: str = "") -> None:
        """Records an error here, or that many lines further down a long text.

        `in_a_file` is advice that only the writer of a file can follow.
        """
        whole, cause = (f"{message}: {in_a_file}", message) if in_a_file else (message, "")
        problem = Problem(self.file, self._place(lines_down), whole, self.unit, cause)
        self.report.add(problem, line=self._line())

    def refusal(self, message: str) -> BadInput:
        """An error to raise, for when the thing in hand cannot be read any further."""
        return BadInput([Problem(self.file, self._place(), message)])

    def warn(self, message: str) -> None:
        warnings = self.report.warnings
        if len(warnings) < limits.PROBLEMS:
            text = str(Problem("", self._place(), message))
            if text not in warnings:
                warnings.append(text)

    def _line(self) -> int:
        return self.document.line_of(self.keys) if self.document else 0

    def _place(self, lines_down: int = 0) -> str:
        line = f"line {self._line() + lines_down}" if self._line() else ""
        return ", ".join(filter(None, (line, self.label)))
