"""The command line."""

import io
import sys
from collections.abc import Sequence

from game.cli.streams import BAD_INPUT, FAILED, INTERRUPTED, warn
from game.files.parsing.words import printable as printable
from game.files.problems import BadInput


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs a command, and always ends by raising SystemExit."""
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
