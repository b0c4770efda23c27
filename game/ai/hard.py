"""The player that tries its likeliest options on copies of the battle before it chooses."""

from collections.abc import Generator

from game.ai.mind import Option
from game.ai.normal import NormalPlayer
from game.ai.player import Choice, Player
from game.ai.rehearsal import Rehearsal
from game.core.decision import Decision
from game.core.dice import derive
from game.systems.view import View

WORK = 400  # decisions played out, for each one made
CANDIDATES = 4
LONGEST = 60  # decisions in one playing out
PRIOR = 3.0  # how many playings out the first impression counts as
MARGIN = 0.12


class HardPlayer(Player):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._normal = NormalPlayer(seed)
        self._rehearsal: Rehearsal | None = None

    def think(self, decision: Decision, view: View) -> Generator[None, None, Choice]:
        options = self._shortlist(decision, view)
        best = options[0]
        if len(options) > 1:
            yield
            best = yield from self._look_ahead(decision, view, options)
        return Choice(best.command, best.why)

    def _shortlist(self, decision: Decision, view: View) -> list[Option]:
        options = sorted(self._normal.options(decision, view), key=lambda option: -option.score)
        if decision.kind != "turn" or view.phase not in ("movement", "action"):
            return options[:1]
        floor = (
            options[0].score - MARGIN * self._normal.mind(view).scales.worth(decision.figure) * 2
        )
        kinds: dict[tuple[str, int], Option] = {}
        for option in options:
            if option.score >= floor:
                kinds.setdefault((option.command.action, option.command.target), option)
        return list(kinds.values())[:CANDIDATES]

    def _look_ahead(
        self, decision: Decision, view: View, options: list[Option]
    ) -> Generator[None, None, Option]:
        if not (self._rehearsal and self._rehearsal.view.same_as(view)):
            self._rehearsal = Rehearsal(view, self._normal.temper)
        rehearsal, position, whim = self._rehearsal, view.imagined(0), self.whim(decision, view)
        if not all(rehearsal.allows(position, decision.actor, o.command) for o in options):
            return options[0]
        totals = [option.score * PRIOR for option in options]
        work = trial = 0
        while work < WORK:
            trial += 1
            for index, option in enumerate(options):
                lead, made = yield from rehearsal.play(
                    position, option.command, derive(whim, trial), view.round + 1, LONGEST
                )
                totals[index] += lead
                work += made + 2
        return options[totals.index(max(totals))]
