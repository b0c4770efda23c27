"""Choices for which a clearly better one existed.

Each choice that differs from the `normal` player's is a suspect. Both are played on from what the
side knew, with the same dice. The worst of many noisy scores is exaggerated, so those that survive
the screening must prove themselves again, on dice that had no part in picking them.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple, TypeVar

from msgspec import Struct

from game.ai.levels import LEVELS
from game.ai.normal import NormalPlayer
from game.ai.weights import Weights
from game.core.commands import Command
from game.core.decision import Decision
from game.core.dice import DiceState, DiceStream, derive
from game.core.world import Snapshot, World
from game.match.review.chances import chances_of
from game.match.seats import USUAL_LEVEL
from game.systems.battle import Battle, imagine
from game.systems.view import View

T = TypeVar("T")

MOST_MOMENTS = 3
CLEARLY = 0.06  # of win chance: the least that a better choice must gain
# For the same action at another square or target, much of whose gain is that it suits the plan
# of the player who carries on.
_CLEARLY_IF_ALIKE = 0.10
_SURE = 2.5  # standard errors by which the gain must exceed `_TRIFLING`
_TRIFLING = 0.02
_SETTLED = 0.03  # nothing is looked for once a side's chance is as near as this to 0 or 1
_WORK = 12_000  # suspects, times the square of the figures on the map
_FEWEST_SUSPECTS = 8
_SCREENING = ((4, 16), (6, 9), (8, 5))  # trials of each suspect, and how many then go through
_BATCH = 12  # trials
_FEWEST_BATCHES, _MOST_BATCHES = 2, 8  # that confirm a suspect
_LONG_TRIALS = 24  # of a round more, in which a gain must not vanish


class Suspect(Struct, frozen=True):
    command: int  # its place in the history
    side: str
    actor: int
    position: Snapshot  # as the side could picture it
    played: Command
    better: Command
    why: str  # the computer's reason for it
    doubt: float  # how open the battle was, from 0 to 1/4


class Moment(Struct, frozen=True):
    suspect: Suspect
    played: float  # the side's win chance, after each choice
    better: float
    trials: int

    @property
    def gain(self) -> float:
        return self.better - self.played


class Pair(NamedTuple):
    """The side's win chance after each choice, with the same dice."""

    played: float
    better: float


class _StratifiedDice(DiceStream):
    """A figure's rolls in a round are the same whichever choice was made.

    Over the trials of a batch each of them runs evenly from low to high, which cancels most luck.
    With the computer's own `PairedDice`, it would take twice the trials to be as sure.
    """

    def __init__(self, world: World, seed: int, trial: int, trials: int) -> None:
        super().__init__(DiceState(seed))
        self._world, self._seed, self._trial, self._trials = world, seed, trial, trials
        self._made: Counter[tuple[str, int, int]] = Counter()

    def roll(self, purpose: str, number: int, sides: int, roller: int = 0) -> int:
        key = purpose, self._world.round, roller
        self._made[key] += 1
        rng = Random(f"{self._seed} {key} {self._made[key]}")
        total = number
        for _ in range(number):
            band = rng.sample(range(self._trials), self._trials)[self._trial]
            total += int((band + rng.random()) / self._trials * sides)
        return total


class Critic:
    """Judges the choices of one side."""

    def __init__(self, view: View) -> None:
        """`view` is the side's, and follows the battle as it is replayed."""
        assert view.side
        self.side, self._view = view.side, view
        # A choice is set against the best for that figure, whoever might better have gone first.
        self._adviser = NormalPlayer(0, Weights(reorders=False))
        self._copy = imagine(view, 0)
        self._seats = {
            side.id: (LEVELS[USUAL_LEVEL](0), self._copy.view(side.id))
            for side in view.scenario.sides
        }

    def suspect(self, number: int, decision: Decision, played: Command) -> Suspect | None:
        if decision.kind in ("begin", "deployment") or decision.accepted(played).any_time:
            return None
        choice = self._adviser.choose(decision, self._view)
        if choice.command == played:
            return None
        chance = chances_of(self._view, None)[self.side]
        position = self._view.imagined(0)
        self._copy.load(position)
        pictured = self._copy.decision
        # The copy lacks the hidden, so it may not come to the same decision.
        if not pictured or (pictured.actor, pictured.kind) != (decision.actor, decision.kind):
            return None
        if min(chance, 1 - chance) < _SETTLED or any(
            map(pictured.refusal, (played, choice.command))
        ):
            return None
        return Suspect(
            number, self.side, decision.actor, position, played, choice.command, choice.why,
            chance * (1 - chance),
        )  # fmt: skip

    def compare(
        self, suspect: Suspect, trials: int, seed: int, rounds_more: int = 0
    ) -> Generator[None, None, list[Pair]]:
        """Plays both choices on to the end of the round; or of the next, which answers a move."""
        position, pairs = suspect.position, []
        last_round = position.round + (position.phase in ("movement", "action")) + rounds_more
        for trial in range(trials):
            ends = []
            for command in (suspect.played, suspect.better):
                self._copy.load(position)
                world = self._copy.world
                world.dice = _StratifiedDice(world, derive(seed, suspect.command), trial, trials)
                ends.append((yield from self._play_on(command, last_round)))
            pairs.append(Pair(*ends))
        return pairs

    def _play_on(self, command: Command, last_round: int) -> Generator[None, None, float]:
        battle = self._copy
        battle.apply(command)
        while (decision := battle.decision) and battle.world.round <= last_round:
            yield
            player, view = self._seats[decision.side]
            battle.apply(player.choose(decision, view).command)
        return chances_of(self._seats[self.side][1], battle.result)[self.side]


def affordable(suspects: Sequence[Suspect], battle: Battle) -> list[Suspect]:
    """As many as there is time for: first those that differ in kind, while the battle was open."""
    most = max(_FEWEST_SUSPECTS, _WORK // len(battle.scenario.units) ** 2)
    return sorted(suspects, key=lambda s: (s.played.action == s.better.action, -s.doubt))[:most]


def find_moments(
    suspects: Sequence[Suspect], critics: dict[str, Critic], seed: int
) -> Iterator[Moment | float]:
    """Yields each moment as it is confirmed, and between them the share of the work done."""
    gains: dict[int, list[float]] = {suspect.command: [] for suspect in suspects}
    shares = len(_SCREENING) + 2
    for number, (trials, most) in enumerate(_SCREENING):
        for done, suspect in enumerate(suspects if len(suspects) > most else ()):
            comparing = critics[suspect.side].compare(suspect, trials, derive(seed, number))
            pairs = yield from _reporting((number + done / len(suspects)) / shares, comparing)
            gains[suspect.command] += [better - played for played, better in pairs]
        suspects = sorted(suspects, key=lambda s: -fmean(gains[s.command] or [0]))[:most]
    found: list[Suspect] = []
    for done, suspect in enumerate(suspects):
        repeats = any(_alike(suspect, other) for other in found)
        if (
            len(found) == MOST_MOMENTS
            or repeats
            or fmean(gains[suspect.command] or [1]) < _TRIFLING
        ):
            continue
        confirming = _confirm(suspect, critics[suspect.side], derive(seed, len(_SCREENING)))
        share = (len(_SCREENING) + 2 * done / len(suspects)) / shares
        if moment := (yield from _reporting(share, confirming)):
            found.append(suspect)
            yield moment


def _reporting(share: float, work: Generator[None, None, T]) -> Generator[float, None, T]:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        yield share


def _alike(one: Suspect, other: Suspect) -> bool:
    """Whether they are the same figure's in one round, and so are likely to be one mistake."""
    return (one.actor, one.position.round) == (other.actor, other.position.round)


def _gain(pairs: list[Pair]) -> tuple[float, float]:
    """The mean, and its standard error."""
    gains = [better - played for played, better in pairs]
    return fmean(gains), stdev(gains) / sqrt(len(gains))


def _confirm(suspect: Suspect, critic: Critic, seed: int) -> Generator[None, None, Moment | None]:
    pairs: list[Pair] = []
    least = _CLEARLY_IF_ALIKE if suspect.played.action == suspect.better.action else CLEARLY
    for batch in range(1, _MOST_BATCHES + 1):
        pairs += yield from critic.compare(suspect, _BATCH, derive(seed, batch))
        gain, error = _gain(pairs)
        if gain + error < least:
            break
        if batch >= _FEWEST_BATCHES and gain >= least and gain - _SURE * error > _TRIFLING:
            # What is only put off, such as a spell that is kept, looks lost in a short trial.
            later = yield from critic.compare(suspect, _LONG_TRIALS, derive(seed, 0), rounds_more=1)
            played, better = map(fmean, zip(*pairs, strict=True))
            lasts = sum(_gain(later)) >= least
            return Moment(suspect, played, better, len(pairs)) if lasts else None
    return None
