"""The player that tries its likeliest choices on copies of the battle before it makes one."""

from collections.abc import Generator
from math import sqrt
from statistics import fmean

from game.ai.context import Option
from game.ai.normal import NormalPlayer
from game.ai.player import Choice, Player
from game.ai.playouts import Playouts
from game.ai.weights import Weights
from game.core.decision import Decision
from game.core.dice import derive
from game.systems.view import View

WORK = 3400  # for a move in a small battle; see `Playouts`
_SMALL = 18  # figures; in a bigger battle a decision costs more, and one choice matters less
_STEPS = 85  # decisions, in one playing out
_CANDIDATES = 9
_MOST_TRIALS = 12
_FIRST_IMPRESSION = 0.3  # its weight, beside the mean of the trials
_DOUBT = 1.0  # trials' worth of supposing that the first impression was right
_SURE = 1.5  # standard errors behind the best, at which an option is dropped
_MARGIN = 0.5  # of the figure's worth: an option further behind is not tried
# What other actions gain, or use up, shows too late for a short look ahead to see.
_FORESEEABLE = frozenset(
    {
        "pass", "move", "run", "withdraw", "charge", "second_shot", "attack", "shoot", "parry",
        "sacrifice_shield",
    }
)  # fmt: skip
_AIMED = ("cast", "throw")  # once it has settled on one, it tries where to aim

Trials = dict[Option, list[float]]


class HardPlayer(Player):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._normal = NormalPlayer(seed, Weights(breadth=6))
        self._playouts: Playouts | None = None

    def think(self, decision: Decision, view: View) -> Generator[None, None, Choice]:
        options = sorted(self._normal.options(decision, view), key=lambda option: -option.score)
        work = _budget(decision, view)
        if work and len(options) > 1:
            options = self._shortlist(decision, view, options)[: max(2, _CANDIDATES * work // WORK)]
        if work and len(options) > 1:
            yield
            options = yield from self._race(decision, view, options, work)
        return Choice(options[0].command, options[0].why)

    def _shortlist(self, decision: Decision, view: View, options: list[Option]) -> list[Option]:
        """The best of each kind of option, then the rest. The very best comes first."""
        first = options[0].command
        if first.action not in (*_FORESEEABLE, *_AIMED):
            return options[:1]
        least = options[0].score - _MARGIN * self._normal.context(view).valuation.worth(
            decision.figure
        )
        options = [
            option
            for option in options
            if option.score >= least
            if option.command.action in _FORESEEABLE
            or (option.command.action, option.command.item) == (first.action, first.item)
        ]
        kinds: dict[str, Option] = {}
        for option in options:
            kinds.setdefault(option.command.action, option)
        return list(dict.fromkeys([*kinds.values(), *options]))

    def _race(
        self, decision: Decision, view: View, options: list[Option], work: int
    ) -> Generator[None, None, list[Option]]:
        """Tries all with the same dice, again and again, dropping those that fall behind."""
        if not (self._playouts and self._playouts.view.same_as(view)):
            self._playouts = Playouts(view)
        playouts, decision_seed = self._playouts, self.decision_seed(decision, view)
        yield
        if not playouts.begin(decision, [option.command for option in options]):
            return options
        leads: Trials = {option: [] for option in options}
        for trial in range(1, _MOST_TRIALS + 1):
            before, tried = playouts.work, len(options)
            for option in options:
                lead = yield from playouts.play(
                    option.command, derive(decision_seed, trial), _STEPS
                )
                leads[option].append(lead)
            options = _still_running(options, leads)
            each = (playouts.work - before) / tried
            options = options[: max(1, int((work - playouts.work) / each))]
            if len(options) == 1:
                break
        return options


def _budget(decision: Decision, view: View) -> int:
    """A move gains most by looking ahead. In a big battle nothing else is worth the wait."""
    work = WORK * _SMALL // max(len(view.figures), _SMALL)
    small = work >= WORK // 2
    if small and _intricate(view):
        work = work * 3 // 5
    if decision.kind == "turn" and view.phase in ("movement", "action"):
        return work
    return work * 3 // 5 if small else 0


def _intricate(view: View) -> bool:
    """Objectives, a third side or a large creature make each decision dearer to play out."""
    scenario = view.scenario
    large = any(figure.size > 1 for figure in view.figures)
    return bool(scenario.objectives) or len(scenario.sides) > 2 or large


def _still_running(options: list[Option], leads: Trials) -> list[Option]:
    """Those that may yet prove the best, in order of merit."""
    trials = len(leads[options[0]])
    merits = {o: o.score * (_FIRST_IMPRESSION + _DOUBT / trials) + fmean(leads[o]) for o in options}
    best, *rest = sorted(options, key=merits.__getitem__, reverse=True)
    if trials == 1:
        return [best, *rest]

    def close(option: Option) -> bool:
        gaps = [a - b for a, b in zip(leads[best], leads[option], strict=True)]
        mean = fmean(gaps)
        error = sqrt(sum((gap - mean) ** 2 for gap in gaps) / (trials - 1) / trials)
        return merits[best] - merits[option] < (_SURE + 4 / trials**2) * error

    return [best, *filter(close, rest)][: max(2, _CANDIDATES + 1 - trials)]
