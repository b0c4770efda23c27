"""What a battle is waiting for: who must choose, about what, and the legal options."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.action import Action, Aim
from game.core.board import Square
from game.core.commands import CORRECT, Command, Preview, Refusal, Refused
from game.core.forecast import Forecast
from game.core.steps import Question
from game.core.world import World

_OFF_THE_MAP = Refusal("squares", "That square is off the map.")


class Decision:
    """Good until the battle next changes. Options are worked out only when asked for.

    `kind` is turn, parry, shield-sacrifice, meet-charge, extra-attack, deployment, initiative
    or begin. Passing is always legal. Conceding and correcting are not among `actions`.
    """

    __slots__ = ("_open", "actor", "figure", "kind", "question", "side", "world")

    def __init__(self, world: World, question: Question) -> None:
        self.world = world
        self.question = question
        self.kind = question.kind
        self.actor = question.actor
        self.figure = world.figures[question.actor]
        self.side = self.figure.side
        self._open: dict[str, Action | Refusal] = {}

    @property
    def rule(self) -> str:
        return self.question.rule()

    @property
    def prompt(self) -> str:
        return self.question.prompt(self.world)

    @property
    def threat(self) -> Forecast | None:
        return self.question.threat(self.world)

    @property
    def actions(self) -> list[Action]:
        """Those to show, open or barred, with passing last."""
        offered = self.question.actions(self.world)
        return [*(a for a in offered if a.suits(self.world, self.figure)), self.question.decline]

    @property
    def open_actions(self) -> list[Action]:
        return [action for action in self.actions if not self.bar(action.id)]

    @property
    def worthwhile(self) -> bool:
        """Whether more is on offer than parrying, changing weapons and the like."""
        return any(map(self.is_worthwhile, self.open_actions))

    def is_worthwhile(self, action: Action) -> bool:
        return action.worthwhile(self.world, self.figure)

    def action(self, name: str) -> Action | Refusal:
        found = self._open.get(name)
        if found is None:
            found = self._open[name] = self._find(name)
        return found

    def _find(self, name: str) -> Action | Refusal:
        world, figure, question = self.world, self.figure, self.question
        if name == "pass":
            return question.decline
        for action in question.actions(world):
            if action.id == name:
                barred = question.bar(world, figure, action)
                if not barred and not action.suits(world, figure):
                    barred = Refusal(action.rule, f"{figure.name} cannot do that.")
                return barred or action
        return world.book.any_time.get(name) or world.book.why_not(name, self.rule)

    def bar(self, name: str) -> Refusal | None:
        """Why this action has no legal option now."""
        action = self.action(name)
        if isinstance(action, Refusal):
            return action
        if action.possible(self.world, self.figure):
            return None
        return Refusal(action.rule, action.nothing)

    def options(self, name: str) -> Iterator[Command]:
        """The action's legal commands. Those that lunge or charge leave the square open, and an
        area spell is offered at figures' squares, though `refusal` accepts any in range.
        """
        action = self.action(name)
        return iter(()) if isinstance(action, Refusal) else action.options(self.world, self.figure)

    def variants(self, command: Command) -> list[Command]:
        """A lunge or charge, from each square that it could be made from."""
        action = self.accepted(command)
        squares = action.approaches(self.world, self.figure, command)
        return [replace(command, square=square) for square in squares]

    def destinations(self, name: str) -> int:
        """A mask of the squares that a move can end in."""
        action = self.action(name)
        return 0 if isinstance(action, Refusal) else action.destinations(self.world, self.figure)

    def squares(self, name: str) -> list[Square]:
        return list(self.world.board.grid.squares(self.destinations(name)))

    def refusal(self, command: Command) -> Refusal | None:
        action = self.action(command.action)
        if isinstance(action, Refusal):
            return action
        if command.correction and command.action != CORRECT:
            return Refusal(self.rule, "A correction is a command by itself.")
        if command.square and not self.world.board.holds(command.square):
            return _OFF_THE_MAP
        return action.check(self.world, self.figure, command)

    def outcome(self, command: Command) -> Preview:
        """The command's route, blows, effects and risks, which are all that a computer weighs."""
        return self.accepted(command).preview(self.world, self.figure, command)

    def preview(self, command: Command) -> Preview:
        """Its outcome, with all that any rule would warn a player of."""
        action, preview = self.accepted(command), self.outcome(command)
        for rule in self.world.book.by_hook["warns"]:
            preview = rule.warns(self.world, self.figure, action, preview)
        return preview

    def label(self, command: Command) -> str:
        return self.accepted(command).label(self.world, self.figure, command)

    def aim(self, command: Command) -> Aim:
        return self.accepted(command).aim_of(self.world, command)

    def most_targets(self, command: Command) -> int:
        return self.accepted(command).most_targets(self.world, self.figure, command)

    def answer(self, action: Action, command: Command) -> None:
        """The battle's own way in. Everyone else calls `Battle.apply`."""
        if action.any_time:
            action.perform(self.world, self.figure, command)
            return
        for rule in self.world.book.by_hook["acts"]:
            rule.acts(self.world, self.figure, action)
        self.question.answer(self.world, action, command)

    def accepted(self, command: Command) -> Action:
        """The action that would carry it out. Raises Refused."""
        if refusal := self.refusal(command):
            raise Refused(refusal)
        action = self._open[command.action]
        assert isinstance(action, Action)
        return action
