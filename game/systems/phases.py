"""The six phases. Each Processor finds who may act, sorts them, and pushes their turns."""

import esper

from game.core.components import Position, Quickness
from game.core.figure import Figure
from game.core.scenario import Phase
from game.core.steps import Step
from game.core.world import World
from game.rules.morale.groups import CheckMorale
from game.rules.round.phases import Turn, compelled
from game.rules.round.strike_order import melee_order


def by_dex(world: World) -> list[Figure]:
    found = esper.get_components(Position, Quickness)
    ranked = sorted([(quickness.rank, entity) for entity, (_, quickness) in found])
    return [figure for _, entity in ranked if (figure := world.figures[entity]).present]


class PhaseProcessor(esper.Processor):
    phase: Phase

    def process(self, world: World) -> None:
        if world.phase == self.phase:
            world.push(*self.steps(world))

    def steps(self, world: World) -> list[Step]:
        return [Turn(figure.id) for figure in by_dex(world)]


class SurprisePhase(PhaseProcessor):
    phase = "surprise"


class MagicPhase(PhaseProcessor):
    phase = "magic"


class MissilePhase(PhaseProcessor):
    phase = "missile"


class MeleePhase(PhaseProcessor):
    phase = "melee"

    def steps(self, world: World) -> list[Step]:
        return _with_compulsions(world, melee_order(world, by_dex(world)))


class MoralePhase(PhaseProcessor):
    phase = "morale"

    def steps(self, world: World) -> list[Step]:
        # Under side initiative a figure rallies in its own turn.
        return [CheckMorale(), *([] if world.by_sides else super().steps(world))]


class MovementPhase(PhaseProcessor):
    phase = "movement"

    def steps(self, world: World) -> list[Step]:
        return _with_compulsions(world, [Turn(figure.id) for figure in by_dex(world)])


def _with_compulsions(world: World, turns: list[Turn]) -> list[Step]:
    return [
        step
        for turn in turns
        for step in (*compelled(world, world.figures[turn.actor], world.phase), turn)
    ]
