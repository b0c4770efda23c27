"""Horses: figures of their own, under a rider or left standing."""

from game.core.commands import Refusal
from game.core.components import Mount, Prone, Provoked, Ridden
from game.core.events import Became
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast
from game.core.rule import Rule
from game.core.steps import Step
from game.core.world import World
from game.rules.ground.squares import adjacent, come_to_rest
from game.rules.melee.reach import best_weapon
from game.rules.rolls.to_hit import Announce
from game.rules.round.action_economy import spend

ID = "mounted"
_RIDERLESS = Refusal(ID, "A riderless horse takes no orders.")
_TOO_LIGHT = Refusal(ID, "This horse is not trained to fight while ridden: a heavy warhorse is.")
_MOVED = Refusal(ID, "The horse has moved, so it cannot kick this round.")


def cannot_kick(horse: Figure) -> Refusal | None:
    rider = horse.rider
    if not rider or rider.fleeing or rider.surrendered:
        return _RIDERLESS
    if "fights_ridden" not in horse.nature.traits:
        return _TOO_LIGHT
    return _MOVED if horse.spent.move else None


def leave_saddle(rider: Figure) -> None:
    if horse := rider.horse:
        horse.remove(Ridden)
        rider.remove(Mount)


class Kick(Step, frozen=True):
    """With nobody in the saddle, a horse lashes out at a neighbour who provoked it."""

    actor: int

    def run(self, world: World) -> None:
        horse = world.figures[self.actor]
        if horse.ridden or not (horse.provoked and horse.ready):
            return
        if horse.spent.attack or horse.spent.move:
            return
        for foe in world.foes(horse.side):
            if foe.id in horse.provoked.by and adjacent(world, horse, foe):
                spend(horse, attack="attack")
                world.push(Announce(Attack(horse.id, foe.id, best_weapon(world, horse))))
                return


class Mounted(Rule):
    id = ID
    title = "Horses"
    fixed = True

    def rolled(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> None:
        horse = world.figures[attack.target]
        by = horse.provoked.by if horse.provoked else ()
        if horse.is_horse and attack.attacker not in by:
            horse.put(Provoked((*by, attack.attacker)))

    def fell(self, world: World, figure: Figure) -> None:
        if horse := figure.horse:
            leave_saddle(figure)
            come_to_rest(world, horse)  # it may have been passing through a friend
        if rider := figure.rider:
            leave_saddle(rider)
            rider.put(Prone())
            world.emit(Became("unhorsed", rule=ID, actor=rider.id))

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        return Kick(figure.id) if figure.is_horse and phase == "melee" else None
