"""Wounds that close by themselves."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.action import Action
from game.core.blow import Blow
from game.core.commands import Preview
from game.core.components import Component, Condition, Health
from game.core.content import Creature, Element
from game.core.events import Damaged
from game.core.facts import Fact, listed
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import Processor, World
from game.rules.rolls.damage import heal

ID = "regeneration"


_SCARRED = State("scarred", ID, icon="flame", badge=False)


class Regenerates(Condition, frozen=True):
    amount: int = 0  # each round
    scarred_by: tuple[Element, ...] = ()
    state = State(
        "regenerates", ID, icon="heart", badge=False, tone="power", rank=90, ended_by=(), worth=0.6
    )

    @property
    def status(self) -> Status:
        but = f", but not {listed(self.scarred_by, 'or')} damage" if self.scarred_by else ""
        text = f"Regains {self.amount} hit points as each round ends{but}."
        return Status(self.state, text, f"{self.amount} a round")


class Regrowth(Fact, frozen=True):
    """Whether a wound would last."""

    name: str
    element: str
    amount: int
    scarred_by: tuple[Element, ...]

    @property
    def text(self) -> str:
        if self.element in self.scarred_by:
            return f"{self.name} cannot regrow {self.element} damage."
        lasts = f" Only {listed(self.scarred_by, 'or')} damage lasts." if self.scarred_by else ""
        return f"{self.name} regrows this damage, at {self.amount} a round.{lasts}"


class Regrow(Processor):
    def run(self, world: World) -> None:
        for entity, power, health in world.having_both(Regenerates, Health):
            figure = world.figures[entity]
            amount = min(power.amount, health.most - health.scars - health.hp)
            if figure.present and amount > 0:
                heal(world, figure, figure, amount, "", ID)


class Regeneration(Rule):
    id = ID
    title = "Regeneration"
    processors = (Regrow(),)

    def endows(self, creature: Creature) -> Iterator[Component]:
        if creature.regenerates:
            yield Regenerates(creature.regenerates, creature.scarred_by)

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        health = figure.health
        if health.scars and figure.present:
            text = f"Of its lost hit points, {health.scars} will not regrow."
            yield Status(_SCARRED, text, f"heals to {health.most - health.scars} at most")

    def modify(self, blow: Blow) -> None:
        if blow.weapon.element and (power := blow.target.get(Regenerates)):
            blow.lasting = blow.weapon.element in power.scarred_by

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        wounds = [(blow.target, blow.element) for blow in preview.forecasts if blow.damage]
        wounds += [(each.figure, each.element) for each in preview.effects if each.damage > 0]
        notes = [
            Regrowth(ID, world.figures[target].name, element, power.amount, power.scarred_by)
            for target, element in dict.fromkeys(wounds)
            if (power := world.figures[target].get(Regenerates))
        ]
        return replace(preview, notes=(*notes, *preview.notes)) if notes else preview

    def hurt(self, world: World, figure: Figure, damaged: Damaged) -> None:
        if (power := figure.get(Regenerates)) and damaged.element in power.scarred_by:
            health = figure.health
            scars = min(health.scars + damaged.amount, health.most - health.hp)
            world.put(figure.id, replace(health, scars=scars))
