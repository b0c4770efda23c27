"""Writing to stdout and stderr, and the exit codes."""

import contextlib
import errno
import io
import os
import sys

from game.files.parsing.words import printable

FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def set_encoding() -> None:
    """Has pipes and files written in UTF-8, unless PYTHONIOENCODING says otherwise."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="replace")


def warn(text: str) -> None:
    if sys.stderr:
        with contextlib.suppress(OSError):
            print(printable(text), file=sys.stderr)


def say(text: str) -> None:
    """Prints to stdout, and exits if that fails. All output goes through here."""
    try:
        print(text, flush=True)
    except OSError as error:
        # Or Python would try to write the rest as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            sys.exit(PIPE_CLOSED)
        warn(f"The output cannot be written: {error.strerror}")
        sys.exit(BAD_INPUT)
