"""The orders in force in a match, and why those that have ended broke off."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

import msgspec

from game.core.commands import Command
from game.core.decision import Decision
from game.core.facts import Note
from game.files.saves.format import kinds_of
from game.match.orders.order import BrokenOff, Order, Reply, news
from game.match.pace import Habits
from game.systems.battle import Battle

_REFUSED = news("refused", "{name} cannot carry out the order.")
_UNREADABLE = news("unreadable", "A saved order could not be read, and is withdrawn.")


class Halt(NamedTuple):
    figures: tuple[int, ...]
    why: Note
    round: int


class Orders:
    """A figure is under one order at most."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._all: tuple[Order, ...] = ()
        self._halts: tuple[Halt, ...] = ()
        # Both, as they stood at each of the people's choices, by the length of the history.
        self._past: dict[int, tuple[tuple[Order, ...], tuple[Halt, ...]]] = {}

    def __iter__(self) -> Iterator[Order]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def of(self, figure: int) -> Order | None:
        return next((order for order in self._all if figure in order.figures), None)

    def side_of(self, order: Order) -> str:
        return self._battle.world.figures[order.figures[0]].side

    def halt_of(self, figure: int) -> Note | None:
        """Why its order broke off, until the person has next chosen for one of those under it."""
        return next((halt.why for halt in self._halts if figure in halt.figures), None)

    def add(self, *orders: Order) -> None:
        for order in orders:
            self._all = (*_without(self._all, order.figures), order)
            self._forget_halts(order.figures)

    def withdraw(self, *figures: int) -> None:
        """Undo does not bring back what the person has withdrawn."""
        self._all = _without(self._all, figures)
        self._past = {n: (_without(o, figures), halts) for n, (o, halts) in self._past.items()}

    def covering(self, decision: Decision, habits: Habits) -> Order | None:
        return next((order for order in self._all if order.covers(decision, habits)), None)

    def answer(self, decision: Decision, habits: Habits) -> Reply:
        """The reply of the order that covers the decision. One that breaks off gives no command."""
        if not (order := self.covering(decision, habits)):
            return Reply(None)
        try:
            reply = order.answer(decision, self._battle.view(decision.side))
            if reply.command and decision.refusal(reply.command):
                raise BrokenOff(_REFUSED.about(decision.figure.name))
        except BrokenOff as broken:
            self._change(order, None)
            self._note(order.figures, broken.why)
            return Reply(None)
        self._change(order, reply.order or order)
        if reply.news:
            self._note((decision.actor,), reply.news)
        return reply

    def overruled(self, decision: Decision, command: Command) -> bool:
        """Whether the person's own command ends the order of the figure that it is given to."""
        order = self.of(decision.actor)
        return bool(order and not order.outlives(decision, command))

    def chosen(self, figure: int, *, overruled: bool) -> None:
        """The person has had his say for this figure."""
        self._forget_halts((figure,))
        if overruled:
            self._all = _without(self._all, (figure,))

    def review(self) -> None:
        """Ends those that have run their course. Call it after every command."""
        sides = {side: self._battle.view(side) for side in set(map(self.side_of, self._all))}
        for order in self._all:
            view = sides[self.side_of(order)]
            try:
                revised = order.revised(view)
                if not revised.holds(view):
                    self._change(order, None)
                elif revised is not order:
                    self._change(order, revised)
            except BrokenOff as broken:
                self._change(order, None)
                self._note(order.figures, broken.why)
        now = self._battle.world.round
        self._halts = tuple(halt for halt in self._halts if halt.round + 1 >= now)

    def remember(self, length: int) -> None:
        """Call it before they change for a person's choice, made at this length of the history."""
        self._past.setdefault(length, (self._all, self._halts))

    def restore(self) -> None:
        """Goes back to how they stood at the choice to which the battle has been rewound."""
        length = len(self._battle.history)
        self._all, self._halts = self._past.get(length, ((), ()))
        self._past = {n: past for n, past in self._past.items() if n < length}

    def saved(self, side: str) -> tuple[dict[str, Any], ...]:
        """One side's, as plain data."""
        return tuple(msgspec.to_builtins(o) for o in self._all if self.side_of(o) == side)

    def load(self, side: str, saved: Iterable[dict[str, Any]]) -> None:
        """An order that makes no sense is withdrawn, and the person is told so."""
        figures = self._battle.world.figures
        own = {entity for entity, figure in figures.items() if figure.side == side}
        kinds: Any = reduce(operator.or_, kinds_of(Order))
        for fields in saved:
            try:
                order: Order | None = msgspec.convert(fields, kinds, str_keys=True)
            except msgspec.ValidationError:
                order = None
            if (
                order
                and order.figures
                and own.issuperset(order.figures)
                and {0, *figures}.issuperset(map(order.target_of, order.figures))
            ):
                self.add(order)
            else:
                self._note(tuple(own), _UNREADABLE)

    def _change(self, old: Order, new: Order | None) -> None:
        changed = (new if order is old else order for order in self._all)
        self._all = tuple(order for order in changed if order and order.figures)

    def _note(self, figures: tuple[int, ...], why: Note) -> None:
        self._halts = (Halt(figures, why, self._battle.world.round), *self._halts)

    def _forget_halts(self, figures: Sequence[int]) -> None:
        self._halts = tuple(halt for halt in self._halts if set(halt.figures).isdisjoint(figures))


def _without(orders: Iterable[Order], figures: Sequence[int]) -> tuple[Order, ...]:
    left = (o if set(o.figures).isdisjoint(figures) else o.without(*figures) for o in orders)
    return tuple(order for order in left if order.figures)
