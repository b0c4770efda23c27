"""The one loop: a battle runs to a decision, takes a command, and returns events."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from msgspec import Struct

from game.core.action import Action, Pass
from game.core.commands import Command, Refusal, Refused
from game.core.decision import Decision
from game.core.dice import RollWanted
from game.core.events import Became, Event, Result
from game.core.facts import substance
from game.core.scenario import Scenario, with_rules
from game.core.steps import Question
from game.core.world import Snapshot, World
from game.rules.book import book_for
from game.rules.judging.judge import Judge
from game.rules.stealth.undetected import REVEALED
from game.systems.muster import muster
from game.systems.processors import PROCESSORS
from game.systems.sequences import BeginBattle
from game.systems.view import View

Rolls = tuple[int | None, ...]


class PlayedCommand(Struct, frozen=True, omit_defaults=True):
    """One command and what came of it."""

    side: str
    command: Command
    events: tuple[Event, ...]
    rolls: Rolls | None = None  # typed in
    sealed: bool = False  # a die was rolled, or something was revealed


class Frame(NamedTuple):
    """An event, and the state just after it."""

    event: Event
    snapshot: Snapshot


class Begin(Question, frozen=True):
    """Holds a battle before its first die, so that real dice can be typed in from the start."""

    kind: ClassVar[str] = "begin"
    decline: ClassVar[Pass] = Pass("Begin")

    def rule(self) -> str:
        return "phases"

    def actions(self, world: World) -> Sequence[Action]:
        return ()

    def stands(self, world: World) -> bool:
        return True


class Battle:
    """`record=False` keeps no history, for speed. `film=True` keeps a Frame for each event of
    the last command in `frames`. `wait=True` opens with a "begin" decision.
    """

    def __init__(
        self,
        scenario: Scenario,
        seed: int = 0,
        *,
        record: bool = True,
        film: bool = False,
        wait: bool = False,
        start: Snapshot | None = None,
    ) -> None:
        """`start` is a snapshot to carry on from, in place of the scenario's opening."""
        self.scenario, self.seed, self.record = scenario, seed, record
        if start:
            self.world = World(scenario, book_for(scenario.rules), start)
        else:
            self.world = muster(scenario, seed)
            self.world.push(*([Begin(1)] if wait else []), BeginBattle())
        self.world.install(*PROCESSORS, *self.world.book.processors)
        self.opening = start or self.world.snapshot()
        self.history: list[PlayedCommand] = []
        self.frames: list[Frame] = []
        self.decision: Decision | None = None
        self._befores: dict[int, Snapshot] = {}
        if film:
            self.world.watcher = self._keep_frame
        self._run()
        self.prologue = tuple(self.world.events)  # what happened before the first decision

    @property
    def result(self) -> Result | None:
        return self.world.result

    @property
    def events(self) -> list[Event]:
        return [*self.prologue, *(event for entry in self.history for event in entry.events)]

    def view(self, side: str | None = None) -> View:
        """What a side may know. With no side: the referee's view of everything."""
        return View(self.world, side)

    def snapshot(self) -> Snapshot:
        return self.world.snapshot()

    def stage(self, totals: Mapping[str, Sequence[int]]) -> None:
        """Fixes coming rolls, by purpose. A history played again would not know of it."""
        self.world.dice.stage(totals)

    def apply(self, command: Command, rolls: Sequence[int | None] | None = None) -> list[Event]:
        """Raises Refused, having changed nothing, if the command is not legal.

        With `rolls`, the dice are the players' own: each is a total, or None for the game to
        roll. If they run out, this raises RollWanted and changes nothing; `world.events` then
        holds what would have happened so far. Call again with one more.
        """
        world, decision = self.world, self.decision
        if not decision:
            raise Refused(Refusal("the-end", "The battle is over."))
        action = decision.accepted(command)
        before = world.snapshot() if self.record or rolls is not None else None
        rolled = world.dice.rolled
        world.events, self.frames = [], []
        world.dice.typed, world.dice.offered = None if rolls is None else list(rolls), []
        try:
            decision.answer(action, command)
            self._run()
        except BaseException:  # a fault or Ctrl+C, too: half a command must never be saved
            if before:
                self._return_to(before)
            raise
        world.dice.typed = None
        if self.record and before:
            sealed = world.dice.rolled != rolled or any(
                isinstance(event, Became) and event.state == REVEALED.id for event in world.events
            )
            typed = None if rolls is None else tuple(rolls)
            self._befores[len(self.history)] = before
            self.history.append(
                PlayedCommand(decision.side, command, tuple(world.events), typed, sealed)
            )
        return world.events

    def _run(self) -> None:
        world = self.world
        stack = world.stack
        while stack:
            if world.needs_judging:
                world.needs_judging = False
                for rule in world.book.by_hook["judge"]:
                    rule.judge(world)
                continue
            step = stack[-1]
            if not isinstance(step, Question):
                stack.pop().run(world)
            elif step.stands(world):
                self.decision = Decision(world, step)
                return
            else:
                stack.pop()
        self.decision = None

    def _keep_frame(self, event: Event) -> None:
        self.frames.append(Frame(event, self.world.snapshot()))

    def _return_to(self, snapshot: Snapshot) -> None:
        self.world.restore(snapshot)
        self._run()

    @property
    def undo_floor(self) -> int:
        """The shortest history that can be rewound to without unrolling a die."""
        for length in range(len(self.history), 0, -1):
            if self.history[length - 1].sealed:
                return length
        return 0

    def rewind(self, length: int) -> None:
        """Goes back to the decision at which the history was this long."""
        if length < len(self.history):
            snapshot = self._befores.get(length) or self._replayed(length)
            del self.history[length:]
            self.frames = []
            self._befores = {n: kept for n, kept in self._befores.items() if n < length}
            self._return_to(snapshot)

    def _replayed(self, length: int) -> Snapshot:
        """A loaded game has no snapshots of its past, so they are played again."""
        again = Battle(self.scenario, self.seed, start=self.opening)
        try:
            for entry in self.history[:length]:
                if substance(again.apply(entry.command, entry.rolls)) != substance(entry.events):
                    raise Refused(_CHANGED)
        except (Refused, RollWanted) as error:
            raise Refused(_CHANGED) from error
        self._befores |= again._befores
        return again.snapshot()

    def copy(self) -> Battle:
        """It plays on exactly as this one would. For look-ahead, use `imagine`."""
        return self._copy(self.scenario, film=False)

    def with_judge(self) -> Battle:
        """A filmed copy that has a judge, which changes nothing that has been played."""
        return self._copy(with_rules(self.scenario, Judge.id), film=True)

    def _copy(self, scenario: Scenario, *, film: bool) -> Battle:
        twin = Battle(scenario, self.seed, record=self.record, film=film, start=self.snapshot())
        twin.opening, twin.prologue, twin.history = self.opening, self.prologue, self.history[:]
        twin._befores = dict(self._befores)
        return twin

    def __deepcopy__(self, memo: object) -> Battle:
        return self.copy()

    def load(self, snapshot: Snapshot) -> None:
        """Becomes another position of the same scenario, far more cheaply than a new battle."""
        self.history, self.frames, self._befores = [], [], {}
        self.opening, self.world.events = snapshot, []
        self._return_to(snapshot)
        self.prologue = tuple(self.world.events)

    def close(self) -> None:
        """Frees its esper world now. Otherwise that happens when it is collected."""
        self.world.close()


_CHANGED = Refusal(
    "phases", "The rules have changed since that was played, so it cannot be undone."
)


def imagine(view: View, seed: int) -> Battle:
    """A copy for look-ahead: without what the side cannot know, and with other dice."""
    return Battle(view.scenario, seed, record=False, start=view.imagined(seed))
