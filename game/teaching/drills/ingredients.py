"""The ingredients under assets/drills: what each rule needs of a position, and how they stack."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Literal, TypeVar

from msgspec import Struct, convert
from msgspec.structs import replace

from game.core.scenario import Phase
from game.files.paths import asset

T = TypeVar("T")

Ask = Literal[
    "need", "damage", "bonus", "struck", "check", "resist", "first", "allowed", "phase", "cost",
    "offered", "count",
]  # fmt: skip
# The keys of a [[unit]], each with the values that will do.
Wishes = dict[str, Any]
# Keys whose entries add up when ingredients stack. An entry may itself be a list of choices.
CUMULATIVE = ("carries", "spells", "skills")
MOST_TRIES = 5
DULL_ROLL = 3  # to hit: too low to land, and too high to stray
_STACKING: tuple[Ask, ...] = ("need", "damage", "bonus", "struck", "check", "resist", "allowed")
_FILES = ("blows", "choices", "sequels")
_STOCK = "drills/stock.toml"


class Unfit(Exception):
    """These ingredients, or this draw of them, make no fair question."""


class Deed(Struct, frozen=True, forbid_unknown_fields=True):
    """A command, in terms of the parts that figures play: "actor", "target", or one of `others`."""

    action: str
    phase: Phase
    who: str = "actor"  # or "horse", the actor's
    target: str = ""  # or "lying", the thing on the ground
    item: str = ""  # or "carried", the first thing that `who` carries
    intent: str = ""
    to: Literal["", "anywhere", "away", "edge"] = ""  # an edge is just in range, or just out
    round: int = 0  # if not that of the question
    hit: int = DULL_ROLL  # the dice that it is played with
    check: int = 1
    words: str = ""  # after "may"
    says: str = ""  # as it is being done
    told: str = ""  # once it is part of the story
    # What the position has, unless an ingredient says otherwise.
    apart: tuple[int, ...] = (4, 5, 6)
    weapon: tuple[str, ...] = ()
    carries: tuple[str, ...] = ()


class Others(Struct, frozen=True, forbid_unknown_fields=True):
    """Figures besides the actor and the target."""

    side: Literal["blue", "red"]
    by: str = "actor"
    off: tuple[int, ...] = (1,)  # squares from that figure
    count: tuple[int, ...] = (1,)
    between: bool = False  # the actor and the target
    ahead: bool = False  # on the target's side of the actor
    unit: Wishes = {}


class Ingredient(Struct, frozen=True, forbid_unknown_fields=True):
    """One case of a rule. A list holds the values that will do, and an empty one takes any."""

    id: str
    rule: str
    asks: tuple[Ask, ...]
    deeds: tuple[Deed, ...] = ()  # the question is about one of these
    tries: tuple[Deed, ...] = ()  # or about all of these
    before: tuple[Deed, ...] = ()
    among: tuple[str, ...] = ()  # those whom an offer may be made to
    actor: Wishes = {}
    target: Wishes = {}
    others: dict[str, Others] = {}
    apart: tuple[int, ...] = ()  # squares, from the actor to the target
    slope: tuple[int, ...] = ()  # 1 is downhill from the actor
    behind: int = 3  # squares of ground
    patches: tuple[str, ...] = ()  # of terrain, between the sides
    lying: tuple[str, ...] = ()  # beside the actor
    surprise: str = "none"
    round: int = 1
    dice: dict[str, int] = {}
    told: str = ""
    question: str = ""
    alone: bool = False  # it is never stacked


class Stock(Struct, frozen=True):
    names: dict[str, tuple[str, ...]]
    groups: dict[str, tuple[str, ...]]
    usual: Wishes
    kits: dict[str, tuple[Wishes, ...]]
    deeds: dict[str, dict[str, Any]]


@cache
def stock() -> Stock:
    return asset(_STOCK, Stock)


@cache
def ingredients() -> dict[str, Ingredient]:
    tables = (asset(f"drills/{file}.toml", dict[str, dict[str, Any]]) for file in _FILES)
    return {name: _ingredient(name, row) for table in tables for name, row in table.items()}


def _ingredient(name: str, row: Mapping[str, Any]) -> Ingredient:
    deeds = {key: list(map(_deed, row.get(key, ()))) for key in ("deeds", "tries", "before")}
    return convert({**row, **deeds, "id": name}, Ingredient)


def _deed(given: str | dict[str, Any]) -> dict[str, Any]:
    """A deed of the stock by its name, or a table of changes to the one that it is `like`."""
    changes = {"like": given} if isinstance(given, str) else dict(given)
    return stock().deeds[changes.pop("like")] | changes


def choices(wish: object) -> list[Any]:
    """The values that a wish allows, with its groups spelt out."""
    found: list[Any] = []
    for value in wish if isinstance(wish, list | tuple) else [wish]:
        if isinstance(value, str) and value.startswith("@"):
            found += stock().groups[value[1:]]
        else:
            found.append(value)
    return found


def stackable(ingredient: Ingredient, ask: Ask) -> bool:
    return ask in ingredient.asks and ask in _STACKING and not ingredient.alone


def stacked(one: Ingredient, other: Ingredient) -> Ingredient:
    """What satisfies both, under the name of the first. Raises Unfit if nothing does."""
    tries = tuple(each for each in other.tries if each not in one.tries)
    phases = {deed.phase for deed in (*one.tries, *tries)}
    crowded = len(one.tries) + len(tries) > MOST_TRIES or one.others.keys() & other.others.keys()
    twice = one.before and other.before and one.before != other.before
    if len(phases) > 1 or crowded or twice or (one.told and other.told):
        raise Unfit
    return replace(
        one,
        deeds=_common(one.deeds, other.deeds),
        tries=one.tries + tries,
        before=one.before or other.before,
        actor=_both(one.actor, other.actor),
        target=_both(one.target, other.target),
        others=one.others | other.others,
        apart=_common(one.apart, other.apart),
        slope=_common(one.slope, other.slope),
        behind=max(one.behind, other.behind),
        patches=one.patches or other.patches,
        lying=_common(one.lying, other.lying),
        dice=one.dice | other.dice,
        told=one.told or other.told,
        question=one.question or other.question,
    )


def _common(one: Iterable[T], other: Iterable[T]) -> tuple[T, ...]:
    one, other = tuple(one), tuple(other)
    if not (one and other):
        return one or other
    if not (shared := tuple(value for value in one if value in other)):
        raise Unfit
    return shared


def _both(one: Wishes, other: Wishes) -> Wishes:
    both = one | other
    for key in one.keys() & other.keys():
        if key in CUMULATIVE:
            both[key] = [*one[key], *(each for each in other[key] if each not in one[key])]
        else:
            both[key] = _common(choices(one[key]), choices(other[key]))
    return both
