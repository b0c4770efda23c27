"""The player that tries its likeliest plans and moves on copies of the battle first."""

from collections import Counter
from collections.abc import Generator
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.context import Afterstate, Option
from game.ai.normal import NormalPlayer
from game.ai.plans import CHARGE, HUNT, MANOEUVRES, OBJECTIVE, RUSH, Posture, plan_for
from game.ai.player import Choice, Player
from game.ai.playouts import MOST_A_SIDE, Playouts
from game.ai.weights import SHREWD
from game.core.commands import Command
from game.core.decision import Decision
from game.systems.view import View

WORK = 1000  # moves played out, for all of a side's own in one round
_MOST_WORK = 200  # for one of them
_USUAL = 15  # figures in all, beyond which each move costs so much that fewer are played out
_CANDIDATES = 14
_HEATS = (0.5, 0.72, 0.88, 1)  # the share of the work that may be done by the end of each trial
_TRUST, _DOUBT = 1.2, 0.9  # what trials add counts for _TRUST * trials / (trials + _DOUBT)
_MARGIN = 0.25  # of the mean figure's worth: an option further behind is not tried
_DECIDED = 0.02  # a chance for either side, below which it does not look ahead
_THOROUGH = replace(SHREWD, nearest=MOST_A_SIDE, sampled=48, breadth=10, elbow_room=4, leisure=12)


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
        if best.after and _in_doubt(best.after) and (work := _budget(decision, view)):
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
        """Tries each with the same dice. The best are tried again, as far as the work allows."""
        if not (self._playouts and self._playouts.view.same_as(view)):
            self._playouts = Playouts(view)
        playouts, seed = self._playouts, self.decision_seed(decision, view)
        yield
        if not playouts.begin(decision, [candidate.option.command for candidate in candidates]):
            return candidates[0]
        running: list[tuple[Candidate, list[float]]] = [(each, []) for each in candidates]
        for trial, share in enumerate(_HEATS):
            for place, (candidate, surprises) in enumerate(running):
                if playouts.work >= share * work and place > 1:
                    del running[place:]
                    break
                surprises.append((yield from playouts.play(*candidate, seed, trial)))
            running.sort(key=lambda each: -_merit(each[0].option, each[1]))
            del running[max(2, (len(running) + 1) // 2) :]
            if playouts.work >= work:
                break
        return running[0][0]


def _in_doubt(after: Afterstate) -> bool:
    return after.signs.min() < 0 and _DECIDED < after.chance < 1 - _DECIDED


def _merit(option: Option, surprises: list[float]) -> float:
    assert option.after
    surprise = _TRUST * sum(surprises) / (len(surprises) + _DOUBT)
    return option.score + option.after.heed * surprise / option.after.stake


def _varied(options: list[Option], best: Option) -> list[Option]:
    """The best of each other kind of option, and then the rest."""
    firsts = {option.command.action: option for option in reversed([best, *options])}
    return sorted(options, key=lambda option: firsts[option.command.action] is not option)


def _budget(decision: Decision, view: View) -> int:
    """A round's work is shared among the side's figures. A large battle gets none."""
    sides = Counter(f.side for f in view.figures if f.present and not f.is_horse)
    ours = sides[decision.side]
    work = WORK * min(_USUAL / sides.total(), 1) ** 8
    small = max(ours, sides.total() - ours) <= MOST_A_SIDE
    return min(int(work) // ours, _MOST_WORK) if small else 0
