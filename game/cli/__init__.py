"""The command line."""

import contextlib
import io
import os
import sys
from collections.abc import Sequence

from game.files.parsing.words import printable
from game.files.problems import BadInput

FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> None:
    """Always ends by raising SystemExit."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack the letters of a name
    try:
        from game.cli.commands import app

        app(args=arguments, prog_name="shieldbreak")
    except BadInput as error:
        warn(str(error))
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        from game.files.saves.rescue import write_report

        report = write_report([error], [f"Arguments: {arguments or sys.argv[1:]}"])
        if report is None:
            raise
        warn(f"Shieldbreak met an unexpected error: {error!r}\nThere is a report in {report}")
        sys.exit(FAILED)


def warn(text: str) -> None:
    if sys.stderr:
        with contextlib.suppress(OSError):
            print(printable(text), file=sys.stderr)


def say(text: str) -> None:
    """All that goes to stdout goes through here."""
    try:
        print(text, flush=True)
    except OSError as error:
        # Or Python would try to write the rest as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(PIPE_CLOSED)
        warn(f"The output cannot be written: {error.strerror}")
        sys.exit(BAD_INPUT)
