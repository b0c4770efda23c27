"""Long work is a generator that yields often, so that a frame can do just a slice of it."""

import time
from collections.abc import Iterable


def work_until(deadline: float, steps: Iterable[object]) -> bool:
    """Takes steps, one at least, until this `perf_counter` time. Returns whether they ran out."""
    return all(time.perf_counter() < deadline for _ in steps)
