"""Winding a crossbow, a step at a time."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.core.commands import Command, Refusal
from game.core.components import Weapon
from game.core.events import Handled
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import World
from game.rules.missiles.range import SHOT_CROSSBOW, out_of_ammunition
from game.rules.round.action_economy import EitherAction

ID = "reload"


_UNLOADED = State("unloaded", ID, icon="reload", tone="chore")


class ReloadAction(EitherAction):
    id = rule = ID
    title = "Reload"
    summary = "One step of reloading, for the attack or the move."
    phases = ("missile", "movement")

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(figure.wields and figure.wields.reload)

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if not (figure.wields and figure.weapon and figure.weapon.item.unloaded):
            return Refusal(ID, "The crossbow is loaded.")
        if SHOT_CROSSBOW in figure.spent.marks:
            return Refusal(ID, "Reloading starts in the round after the shot.")
        return out_of_ammunition(figure, figure.wields) or super().bar(world, figure)

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return [Command(ID, intent=price) for price in self.prices(world, figure)]

    def label(self, world: World, figure: Figure, command: Command) -> str:
        assert figure.weapon
        price = self.price(world, figure, command)
        return f"Reload, {figure.weapon.item.unloaded} to go (uses the {price})"

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        assert figure.weapon
        super().perform(world, figure, command)
        item = replace(figure.weapon.item, unloaded=figure.weapon.item.unloaded - 1)
        world.put(figure.id, Weapon(item))
        world.emit(
            Handled("reloaded" if item.unloaded else "loaded", item.id, rule=ID, actor=figure.id)
        )


class Reload(Rule):
    id = ID
    title = "Reloading a crossbow"
    actions = (ReloadAction(),)

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        if figure.weapon and (steps := figure.weapon.item.unloaded):
            yield Status(_UNLOADED, f"Steps of reloading to go: {steps}.")
