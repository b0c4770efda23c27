"""What a thinking player keeps about one battle, and the options that it weighs."""

from functools import cached_property
from itertools import accumulate, chain
from math import sqrt
from operator import or_
from typing import Any, NamedTuple

import numpy as np

from game.ai.evaluation import SLOPE, Evaluation, chance_at
from game.ai.lanes import SPAN, offset_index, shadows
from game.ai.objectives import stakes
from game.ai.paths import (
    FAR,
    DistanceCache,
    DistanceField,
    Floats,
    masks_by_value,
    unpacked,
)
from game.ai.weights import Terms, Weights
from game.ai.worth import Blows, Valuation
from game.core.board import TERRAIN, Square, distance
from game.core.commands import Command
from game.core.figure import Figure
from game.systems.view import View

_MOST_ZONES = 4096
_MOST_TABLES = 512
_CORNERED = 5 / 8  # the evaluation has seen few squares more shut in than a corner
_HARMLESS = Blows(0, 0, 0, 0, 0)


class Afterstate(NamedTuple):
    """The position that an option leaves, before its dice are rolled."""

    features: Floats
    signs: Floats
    mean_worth: float
    lead: float  # in worth, with what is pending
    pending: Terms
    heed: float  # what the lead is multiplied by, in the option's score

    @property
    def slope(self) -> float:
        """Of the log odds of winning the fight, against the lead."""
        return SLOPE / (self.mean_worth * sqrt(len(self.signs)))

    @property
    def log_odds(self) -> float:
        return self.slope * self.lead

    @property
    def chance(self) -> float:
        return chance_at(self.log_odds)

    @property
    def stake(self) -> float:
        """What a unit of worth adds to the chance."""
        return self.slope * self.chance * (1 - self.chance)


class Option(NamedTuple):
    score: float
    command: Command
    why: str
    after: Afterstate | None = None  # if it is a move, or is taken in place of one


class Context:
    """Everything here can be worked out again from the position, and is kept only for speed."""

    def __init__(self, view: View, weights: Weights, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self.view, self.ask, self.weights = view, view.ask, weights
        self.board, self.grid = view.board, view.board.grid
        self.valuation = Valuation(view, stakes(view), weights)
        self.distances = DistanceCache(self.grid)
        self.by_sides = view.scenario.rules.sequence == "sides"
        self.posture: Any = None  # one to take whatever the position, in a play-out
        self.weighed: dict[tuple[object, ...], float] = {}  # a hasty player's blows and routes
        movers = (view.content.creatures.get(unit.mount, unit) for unit in view.scenario.units)
        self._grow = self.grid.beside if any(each.swim for each in movers) else self.grid.grown
        self._rings: dict[tuple[int, int], int] = {}
        self._shadows: dict[Square, Floats] = {}
        self._surveys: dict[int, Floats] = {}
        self._tables: dict[tuple[tuple[int, int, int, str], ...], Floats] = {}

    @cached_property
    def shelter(self) -> int:
        kinds = masks_by_value(self.grid, self.board.terrain)
        return sum(mask for word, mask in kinds.items() if TERRAIN[word].hides)

    @cached_property
    def heights(self) -> list[int]:
        """For each height of ground but the lowest, the squares at least so high."""
        levels = masks_by_value(self.grid, self.board.elevation)
        return list(accumulate((levels[each] for each in sorted(levels, reverse=True)[:-1]), or_))

    @cached_property
    def surroundings(self) -> Floats:
        """By each square's bit: whether it is cover, and the share of its steps that are barred."""
        grid = self.grid
        cover = masks_by_value(grid, self.board.terrain).get("cover", 0)
        rows = unpacked([cover, *grid.step_starts()], grid.stride * grid.height)
        return np.array([rows[0], np.minimum(1 - rows[1:].mean(0), _CORNERED)], "f")

    @cached_property
    def meeting_round(self) -> int:
        """About when the sides would meet, if they marched at each other."""
        units = self.view.scenario.units
        side = self.view.side or self.view.scenario.sides[0].id  # a play-out sees for all
        mine = [unit for unit in units if unit.side == side and not unit.hidden]
        theirs = [unit for unit in units if unit.side != side and not unit.hidden]
        return min((distance(a.at, b.at) for a in mine[:8] for b in theirs), default=0) // 12

    @property
    def lateness(self) -> float:
        """For how many rounds the battle has dragged on past the time for waiting."""
        return max(self.view.round - self.meeting_round - self.weights.patience, 0)

    def role(self, figure: Figure) -> str:
        """front, reach (the second rank), shooter or rider."""
        arms = self.valuation.arms(figure)
        if arms.stands_off:
            return "shooter"
        return "rider" if figure.mount else "reach" if arms.span > 1 else "front"

    def survey(self, figure: Figure) -> Floats:
        """By each square's bit: the steps from the figure, and the squares that a blow crosses."""
        mask, grid = figure.mask, self.grid
        found = self._surveys.get(mask)
        if found is None:
            if len(self._surveys) > _MOST_TABLES:
                self._surveys.clear()
            rings = list(accumulate(grid.flood(mask, FAR - 1).rings, or_))
            reaches = [self.around(mask, squares) for squares in (1, 2, 3)]
            outside = 1 - unpacked([*rings, *reaches], grid.stride * grid.height)
            walk = outside[:-3].sum(0, np.uint8) + (FAR - len(rings)) * outside[-4]
            hops = 1 + outside[-3:].sum(0, np.uint8) + FAR * outside[-1]
            found = self._surveys[mask] = np.array([walk, hops], np.int8)
        return found

    def blows_among(self, figures: list[Figure]) -> Floats:
        """By attacker and target, before its price: in melee, charging, meeting and from afar."""
        valuation = self.valuation
        pairs = zip(figures, map(valuation.arms, figures), strict=True)
        key = tuple([(arms.striker, arms.mark, f.health.hp, f.side) for f, arms in pairs])
        found = self._tables.get(key)
        if found is None:
            if len(self._tables) > _MOST_TABLES:
                self._tables.clear()
            rows = [
                valuation.blows(a, b) if a.side != b.side else _HARMLESS
                for a in figures
                for b in figures
            ]
            table = np.fromiter(chain.from_iterable(rows), "f").reshape(len(key), len(key), -1)
            table[[not valuation.arms(f).shoots for f in figures], :, 3] *= self.weights.flasks
            table[..., 3] = np.maximum(table[..., 3], table[..., 4] * self.weights.spells)
            found = self._tables[key] = table[..., :4].transpose(2, 0, 1).copy()
        return found

    def around(self, mask: int, squares: int) -> int:
        """The squares so near to a mask, leaving out what walls and cliffs cut off."""
        found = self._rings.get((mask, squares))
        if found is None:
            if len(self._rings) > _MOST_ZONES:
                self._rings.clear()
            inner = self.around(mask, squares - 1) if squares > 1 else mask
            found = self._rings[mask, squares] = self._grow(inner)
        return found

    def field(self, figure: Figure, goal: int, blocked: int = 0) -> DistanceField:
        """The distances to a goal, as this figure moves."""
        return self.distances.field(goal, figure.size, blocked, self.ask.gait(figure, forcing=True))

    def box(self, centre: Square, radius: int) -> int:
        side = 2 * radius + 1
        return self.grid.block(centre[0] - radius, centre[1] - radius, side, side)

    def ground_shadows(self, at: Square) -> Floats:
        """By a target's `offset_index` from there: the lanes to it that the ground bars."""
        found = self._shadows.get(at)
        if found is None:
            if len(self._shadows) > _MOST_TABLES:
                self._shadows.clear()
            grid = self.grid
            x, y = np.array([at, *grid.squares(self.box(at, SPAN) & ~grid.easy)]).T
            rows = shadows()[offset_index(x - at[0], y - at[1])]
            found = self._shadows[at] = np.bitwise_or.reduce(rows)
        return found


def nearest_to(figure: Figure, others: list[Figure], most: int) -> list[Figure]:
    x, y = figure.at
    return sorted(others, key=lambda f: (f.at[0] - x) ** 2 + (f.at[1] - y) ** 2)[:most]
