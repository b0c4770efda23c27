"""The player that tries its likeliest plans and choices on copies of the battle first."""

from collections.abc import Generator
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from game.ai.context import Option
from game.ai.normal import NormalPlayer
from game.ai.plans import CHARGE, HUNT, MANOEUVRES, OBJECTIVE, Posture, plan_for
from game.ai.player import Choice, Player
from game.ai.playouts import Playouts
from game.ai.weights import Weights
from game.core.commands import Command
from game.core.decision import Decision
from game.core.dice import derive
from game.systems.view import View

WORK = 15_000  # for all of a side's moves in one round; see `Playouts`
_MOST_WORK = 2400  # for one of them
_STEPS = 85  # decisions, in one play-out
_CANDIDATES = 6
_MOST_TRIALS = 12
_FIRST_IMPRESSION = 0.3  # its weight, beside the mean of the trials
_DOUBT = 1.0  # trials' worth of supposing that the first impression was right
_SURE = 1.5  # standard errors behind the best, at which a candidate is dropped
_MARGIN = 0.4  # of the figure's worth: an option further behind is not tried
_OTHER_PLAN = 0.05  # of the figure's worth: how far behind another plan starts
# What other actions gain, or use up, shows too late for a short look ahead to see.
_FORESEEABLE = frozenset(
    {"pass", "move", "run", "withdraw", "charge", "second_shot", "attack", "shoot"}
)


class Candidate(NamedTuple):
    option: Option
    posture: Posture | None = None  # for the whole side, if not the obvious one


Trials = dict[Candidate, list[float]]


class HardPlayer(Player):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._normal = NormalPlayer(seed, Weights(breadth=6))
        self._playouts: Playouts | None = None

    def plan(self, decision: Decision, view: View) -> str:
        return self._normal.plan(decision, view)

    def think(self, decision: Decision, view: View) -> Generator[None, None, Choice]:
        options = sorted(self._normal.options(decision, view), key=lambda option: -option.score)
        candidates, work = [Candidate(options[0])], _budget(decision, view)
        if work and options[0].command.action in _FORESEEABLE:
            yield
            candidates = self._shortlist(decision, view, options)
            candidates[1:1] = yield from self._other_plans(decision, view, options[0])
            del candidates[max(2, _CANDIDATES * work // _MOST_WORK) :]
        if len(candidates) > 1:
            candidates = yield from self._race(decision, view, candidates, work)
        option, posture = candidates[0]
        return Choice(option.command, option.why, posture.words if posture else "")

    def _other_plans(
        self, decision: Decision, view: View, obvious: Option
    ) -> Generator[None, None, list[Candidate]]:
        """The move that each other posture would ask for, while the fight is not yet joined."""
        context = self._normal.context(view)
        posture = plan_for(context, decision.side).posture
        if posture in (CHARGE, OBJECTIVE, HUNT) or context.lateness > context.weights.barrage:
            return []
        score = obvious.score - _OTHER_PLAN * context.valuation.worth(decision.figure)
        found: dict[Command, Candidate] = {}
        for other in MANOEUVRES:
            if other is not posture:
                yield
                context.posture = other
                best = max(self._normal.options(decision, view), key=lambda option: option.score)
                context.posture = None
                found.setdefault(best.command, Candidate(best._replace(score=score), other))
        found.pop(obvious.command, None)
        return list(found.values())

    def _shortlist(self, decision: Decision, view: View, options: list[Option]) -> list[Candidate]:
        """The best of each kind of option, then the rest. The very best comes first."""
        worth = self._normal.context(view).valuation.worth(decision.figure)
        options = [
            option
            for option in options
            if option.score >= options[0].score - _MARGIN * worth
            if option.command.action in _FORESEEABLE
        ]
        kinds: dict[str, Option] = {}
        for option in options:
            kinds.setdefault(option.command.action, option)
        return list(map(Candidate, dict.fromkeys([*kinds.values(), *options])))

    def _race(
        self, decision: Decision, view: View, candidates: list[Candidate], work: int
    ) -> Generator[None, None, list[Candidate]]:
        """Tries all with the same dice, again and again, dropping those that fall behind."""
        if not (self._playouts and self._playouts.view.same_as(view)):
            self._playouts = Playouts(view)
        playouts, decision_seed = self._playouts, self.decision_seed(decision, view)
        yield
        if not playouts.begin(decision, [candidate.option.command for candidate in candidates]):
            return candidates
        leads: Trials = {candidate: [] for candidate in candidates}
        for trial in range(1, _MOST_TRIALS + 1):
            before, tried = playouts.work, len(candidates)
            for candidate in candidates:
                lead = yield from playouts.play(
                    candidate.option.command,
                    candidate.posture,
                    derive(decision_seed, trial),
                    _STEPS,
                )
                leads[candidate].append(lead)
            candidates = _still_running(candidates, leads)
            each = (playouts.work - before) / tried
            candidates = candidates[: max(1, int((work - playouts.work) / each))]
            if len(candidates) == 1:
                break
        return candidates


def _budget(decision: Decision, view: View) -> int:
    """Only moves repay looking ahead, and a round's work is shared among those who make them."""
    if decision.kind != "turn" or view.phase not in ("movement", "action"):
        return 0
    figures = [figure for figure in view.figures if figure.present and not figure.is_horse]
    movers = sum(figure.side == decision.side for figure in figures)
    work = min(WORK // movers, _MOST_WORK) * 20 // max(len(figures), 20)
    return work if work >= _MOST_WORK // 8 else 0


def _still_running(candidates: list[Candidate], leads: Trials) -> list[Candidate]:
    """Those that may yet prove the best, in order of merit."""
    trials = len(leads[candidates[0]])
    merits = {
        o: o.option.score * (_FIRST_IMPRESSION + _DOUBT / trials) + fmean(leads[o])
        for o in candidates
    }
    best, *rest = sorted(candidates, key=merits.__getitem__, reverse=True)
    if trials == 1:
        return [best, *rest]

    def close(candidate: Candidate) -> bool:
        gaps = [a - b for a, b in zip(leads[best], leads[candidate], strict=True)]
        mean = fmean(gaps)
        error = sqrt(sum((gap - mean) ** 2 for gap in gaps) / (trials - 1) / trials)
        return merits[best] - merits[candidate] < (_SURE + 4 / trials**2) * error

    return [best, *filter(close, rest)][: max(2, _CANDIDATES + 1 - trials)]
