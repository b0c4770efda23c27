"""Hooking a rider out of the saddle."""

from collections.abc import Iterable
from typing import Self

from game.core.blow import Blow
from game.core.components import Condition
from game.core.content import WeaponKind
from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import Attack
from game.core.rule import Rule
from game.core.states import State
from game.core.world import World
from game.rules.movement.prone import knock_prone
from game.rules.rolls.checks import Check, save, unless
from game.rules.rolls.damage import inflict

ID = "dismount-attack"
UNHORSE = "unhorse"
FALL = "1d4"


_UNHORSES = label(ID, "unhorses", "No damage, but unhorsed")


class Stunned(Condition, frozen=True):
    through: int = 0  # the last round that it misses
    state = State(
        "stunned", ID, "Misses a whole round.", ("is stunned", "are stunned"),
        "Misses one whole round.", rank=20, prevents=("choosing", "acting"),
    )  # fmt: skip

    def expired(self, round_ending: int) -> bool:
        return self.through <= round_ending

    @classmethod
    def given(cls, round_: int) -> tuple[Self, ...]:
        return (cls(round_),)


def seat(world: World, rider: Figure) -> Check:
    """The save that keeps him in the saddle."""
    return save(world, rider, ("weapon",))


class DismountAttack(Rule):
    id = ID
    title = "Unhorsing"
    blows = ("melee", "charge")

    def intents(self, attacker: Figure, weapon: WeaponKind, target: Figure) -> Iterable[str]:
        return (UNHORSE,) if weapon.dismounts and target.mount else ()

    def modify(self, blow: Blow) -> None:
        if blow.attack.intent == UNHORSE:
            blow.harmless = True
            check = seat(blow.world, blow.target)
            blow.also(unless(check, _UNHORSES), 1 - check.chance, state="unhorsed")

    def landed(self, world: World, attack: Attack, damage: int) -> None:
        rider = world.figures[attack.target]
        if attack.intent != UNHORSE or seat(world, rider).roll(world, rider, ID):
            return
        knock_prone(world, rider, ID)
        if save(world, rider, ("weapon", "fall")).roll(world, rider, ID):
            return
        inflict(world, attack.attacker, rider.id, FALL, ID)
        if rider.present:
            acted = bool(rider.spent.attack or rider.spent.move)
            world.become(rider, Stunned(world.round + acted), ID)
