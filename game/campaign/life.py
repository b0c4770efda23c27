"""The referee's rule for one who ends a battle at 0 hit points."""

from typing import TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from game.core.content import Ability, Creature
from game.core.dice import Stream

DIE = 20
C = TypeVar("C", bound=Creature)
_FIELDS = {"str": "str_", "int": "int_"}
_USUAL = 10


class LifeRoll(Struct, frozen=True, omit_defaults=True):
    die: int
    need: int  # at most: CON, once the price is paid
    price: Ability | None = None  # a point of it, for the right to this roll

    @property
    def lives(self) -> bool:
        return self.die <= self.need


def score(figure: Creature, ability: Ability) -> int:
    return getattr(figure, _FIELDS.get(ability, ability)) or _USUAL


def roll_for_life(figure: C, stream: Stream) -> tuple[C, tuple[LifeRoll, ...]]:
    """Up to three rolls, and the figure with their prices paid. It is dead if the last failed."""
    rolls: list[LifeRoll] = []
    prices: tuple[Ability | None, ...] = (None, "con", stream.choice(get_args(Ability)))
    for price in prices:
        if price:
            lower = max(1, score(figure, price) - 1)
            figure = replace(figure, **{_FIELDS.get(price, price): lower})
        rolls.append(LifeRoll(1 + stream.below(DIE), figure.con, price))
        if rolls[-1].lives:
            break
    return figure, tuple(rolls)


def chance_of_death(con: int) -> float:
    def fails(lost: int) -> float:
        return max(0, 1 - max(1, con - lost) / DIE)

    abilities = len(get_args(Ability))
    return fails(0) * fails(1) * (fails(2) + (abilities - 1) * fails(1)) / abilities
