"""The order for several figures to move in formation, for as many rounds as that takes."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar, Literal

from msgspec.structs import replace

from game.core.board import Square
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import Figure
from game.match.orders.order import (
    CLOSED,
    OPENING,
    UNSAFE,
    BrokenOff,
    Order,
    Reply,
    Watch,
    news,
)
from game.match.orders.ranks import defence, defends_itself
from game.match.pace import Habits
from game.match.squads import formation
from game.match.squads.formation import Place
from game.systems.view import View

Gait = Literal["move", "run"]

_LOSS = news("march-loss", "{name} has fallen on the march.")
_ARRIVED = news("march-arrived", "The march is over.")
_BLOCKED = news("march-blocked", "The march can get no further.")


class March(Order, frozen=True, kw_only=True):
    """They halt together. Those who are in their places wait for the rest."""

    goals: dict[int, Square]
    gait: Gait
    pace: int  # the most squares that any goes in a round, so that they keep together
    watch: Watch
    contacts: frozenset[int]  # the foes that the player knew they would be walking away from
    first_step: int = 0  # the round of it, and of the latest
    last_step: int = 0
    openings: frozenset[str] = frozenset()  # the other actions that they had when they set off

    icon: ClassVar[str] = "move"
    grouped: ClassVar[bool] = True

    @classmethod
    def begin(
        cls, places: Mapping[int, Place], gait: Gait, paces: Sequence[int], view: View
    ) -> "March":
        """`paces` is how many squares each could go in a round, in the order of `places`."""
        figures = [figure for figure in view.figures if figure.id in places]
        far = any(place.cost > pace for place, pace in zip(places.values(), paces, strict=True))
        return cls(
            figures=tuple(places),
            goals={entity: place.square for entity, place in places.items()},
            gait=gait,
            pace=min(paces) if far else max(paces),
            watch=Watch.of(view, ()),
            contacts=frozenset(foe.id for figure in figures for foe in view.contacts(figure)),
            last_step=view.round,
        )

    def words(self, figure: Figure, view: View) -> str:
        if figure.at == self.goal_of(figure.id):
            return "is in place"
        return "runs in formation" if self.gait == "run" else "marches in formation"

    def goal_of(self, figure: int) -> Square | None:
        return self.goals.get(figure)

    def covers(self, decision: Decision, habits: Habits) -> bool:
        own = decision.actor in self.figures
        return own and (decision.kind == "turn" or defends_itself(decision, habits))

    def holds(self, view: View) -> bool:
        figures = list(filter(None, map(view.figure, self.figures)))
        for figure in figures:
            if figure.fallen:
                raise BrokenOff(_LOSS.about(figure.name))
        arrived = all(figure.at == self.goal_of(figure.id) for figure in figures if figure.ready)
        if arrived and view.round > self.last_step:
            raise BrokenOff(_ARRIVED)
        if view.round > self.last_step + 1:
            raise BrokenOff(_BLOCKED)
        return True

    def answer(self, decision: Decision, view: View) -> Reply:
        figure = decision.figure
        if decision.kind != "turn":
            return Reply(defence(decision, view))
        self.watch.check(view)
        for foe in view.contacts(figure):
            if foe.id not in self.contacts and not figure.spent.move:
                raise BrokenOff(CLOSED.about(figure.name, foe.name))
        order = self._minding_openings(decision, view)
        if stand := next(decision.options("stand"), None):
            return Reply(stand, replace(order, last_step=view.round))
        # One whose attack is spent cannot run, but can still walk.
        gait = next((each for each in (self.gait, "move") if not decision.bar(each)), "")
        if not gait:
            return Reply(PASS, order)
        order = replace(order, first_step=order.first_step or view.round)
        ends = decision.destinations(gait) & formation.within(figure, self.pace, view)
        order = order._exchanging_places(figure, ends, view)
        if not (command := order._step(decision, gait, ends, view)):
            return Reply(PASS, order)
        return Reply(command, replace(order, last_step=view.round))

    def _minding_openings(self, decision: Decision, view: View) -> "March":
        """Notes what else they could do until they are under way, and then halts at any more."""
        openings = {
            action.id: action.title
            for action in decision.open_actions
            if action.id not in (*self.openings, "stand", "reload", "second_shot")
            if not decision.destinations(action.id) and decision.is_worthwhile(action)
        }
        if openings and 0 < self.first_step < view.round:
            title = next(iter(openings.values()))
            raise BrokenOff(OPENING.about(decision.figure.name, title.lower()))
        return replace(self, openings=self.openings | set(openings))

    def _exchanging_places(self, figure: Figure, ends: int, view: View) -> "March":
        """Where its like still stands in its place, that one stays and this one takes his."""
        goals, waiting, grid = dict(self.goals), view.ask.waiting(), view.board.grid
        alike = {
            friend.at: friend.id
            for friend in view.ask.friends(figure.side)
            if friend.id in self.figures and friend.id in waiting and friend is not figure
            if (friend.identity.creature, friend.wields)
            == (figure.identity.creature, figure.wields)
            if friend.identity.creature and friend.size == figure.size
        }
        while other := alike.pop(goals.get(figure.id, figure.at), 0):
            goals[figure.id], goals[other] = goals.get(other, figure.at), goals[figure.id]
            if view.board.holds(goals[figure.id]) and ends & grid.bit(goals[figure.id]):
                return replace(self, goals=goals)
        return self

    def _step(self, decision: Decision, gait: str, ends: int, view: View) -> Command | None:
        """To its place, or else to the nearest square to it that is not the place of another."""
        figure = decision.figure
        grid, goal = view.board.grid, self.goals.get(figure.id, figure.at)
        if not view.board.holds(goal):
            return None
        others = (self.goals.get(each, goal) for each in self.figures if each != figure.id)
        reserved = sum(
            grid.bit(square) for square in set(others) - {goal} if view.board.holds(square)
        )
        return safe_step(decision, gait, grid.bit(goal), ends & ~reserved, self.contacts, view)

    def rounds(self, places: Mapping[int, Place]) -> int:
        """How many moves it takes, if nothing gets in the way."""
        return math.ceil(max(place.cost for place in places.values()) / max(self.pace, 1))


def safe_step(
    decision: Decision, gait: str, goal: int, ends: int, braved: Collection[int], view: View
) -> Command | None:
    """The move that gets nearest to the mask `goal`, and risks a blow from no foe but the `braved`.

    None if no move gets nearer. Raises BrokenOff if none of those that do is safe.
    """
    figure, worst = decision.figure, None
    while square := formation.step_towards(figure, goal, ends, view):
        command = Command(gait, square=square)
        risks = [risk for risk in decision.outcome(command).risks if risk.figure not in braved]
        if not risks:
            return command
        worst, ends = worst or risks[0], ends & ~view.board.grid.bit(square)
    if worst:
        raise BrokenOff(UNSAFE.about(figure.name, detail=worst.note))
    return None
