"""JSON, lines and tables on stdout. Nothing that is printed is ever read as markup."""

import io
import json
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from game.cli.streams import say
from game.files.parsing.words import printable

_UNWRAPPED = 1000  # columns, when the output is a file or a pipe


def show_json(value: object) -> None:
    """Prints JSON in ASCII, which every console's encoding can carry."""
    say(json.dumps(value))


def show_text(*lines: str) -> None:
    say(printable("\n".join(lines)))


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a table. A heading that begins with ">" aligns its column to the right."""
    table = Table(box=None, pad_edge=False, header_style="bold")
    for heading in headings:
        name = Text(printable(heading.removeprefix(">")))
        table.add_column(name, justify="right" if heading[:1] == ">" else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    terminal, drawn = Console(), io.StringIO()
    Console(
        file=drawn,
        width=terminal.width if terminal.is_terminal else _UNWRAPPED,
        force_terminal=terminal.is_terminal and not terminal.legacy_windows,
    ).print(table)
    say("\n".join(line.rstrip() for line in drawn.getvalue().splitlines()))
