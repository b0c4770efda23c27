"""What a rule can take part in, and the book of the rules that one battle uses."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.core.action import Action
from game.core.blow import Blow
from game.core.board import Square
from game.core.commands import Preview, Refusal, Risk
from game.core.components import Component
from game.core.content import Creature, Row, WeaponKind
from game.core.events import Checked, Damaged
from game.core.facts import Note
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast, Modifier
from game.core.routes import Gait, Way
from game.core.scenario import PHASES, HouseRules, Scenario
from game.core.states import Status
from game.core.world import Processor, Step, World


class Interruption(NamedTuple):
    """Something that happens to a mover in `route[index]`, before its next step."""

    place: int
    steps: tuple[Step, ...]
    halts: bool = False
    first: bool = False  # it comes before any other in that place


class Rule:
    """A rule overrides the hooks that concern it. They are called in the book's order."""

    id = ""
    title = ""
    fixed = False  # cannot be left out
    optional = False  # off unless the scenario turns it on
    blows: tuple[str, ...] = ("melee", "charge", "missile")  # those that `modify` is asked about
    situational = False  # `modify` turns on where figures stand, or on what they did this round
    carried = False  # `modify` is asked last, and only if the weapon inflicts something
    rolls_ahead = False  # its check is made unasked, in case it is wanted, and is no use of it
    actions: tuple[Action, ...] = ()
    processors: tuple[Processor, ...] = ()
    restricts: tuple[str, ...] = ()  # the deeds that `forbids` is asked about

    @staticmethod
    def plain(name: str, title: str, *actions: Action, fixed: bool = False) -> "Rule":
        """A rule with no hooks: it only offers actions, or has its functions called by others."""
        rule = Rule()
        rule.id, rule.title, rule.actions, rule.fixed = name, title, actions, fixed
        return rule

    def idle(self, scenario: Scenario) -> bool:
        """Whether it can have no part in this battle. Then it is never asked, and costs nothing."""
        return False

    # A figure

    def endows(self, creature: Creature) -> Iterable[Component]:
        """The components that such a creature starts with."""
        return ()

    def statuses(self, world: World, figure: Figure) -> Iterable[Status]:
        """What its card should say of it, besides its conditions."""
        return ()

    def aids(self, world: World, figure: Figure, test: Note) -> Iterable[Modifier]:
        """Modifiers to a save, an ability check, a skill roll or a morale check."""
        return ()

    def checked(self, world: World, check: Checked) -> None:
        """Such a roll has been made, and is about to be reported."""

    def guards(self, world: World, figure: Figure) -> Iterable[Modifier]:
        """Parts of its AC besides its armour and shield. A minus is better."""
        return ()

    # A command

    def forbids(self, world: World, figure: Figure, deed: str, using: Row | None) -> Refusal | None:
        """A deed is an action's id; "step"; "chant", using a spell; "aim", using a missile; or
        "wield", using a weapon, which may turn only on the figure's conditions, mount and species.
        """
        return None

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        """The preview, with anything more that a player should know."""
        return preview

    def acts(self, world: World, figure: Figure, action: Action) -> None:
        """A command is about to be carried out."""

    def drew(self, world: World, figure: Figure) -> None:
        """It has just taken another weapon in hand."""

    # A blow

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

    # Damage of any kind

    def resists(
        self, world: World, figure: Figure, element: str, weapon: WeaponKind | None
    ) -> Modifier | None:
        """How much of such damage gets through, in per cent, if not all."""
        return None

    def exempts(self, world: World, figure: Figure, threat: str) -> Note | None:
        """Why it is immune to the affliction, or the spell's effect, that has this id."""
        return None

    def hurt(self, world: World, figure: Figure, damaged: Damaged) -> None:
        """After damage of any kind, and before any fall."""

    def fell(self, world: World, figure: Figure) -> None:
        """It is down."""

    # A move

    def speeds(self, world: World, figure: Figure) -> Iterable[Modifier]:
        """Parts of its move, in feet. They may turn only on its own kit, mount and conditions."""
        return ()

    def ways(self, world: World, figure: Figure) -> Iterable[Way]:
        """How it can move besides walking. They may turn only on its own conditions."""
        return ()

    def narrows(self, world: World, mover: Figure, gait: Gait) -> Gait:
        """The steps that are open to it, less any that this rule closes."""
        return gait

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

    def charged(self, world: World, charge: Attack) -> None:
        """A charger has arrived. Steps pushed now come before any blow."""

    # The round

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        """What a horse, or a figure with a condition, does unasked in melee or movement."""
        return None

    def battle_begins(self, world: World) -> None:
        """Before round 1."""

    def round_begins(self, world: World) -> None:
        """Before the first phase."""

    def phase_ends(self, world: World) -> None:
        """`world.phase` is the one that is ending."""

    def round_ends(self, world: World) -> None:
        """After the upkeep, and before fleeting components are removed."""

    def judge(self, world: World) -> None:
        """Somebody's standing has changed: is the battle over?"""


class Book:
    """The rules in force, sorted by hook so that a blow asks only those that may answer."""

    def __init__(self, rules: Sequence[Rule], house: HouseRules, idle: Sequence[Rule] = ()) -> None:
        self._all, self._house = rules, house
        self._may_idle = [rule for rule in rules if type(rule).idle is not Rule.idle]
        self._suited = {tuple(idle): self}
        self.rules = [
            rule
            for rule in rules
            if rule.fixed
            or (rule.id not in house.off and (rule.id in house.on or not rule.optional))
        ]
        self.ids = frozenset(rule.id for rule in self.rules)
        self.rules = [rule for rule in self.rules if rule not in idle]
        actions = [action for rule in self.rules for action in rule.actions]
        self.actions = [action for action in actions if not action.any_time]
        self.any_time = {action.id: action for action in actions if action.any_time}
        self.free_actions = [action for action in self.actions if action.free]
        # What can open a turn, by phase. Under side initiative nothing is tied to one.
        opening = [action for action in self.actions if not action.incidental]
        self.opening: dict[str, list[Action]] = {
            phase: [action for action in opening if phase in action.phases] for phase in PHASES
        }
        self.opening["action"] = opening
        self.processors = [processor for rule in self.rules for processor in rule.processors]
        self.restricting = {
            deed: [rule for rule in self.rules if deed in rule.restricts]
            for each in self.rules
            for deed in each.restricts
        }
        self.by_hook = {
            hook: [rule for rule in self.rules if getattr(type(rule), hook) is not default]
            for hook, default in vars(Rule).items()
            if callable(default) and hook != "plain"
        }
        self.modifying = {
            sort: [
                rule for rule in self.by_hook["modify"] if sort in rule.blows and not rule.carried
            ]
            for sort in Rule.blows
        }
        self.carried = [rule for rule in self.rules if rule.carried]

    def suited_to(self, scenario: Scenario) -> "Book":
        """The same book, without the actions and hooks of the rules that are idle there."""
        idle = tuple([rule for rule in self._may_idle if rule.idle(scenario)])
        if idle not in self._suited:
            self._suited[idle] = Book(self._all, self._house, idle)
        return self._suited[idle]

    def resistance(
        self, world: World, figure: Figure, element: str, weapon: WeaponKind | None = None
    ) -> Modifier | None:
        """The figure's strongest resistance to such damage."""
        best = None
        for rule in self.by_hook["resists"]:
            found = rule.resists(world, figure, element, weapon)
            if found and not (best and best.value <= found.value):
                best = found
        return best

    def immunity(self, world: World, figure: Figure, threat: str) -> Note | None:
        """The first reason that any rule gives. See `Rule.exempts`."""
        for rule in self.by_hook["exempts"]:
            if why := rule.exempts(world, figure, threat):
                return why
        return None

    def why_not(self, name: str, asking: str) -> Refusal:
        """For an action that the decision does not offer at all."""
        for rule in self._all:
            for action in rule.actions:
                if action.id == name:
                    if rule.id not in self.ids:
                        return Refusal(rule.id, f"{rule.title} is left out of this battle.")
                    return Refusal(asking, f"{action.title} is no answer to this decision.")
        return Refusal(asking, f"There is no action '{name}' here.")
