"""A draft: two players pick figures in turn from one pool, each within the same budget."""

from math import log

from game.core.content import Content
from game.generator import tables
from game.generator.armies import Recruit, Recruiter, spent
from game.generator.draws import Draws
from game.generator.points import measures_of

POOL = 18
_CHEAPEST, _DEAREST = 0.05, 0.36  # shares of the budget
_NEAR = 5  # how many figures of about a price the pool's one is drawn from


def draw_pool(content: Content, budget: int, seed: int) -> list[Recruit]:
    """Figures of the bands and the bestiary, from cheap to dear. Plain weapons hurt them all."""
    draws = Draws(seed)
    kinds = [
        {"creature": key} for key, row in content.creatures.items() if "horse" not in row.traits
    ]
    bestiary = tables.Band(title="", name="", names=(), leaders=(), troops=tuple(kinds))
    bands = (*tables.companies().values(), *tables.bands().values(), bestiary)
    left = [
        recruit
        for band in bands
        for recruit in Recruiter(content, band).recruits
        if measures_of(content, recruit.unit).bites[0]
    ]
    pool = []
    for place in range(POOL):
        wanted = budget * _CHEAPEST * (_DEAREST / _CHEAPEST) ** (place / (POOL - 1))
        near = sorted(draws.shuffled(left), key=lambda each: abs(log(each.points / wanted)))
        pool.append(chosen := draws.choice(near[:_NEAR]))
        left = [each for each in left if each.name != chosen.name]
    return sorted(pool, key=lambda recruit: -recruit.points)


class Picking:
    """The players are 0 and 1. One who can afford nothing more is passed over."""

    def __init__(self, pool: list[Recruit], budget: int, first: int = 0) -> None:
        self.pool, self.budget, self._first = pool, budget, first
        self.taken: dict[int, int] = {}  # the player by place in the pool, in the order of picking

    def army(self, player: int) -> list[Recruit]:
        return [self.pool[place] for place, taker in self.taken.items() if taker == player]

    def left(self, player: int) -> int:
        return self.budget - spent(self.army(player))

    def may_take(self, player: int, place: int) -> bool:
        return place not in self.taken and self.pool[place].points <= self.left(player)

    @property
    def turn(self) -> int | None:
        """Who picks next, or None once the draft is over."""
        last = next(reversed(self.taken.values()), 1 - self._first)
        places = range(len(self.pool))
        return next((p for p in (1 - last, last) if any(self.may_take(p, n) for n in places)), None)

    def pick(self, place: int) -> None:
        """Raises ValueError unless the player whose turn it is may take it."""
        if (player := self.turn) is None or not self.may_take(player, place):
            raise ValueError(f"{self.pool[place].name} cannot be picked")
        self.taken[place] = player

    def undo(self) -> None:
        self.taken.popitem()
