"""Twice the move, for the attack as well."""

from game.core.commands import Command
from game.core.components import Condition
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.states import State
from game.core.world import World
from game.rules.movement.move import MoveAction, allowance


class Ran(Condition, frozen=True):
    fleeting = True
    state = State(
        "running", "run", "Has run, and makes no attack of any kind this round.", icon="run",
        badge=False, tone="chore", rank=62, prevents=("attacking",), ended_by=(),
    )  # fmt: skip


class RunAction(MoveAction):
    id = rule = "run"
    title = "Run"
    summary = "Up to twice the move. No attack of any kind this round, and no parry."
    uses_attack = True

    def limit(self, world: World, figure: Figure) -> int:
        return 2 * allowance(world, figure)

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        world.put(figure.id, Ran())
        super().perform(world, figure, command)


RUNNING = Rule.plain("run", "Running", RunAction())
