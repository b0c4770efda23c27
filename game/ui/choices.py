"""One decision as the player meets it: its buttons, its targets, and the choice so far.

Nothing here knows a rule. It sorts the commands that the engine offers, and asks it for refusals.
"""

from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.core.action import Action, Aim
from game.core.board import Square
from game.core.commands import Command, Preview, Refusal
from game.core.decision import Decision
from game.core.forecast import Forecast
from game.files.paths import asset
from game.systems.view import View

# A click on a foe never uses up a spell or tries a trick unless its button was pressed first.
NEVER_OBVIOUS = ("cast", "improvise")
_BARE_RINGS = 3  # a line of sight may slip between the squares of one
_SHORT_TITLES = asset("words/screens.toml", dict[str, str], "short_titles")


def short_title(action: Action) -> str:
    """Its title, or a shorter one that fits on a button."""
    return _SHORT_TITLES.get(action.id, action.title)


class Way(NamedTuple):
    """An action with one item and intent. `command` is an example, at some target or square."""

    label: str
    command: Command
    aim: Aim
    refusal: Refusal | None = None

    @property
    def thing(self) -> str:
        """The id of its weapon, spell or manoeuvre, whatever scroll or wand holds it."""
        return self.command.item.rpartition(":")[2]


def _rim(box: Rect) -> set[Square]:
    across = {(x, y) for x in range(box.left, box.right) for y in (box.top, box.bottom - 1)}
    return across | {(x, y) for y in range(box.top, box.bottom) for x in (box.left, box.right - 1)}


class Choices:
    def __init__(self, decision: Decision, view: View) -> None:
        self.decision, self.view = decision, view
        self.armed: Way | None = None
        self.named: tuple[int, ...] = ()  # a spell's targets so far
        self.picked = 0  # the figure being deployed
        self.at_horses = False
        self._options: dict[str, list[Command]] = {}
        self._ways: dict[str, list[Way]] = {}
        self._previews: dict[Command, Preview] = {}
        self._lanes: dict[int, Refusal | None] = {}
        self._masks: dict[str, int] = {}
        self._aimable: dict[Way, int] = {}
        *self.actions, self.decline = decision.actions
        self.bars = {action.id: self._bar(action) for action in self.actions}
        self.open = [action for action in self.actions if not self.bars[action.id]]
        self.deploying = decision.kind == "deployment"

    def _bar(self, action: Action) -> Refusal | None:
        refusal = self.decision.bar(action.id)
        if refusal and action.aim == "figure" and any(not w.refusal for w in self.ways(action)):
            return None  # an area spell, with only empty ground in range
        return refusal

    def options(self, action: str) -> list[Command]:
        if action not in self._options:
            self._options[action] = list(self.decision.options(action))
        return self._options[action]

    def destinations(self, action: str) -> int:
        if action not in self._masks:
            self._masks[action] = self.decision.destinations(action)
        return self._masks[action]

    def aimable(self, way: Way) -> int:
        """The mask of squares that it may be aimed at, searched outwards from the figure."""
        if way not in self._aimable:
            board, figure = self.view.board, self.decision.figure
            found, ring, bare = 0, Rect(figure.at, (figure.size, figure.size)), 0
            while bare < _BARE_RINGS:
                legal = [
                    square
                    for square in _rim(ring)
                    if board.holds(square)
                    and not self.decision.refusal(replace(way.command, square=square))
                ]
                found |= sum(map(board.grid.bit, legal))
                ring, bare = ring.inflate(2, 2), 0 if legal else bare + 1
            self._aimable[way] = found
        return self._aimable[way]

    def preview(self, command: Command) -> Preview:
        if command not in self._previews:
            self._previews[command] = self.decision.preview(command)
        return self._previews[command]

    def blocked_charge(self, target: int) -> Refusal | None:
        """The refusal of a charge at this figure, if it is for want of a clear lane."""
        if target not in self._lanes:
            refusal = self.decision.refusal(Command("charge", target))
            self._lanes[target] = refusal if refusal and refusal.blocked else None
        return self._lanes[target]

    def worthwhile(self, action: Action) -> bool:
        return self.decision.is_worthwhile(action)

    def ways(self, action: Action) -> list[Way]:
        """Every way to use the action. Those that are refused just now carry the reason."""
        if action.id not in self._ways:
            self._ways[action.id] = self._find_ways(action)
        return self._ways[action.id]

    def _find_ways(self, action: Action) -> list[Way]:
        decision, world, figure = self.decision, self.decision.world, self.decision.figure
        if isinstance(decision.action(action.id), Refusal):
            return []
        found: dict[tuple[str, str, int], Way] = {}
        with_items = (command for command in action.candidates(world, figure) if command.item)
        for command in (*self.options(action.id), *with_items):
            key = (command.item, command.intent, command.target * (action.aim == "item"))
            if key in found:
                continue
            tries = [command]
            if command.square:
                tries += [replace(command, square=s) for s in self.view.board.around(figure.at)]
            legal = next((each for each in tries if not decision.refusal(each)), None)
            found[key] = Way(
                action.label(world, figure, command),
                legal or command,
                action.aim_of(world, command),
                None if legal else decision.refusal(command),
            )
        return list(found.values())

    def for_bar(self, room: int, wanted: str) -> list[Action]:
        """Up to `room` actions for the bar. The barred and the minor are left out first."""
        phase = self.view.phase
        idle = "" if self.view.contacts(self.decision.figure) else "withdraw"

        def rank(action: Action) -> tuple[bool, bool, bool]:
            lesser = action.minor or action.incidental
            return action.id != wanted, bool(self.bars[action.id]), lesser

        fitting = [
            action
            for action in self.actions
            if action.id == wanted
            or (action in self.open and not (action.free and action.incidental))
            or (phase in action.phases and not (action.minor or action.incidental))
            if action.id != idle or idle == wanted
        ]
        kept = sorted(fitting, key=rank)[:room]
        # Whether barred or not, buttons keep their order from one figure to the next.
        return sorted(kept, key=lambda a: (a.id != "move", rank(a)[2], fitting.index(a)))

    def may_make_up(self, action: Action) -> bool:
        return action.id == "improvise" and not isinstance(self.decision.action(action.id), Refusal)

    def lone(self, action: Action) -> Command | None:
        """The action's only command, or None if there is a choice. Rider and horse count as one."""
        options = self.options(action.id)
        plain = [c for c in options if not ((f := self.view.figure(c.target)) and f.ridden)]
        if self.at_horses and len(plain) < len(options):
            plain = [command for command in options if command not in plain]
        return plain[0] if len(plain) == 1 else None

    @cached_property
    def threat(self) -> Forecast | None:
        return self.decision.threat

    @cached_property
    def offered_blow(self) -> Preview | None:
        """The preview of the one blow that a reaction offers, if it offers one."""
        if self.decision.kind == "turn":
            return None
        blow = next((self.lone(action) for action in self.open if action.aim == "figure"), None)
        return self.preview(blow) if blow else None

    @property
    def state(self) -> tuple[object, ...]:
        return self.armed, self.named, self.picked

    def arm(self, way: Way | None) -> None:
        self.armed, self.named = way, ()

    def back_out(self) -> bool:
        """Takes back one step of a choice. Returns whether there was one."""
        if self.named:
            self.named = self.named[:-1]
        elif self.armed or self.picked:
            self.armed, self.picked = None, 0
        else:
            return False
        return True

    @cached_property
    def obvious(self) -> dict[int, Command]:
        """The command that a plain click gives, for each figure that can be clicked."""
        actions = [a for a in self.open if a.aim == "figure" and a.id not in NEVER_OBVIOUS]
        found: dict[int, Command] = {}
        for action in sorted(actions, key=lambda action: action.id == "throw"):
            for command in sorted(self.options(action.id), key=self._from_pack, reverse=True):
                if not command.intent:
                    found.setdefault(command.target, command)
        return found

    def _from_pack(self, command: Command) -> bool:
        """Whether it throws something from the pack, which is preferred as it keeps the weapon."""
        weapon = self.view.content.weapons.get(command.item)
        return bool(weapon and weapon.from_pack)

    def dear(self, command: Command) -> bool:
        """Whether it throws a weapon or a last flask, which a plain click must first ask about."""
        if command.action != "throw":
            return False
        weapon = self.view.content.weapons.get(command.item)
        carried = sum(item.id == command.item for item in self.decision.figure.carries.items)
        return not (weapon and weapon.missile == "flask" and carried > 1)

    @cached_property
    def next_melee(self) -> Decision:
        """The figure's next turn in which it might strike: this one, under side initiative."""
        if self.view.phase in ("melee", "action"):
            return self.decision
        late = self.view.phase in ("morale", "movement")
        return self.view.rehearse(self.decision.figure, "melee", rested=late)

    @property
    def could_strike(self) -> bool:
        """Whether it is armed, and would then have an attack to make if a foe were in reach."""
        armed = self.view.ask.is_armed(self.decision.figure)
        return armed and not isinstance(self.next_melee.action("attack"), Refusal)

    @property
    def walks(self) -> list[str]:
        """The actions that a click on a square may mean, the shorter first."""
        found = [action.id for action in self.open]
        first = "sneak" if self.decision.figure.undetected and "sneak" in found else "move"
        return [walk for walk in (first, "run") if walk in found]

    @cached_property
    def click_picks_up(self) -> bool:
        """Whether a click picks a thing up. It does not for an armed figure in a fight."""
        me = self.decision.figure
        fighting = me.wields and self.view.contacts(me)
        return not fighting and any(action.aim == "item" for action in self.open)

    def targets(self) -> list[int]:
        """The figures that a click would do something to."""
        if not self.armed:
            return list(self.obvious)
        way = self.armed.command
        if self.armed.aim != "figure":
            return []
        if way.manoeuvre:
            figures = self.view.figures
            return [f.id for f in figures if not self.decision.refusal(replace(way, target=f.id))]
        options = self.options(way.action)
        return [c.target for c in options if (c.item, c.intent) == (way.item, way.intent)]

    def offers_horses(self) -> bool:
        """Whether a rider's horse can be aimed at. One's own counts only once a button is armed."""
        horses = (f for f in map(self.view.figure, self.targets()) if f and f.ridden)
        return any(self.armed or horse.side != self.decision.side for horse in horses)

    def wants_more(self, command: Command) -> bool:
        """Whether the command could take another target, and there is a choice of one."""
        if not self.armed or 1 + len(command.others) >= self.decision.most_targets(command):
            return False
        targets = set(self.targets())
        further = (replace(command, others=(*command.others, target)) for target in targets)
        return len(targets) > 1 and not all(map(self.decision.refusal, further))

    def at_named(self, *further: int) -> Command:
        assert self.armed
        first, *others = (*self.named, *further)
        return replace(self.armed.command, target=first, others=tuple(others), square=None)
