"""A plain reckoning of how a fight stands: each side's worth, and the blows that it has ready.

The evaluation's fit starts from it. It also takes over where self-play teaches little: in a duel,
and in a fight that is as good as won or lost.
"""

from math import sqrt

import numpy as np

from game.ai.evaluation import SLOPE
from game.ai.features import FEATURES
from game.ai.paths import Floats

_LOPSIDED = 3  # log odds at which it counts as much as the evaluation
_FEW = 4  # figures: the fewest with which the evaluation is wholly trusted
_COUNTS = {"worth": 1, "best_strike": 0.3, "best_shoot": 0.4, "best_charge_now": 0.25}
_COUNTS |= {"best_charge_next": 0.1, "best_close_now": 0.1, "blow_now": 0.25}
RULE_OF_THUMB = np.array([_COUNTS.get(name, 0) for name in FEATURES], "f")


def trust_in(lead: float, figures: int) -> float:
    """How much the evaluation counts beside the rule, from 0 to 1, when it gives such a lead."""
    odds = SLOPE * lead / sqrt(figures)
    return min(figures / _FEW, 1) ** 2 / (1 + (odds / _LOPSIDED) ** 4)


def plain_lead(features: Floats, signs: Floats) -> Floats:
    """As `Evaluation.lead`."""
    each = RULE_OF_THUMB @ features.reshape(len(features), -1)
    lead: Floats = signs @ each.reshape(len(signs), -1)
    return lead
