"""What a battle's circumstances multiply the first side's points by."""

from collections.abc import Mapping, Sequence
from math import exp, prod

import numpy as np

from game.core.scenario import Scenario
from game.generator.attrition import advantages
from game.generator.matchup import Array, matchup
from game.generator.points import fitted, prices

# A layout, an objective and a twist, each by its kind and id: 1, or -1 if it is mirrored.
Terms = Mapping[tuple[str, str], int]


def usual_edge(terms: Terms) -> float:
    """Whoever the armies are."""
    return prod(fitted().edge[kind].get(key, 1) ** sign for (kind, key), sign in terms.items())


def edge_in(scenario: Scenario, terms: Terms) -> float:
    """With these two armies on this ground."""
    fit = fitted()
    found = advantages(matchup(scenario), by_side(scenario, prices(scenario)), fit.attrition)
    odds = sum(fit.advantage[name] * float(value) for name, value in found.items())
    odds += sum(fit.lean[kind].get(key, 0) * sign for (kind, key), sign in terms.items())
    return round(exp(odds / fit.steepness - float(found["points"])), 3)


def by_side(scenario: Scenario, points: Sequence[float], size: int = 0) -> Array:
    """The points of its units, by side and figure, padded as a `Matchup` is."""
    priced = [*zip(scenario.units, points, strict=True)]
    rows = [[each for unit, each in priced if unit.side == side.id] for side in scenario.sides]
    size = size or max(map(len, rows))
    return np.array([row + [0] * (size - len(row)) for row in rows], float)
