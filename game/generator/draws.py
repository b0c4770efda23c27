"""Seeded choices."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

from game.core.dice import Stream

T = TypeVar("T")


class Draws(Stream):
    def fraction(self) -> float:
        return self.below(1 << 30) / (1 << 30)

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.word())

    def weighted(self, items: Sequence[T], weights: Iterable[float]) -> T:
        sums = list(accumulate(weights))
        mark = self.fraction() * sums[-1]
        return next(item for item, top in zip(items, sums, strict=True) if top >= mark)
