"""Plays many battles or campaigns in one process or several, and hands them back in order."""

import contextlib
import multiprocessing
import signal
import sys
import traceback
from collections.abc import Callable, Generator
from typing import Any, TypeVar

from rich import progress
from rich.console import Console

_MOST_JOBS = 64
T = TypeVar("T")


def in_order(
    play: Callable[[int], T], count: int, jobs: int, noun: str, seed: int
) -> Generator[T, None, None]:
    """Yields `play` of each number in order, in constant memory. Close it to stop the workers."""
    jobs = min(jobs, count, _MOST_JOBS)
    if jobs == 1:
        yield from map(play, range(count))
        return
    context = multiprocessing.get_context("spawn")
    pipes, workers = [], []
    try:
        # Ctrl-C reaches the workers too. They inherit this, and so are deaf to it from birth.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for first in range(jobs):
                ours, theirs = context.Pipe()
                worker = context.Process(target=_work, args=(theirs, first, jobs), daemon=True)
                worker.start()
                theirs.close()
                pipes.append(ours)
                workers.append(worker)
        finally:
            signal.signal(signal.SIGINT, handler)
        for pipe in pipes:
            pipe.send((play, count))
        for number in range(count):
            outcome = pipes[number % jobs].recv()
            if isinstance(outcome, str):
                raise RuntimeError(f"{noun} {number} of seed {seed} failed:\n{outcome}")
            yield outcome
    except (EOFError, ConnectionError) as error:
        raise RuntimeError("a worker process was stopped: try fewer --jobs") from error
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _work(pipe: Any, first: int, stride: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows it is not inherited
    with contextlib.suppress(EOFError, ConnectionError):  # the parent has gone
        play, count = pipe.recv()
        try:
            for number in range(first, count, stride):
                pipe.send(play(number))
        except Exception:
            pipe.send(traceback.format_exc())


def progress_bar(noun: str) -> progress.Progress:
    return progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        noun,
        progress.TimeRemainingColumn(),
        "Ctrl-C stops and reports",
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not (sys.stderr and sys.stderr.isatty()),
    )
