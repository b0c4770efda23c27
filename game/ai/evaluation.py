"""How well a fight stands: a small network over each figure's measures, fitted to self-play.

Each figure adds to its side's score. The second layer also sees the first's sums over each side.
`tools/fit_evaluation.py` writes the weights.
"""

from functools import cache
from importlib.resources import files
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
        hidden = np.maximum(self.first @ features + self.first_bias[:, None], 0)
        ours, theirs = (hidden[side].sum(0) / POOL for side in (signs > 0, signs < 0))
        pooled = np.array(
            [self.own @ a + self.other @ b for a, b in ((ours, theirs), (theirs, ours))]
        )
        pooled += self.second_bias[:, None]
        hidden = np.maximum(self.second @ hidden + pooled[(signs < 0).astype(int)], 0)
        added, share = (self.out @ hidden).swapaxes(0, 1)
        lead: Floats = signs @ (self.direct @ features + added + share * features[:, 0])
        return lead

    def pending(self, terms: dict[str, float]) -> float:
        rates = self.rates.tolist()
        return float(sum([rate * terms.get(t, 0) for t, rate in zip(PENDING, rates, strict=True)]))


@cache
def fitted_evaluation() -> Evaluation:
    with files("game.ai").joinpath("evaluation.npz").open("rb") as file:
        return Evaluation(**np.load(file))
