"""Which foe each of several figures goes for, so that their shots and blows are not wasted."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.core.board import Square, distance
from game.core.commands import Command, Preview
from game.core.decision import Decision
from game.core.figure import Figure
from game.core.scenario import PHASES
from game.rules.movement.move import MoveAction
from game.systems.view import View

SHOTS, BLOWS = ("shoot", "second_shot"), ("attack", "charge")
NEIGHBOURS = 3  # squares from the foe that was pointed at
_FOCUS = 0.8  # what a foe is worth, for each square that he stands from that one


class Attempt(NamedTuple):
    """A shot, a blow or a charge."""

    command: Command
    preview: Preview

    @property
    def endangers_friends(self) -> bool:
        return any(forecast.stray_chance for forecast in self.preview.forecasts)


def shoots(figure: Figure) -> bool:
    """Whether what it holds is for shooting, and not for striking or throwing."""
    return bool(figure.wields and figure.wields.ammunition)


def neighbours(square: Square, side: str, view: View) -> list[Figure]:
    """The side's foes about a square. A rider stands for his horse."""
    foes = (foe for foe in view.ask.foes(side) if not foe.ridden)
    return [foe for foe in foes if distance(square, foe.at, 1, foe.size) <= NEIGHBOURS]


def strikes(decision: Decision, foes: Iterable[Figure], view: View) -> list[Attempt]:
    """What the figure could do now to those foes, or to any that it need not step to strike.

    It keeps the weapon that it holds, and charges only if it has no blow.
    """
    wanted = {foe.id for foe in foes}
    for action in SHOTS if shoots(decision.figure) else BLOWS:
        found = []
        for command in decision.options(action):
            foe = view.figure(command.target)
            if command.intent or not foe or foe.ridden:
                continue
            if foe.id in wanted or action == "attack":
                preview = decision.outcome(command)
                if not preview.costs and (foe.id in wanted or not preview.route):
                    found.append(Attempt(command, preview))
        if found:
            return found
    return []


def worth(strike: Attempt, view: View) -> float:
    """The share of its target's hit points that it may be expected to take."""
    foe = view.figure(strike.command.target)
    assert foe
    hp = foe.health.hp
    share = sum(blow.chance * min(blow.mean_damage, hp) for blow in strike.preview.forecasts) / hp
    return share / 4 if strike.endangers_friends or foe.fleeing or foe.helpless else share


class Outlook:
    """Each figure's coming turns, as things stand. It is good until the battle changes."""

    def __init__(self, view: View) -> None:
        self.view, self._waiting = view, view.ask.waiting()
        self._rehearsals: dict[tuple[str, bool], Decision] = {}

    def turns(self, figure: Figure, *, next_round: bool = False) -> Iterator[Decision]:
        """Those that it has left in this round, or those of the next."""
        now = self.view.phase
        phases: Sequence[str] = (
            ("action",) if self.view.scenario.rules.sequence == "sides" else PHASES
        )
        if not next_round and now in phases:
            phases = phases[phases.index(now) + (figure.id not in self._waiting) :]
        for phase in phases:
            if (phase, next_round) not in self._rehearsals:
                rehearsal = self.view.rehearse(figure, phase, rested=next_round)
                self._rehearsals[phase, next_round] = rehearsal
            yield self.view.rehearse_with(self._rehearsals[phase, next_round], figure)

    def pace(self, figure: Figure, gait: str) -> int:
        """How many squares it could go in a fresh round, by that way of moving."""
        for turn in self.turns(figure, next_round=True):
            if isinstance(action := turn.action(gait), MoveAction):
                return action.limit(turn.world, turn.figure)
        # One who is down on the ground walks once he is up.
        return self.view.ask.pace(figure) if figure.prone else 0


class Spread:
    """An attack by several figures on a foe and his neighbours, planned in their order of acting.

    They go for that foe until he is likely to fall or there is no room, and then for the others.
    """

    def __init__(self, figures: Sequence[Figure], foe: Figure, outlook: Outlook) -> None:
        self.foe, self._outlook, self._view = foe, outlook, outlook.view
        self.strikes: dict[int, Attempt] = {}  # by figure
        self.later: list[Figure] = []  # those who must first close in, or reload
        self.unable: list[Figure] = []  # shooters with no shot
        self._foes = neighbours(foe.at, figures[0].side, self._view)
        self._left: dict[int, dict[int, float]] = {}  # by foe: the chance of each number of hp
        self._taken = 0  # the squares that charges and lunges end in
        for figure in sorted(figures, key=lambda each: each.quickness.rank):
            self._assign(figure)

    @property
    def falls(self) -> dict[int, float]:
        """For each foe that is attacked, the chance that he falls to everyone's first attack."""
        return {foe: left.get(0, 0.0) for foe, left in self._left.items()}

    @property
    def hits(self) -> float:
        return sum(f.chance for each in self.strikes.values() for f in each.preview.forecasts)

    @property
    def damage(self) -> float:
        """The hit points that they may be expected to take, in all."""
        foes = ((foe.health.hp, self._left.get(foe.id)) for foe in self._view.figures)
        return sum((hp - rest) * p for hp, left in foes if left for rest, p in left.items())

    def _assign(self, figure: Figure) -> None:
        turns = list(self._outlook.turns(figure))
        if shoots(figure) or all(turn.bar("move") for turn in turns):
            turns += self._outlook.turns(figure, next_round=True)
        for turn in turns:
            found = sorted(strikes(turn, self._foes, self._view), key=self._worth, reverse=True)
            if strike := next(filter(None, (self._with_room(each, turn) for each in found)), None):
                self._add(figure, strike)
                return
        stuck = shoots(figure) and all(turn.bar("reload") for turn in turns)
        (self.unable if stuck else self.later).append(figure)

    def _worth(self, strike: Attempt) -> float:
        foe = self._view.figure(strike.command.target)
        assert foe
        stands = 1 - self._left.get(foe.id, {}).get(0, 0.0)
        if foe is self.foe and stands > 0.5:
            return float("inf")
        # The shorter charge is preferred, so that lanes do not cross.
        route = strike.preview.route
        astray = distance(foe.at, self.foe.at) + (math.dist(route[0], route[-1]) if route else 0)
        return worth(strike, self._view) * stands * math.pow(_FOCUS, astray)

    def _with_room(self, strike: Attempt, turn: Decision) -> Attempt | None:
        """The strike, from a square that nobody before has taken."""
        if not strike.preview.route:
            return strike
        grid, size = self._view.board.grid, turn.figure.size
        for command in turn.variants(strike.command):
            if command.square and not self._taken & grid.block(*command.square, size, size):
                return Attempt(command, turn.outcome(command))
        return None

    def _add(self, figure: Figure, strike: Attempt) -> None:
        self.strikes[figure.id] = strike
        if route := strike.preview.route:
            self._taken |= self._view.board.grid.block(*route[-1], figure.size, figure.size)
        foe = self._view.figure(strike.command.target)
        assert foe
        for blow in strike.preview.forecasts:
            self._left[foe.id] = blow.leaves(self._left.get(foe.id, {foe.health.hp: 1.0}))
