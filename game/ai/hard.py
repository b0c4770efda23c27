"""The player that tries its likeliest moves on copies of the battle before it chooses."""

from collections.abc import Generator

from game.ai.mind import Option
from game.ai.normal import NormalPlayer
from game.ai.player import Choice, Player
from game.ai.rehearsal import Rehearsal
from game.ai.temper import Temper
from game.core.decision import Decision
from game.core.dice import derive
from game.systems.view import View

WORK = 1200  # for one decision, in a small battle; see `Rehearsal.play`
_SMALL = 20  # figures; in a bigger battle a decision costs more, and one move matters less
_CANDIDATES = 5
_MOST_TRIALS = 10
_FIRST_IMPRESSION = 0.3  # its weight, beside the mean of the trials
_DOUBT = 1.5  # trials' worth of supposing that the first impression was right
_MARGIN = 0.3  # of the figure's worth: an option further behind is not tried
# What other actions gain comes too late for a short look ahead to see.
_FORESEEABLE = frozenset(
    {"pass", "move", "run", "withdraw", "charge", "second_shot", "attack", "shoot"}
)


class HardPlayer(Player):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._normal = NormalPlayer(seed, Temper(breadth=3))
        self._rehearsal: Rehearsal | None = None

    def think(self, decision: Decision, view: View) -> Generator[None, None, Choice]:
        options = self._shortlist(decision, view)
        if len(options) > 1:
            yield
            options = yield from self._race(decision, view, options)
        return Choice(options[0].command, options[0].why)

    def _shortlist(self, decision: Decision, view: View) -> list[Option]:
        """The best of each kind of option, then the rest. The very best comes first."""
        options = sorted(self._normal.options(decision, view), key=lambda option: -option.score)
        if decision.kind != "turn" or view.phase not in ("movement", "action"):
            return options[:1]
        if options[0].command.action not in _FORESEEABLE:
            return options[:1]
        margin = _MARGIN * self._normal.mind(view).scales.worth(decision.figure)
        kinds: dict[str, Option] = {}
        options = [
            option
            for option in options
            if option.score >= options[0].score - margin and option.command.action in _FORESEEABLE
        ]
        for option in options:
            kinds.setdefault(option.command.action, option)
        return list(dict.fromkeys([*kinds.values(), *options]))[:_CANDIDATES]

    def _race(
        self, decision: Decision, view: View, options: list[Option]
    ) -> Generator[None, None, list[Option]]:
        """Tries all with the same dice, again and again, dropping those that fall behind."""
        if not (self._rehearsal and self._rehearsal.view.same_as(view)):
            self._rehearsal = Rehearsal(view)
        rehearsal, whim = self._rehearsal, self.whim(decision, view)
        if not rehearsal.begin(decision, [option.command for option in options]):
            return options
        totals = dict.fromkeys(options, 0.0)
        work = WORK * _SMALL // max(len(view.figures), _SMALL)
        for trial in range(1, _MOST_TRIALS + 1):
            before = work
            for option in options:
                lead, done = yield from rehearsal.play(option.command, derive(whim, trial))
                totals[option] += lead
                work -= done
            merits = {
                o: o.score * (_FIRST_IMPRESSION + _DOUBT / trial) + totals[o] / trial
                for o in options
            }
            options = sorted(options, key=merits.__getitem__, reverse=True)
            alike = len({round(totals[option], 6) for option in options}) == 1
            if alike or work < before - work:
                break
            if trial % 2 == 0 and len(options) > 2:
                options.pop()
        return options
