"""Wounds that close by themselves."""

from msgspec.structs import replace

from game.core.events import Damaged
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.damage import heal


class Regeneration(Rule):
    id = "regeneration"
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
