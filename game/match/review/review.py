"""A battle's review, which fills in as its `work` is stepped through."""

from collections.abc import Iterator, Mapping
from math import ceil

from msgspec.structs import replace

from game.core.commands import PASS
from game.match.replay import replayed
from game.match.review.chances import Chances, chances_of
from game.match.review.luck import LuckMeter, LuckyRoll
from game.match.review.moments import Critic, Moment, Suspect, affordable, find_moments
from game.match.review.unused import Unused, UseCounter
from game.match.seats import Seats
from game.match.timeline import Timeline
from game.systems.battle import Battle, Begin
from game.systems.view import View

BIGGEST_ROLLS = 3
_MOST_POINTS = 240  # on the graph, besides the rounds' beginnings
_BEFORE_MOMENTS = 0.2  # the share of the work


class Review:
    """Of the people's choices, or of every side's if computers played them all.

    A battle that may yet be played on is judged only on what its `timeline` may show.
    """

    def __init__(
        self, battle: Battle, players: Mapping[str, str], timeline: Timeline | None = None
    ) -> None:
        seats = Seats(battle, players)
        self.battle = battle
        self.viewer = None if battle.result else seats.viewer
        self.timeline = timeline or Timeline(battle, self.viewer)
        # Two people who are still playing must not be shown what the other knew.
        secrets = seats.have_secrets or any(event.secret for event in battle.events)
        self.sides = [] if secrets and self.viewer == "" else seats.people or list(seats.players)
        self.chances: dict[int, Chances] = {}  # by place in the timeline
        self.rolls: list[LuckyRoll] = []
        self.moments: list[Moment] = []
        self.unused: list[Unused] = []
        self.choices = self.examined = 0  # that differed from the computer's
        self.stage = "graph"  # and then luck, moments and done
        self.progress = 0.0
        self.work = self._work()

    def finish(self) -> "Review":
        for _ in self.work:
            pass
        return self

    @property
    def rounds(self) -> dict[int, Chances]:
        """As each begins."""
        begun = self.timeline.rounds.items()
        return {number: self.chances[place] for place, number in begun if place in self.chances}

    @property
    def luck(self) -> Chances:
        """What each side gained by all the rolls, its own and the others'."""
        sides = [side.id for side in self.battle.scenario.sides]
        return {side: sum(roll.luck[side] for roll in self.rolls) for side in sides}

    @property
    def biggest_rolls(self) -> list[LuckyRoll]:
        swings = [roll for roll in self.rolls if max(roll.luck.values()) > 0]
        return sorted(swings, key=lambda roll: -max(roll.luck.values()))[:BIGGEST_ROLLS]

    def place_of(self, roll: LuckyRoll) -> int:
        """The place in the timeline at which it has just been shown."""
        battle = self.battle
        events = battle.history[roll.command].events if roll.command >= 0 else battle.prologue
        shown = battle.view(self.viewer).events(events[: roll.place + 1])
        return (self.timeline.place_of(roll.command) if roll.command >= 0 else 0) + len(shown)

    def _work(self) -> Iterator[None]:
        yield from self.draw_graph()
        self.stage = "luck"
        yield from self.measure_luck()
        self.stage = "moments"
        yield from self.judge_choices()
        self.stage, self.progress = "done", 1.0

    def draw_graph(self) -> Iterator[None]:
        """The rounds come first, so that there is soon a line to show."""
        timeline = self.timeline
        decisions = sorted(set(map(timeline.place_of, range(len(self.battle.history)))))
        between = decisions[:: max(1, ceil(len(decisions) / _MOST_POINTS))]
        view = View.of(self.battle.scenario, self.battle.opening, self.viewer)
        for place in dict.fromkeys((0, timeline.end, *timeline.rounds, *between)):
            snapshot = timeline.snapshot(place)
            view.show(snapshot)
            result = self.battle.result if place == timeline.end else snapshot.result
            self.chances[place] = chances_of(view, result)
            yield

    def _past(self) -> Iterator[tuple[int, Battle]]:
        """A replay at each decision that was answered, for as long as today's rules agree."""
        return zip(range(self.timeline.repeatable), replayed(self.battle), strict=False)

    def measure_luck(self) -> Iterator[None]:
        battle, meter = self.battle, LuckMeter(self.battle, self.viewer)
        if battle.prologue and self.timeline.parts_at != 0:
            held = replace(battle.opening, stack=(*battle.opening.stack, Begin(1)))
            yield from self._note(meter.rolls(-1, held, PASS, None))
        for number, again in self._past():
            played = battle.history[number]
            self.progress = _BEFORE_MOMENTS * number / len(battle.history)
            if played.sealed:
                yield from self._note(
                    meter.rolls(number, again.snapshot(), played.command, played.rolls)
                )
            yield

    def _note(self, rolls: Iterator[LuckyRoll | None]) -> Iterator[None]:
        for roll in rolls:
            self.rolls += [roll] if roll else []
            yield

    def judge_choices(self) -> Iterator[None]:
        critics: dict[str, Critic] = {}
        counters: dict[str, UseCounter] = {}
        suspects: list[Suspect] = []
        for number, again in self._past():
            decision, command = again.decision, self.battle.history[number].command
            if decision and (side := decision.side) in self.sides:
                if side not in critics:
                    critics[side], counters[side] = (
                        Critic(again.view(side)),
                        UseCounter(again.view(side)),
                    )
                counters[side].note(number, decision, command)
                suspects += filter(None, [critics[side].suspect(number, decision, command)])
            yield
        self.unused = [each for counter in counters.values() for each in counter.unused()]
        examined = affordable(suspects, self.battle)
        self.choices, self.examined = len(suspects), len(examined)
        for found in find_moments(examined, critics, self.battle.seed):
            if isinstance(found, Moment):
                self.moments.append(found)
            else:
                self.progress = _BEFORE_MOMENTS + (1 - _BEFORE_MOMENTS) * found
            yield
