"""A shield given up to cancel a hit."""

from collections.abc import Sequence
from typing import ClassVar

from game.core.action import Action, Pass
from game.core.commands import Command
from game.core.components import Shield
from game.core.events import ShieldBroken
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast
from game.core.rule import Rule
from game.core.steps import Question
from game.core.world import World
from game.rules.gear.kit import uses_shield
from game.rules.rolls.to_hit import Land

ID = "shield-sacrifice"


def may_sacrifice(world: World, figure: Figure) -> bool:
    return world.uses(ID) and uses_shield(world, figure) and not figure.helpless


def _landing(world: World) -> tuple[int, Land]:
    """The hit that is waiting on the answer, and its place on the stack."""
    steps = reversed(list(enumerate(world.stack)))
    return next((place, step) for place, step in steps if isinstance(step, Land))


class SacrificeAction(Action):
    id = "sacrifice_shield"
    rule = ID
    title = "Sacrifice shield"
    summary = "The hit does nothing, but the shield is destroyed and AC is 1 worse."

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        place, landing = _landing(world)
        del world.stack[place]
        world.remove(figure.id, Shield)
        world.emit(ShieldBroken(rule=ID, actor=figure.id, target=landing.attack.attacker))


class MaySacrifice(Question, frozen=True):
    kind: ClassVar[str] = ID
    decline: ClassVar[Pass] = Pass("Take the hit")

    def prompt(self, world: World) -> str:
        attacker = world.figures[self.threat(world).attacker]
        return f"{attacker.name} hits. Should {world.figures[self.actor].name} give up the shield?"

    def answers(self, world: World) -> Sequence[Action]:
        return (SacrificeAction(),)

    def stands(self, world: World) -> bool:
        return may_sacrifice(world, world.figures[self.actor])

    def threat(self, world: World) -> Forecast:
        return _landing(world)[1].forecast


class ShieldSacrifice(Rule):
    id = ID
    title = "Shield sacrifice"

    def hit(self, world: World, attack: Attack) -> None:
        if world.figures[attack.target].shield and not _landing(world)[1].forecast.futile:
            world.push(MaySacrifice(attack.target))
