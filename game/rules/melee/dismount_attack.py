"""Hooking a rider out of the saddle."""

from collections.abc import Iterable

from game.core.blow import Blow
from game.core.components import Stunned
from game.core.content import WeaponKind
from game.core.events import Became
from game.core.figure import Figure
from game.core.forecast import Attack
from game.core.rule import Rule
from game.core.world import World
from game.rules.movement.prone import knock_prone
from game.rules.rolls.checks import Check, save
from game.rules.rolls.damage import inflict

ID = "dismount-attack"
UNHORSE = "unhorse"
FALL = "1d4"


def seat(world: World, rider: Figure) -> Check:
    """The save that keeps him in the saddle."""
    return save(world, rider, ("weapon",))


class DismountAttack(Rule):
    id = ID
    title = "Unhorsing"

    def intents(self, attacker: Figure, weapon: WeaponKind, target: Figure) -> Iterable[str]:
        return (UNHORSE,) if weapon.dismounts and target.mount else ()

    def modify(self, blow: Blow) -> None:
        if blow.attack.intent == UNHORSE:
            blow.harmless = True
            check = seat(blow.world, blow.target)
            blow.note(ID, f"No damage, but unhorsed on a failed save. {check}")

    def landed(self, world: World, attack: Attack, damage: int) -> None:
        rider = world.figures[attack.target]
        if attack.intent != UNHORSE or seat(world, rider).roll(world, rider, ID):
            return
        knock_prone(world, rider, ID)
        if save(world, rider, ("weapon", "fall")).roll(world, rider, ID):
            return
        inflict(world, attack.attacker, rider.id, FALL, ID)
        if rider.present:
            rider.put(Stunned(world.round + 1))
            world.emit(Became("stunned", rule=ID, actor=rider.id))

    def round_ends(self, world: World) -> None:
        for figure in world.figures.values():
            if figure.stunned and figure.stunned.through <= world.round:
                figure.remove(Stunned)
