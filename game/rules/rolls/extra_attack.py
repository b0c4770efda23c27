"""An attack offered outside a figure's turn, or after its own."""

from collections.abc import Sequence
from typing import ClassVar

from game.core.action import Action, Pass
from game.core.commands import Command
from game.core.content import WeaponKind
from game.core.facts import Note, label
from game.core.forecast import Attack
from game.core.steps import Question
from game.core.world import World
from game.rules.rolls.attacking import REGULAR, AttackingAction, Grant
from game.rules.round.action_economy import may_strike, spend

_WHOM = label("action-economy", "whom", "whom does the {name} strike?")


class ExtraAttack(Question, frozen=True):
    grant: Grant
    note: Note  # why it is offered

    kind: ClassVar[str] = "extra-attack"
    decline: ClassVar[Pass] = Pass("Let it go")

    def rule(self) -> str:
        return "action-economy" if self.grant.kind == REGULAR else self.grant.kind

    def prompt(self, world: World) -> str:
        return f"{world.figures[self.actor].name}: {self.note.text}"

    def answers(self, world: World) -> Sequence[Action]:
        return [
            type(action)(self.grant)
            for action in world.book.actions
            if action.id in self.grant.actions and isinstance(action, AttackingAction)
        ]

    def stands(self, world: World) -> bool:
        figure, grant = world.figures[self.actor], self.grant
        if not may_strike(figure) or figure.spent.extras.count(grant.kind) >= grant.cap:
            return False
        return super().stands(world)

    def answer(self, world: World, action: Action, command: Command) -> None:
        if action.id in self.grant.actions and self.grant.kind != REGULAR:
            spend(world, world.figures[self.actor], extra=self.grant.kind)
        super().answer(world, action, command)


def follow_up(attack: Attack, weapon: WeaponKind) -> ExtraAttack:
    """The next of a monster's several natural attacks, which may go to another foe."""
    grant = Grant(prefer=attack.target, weapon=weapon)
    return ExtraAttack(attack.attacker, grant, _WHOM.of(weapon.id))
