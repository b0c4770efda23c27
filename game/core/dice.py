"""Dice expressions, and the seeded source that rolls them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from msgspec import Struct

MOST_DICE = 100
MOST_SIDES = 1000
MOST_PLUS = 9999

# What a roll can be for. Tests and lessons stage dice by these words.
PURPOSES = (
    "hit", "damage", "save", "check", "skill", "morale", "healing", "turning", "count",
    "stray", "decoy", "initiative", "surprise", "hp", "dex", "tie", "morale_number",
)  # fmt: skip

_EXPRESSION = re.compile(r"(?:([0-9]{0,6})d([0-9]{1,6})([+-][0-9]{1,6})?|([0-9]{1,6}))")
_SIDES = (4, 6, 8, 10, 12, 3, 20, 2, 100)
_WORD = (1 << 64) - 1
T = TypeVar("T")


class Dice(NamedTuple):
    number: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        if not self.number:
            return str(self.plus)
        return f"{self.number}d{self.sides}" + (f"{self.plus:+d}" if self.plus else "")

    @property
    def mean(self) -> float:
        return self.number * (self.sides + 1) / 2 + self.plus

    @property
    def most(self) -> int:
        return self.number * self.sides + self.plus


@lru_cache(maxsize=1024)
def dice(expression: str) -> Dice:
    """Reads "2d8+1", "2D8 + 1", "d6" or "7". Raises ValueError, saying what is wrong."""
    if re.search(r"[0-9]\s+[0-9]", expression):
        raise ValueError(f"'{expression[:40]}' has two numbers with no sign between them")
    found = _EXPRESSION.fullmatch("".join(expression.lower().replace("−", "-").split()))
    if not found:
        span = re.fullmatch(r"([0-9]{1,3}) ?[-–] ?([0-9]{1,3})", expression.strip())
        if meant := span and spanning(int(span[1]), int(span[2])):
            raise ValueError(f"'{expression[:40]}' is not a number or dice: write {meant}")
        raise ValueError(f"'{expression[:40]}' is not a number or dice such as 2d8+1")
    number, sides, plus, flat = found.groups()
    read = Dice(0, 0, int(flat)) if flat else Dice(int(number or 1), int(sides), int(plus or 0))
    if not flat and not (1 <= read.number <= MOST_DICE and 1 <= read.sides <= MOST_SIDES):
        raise ValueError(f"'{expression}': use 1 to {MOST_DICE} dice of 1 to {MOST_SIDES} sides")
    if abs(read.plus) > MOST_PLUS:
        raise ValueError(f"'{expression}': the number may be at most {MOST_PLUS}")
    return read


def spanning(low: int, high: int) -> Dice | None:
    """The likeliest dice that show from `low` to `high`: 2-8 is 2d4, and 2-7 is 1d6+1."""
    span = high - low
    if span < 1:
        return None
    fits = [Dice(span // (s - 1), s, low - span // (s - 1)) for s in _SIDES if not span % (s - 1)]
    fits = [each for each in fits if each.plus >= 0 and (each.sides > 2 or each.number == 1)]
    return min(fits, key=lambda d: (d.plus > 0, d.number), default=Dice(1, span + 1, low - 1))


@lru_cache(maxsize=256)
def chances(rolled: Dice) -> Mapping[int, float]:
    """The chance of each total."""
    totals: Mapping[int, float] = {rolled.plus: 1.0}
    for _ in range(rolled.number):
        spread: dict[int, float] = defaultdict(float)
        for total, chance in totals.items():
            for face in range(1, rolled.sides + 1):
                spread[total + face] += chance / rolled.sides
        totals = dict(spread)
    return totals


class Stream:
    """SplitMix64: its whole state is one integer, so it copies and saves for nothing."""

    __slots__ = ("state",)

    def __init__(self, seed: int) -> None:
        self.state = seed & _WORD

    def word(self) -> int:
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & _WORD
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _WORD
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _WORD
        return mixed ^ (mixed >> 31)

    def below(self, limit: int) -> int:
        return (self.word() * limit) >> 64

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]


def derive(seed: int, branch: int) -> int:
    """A seed unrelated to `seed` and to its other branches."""
    return Stream(Stream(seed).word() ^ branch).word() >> 1


class RollWanted(Exception):
    """The players are rolling real dice, and the battle needs the next one."""

    def __init__(self, purpose: str, wanted: Dice, roller: int) -> None:
        super().__init__(purpose, wanted, roller)
        self.purpose = purpose
        self.wanted = wanted
        self.roller = roller
        self.check: object = None  # the `Check` that it is for, which adds itself on the way out


class Rolled(NamedTuple):
    """One roll that was made."""

    purpose: str
    dice: Dice
    roller: int
    total: int


class DiceState(Struct, frozen=True):
    stream: int
    rolled: int = 0
    staged: dict[str, tuple[int, ...]] = {}


class DiceStream:
    """The battle's dice. Totals may be staged by purpose, or typed in from a real table."""

    def __init__(self, state: DiceState) -> None:
        self._stream = Stream(state.stream)
        self._staged = state.staged
        self.rolled = state.rolled
        self.typed: list[int | None] | None = None
        self.offered: list[Rolled] = []  # the rolls that `typed` was asked for

    def state(self) -> DiceState:
        return DiceState(self._stream.state, self.rolled, self._staged)

    def stage(self, totals: Mapping[str, Sequence[int]]) -> None:
        """The next rolls for each purpose show these totals, before anything is added."""
        self._staged = self._staged | {purpose: tuple(t) for purpose, t in totals.items()}

    def roll(self, purpose: str, number: int, sides: int, roller: int = 0) -> int:
        """The total of the faces. A given total that the dice cannot show becomes the nearest."""
        if not number:
            return 0
        self.rolled += 1
        if self._staged and (queue := self._staged.get(purpose)):
            self._staged = self._staged | {purpose: queue[1:]}
            return min(max(queue[0], number), number * sides)
        if self.typed is None:
            return self._faces(number, sides)
        if not self.typed:
            raise RollWanted(purpose, Dice(number, sides), roller)
        given = self.typed.pop(0)
        total = self._faces(number, sides) if given is None else given
        total = min(max(total, number), number * sides)
        self.offered.append(Rolled(purpose, Dice(number, sides), roller, total))
        return total

    def _faces(self, number: int, sides: int) -> int:
        total = number
        for _ in range(number):
            total += self._stream.below(sides)
        return total

    def stir(self) -> None:
        """Makes the coming rolls other than they would have been."""
        self._stream = Stream(self._stream.word())

    def total(self, purpose: str, rolled: Dice, roller: int = 0) -> int:
        return self.roll(purpose, rolled.number, rolled.sides, roller) + rolled.plus
