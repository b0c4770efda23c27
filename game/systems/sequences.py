"""The two turn sequences, and the steps that open and close a round."""

import esper

from game.core.components import Component
from game.core.events import PhaseBegan, RoundBegan
from game.core.scenario import PHASES
from game.core.steps import Step
from game.core.world import World
from game.rules.round.side_initiative import RollInitiative
from game.systems import phases


class Sequence(esper.Processor):
    """Lays out a round as it begins."""

    rule = "phases"

    def process(self, world: World) -> None:
        if world.phase == "round":
            first, *rest = self.order(world)
            world.phase = first
            world.emit(RoundBegan(rule=self.rule))
            world.emit(PhaseBegan(rule=self.rule))
            later = (step for phase in rest for step in (EndPhase(), BeginPhase(phase, self.rule)))
            world.push(*later, EndPhase(), EndRound())
            for rule in world.book.by_hook["round_begins"]:
                rule.round_begins(world)

    def order(self, world: World) -> tuple[str, ...]:
        return PHASES[PHASES.index(world.scenario.phase) :] if world.round == 1 else PHASES


class SideSequence(Sequence):
    rule = "side-initiative"

    def order(self, world: World) -> tuple[str, ...]:
        return ("initiative", "morale")


class InitiativePhase(esper.Processor):
    def process(self, world: World) -> None:
        if world.phase == "initiative":
            world.push(RollInitiative())


_BY_PHASES = (
    Sequence(), phases.SurprisePhase(), phases.MagicPhase(), phases.MissilePhase(),
    phases.MeleePhase(), phases.MoralePhase(), phases.MovementPhase(),
)  # fmt: skip
_BY_SIDES = (SideSequence(), InitiativePhase(), phases.MoralePhase())


def install(world: World) -> None:
    """Processors keep no state, so all worlds share them. esper runs them in the order added."""
    world.enter()
    for processor in _BY_SIDES if world.by_sides else _BY_PHASES:
        esper.add_processor(processor)


class BeginBattle(Step, frozen=True):
    def run(self, world: World) -> None:
        world.push(BeginRound())
        for rule in world.book.by_hook["battle_begins"]:
            rule.battle_begins(world)


class BeginRound(Step, frozen=True):
    def run(self, world: World) -> None:
        world.phase = "round"
        world.enter()
        esper.process(world)


class BeginPhase(Step, frozen=True):
    phase: str
    rule: str

    def run(self, world: World) -> None:
        world.phase = self.phase
        world.emit(PhaseBegan(rule=self.rule))
        world.enter()
        esper.process(world)


class EndPhase(Step, frozen=True):
    def run(self, world: World) -> None:
        for rule in world.book.by_hook["phase_ends"]:
            rule.phase_ends(world)


class EndRound(Step, frozen=True):
    def run(self, world: World) -> None:
        for rule in world.book.by_hook["round_ends"]:
            rule.round_ends(world)
            if world.result:
                return
        for kind in Component.__subclasses__():
            if kind.fleeting:
                for entity, _ in world.having(kind):
                    world.figures[entity].remove(kind)
        world.round += 1
        world.push(BeginRound())
