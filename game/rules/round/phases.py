"""A figure's turn in a phase, or in its side's go."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from game.core.action import Action, Pass
from game.core.commands import Command, Refusal
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.scenario import PHASES
from game.core.steps import Question
from game.core.world import Step, World
from game.rules.round.action_economy import ATTACK_SPENT, MOVE_SPENT, spend, unready

_HORSE = Refusal("mounted", "A horse does nothing but kick.")
SIX_PHASES = Rule.plain("phases", "The six phases", fixed=True)


def out_of_phase(action: Action) -> Refusal:
    phases = " or ".join(phase for phase in PHASES if phase in action.phases)
    return Refusal("phases", f"{action.title} belongs to the {phases} phase.")


class Turn(Question, frozen=True):
    """It stays on the stack until the figure passes or has nothing left to do."""

    # In melee: the S-R held as the phase began, and whether all foes in reach were fresh.
    rating: int = 0
    fresh: bool = False
    together: bool = False  # friends may interleave

    kind: ClassVar[str] = "turn"
    decline: ClassVar[Pass] = Pass("End turn")

    def rule(self) -> str:
        return "phases"

    def prompt(self, world: World) -> str:
        return f"{world.figures[self.actor].name} to act."

    def actions(self, world: World) -> Sequence[Action]:
        return world.book.actions

    def bar(self, world: World, figure: Figure, action: Action) -> Refusal | None:
        if not figure.ready:
            return unready(figure)
        if figure.is_horse and not action.for_horses:
            return _HORSE
        if not world.by_sides and world.phase not in action.phases:
            return out_of_phase(action)
        if action.uses_attack and figure.spent.attack:
            return ATTACK_SPENT
        if action.uses_move and figure.spent.move and not action.resumes(figure):
            return MOVE_SPENT
        return action.bar(world, figure) or world.forbidden(figure, action.id)

    def stands(self, world: World) -> bool:
        figure = world.figures[self.actor]
        if not figure.ready or (figure.prevented and "turns" in figure.prevented):
            return False
        spent = figure.spent
        for action in world.book.opening[world.phase]:
            if (action.uses_attack and spent.attack) or (action.uses_move and spent.move):
                continue
            if (
                action.suits(world, figure)
                and not self.bar(world, figure, action)
                and action.possible(world, figure)
            ):
                return True
        return False

    def answer(self, world: World, action: Action, command: Command) -> None:
        figure = world.figures[self.actor]
        if action is self.decline:
            world.stack.pop()
        elif action.uses_attack or action.uses_move:
            spend(
                world,
                figure,
                attack=action.id if action.uses_attack else "",
                move=action.id if action.uses_move else "",
            )
        action.perform(world, figure, command)


def pending_turns(world: World) -> Iterator[tuple[int, Turn]]:
    """The turns still to come in this phase, the next first, with their places on the stack."""
    for place in range(len(world.stack) - 1, -1, -1):
        step = world.stack[place]
        if isinstance(step, Turn):
            yield place, step


def compelled(world: World, figure: Figure, phase: str) -> list[Step]:
    """What the rules make a figure do, unasked, when its place in this phase comes."""
    if not (figure.conditions or figure.is_horse):  # most figures, most of the time
        return []
    steps = [rule.compels(world, figure, phase) for rule in world.book.by_hook["compels"]]
    return [step for step in steps if step]
