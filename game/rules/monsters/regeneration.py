"""Wounds that close by themselves."""

from msgspec.structs import replace

from game.core.content import Element
from game.core.events import Damaged
from game.core.figure import Figure
from game.core.forecast import Note
from game.core.rule import Rule
from game.core.world import World
from game.rules.rolls.damage import heal

ID = "regeneration"


def regrowth(world: World, target: Figure, element: Element) -> tuple[Note, ...]:
    """Whether such a wound would last, if the target is one that regenerates."""
    nature = target.nature
    if not (nature.regenerates and world.uses(ID)):
        return ()
    if element in nature.scarred_by:
        return (Note(ID, f"{target.name} cannot regrow {element} damage."),)
    text = f"{target.name} regrows this damage, at {nature.regenerates} a round."
    if nature.scarred_by:
        text += f" Only {' or '.join(nature.scarred_by)} damage lasts."
    return (Note(ID, text),)


class Regeneration(Rule):
    id = ID
    title = "Regeneration"

    def hurt(self, world: World, figure: Figure, damaged: Damaged) -> None:
        if damaged.element in figure.nature.scarred_by:
            health = figure.health
            scars = min(health.scars + damaged.amount, health.most - health.hp)
            figure.put(replace(health, scars=scars))

    def round_ends(self, world: World) -> None:
        for figure in world.figures.values():
            if figure.nature.regenerates and figure.present:
                health = figure.health
                amount = min(figure.nature.regenerates, health.most - health.scars - health.hp)
                if amount > 0:
                    heal(world, figure, figure, amount, "", self.id)
