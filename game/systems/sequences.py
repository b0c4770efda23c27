"""The two turn sequences, and the steps that open and close a round."""

from game.core.events import PhaseBegan, RoundBegan
from game.core.scenario import PHASES
from game.core.world import Step, World


class BeginBattle(Step, frozen=True):
    def run(self, world: World) -> None:
        world.push(BeginRound())
        for rule in world.book.by_hook["battle_begins"]:
            rule.battle_begins(world)


class BeginRound(Step, frozen=True):
    """Lays out the round's phases, and begins the first."""

    def run(self, world: World) -> None:
        phases: tuple[str, ...] = PHASES[
            PHASES.index(world.scenario.phase) if world.round == 1 else 0 :
        ]
        rule = "phases"
        if world.by_sides:
            phases, rule = ("initiative", "morale"), "side-initiative"
        world.phase = phases[0]
        world.emit(RoundBegan(rule=rule))
        world.emit(PhaseBegan(rule=rule))
        later = (step for phase in phases[1:] for step in (EndPhase(), BeginPhase(phase, rule)))
        world.push(*later, EndPhase(), EndRound())
        for each in world.book.by_hook["round_begins"]:
            each.round_begins(world)
        world.process(world.phase)


class BeginPhase(Step, frozen=True):
    phase: str
    rule: str

    def run(self, world: World) -> None:
        world.phase = self.phase
        world.emit(PhaseBegan(rule=self.rule))
        world.process(self.phase)


class EndPhase(Step, frozen=True):
    def run(self, world: World) -> None:
        for rule in world.book.by_hook["phase_ends"]:
            rule.phase_ends(world)


class EndRound(Step, frozen=True):
    def run(self, world: World) -> None:
        world.process("upkeep")
        for rule in world.book.by_hook["round_ends"]:
            rule.round_ends(world)
            if world.result:
                return
        world.process("between rounds")
        world.round += 1
        world.push(BeginRound())
