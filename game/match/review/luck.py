"""The luck of each roll: the win chance after it, less the mean over what could have been rolled.

What a total leads to is worked out in the same way for every total, and never from the dice that
really followed, so luck averages zero whatever the faults of the win chance.
"""

from collections import defaultdict
from collections.abc import Generator, Hashable, Iterator
from typing import NamedTuple

from msgspec import Struct, msgpack

from game.ai.levels import LEVELS
from game.core import events as e
from game.core.commands import Command
from game.core.dice import Dice, DiceState, DiceStream, chances
from game.core.world import Snapshot, World
from game.match.review.chances import Chances, chances_of
from game.match.seats import USUAL_LEVEL
from game.rules.defence import shield_sacrifice
from game.rules.rolls.checks import check_of
from game.systems.battle import Battle, Rolls

# Rolls that settle what an earlier one comes to. Any other begins something new.
_CONSEQUENCES = frozenset({"damage", "save", "stray", "decoy", "healing", "count"})
_DEPTH = 2  # of consequences that are averaged over; later ones show their middle total
_BANDS = 8  # into which the totals of damage and the like are sorted
_TELLING = (e.AttackRolled, e.Checked, e.Damaged, e.Healed, e.SideRolled)
Totals = tuple[int, ...]


class LuckyRoll(Struct, frozen=True):
    command: int  # its place in the history, or -1 before the first
    place: int  # of its event, among that command's
    event: e.Event
    dice: Dice
    total: int
    luck: Chances  # what each side gained by it


class _Roll(NamedTuple):
    purpose: str
    dice: Dice
    total: int
    events_before: int
    staged: bool = False

    def telling(self, events: list[e.Event]) -> int | None:
        """The place of the event that reports it."""
        later = enumerate(events[self.events_before :], self.events_before)
        return next((place for place, event in later if isinstance(event, _TELLING)), None)


class _NotedDice(DiceStream):
    """The battle's own dice, with a note of each roll."""

    def __init__(self, state: DiceState, world: World) -> None:
        super().__init__(state)
        self._world = world
        self.rolls: list[_Roll] = []

    def roll(self, purpose: str, number: int, sides: int, roller: int = 0) -> int:
        staged = bool(self._staged.get(purpose))
        total = super().roll(purpose, number, sides, roller)
        if number:
            told = len(self._world.events)
            self.rolls.append(_Roll(purpose, Dice(number, sides), total, told, staged))
        return total


class _Settled(Exception):
    """All that follows from the given totals has happened."""


class _GivenDice(DiceStream):
    """Shows the given totals, and then middling ones for as long as they are consequences."""

    def __init__(self, totals: Totals, world: World) -> None:
        super().__init__(DiceState(0))
        self._given, self._world = list(totals), world
        self.following: _Roll | None = None

    def roll(self, purpose: str, number: int, sides: int, roller: int = 0) -> int:
        if not number:
            return 0
        if self._given:
            return self._given.pop(0)
        if purpose not in _CONSEQUENCES:
            raise _Settled
        total = round(Dice(number, sides).mean)
        told = len(self._world.events)
        self.following = self.following or _Roll(purpose, Dice(number, sides), total, told)
        return total

    def watch(self, event: e.Event) -> None:
        """Stops at the end of the phase, so that every total is judged at the same moment."""
        if isinstance(event, e.PhaseBegan) and not self._given:
            raise _Settled


class _Outcome(NamedTuple):
    """Totals that come to the same."""

    totals: frozenset[int]
    middle: int
    chance: float


def _outcomes(roll: _Roll, events: list[e.Event]) -> list[_Outcome]:
    place, odds = roll.telling(events), chances(roll.dice)
    event = None if place is None else events[place]
    sorted_totals: dict[Hashable, list[int]] = defaultdict(list)
    below = 0.0
    for total in sorted(odds):
        kind: Hashable = int((below + odds[total] / 2) * _BANDS)
        below += odds[total]
        if isinstance(event, e.AttackRolled) and roll.purpose == "hit":
            kind = event.forecast.hits(total), total <= event.forecast.strays_to
        elif isinstance(event, e.Checked) and roll.purpose in ("save", "check", "skill", "morale"):
            kind = check_of(event).passes(total)
        sorted_totals[kind].append(total)
    return [
        _Outcome(frozenset(totals), totals[len(totals) // 2], sum(odds[each] for each in totals))
        for totals in sorted_totals.values()
    ]


class LuckMeter:
    """Measures the rolls of one battle's commands, as `side` would judge the positions."""

    def __init__(self, battle: Battle, side: str | None) -> None:
        self._battle = Battle(battle.scenario, record=False, start=battle.opening)
        self._view = self._battle.view(side)
        self._player = LEVELS[USUAL_LEVEL](0)
        self._played: dict[Totals, tuple[Chances, list[_Outcome]]] = {}
        self._judged: dict[bytes, Chances] = {}

    def rolls(
        self, number: int, position: Snapshot, command: Command, typed: Rolls | None
    ) -> Iterator[LuckyRoll | None]:
        """Those of one command, with None between them whenever work may pause."""
        battle = self._battle
        self._position, self._command, self._played, self._judged = position, command, {}, {}
        battle.load(position)
        battle.world.dice = noted = _NotedDice(position.dice, battle.world)
        events = list(battle.apply(command, typed))
        totals = tuple(roll.total for roll in noted.rolls)
        for earlier, roll in enumerate(noted.rolls):
            place = roll.telling(events)
            if roll.staged or place is None or not self._view.events([events[place]]):
                continue
            outcomes = _outcomes(roll, events)
            mean = yield from self._mean(totals[:earlier], outcomes, _DEPTH)
            shown = next(each.middle for each in outcomes if roll.total in each.totals)
            after = yield from self._value((*totals[:earlier], shown), _DEPTH)
            luck = {side: after[side] - mean[side] for side in mean}
            yield LuckyRoll(number, place, events[place], roll.dice, roll.total, luck)

    def _mean(
        self, totals: Totals, outcomes: list[_Outcome], depth: int
    ) -> Generator[None, None, Chances]:
        mean: Chances = defaultdict(float)
        for outcome in outcomes:
            value = yield from self._value((*totals, outcome.middle), depth)
            for side, chance in value.items():
                mean[side] += outcome.chance * chance
        return mean

    def _value(self, totals: Totals, depth: int) -> Generator[None, None, Chances]:
        """The chances once the command's first rolls have shown these totals."""
        if totals not in self._played:
            self._played[totals] = self._play(totals)
            yield
        value, following = self._played[totals]
        return (
            (yield from self._mean(totals, following, depth - 1)) if following and depth else value
        )

    def _play(self, totals: Totals) -> tuple[Chances, list[_Outcome]]:
        """The chances after it, and the outcomes of the first consequence if there is one."""
        battle, world = self._battle, self._battle.world
        outcomes: list[_Outcome] = []
        battle.load(self._position)
        world.dice = dice = _GivenDice(totals, world)
        world.watcher = dice.watch
        command: Command | None = self._command
        while command:
            try:
                battle.apply(command)
                command = self._sacrifice()
            except _Settled:
                command = None
            if dice.following and not outcomes:
                outcomes = _outcomes(dice.following, world.events)
        world.watcher = None
        # Many totals end alike, as all do that fell a figure.
        ending = msgpack.encode((world.phase, battle.snapshot().entities))
        if ending not in self._judged:
            self._judged[ending] = chances_of(self._view, battle.result)
        return self._judged[ending], outcomes

    def _sacrifice(self) -> Command | None:
        """A hit is worth nothing until its target has chosen whether to give up a shield."""
        decision = self._battle.decision
        if not decision or decision.kind != shield_sacrifice.ID:
            return None
        return self._player.choose(decision, self._battle.view(decision.side)).command
