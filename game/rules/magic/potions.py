"""A draught in the magic phase."""

from collections.abc import Iterable

from game.core.action import Action
from game.core.commands import Command, Preview, Refusal
from game.core.dice import dice
from game.core.events import Handled
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.gear.kit import take_out
from game.rules.magic.effects.aiding import healing
from game.rules.rolls.damage import heal

ID = "potions"


def _potions(world: World, figure: Figure) -> list[str]:
    kinds = world.content.items
    return [i.id for i in figure.carries.items if i.id in kinds and kinds[i.id].use == "potion"]


class DrinkAction(Action):
    id = "drink"
    rule = ID
    title = "Drink"
    summary = "Uses the attack. Neither contact nor a wound prevents it."
    phases = ("magic",)
    uses_attack = minor = True

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(_potions(world, figure))

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        unhurt = figure.health.hp == figure.health.most
        return Refusal(ID, f"{figure.name} is unhurt.") if unhurt else None

    def worthwhile(self, world: World, figure: Figure) -> bool:
        """At half its hit points, or sooner if the battle turns on it and none would be wasted."""
        hp, most = figure.health.hp, figure.health.most
        vital = any(objective.who == figure.name for objective in world.scenario.objectives)
        heals = (dice(world.content.items[item].heals).most for item in _potions(world, figure))
        return 2 * hp <= most or (vital and any(hp + amount <= most for amount in heals))

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return [Command(self.id, item=item) for item in dict.fromkeys(_potions(world, figure))]

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        return None if command.item in _potions(world, figure) else Refusal(ID, "No such potion.")

    def label(self, world: World, figure: Figure, command: Command) -> str:
        return f"Drink {world.content.items[command.item].title.lower()}"

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        effect = healing(figure, dice(world.content.items[command.item].heals))
        title = self.label(world, figure, command)
        return Preview(title, effects=(effect,), notes=self.notes)

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        heals = world.content.items[take_out(world, figure, command.item).id].heals
        world.emit(Handled("drank", command.item, rule=ID, actor=figure.id))
        amount = max(world.dice.total("healing", dice(heals), figure.id), 1)
        heal(world, figure, figure, amount, heals, ID)


POTIONS = Rule.plain(ID, "Potions", DrinkAction())
