"""Creatures that an element, a kind of weapon or an affliction harms less, or not at all."""

from collections.abc import Iterator
from typing import get_args

from game.core.components import Component, Condition
from game.core.content import Creature, DamageType, WeaponGrade, WeaponKind
from game.core.facts import Note, label, listed
from game.core.figure import Figure
from game.core.forecast import Modifier, modifier
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import World

ID = "immunity"
HALF = 50
_IMMUNE = label(ID, "immune", "Immune to {name}")
_HALVED = label(ID, "halved", "It takes half damage from {name}")
_STEEL = label(ID, "steel", "Plain steel does nothing to it: it takes {name}")
_BLOW = label(ID, "blow", "Such a blow does nothing to it: it takes {name}")
_SILVER = label(ID, "silver", "Silver does nothing to it: it takes {name}")
_WORDS = {
    **{grade: grade.replace("_", " ") for grade in get_args(WeaponGrade)},
    **{kind: f"{kind} weapons" for kind in get_args(DamageType)},
    "holy": "holy water", "drain": "level drain", "petrify": "petrifying", "grab": "grabbing",
    "hold": "holding", "web": "webs",
}  # fmt: skip


def in_words(threats: tuple[str, ...], last: str = "and") -> str:
    """The entries of `immune` or `resists`, as a phrase."""
    return listed([_WORDS.get(threat, threat) for threat in threats], last)


def is_magic(weapon: WeaponKind) -> bool:
    return bool(weapon.bonus or weapon.magic)


class Immune(Condition, frozen=True):
    elements: tuple[str, ...] = ()  # and whatever else `immune` names
    state = State("immune", ID, tone="power", rank=90, ended_by=())

    @property
    def status(self) -> Status:
        first = in_words(self.elements[:1]) + (" and more" if self.elements[1:] else "")
        return Status(self.state, f"Unharmed by {in_words(self.elements)}.", f"to {first}")


class Resistant(Condition, frozen=True):
    halved: tuple[str, ...] = ()
    state = State("resistant", ID, tone="power", rank=91, ended_by=())

    @property
    def status(self) -> Status:
        first = in_words(self.halved[:1]) + (" and more" if self.halved[1:] else "")
        return Status(self.state, f"Takes half damage from {in_words(self.halved)}.", f"to {first}")


def _among(threats: tuple[str, ...], element: str, weapon: WeaponKind | None) -> str:
    """The one that covers such damage. What has an element goes by that alone."""
    if element or not weapon:
        return element if element in threats else ""
    grade = "magic" if is_magic(weapon) else "silver" if weapon.silver else "plain"
    if f"{grade}_weapons" in threats:
        return f"{grade}_weapons"
    return weapon.types[0] if weapon.types and set(weapon.types) <= set(threats) else ""


def _useless(world: World, immune: Immune, threat: str, weapon: WeaponKind | None) -> Note:
    """Says so, and what would do better."""
    better = [grade for grade in ("silver", "magic") if f"{grade}_weapons" not in immune.elements]
    if not (weapon and better and threat in ("plain_weapons", "silver_weapons")):
        return _IMMUNE.of(in_words((threat,)))
    forged = weapon.id in world.content.weapons and not weapon.weaponless
    return (_SILVER if weapon.silver else _STEEL if forged else _BLOW).of(listed(better, "or"))


class Immunity(Rule):
    id = ID
    title = "Immunity"

    def endows(self, creature: Creature) -> Iterator[Component]:
        if creature.immune:
            yield Immune(creature.immune)
        if creature.resists:
            yield Resistant(creature.resists)

    def resists(
        self, world: World, figure: Figure, element: str, weapon: WeaponKind | None
    ) -> Modifier | None:
        if not figure.conditions:
            return None
        immune, resistant = figure.get(Immune), figure.get(Resistant)
        if immune and (threat := _among(immune.elements, element, weapon)):
            return modifier(0, _useless(world, immune, threat, weapon))
        if resistant and (threat := _among(resistant.halved, element, weapon)):
            return modifier(HALF, _HALVED.of(in_words((threat,))))
        return None

    def exempts(self, world: World, figure: Figure, threat: str) -> Note | None:
        immune = figure.get(Immune)
        return _IMMUNE.of(in_words((threat,))) if immune and threat in immune.elements else None
