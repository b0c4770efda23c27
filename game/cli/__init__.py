"""The command line."""

import multiprocessing
import os
import sys
from collections.abc import Sequence

from game.cli.streams import BAD_INPUT, FAILED, INTERRUPTED, say, set_encoding, warn
from game.files.problems import BadInput


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs a command, and always ends by raising SystemExit."""
    # numpy would start a thread for each core, for algebra too small to gain by it. It reads this
    # as it is imported, and workers inherit it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    multiprocessing.freeze_support()  # in a frozen build, a worker process starts here too
    set_encoding()
    try:
        from game.cli.commands import app

        app(args=arguments, prog_name="shieldbreak")
    except BadInput as error:
        warn(str(error))
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        if isinstance(error, OSError):
            say("")  # exits if stdout is what failed, as it may under typer's --help
        from game.files.saves.rescue import write_report

        report = write_report([error], [f"Arguments: {arguments or sys.argv[1:]}"])
        if report is None:
            raise
        warn(f"Shieldbreak met an unexpected error: {error!r}\nThere is a report in {report}")
        sys.exit(FAILED)
