"""What a thinking player keeps about one battle, and the options that it weighs."""

from functools import cached_property
from typing import Any, NamedTuple

from game.ai.objectives import stakes
from game.ai.paths import DistanceCache, DistanceField, masks_by_value, widened
from game.ai.weights import Terms, Weights, term_weights
from game.ai.worth import Valuation
from game.core.board import TERRAIN, Square, distance
from game.core.commands import Command
from game.core.figure import Figure
from game.systems.view import View

_MOST_ZONES = 4096


class Option(NamedTuple):
    score: float
    command: Command
    why: str
    terms: Terms | None = None  # the part of its score that is fitted, for the tuning script

    def __hash__(self) -> int:
        return hash(self.command)


class Context:
    """Everything here can be worked out again from the position, and is kept only for speed."""

    def __init__(self, view: View, weights: Weights, table: dict[str, Terms]) -> None:
        self.view, self.ask, self.weights = view, view.ask, weights
        self.board, self.grid = view.board, view.board.grid
        self.valuation = Valuation(view, stakes(view), weights)
        self.distances = DistanceCache(self.grid)
        self.by_sides = view.scenario.rules.sequence == "sides"
        self.posture: Any = None  # one to take whatever the position, in a play-out
        self._terms = {
            role: term_weights(table, role, self.by_sides)
            for role in ("front", "reach", "shooter", "rider")
        }
        movers = (view.content.creatures.get(unit.mount, unit) for unit in view.scenario.units)
        self._grow = self.grid.beside if any(each.swim for each in movers) else self.grid.grown
        self._rings: dict[tuple[int, int], int] = {}
        self._rushes: dict[tuple[int, int, int, int], int] = {}

    @cached_property
    def shelter(self) -> int:
        kinds = masks_by_value(self.grid, self.board.terrain)
        return sum(mask for word, mask in kinds.items() if TERRAIN[word].hides)

    @cached_property
    def heights(self) -> list[int]:
        """For each height of ground but the lowest, the squares at least so high."""
        levels = masks_by_value(self.grid, self.board.elevation)
        masks, above = [], 0
        for height in sorted(levels, reverse=True)[:-1]:
            above |= levels[height]
            masks.append(above)
        return masks

    @cached_property
    def meeting_round(self) -> int:
        """About when the sides would meet, if they marched at each other."""
        units = self.view.scenario.units
        mine = [unit for unit in units if unit.side == self.view.side and not unit.hidden]
        theirs = [unit for unit in units if unit.side != self.view.side and not unit.hidden]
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

    def rate(self, figure: Figure, terms: Terms) -> float:
        weights = self._terms[self.role(figure)]
        return sum([weights[term] * value for term, value in terms.items()])

    def option(
        self, figure: Figure, command: Command, why: str, terms: Terms, more: float = 0
    ) -> Option:
        return Option(self.rate(figure, terms) + more, command, why, terms)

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

    def lanes(self, at: Square, squares: int, standing: int) -> int:
        """The squares with a clear lane to or from there, past the figures of the mask."""
        key = (self.grid.bit(at), squares, standing, -1)
        if key not in self._rushes:
            self._rushes[key] = self.ask.lanes(at, squares, standing)
        return self._rushes[key]

    def rush(
        self, figure: Figure, squares: int, blocked: int, *, charging: bool, crowd: int = 0
    ) -> int:
        """Where a foe would be next to it, after it had gone so far round the blocked squares.

        Its own `crowd` can be passed through, but not charged through.
        """
        key = (figure.mask, squares, blocked | crowd, 2 * figure.id + charging)
        found = self._rushes.get(key)
        if found is None:
            if len(self._rushes) > _MOST_ZONES:
                self._rushes.clear()
            grid, size, gait = self.grid, figure.size, self.ask.gait(figure)
            flood = grid.flood(
                grid.bit(figure.at), squares, size=size, easy_only=charging,
                blocked=grid.overlapping(blocked, size), gait=gait,
            )  # fmt: skip
            ends = flood.reached & gait.footing if gait else flood.reached
            if charging and size == 1 and not gait:
                ends &= self.lanes(figure.at, squares, blocked | crowd)
            found = self._rushes[key] = widened(grid, grid.covered(ends, size))
        return found


def nearest_to(figure: Figure, others: list[Figure], most: int) -> list[Figure]:
    x, y = figure.at
    return sorted(others, key=lambda f: (f.at[0] - x) ** 2 + (f.at[1] - y) ** 2)[:most]
