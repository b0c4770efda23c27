"""The player that tries its likeliest plans and moves on copies of the battle first."""

from collections import Counter
from collections.abc import Generator
from statistics import fmean
from typing import NamedTuple

from game.ai.context import Option
from game.ai.normal import NormalPlayer
from game.ai.plans import CHARGE, HUNT, MANOEUVRES, OBJECTIVE, RUSH, Posture, plan_for
from game.ai.player import Choice, Player
from game.ai.playouts import MOST_A_SIDE, Outcome, Playouts
from game.ai.weights import Weights
from game.core.commands import Command
from game.core.decision import Decision
from game.core.dice import derive
from game.systems.view import View

WORK = 400  # moves played out, for all of a side's own in one round
_USUAL = 16  # figures in all, beyond which each move costs so much that fewer are played out
_CANDIDATES = 6
_MOST_TRIALS = 3
_DOUBT = 0.7  # trials' worth of supposing that the first impression was right, if dice were rolled
_MARGIN = 0.2  # of the mean figure's worth: an option further behind is not tried
_THOROUGH = Weights(nearest=MOST_A_SIDE, sampled=48, breadth=4, elbow_room=4, leisure=12)


class Candidate(NamedTuple):
    option: Option
    posture: Posture | None = None  # for the whole side, if not the obvious one


class HardPlayer(Player):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._normal = NormalPlayer(seed, _THOROUGH)
        self._playouts: Playouts | None = None

    def plan(self, decision: Decision, view: View) -> str:
        return self._normal.plan(decision, view)

    def think(self, decision: Decision, view: View) -> Generator[None, None, Choice]:
        options = yield from self._normal.weighing(decision, view)
        best, *rest = sorted(options, key=lambda each: -each.score)
        chosen = Candidate(best)
        if best.after and best.after.signs.min() < 0 and (work := _budget(decision, view)):
            least = best.score - _MARGIN * best.after.mean_worth
            others = _varied([each for each in rest if each.after and each.score >= least], best)
            alone = (best.after.signs > 0).sum() == 1
            plans = [] if alone else (yield from self._other_plans(decision, view, best))
            candidates = [chosen, *map(Candidate, others[:1]), *plans, *map(Candidate, others[1:])]
            if len(candidates) > 1:
                chosen = yield from self._race(decision, view, candidates[:_CANDIDATES], work)
        option, posture = chosen
        return Choice(option.command, option.why, posture.words if posture else "")

    def _other_plans(
        self, decision: Decision, view: View, obvious: Option
    ) -> Generator[None, None, list[Candidate]]:
        """The move that each other posture would ask for, while the fight is not yet joined."""
        context = self._normal.context(view)
        posture = plan_for(context, decision.side).posture
        if posture in (CHARGE, OBJECTIVE, HUNT, RUSH) or context.lateness > context.weights.barrage:
            return []
        found: dict[Command, Candidate] = {}
        for other in MANOEUVRES:
            if other is not posture:
                yield
                context.posture = other
                best = max(self._normal.options(decision, view), key=lambda option: option.score)
                context.posture = None
                if best.after and obvious.after:
                    # What one plan asks for is no measure of another, so each has the same.
                    score = obvious.score + best.after.lead - obvious.after.lead
                    found.setdefault(best.command, Candidate(best._replace(score=score), other))
        found.pop(obvious.command, None)
        return list(found.values())

    def _race(
        self, decision: Decision, view: View, candidates: list[Candidate], work: int
    ) -> Generator[None, None, Candidate]:
        """Tries each with the same dice. The best are tried again, if dice came into it."""
        if not (self._playouts and self._playouts.view.same_as(view)):
            self._playouts = Playouts(view)
        playouts, seed = self._playouts, self.decision_seed(decision, view)
        yield
        if not playouts.begin(decision, [candidate.option.command for candidate in candidates]):
            return candidates[0]
        running: list[tuple[Candidate, list[Outcome]]] = [(each, []) for each in candidates]
        for trial in range(_MOST_TRIALS):
            for place, (candidate, outcomes) in enumerate(running):
                if playouts.work >= work and place > 1:
                    del running[place:]
                    break
                if not outcomes or outcomes[0].chancy:
                    outcomes.append((yield from playouts.play(*candidate, derive(seed, trial))))
            running.sort(key=lambda each: -_merit(each[0].option, each[1]))
            del running[_MOST_TRIALS - trial :]
            if playouts.work >= work or len(running) == 1:
                break
        return running[0][0]


def _merit(option: Option, outcomes: list[Outcome]) -> float:
    assert option.after
    trust = len(outcomes) / (len(outcomes) + _DOUBT) if outcomes[0].chancy else 1
    surprise = fmean(outcome.lead for outcome in outcomes) - option.after.lead
    return option.score + option.after.heed * trust * surprise


def _varied(options: list[Option], best: Option) -> list[Option]:
    """The best of each other kind of option, and then the rest."""
    firsts = {option.command.action: option for option in reversed([best, *options])}
    return sorted(options, key=lambda option: firsts[option.command.action] is not option)


def _budget(decision: Decision, view: View) -> int:
    """A round's work is shared among the side's figures. A large battle gets none."""
    sides = Counter(f.side for f in view.figures if f.present and not f.is_horse)
    ours = sides[decision.side]
    work = WORK * min(_USUAL / sides.total(), 1) ** 3
    return int(work) // ours if max(ours, sides.total() - ours) <= MOST_A_SIDE else 0
