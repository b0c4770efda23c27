"""The figures that every campaign uses between battles."""

from functools import cache
from typing import Literal

from msgspec import Struct, field

from game.core.derived import classes_in
from game.files.paths import asset

Risk = Literal["safe", "fair", "bold"]
RISKS: tuple[Risk, ...] = ("safe", "fair", "bold")
USUAL_DIFFICULTY = "standard"
FEWEST, MOST = 6, 8  # figures in a warband
PACK = 3  # things that a figure carries besides what it wears and holds


class _Table(Struct, frozen=True, forbid_unknown_fields=True): ...


class Career(_Table, frozen=True):
    levels: tuple[int, ...]
    armour: tuple[str, ...] | None = None
    weapons: tuple[str, ...] | None = None
    spells: tuple[str, ...] = ()
    repeats: bool = False  # it may prepare one spell more than once

    def xp_for(self, level: int) -> int:
        needed = (0, *self.levels)
        return needed[min(max(level, 1), len(needed)) - 1] << max(0, level - len(needed))


class Difficulty(_Table, frozen=True):
    title: str
    summary: str
    foes: float
    gold: float
    tries: int


class Stakes(_Table, frozen=True):
    title: str
    foes: float
    pay: float
    most: float


class Tables(_Table, frozen=True):
    names: tuple[str, ...]
    prices: dict[str, int]
    surcharge: dict[str, int]
    careers: dict[str, Career] = field(name="class")
    difficulty: dict[str, Difficulty]
    risk: dict[Risk, Stakes]


@cache
def tables() -> Tables:
    return asset("campaigns/tables.toml", Tables)


def careers(class_: str) -> list[Career]:
    """One for each of its classes. A class that the tables lack goes as a fighter."""
    known = tables().careers
    return [known.get(each, known["fighter"]) for each in classes_in(class_)]


def xp_for(class_: str, level: int) -> int:
    """The experience at which a level begins. Two classes need the sum of both."""
    return sum(career.xp_for(level) for career in careers(class_))
