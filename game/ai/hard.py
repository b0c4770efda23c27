"""The player that tries its likeliest plans and moves on copies of the battle first."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.ai.context import Afterstate, Option
from game.ai.features import Spot
from game.ai.normal import NormalPlayer
from game.ai.plans import CHARGE, HUNT, MANOEUVRES, OBJECTIVE, RUSH, Posture, plan_for
from game.ai.player import Choice, Player
from game.ai.playouts import MOST_A_SIDE, Playouts
from game.ai.square_scores import SquareScorer
from game.ai.weights import SHREWD
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.systems.view import View

WORK = 13_000  # of play-outs, for all of a side's own in one phase
_MOST_WORK = 3200  # for one of them
_CROWD = 15  # figures in all, beyond which weighing the moves leaves less time for play-outs
_CROWD_BY_SIDES = 13  # less, since each foe who falls in a turn raises the shares of those to come
_CANDIDATES = 14
_HEATS = 12  # trials of each, at most
_SPARED = 0.72  # of the work that is left, after each heat
_KEPT = 0.85  # of the candidates, at most: one trial often misjudges the best
_TRUST, _DOUBT = 1.8, 2.3  # what trials add counts for _TRUST * trials / (trials + _DOUBT)
_DOUBT_OF_BLOWS = 10  # a whole melee's dice may fall before the next move shows what a blow did
_FLUKE = 0.2  # log odds: the most that one trial can put a candidate ahead of the others
_ATTACKS = ("attack", "shoot", "throw", "cast")
_CALLS, _CLOSE = 3, 0.6  # how many blows or answers are tried, and their least share of the best
_BLOWS = 0.7  # of a move's work, for one of those
_ENGAGED = 0.6  # a share, for one at blows since an earlier round, who seldom thinks of moving
_BY_SIDES, _IN_CONTACT = 1.3, 2.4  # shares under side initiative: one in contact also has a blow
_DECIDED = 0.02  # a chance for either side, below which it does not look ahead
# Its trials show up the evaluation's errors, so the plan need hardly hold it back.
_THOROUGH = replace(
    SHREWD, nearest=MOST_A_SIDE, sampled=48, breadth=10, margin=0.25, elbow_room=4, leisure=12,
    sidesteps=True, joining=1, straggle=0.02, waste=0.01, wide=0.02, stir=0.02,
)  # fmt: skip


class Candidate(NamedTuple):
    option: Option
    posture: Posture | None = None  # for the whole side, if not the obvious one


Entry = tuple[Candidate, list[float]]  # with what each of its trials added to its chance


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
        if not best.after:
            chosen = yield from self._settle(decision, view, [best, *rest])
        elif _in_doubt(best.after) and (work := _budget(decision, view)):
            least = best.score - _THOROUGH.margin * best.after.mean_worth
            others = _varied([each for each in rest if each.after and each.score >= least], best)
            alone = (best.after.signs > 0).sum() == 1
            plans = [] if alone else (yield from self._other_plans(decision, view, best))
            candidates = [chosen, *map(Candidate, others[:1]), *plans, *map(Candidate, others[1:])]
            if len(candidates) > 1:
                chosen = yield from self._race(decision, view, candidates[:_CANDIDATES], work)
        option, posture = chosen
        return Choice(option.command, option.why, posture.words if posture else "")

    def _settle(
        self, decision: Decision, view: View, options: list[Option]
    ) -> Generator[None, None, Candidate]:
        """The best blow, spell or answer, by how each leaves the fight. `options` are sorted."""
        calls = _close_calls(decision, options)
        if len(calls) < 2 or not (work := int(_BLOWS * _budget(decision, view))):
            return Candidate(options[0])
        context, figure = self._normal.context(view), decision.figure
        scorer = SquareScorer(context, figure, plan_for(context, figure.side))
        (here,) = scorer.score([Spot(figure.at, False, waiting=True)])
        calls = [scorer.option(here, o.command, o.why, {"blow": o.score}) for o in calls]
        if not (calls[0].after and _in_doubt(calls[0].after)):
            return Candidate(options[0])
        candidates = list(map(Candidate, calls))
        return (yield from self._race(decision, view, candidates, work, _DOUBT_OF_BLOWS))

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
        self,
        decision: Decision,
        view: View,
        candidates: list[Candidate],
        work: int,
        doubt: float = _DOUBT,
    ) -> Generator[None, None, Candidate]:
        """Tries each with the same dice. The best are tried again, as far as the work allows."""
        if not (self._playouts and self._playouts.view.same_as(view)):
            self._playouts = Playouts(view)
        playouts, seed = self._playouts, self.decision_seed(decision, view)
        yield
        if not playouts.begin(decision, [candidate.option.command for candidate in candidates]):
            return candidates[0]
        obvious = candidates[0].option.after
        assert obvious
        running: list[Entry] = [(each, []) for each in candidates]
        for trial in range(_HEATS):
            for place, (candidate, surprises) in enumerate(running):
                if playouts.work >= (1 - _SPARED ** (trial + 1)) * work and place > 1:
                    del running[place:]
                    break
                surprises.append((yield from playouts.play(*candidate, seed, trial)))
            running = _ranked(running, obvious, doubt)[: max(2, round(_KEPT * len(running)))]
            if playouts.work >= work:
                break
        return running[0][0]


def _close_calls(decision: Decision, options: list[Option]) -> list[Option]:
    """Those of the sorted options that are worth trying, where the best is no move."""
    best, action = options[0], options[0].command.action
    if decision.figure.is_horse or not (decision.threat or action in _ATTACKS):
        return []
    close = [each for each in options if each.score > _CLOSE * best.score][:_CALLS]
    # A throw loses a weapon and a lunge leaves a place, which no forecast of the blow shows.
    if action == "throw" or (action == "attack" and decision.outcome(best.command).route):
        close += [each for each in options[len(close) :] if each.command == PASS]
    return close


def _in_doubt(after: Afterstate) -> bool:
    return after.signs.min() < 0 and _DECIDED < after.chance < 1 - _DECIDED


def _ranked(running: list[Entry], obvious: Afterstate, doubt: float) -> list[Entry]:
    """The best first, by its score and by how it has fared beside the others in each trial."""
    odds = np.array([surprises for _, surprises in running]) * obvious.slope / obvious.stake
    gains = _FLUKE * np.tanh((odds - odds.mean(0)) / _FLUKE)
    leads = _TRUST * gains.sum(1) / (gains.shape[1] + doubt) / obvious.slope
    merits = [candidate.option.score for candidate, _ in running] + obvious.heed * leads
    return [running[place] for place in np.argsort(-merits, kind="stable")]


def _varied(options: list[Option], best: Option) -> list[Option]:
    """The best of each other kind of option, and then the rest."""
    firsts = {option.command.action: option for option in reversed([best, *options])}
    return sorted(options, key=lambda option: firsts[option.command.action] is not option)


def _budget(decision: Decision, view: View) -> int:
    """A phase's work is shared among the side's figures. A large battle gets none."""
    figures = [f for f in view.figures if f.present and not f.is_horse]
    ours = [f for f in figures if f.side == decision.side]
    if max(len(ours), len(figures) - len(ours)) > MOST_A_SIDE:
        return 0
    if view.phase == "action":
        crowd = _CROWD_BY_SIDES
        shares = sum(_IN_CONTACT if view.contacts(figure) else _BY_SIDES for figure in ours)
    else:
        crowd = _CROWD
        shares = sum(_ENGAGED if figure.engaged.foes else 1 for figure in ours)
    return int(min(WORK * min(crowd / len(figures), 1) ** 3 / shares, _MOST_WORK))
