"""The order to stand fast until the phase ends."""

from msgspec.structs import replace

from game.core.commands import PASS
from game.core.decision import Decision
from game.core.figure import Figure
from game.match.orders.order import (
    CLOSED,
    BrokenOff,
    Order,
    Reply,
    Watch,
    mind_openings,
    news,
)
from game.systems.view import View

# What nobody means to give up by standing fast.
_CHORES = {
    "second_shot": news("second-shot", "{name} has a second shot."),
    "reload": news("reload", "{name} can reload."),
    "stand": news("prone", "{name} is lying prone."),
}


class PassPhase(Order, frozen=True, kw_only=True):
    when: tuple[int, str]  # the round and the phase
    watch: Watch
    contacts: dict[int, tuple[int, ...]]
    begun: bool = False  # the first turn is the one at which it was given

    @classmethod
    def begin(cls, view: View, figures: list[Figure]) -> "PassPhase":
        ids = tuple(figure.id for figure in figures)
        contacts = {f.id: tuple(foe.id for foe in view.contacts(f)) for f in figures}
        when = view.round, view.phase
        return cls(figures=ids, when=when, watch=Watch.of(view, ids), contacts=contacts)

    def holds(self, view: View) -> bool:
        return (view.round, view.phase) == self.when

    def words(self, figure: Figure, view: View) -> str:
        return "passes this phase"

    def answer(self, decision: Decision, view: View) -> Reply:
        figure = decision.figure
        self.watch.check(view)
        for foe in view.contacts(figure):
            if foe.id not in self.contacts.get(figure.id, ()):
                raise BrokenOff(CLOSED.about(figure.name, foe.name))
        if self.begun:
            for action, chore in _CHORES.items():
                if not decision.bar(action):
                    raise BrokenOff(chore.about(figure.name))
            mind_openings(decision, view, lambda foe: foe.at != self.watch.foes[foe.id])
        return Reply(PASS, replace(self, begun=True))
