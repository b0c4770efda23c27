"""Which of the straight lanes to a target an obstacle would bar, as a table.

Both are given by their offset from the charger. A target has up to three lanes, each with a bit.
"""

from functools import cache
from itertools import product

import numpy as np

from game.ai.paths import Floats
from game.rules.movement.straight_charge import lanes_to

SPAN = 18  # squares: the table takes longer lanes to be clear
ALL_BARRED = 0b111
_WIDTH = 2 * SPAN + 1
_BEYOND = _WIDTH**2


def offset_index(across: Floats, down: Floats) -> Floats:
    within = np.maximum(abs(across), abs(down)) <= SPAN
    return np.where(within, (down + SPAN) * _WIDTH + across + SPAN, _BEYOND)


@cache
def shadows() -> Floats:
    """By the obstacle's index and the target's. A lane that does not exist is always barred."""
    table = np.zeros((_BEYOND + 1, _BEYOND + 1), np.uint8)
    for target, (down, across) in enumerate(product(range(-SPAN, SPAN + 1), repeat=2)):
        if lanes := lanes_to(across, down):
            table[:, target] = ALL_BARRED >> len(lanes) << len(lanes)
        for bit, lane in enumerate(lanes):
            table[[(y + SPAN) * _WIDTH + x + SPAN for x, y in lane], target] |= 1 << bit
    return table
