"""What a rule can take part in, and the book of the rules that one battle uses."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.core.action import Action
from game.core.commands import Refusal, Risk
from game.core.scenario import PHASES, HouseRules

if TYPE_CHECKING:
    from game.core.blow import Blow
    from game.core.board import Square
    from game.core.content import WeaponKind
    from game.core.events import Damaged
    from game.core.figure import Figure
    from game.core.forecast import Attack, Forecast
    from game.core.steps import Step
    from game.core.world import World


class Interruption(NamedTuple):
    """Something that happens to a mover in `route[index]`, before its next step."""

    place: int
    steps: tuple[Step, ...]
    halts: bool = False


class Rule:
    """A rule overrides the hooks that concern it. They are called in the book's order."""

    id = ""
    title = ""
    fixed = False  # cannot be left out
    optional = False  # off unless the scenario turns it on
    situational = False  # `modify` turns on where figures stand, or on what they did this round
    actions: tuple[Action, ...] = ()

    def modify(self, blow: Blow) -> None:
        """Adds to a forecast. It must roll nothing and change nothing else."""

    def intents(self, attacker: Figure, weapon: WeaponKind, target: Figure) -> Iterable[str]:
        """What a melee attack could be declared to do in place of damage."""
        return ()

    def announced(self, world: World, attack: Attack) -> None:
        """A blow is about to be rolled. Steps pushed now come before the roll."""

    def strays(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> Figure | None:
        """Whom this roll hits in place of its target."""
        return None

    def rolled(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> None:
        """The d20 is cast. Steps pushed now come after any damage."""

    def hit(self, world: World, attack: Attack) -> None:
        """Steps pushed now come between the hit and its damage."""

    def landed(self, world: World, attack: Attack, damage: int) -> None:
        """A hit has done its damage, which may be none."""

    def hurt(self, world: World, figure: Figure, damaged: Damaged) -> None:
        """After damage of any kind, and before any fall."""

    def fell(self, world: World, figure: Figure) -> None:
        """It is down."""

    def risks(self, world: World, mover: Figure, route: Sequence[Square], how: str) -> list[Risk]:
        """What a player should be warned of on this route. `how` is the move's rule."""
        return []

    def interrupts(
        self, world: World, mover: Figure, route: Sequence[Square], how: str
    ) -> Interruption | None:
        """The first thing that this rule does to a mover on this route."""
        return None

    def sets_off(self, world: World, mover: Figure, how: str) -> None:
        """Before the first step of a move."""

    def moved(self, world: World, mover: Figure) -> None:
        """A figure has come to rest somewhere new."""

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        """What the figure does unasked when its place comes, in melee or movement."""
        return None

    def battle_begins(self, world: World) -> None:
        """Before round 1."""

    def round_begins(self, world: World) -> None:
        """Before the first phase."""

    def phase_ends(self, world: World) -> None:
        """`world.phase` is the one that is ending."""

    def round_ends(self, world: World) -> None:
        """Before fleeting components are removed."""

    def judge(self, world: World) -> None:
        """Somebody's standing has changed: is the battle over?"""


class Book:
    """The rules in force, sorted by hook so that a blow asks only those that may answer."""

    def __init__(self, rules: Sequence[Rule], house: HouseRules) -> None:
        self._all = rules
        self.rules = [
            rule
            for rule in rules
            if rule.fixed
            or (rule.id not in house.off and (rule.id in house.on or not rule.optional))
        ]
        self.ids = frozenset(rule.id for rule in self.rules)
        self.actions = [action for rule in self.rules for action in rule.actions]
        self.free_actions = [action for action in self.actions if action.free]
        # What can open a turn, by phase. Under side initiative nothing is tied to one.
        opening = [action for action in self.actions if not action.incidental]
        self.opening: dict[str, list[Action]] = {
            phase: [action for action in opening if phase in action.phases] for phase in PHASES
        }
        self.opening["action"] = opening
        self.by_hook = {
            hook: [rule for rule in self.rules if getattr(type(rule), hook) is not default]
            for hook, default in vars(Rule).items()
            if callable(default)
        }

    def why_not(self, name: str, asking: str) -> Refusal:
        """For an action that the decision does not offer at all."""
        for rule in self._all:
            for action in rule.actions:
                if action.id == name:
                    if rule.id not in self.ids:
                        return Refusal(rule.id, f"{rule.title} is left out of this battle.")
                    return Refusal(asking, f"{action.title} is no answer to this decision.")
        return Refusal(asking, f"There is no action '{name}' here.")
