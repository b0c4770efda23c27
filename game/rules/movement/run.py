"""Twice the move, for the attack as well."""

from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.movement.move import MoveAction, allowance


class RunAction(MoveAction):
    id = rule = "run"
    title = "Run"
    summary = "Up to twice the move. Uses the attack too, so no parry and no meeting a charge."
    uses_attack = True

    def limit(self, world: World, figure: Figure) -> int:
        return 2 * allowance(world, figure)


RUNNING = Rule.plain("run", "Running", RunAction())
