"""Places in a file, where mistakes are noted so that all can be reported at once."""

from collections.abc import Mapping
from functools import cached_property
from math import inf
from pathlib import Path
from typing import NamedTuple

from game.files.parsing import limits
from game.files.parsing.toml import Document, Trail, index_lines, line_key
from game.files.problems import BadInput, Problem


class Report:
    """What is wrong so far, in one file or several."""

    def __init__(self, warnings: list[str] | None = None) -> None:
        self.problems: dict[Problem, int] = {}  # with the line of each, or 0
        self.warnings = [] if warnings is None else warnings
        self.error_count = 0

    def in_file(
        self, file: str = "", data: Mapping[str, object] | None = None, folder: Path | None = None
    ) -> "Location":
        """The whole of a file. Its mistakes get line numbers if `data` came from `read_toml`."""
        text = data.text if isinstance(data, Document) else ""
        return Location(Source(self, file, text, folder or Path(file).parent))

    def add(self, *problems: Problem, line: int = 0) -> None:
        self.problems.update(dict.fromkeys(problems, line))
        self.error_count += len(problems)
        if self.error_count >= limits.PROBLEMS:
            more = Problem(problems[-1].file, "", "and perhaps more: mend these first")
            raise BadInput([*self._in_order(), more])

    def raise_errors(self) -> None:
        """Raises BadInput if anything is wrong."""
        if self.problems:
            raise BadInput(self._in_order())

    def _in_order(self) -> list[Problem]:
        """File by file and down each one. Those of no line come last, being often consequences."""
        files = list(dict.fromkeys(problem.file for problem in self.problems))
        return sorted(self.problems, key=lambda p: (files.index(p.file), self.problems[p] or inf))


class Source:
    def __init__(self, report: Report, file: str, text: str, folder: Path) -> None:
        self.report = report
        self.file = file
        self.text = text
        self.folder = folder  # that the file's paths start from

    @cached_property
    def _lines(self) -> dict[Trail, int]:
        return index_lines(self.text)

    def line(self, trail: Trail) -> int:
        """The value's line, or that of the nearest thing round it, or 0."""
        key = line_key(trail)
        while key and key not in self._lines:
            key = key[:-1]
        return self._lines[key] if key else 0


class Location(NamedTuple):
    source: Source
    trail: Trail = ()
    label: str = ""  # what is here, for the player: "unit 'Mog'"

    def at(self, *steps: str | int) -> "Location":
        return Location(self.source, (*self.trail, *steps), self.label)

    def labelled(self, label: str) -> "Location":
        return Location(self.source, self.trail, label)

    @property
    def key(self) -> str:
        return next((step for step in reversed(self.trail) if isinstance(step, str)), "value")

    @property
    def error_count(self) -> int:
        """How many there have been, here or elsewhere: it rises when a reading goes wrong."""
        return self.source.report.error_count

    def error(self, message: str, lines_down: int = 0) -> None:
        problem = Problem(self.source.file, self._place(lines_down), message)
        self.source.report.add(problem, line=self.source.line(self.trail))

    def warn(self, message: str) -> None:
        warnings = self.source.report.warnings
        if len(warnings) < limits.PROBLEMS:
            warnings.append(str(Problem("", self._place(0), message)))

    def _place(self, lines_down: int) -> str:
        line = self.source.line(self.trail)
        return ", ".join(filter(None, (f"line {line + lines_down}" if line else "", self.label)))
