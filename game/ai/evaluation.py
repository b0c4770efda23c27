"""How well a fight stands: a small network over each figure's measures, fitted to self-play.

Each figure adds to its side's score. The second layer also sees the first's sums over each side.
`tools/fit_evaluation.py` writes `normal`'s weights, and `tools/fit_comparisons.py` writes `hard`'s.
"""

from functools import cache
from importlib.resources import files
from math import tanh
from typing import NamedTuple

import numpy as np

from game.ai.paths import Floats

# What a move brings about before the next figure's turn, in worth. Each has a fitted rate.
PENDING = ("charge", "blow", "second_shot", "fells", "breaks", "met", "parting")
SLOPE = 2.2  # of the log odds, for a lead of one mean figure, over the root of how many there are
POOL = 6  # figures: what the sums over a side are divided by


class Evaluation(NamedTuple):
    direct: Floats  # by feature
    first: Floats  # (unit, feature)
    first_bias: Floats
    second: Floats  # (unit, unit)
    second_bias: Floats
    own: Floats
    other: Floats
    out: Floats  # (2, unit): a sum, and a share of the figure's worth
    rates: Floats  # by `PENDING`

    def lead(self, features: Floats, signs: Floats) -> Floats:
        """For each spot, the lead of those whose sign is 1, in the worths of the mean figure."""
        _, figures, spots = features.shape
        flat, theirs = features.reshape(-1, figures * spots), signs < 0
        hidden = self.first @ flat
        hidden += self.first_bias[:, None]
        np.maximum(hidden, 0, out=hidden)
        teams = np.array([~theirs, theirs], "f")
        pools = teams / POOL @ hidden.reshape(-1, figures, spots)  # (unit, team, spot)
        pooled = self.own @ pools.reshape(len(pools), -1) + self.second_bias[:, None]
        pooled += self.other @ pools[:, ::-1].reshape(len(pools), -1)
        hidden = self.second @ hidden
        hidden += pooled.reshape(-1, 2, spots).take(theirs, 1).reshape(len(hidden), -1)
        added, share = self.out @ np.maximum(hidden, 0, out=hidden)
        lead: Floats = signs @ (self.direct @ flat + added + share * flat[0]).reshape(figures, -1)
        return lead

    def pending(self, terms: dict[str, float]) -> float:
        rates = self.rates.tolist()
        return float(sum([rate * terms.get(t, 0) for t, rate in zip(PENDING, rates, strict=True)]))


def chance_at(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


@cache
def fitted_evaluation(name: str = "evaluation") -> Evaluation:
    with files("game.ai").joinpath(f"{name}.npz").open("rb") as file:
        return Evaluation(**np.load(file))
