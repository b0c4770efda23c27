"""Horses: figures of their own, under a rider or left standing."""

from msgspec.structs import replace

from game.core.action import Action
from game.core.commands import Preview, Refusal
from game.core.components import Allegiance, Component, Mount, Prone, Ridden
from game.core.content import Row, WeaponKind
from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast
from game.core.rule import Rule
from game.core.states import State
from game.core.world import Step, World
from game.rules.ground.squares import adjacent, come_to_rest
from game.rules.melee.reach import best_weapon
from game.rules.rolls.to_hit import Announce
from game.rules.round.action_economy import spend

ID = "mounted"
_RIDERLESS = Refusal(ID, "A riderless horse takes no orders.")
_TOO_LIGHT = Refusal(ID, "This horse is not trained to fight while ridden: a heavy warhorse is.")
_MOVED = Refusal(ID, "The horse has moved, so it cannot kick this round.")


_KICKS = label(ID, "kicks", "A horse that kicks cannot move this round.")
UNHORSED = State(
    "unhorsed", "", log=("is thrown from the saddle", "are thrown from the saddle"), aside="Prone.",
    caption="Unhorsed!", sound="fall", spray="dust",
)  # fmt: skip


class Provoked(Component, frozen=True):
    by: tuple[int, ...]  # those who have attacked the horse


def _cannot_kick(horse: Figure) -> Refusal | None:
    rider = horse.rider
    if not rider or rider.fleeing or rider.prisoner:
        return _RIDERLESS
    if "fights_ridden" not in horse.nature.traits:
        return _TOO_LIGHT
    return _MOVED if horse.spent.move else None


def take_saddle(world: World, rider: Figure, horse: Figure) -> None:
    world.put(rider.id, Mount(horse.id))
    world.put(horse.id, Ridden(rider.id))
    world.put(horse.id, Allegiance(rider.side))


def leave_saddle(world: World, rider: Figure) -> None:
    if horse := rider.horse:
        world.remove(horse.id, Ridden)
        world.remove(rider.id, Mount)


class Kick(Step, frozen=True):
    """With nobody in the saddle, a horse lashes out at a neighbour who provoked it."""

    actor: int

    def run(self, world: World) -> None:
        horse = world.figures[self.actor]
        provoked = horse.get(Provoked)
        if horse.ridden or not (provoked and horse.ready):
            return
        if horse.spent.attack or horse.spent.move:
            return
        for foe in world.foes(horse.side):
            if foe.id in provoked.by and adjacent(world, horse, foe):
                spend(world, horse, attack="attack")
                world.push(Announce(Attack(horse.id, foe.id, best_weapon(world, horse))))
                return


class Mounted(Rule):
    id = ID
    title = "Horses"
    fixed = True
    restricts = ("attack", "step", "wield")

    def forbids(self, world: World, figure: Figure, deed: str, using: Row | None) -> Refusal | None:
        if deed == "attack":
            return _cannot_kick(figure) if figure.is_horse else None
        if not (horse := figure.horse):
            return None
        if isinstance(using, WeaponKind):
            only = f"A {using.title.lower()} is for use on foot only."
            return Refusal(ID, only) if using.foot_only else None
        if horse.spent.attack:
            return Refusal(ID, "The horse has kicked, so it cannot move this round.")
        return None if horse.able else Refusal("helpless", "The horse is helpless.")

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        kicks = figure.is_horse and preview.attack and preview.attack.kind == "regular"
        return replace(preview, costs=(*preview.costs, _KICKS)) if kicks else preview

    def rolled(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> None:
        horse = world.figures[attack.target]
        by = provoked.by if (provoked := horse.get(Provoked)) else ()
        if horse.is_horse and attack.attacker not in by:
            world.put(horse.id, Provoked((*by, attack.attacker)))

    def fell(self, world: World, figure: Figure) -> None:
        if horse := figure.horse:
            leave_saddle(world, figure)
            come_to_rest(world, horse)  # it may have been passing through a friend
        if rider := figure.rider:
            leave_saddle(world, rider)
            world.put(rider.id, Prone())
            world.become(rider, UNHORSED, ID)

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        return Kick(figure.id) if figure.is_horse and phase == "melee" else None
