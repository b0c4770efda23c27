"""How good each square would be for one figure.

The evaluation says how the fight would stand with the figure there. To that is added what the
plan and the objectives ask of it, which no exchange of blows would show.
"""

from collections.abc import Sequence
from functools import cached_property
from math import hypot
from statistics import fmean
from typing import NamedTuple

from game.ai.context import Afterstate, Context, Option, nearest_to
from game.ai.features import SHOOT, STRIKE, LocalFight, Spot
from game.ai.formation import way_to
from game.ai.objectives import Assignment, assignment_for
from game.ai.paths import DistanceField, Floats
from game.ai.plans import BLOCK, CHARGE, Plan
from game.ai.rule_of_thumb import plain_lead, trust_in
from game.ai.weights import Terms
from game.core.board import Square, distance, sign
from game.core.commands import Command
from game.core.figure import Figure, covering, squares_between

_FOES = 8
_LEAST_BLOW = 0.12  # of the mean figure's worth, so that the plan outweighs the evaluation's errors
_ERRAND = 3  # its urge, if it has somewhere to go
_ALOOF = 0.25  # its heed, if the foe is far or it can hurt none of them
_FAR = 24  # squares: beyond a run and a charge
_FRONT = 2  # squares to either side of its middle, that a side's line may spread freely
_CURE = 0.7  # how much a healing counts that it could do next round


class Scored(NamedTuple):
    spot: Spot
    score: float
    lead: float
    trust: float  # in the lead
    blow: float  # what its best attack from there is worth, without a charge
    features: Floats
    attacks: Floats  # (way, attacker, target)


class SquareScorer:
    def __init__(self, context: Context, figure: Figure, plan: Plan) -> None:
        self.context, self.figure, self.weights = context, figure, context.weights
        self.plan, self.posture = plan, plan.posture
        self.arms = context.valuation.arms(figure)
        self.worth = context.valuation.worth(figure)
        self.fight = fight = LocalFight(context, figure)
        self.rivals, self.allies = fight.foes, [f for f in fight.friends if f.able]
        self.foes = [f for f in context.ask.foes(figure.side) if not f.is_horse]
        self.contact = self.within(1, [foe for foe in self.rivals if foe.able])
        # A usual blow of its own, as the measure of lesser things.
        blows = float(fight.blows[[0, 3], fight.me].max(0).sum()) * fight.mean_worth
        near = blows > 0 and squares_between(figure, self.rivals[0]) <= _FAR
        self._involved = near or bool(blows and self.arms.stands_off)
        self.unit = max(blows / max(len(self.rivals), 1), _LEAST_BLOW * fight.mean_worth)

    def within(self, squares: int, figures: list[Figure]) -> int:
        """Where it would be so near to one of them."""
        context = self.context
        return context.grid.overlapping(
            context.around(covering(figures), squares), self.figure.size
        )

    def score(self, spots: Sequence[Spot]) -> list[Scored]:
        """The first is where it stands."""
        fight, heed = self.fight, self.heed
        features, attacks = fight.measure(spots)
        leads = self.context.evaluation.lead(features, fight.signs)
        trust = trust_in(float(leads[0]), len(fight.figures))
        plain = plain_lead(features, fight.signs)
        merits = trust * leads + (1 - trust) * (plain - plain[0] + leads[0])
        # Rounding keeps the last bits, which differ between processors, from breaking a tie.
        leads, merits = ((each * fight.mean_worth).round(3) for each in (leads, merits))
        blows = attacks[[STRIKE, SHOOT], fight.me].max((0, 1)) * fight.mean_worth
        numbers = (each.tolist() for each in (merits, leads, blows))
        rows = spots, *numbers, features.T, attacks.transpose(3, 0, 1, 2)
        return [
            Scored(spot, heed * merit + self._duty(spot, blow), lead, round(trust, 3), blow, *more)
            for spot, merit, lead, blow, *more in zip(*rows, strict=True)
        ]

    def option(
        self, scored: Scored, command: Command, why: str, pending: Terms, more: float = 0
    ) -> Option:
        """`pending` is what its dice are likely to do, and `more` any other good of it."""
        fight, due = self.fight, self.context.evaluation.pending(pending)
        lead, heed = scored.lead + due, self.heed * scored.trust
        after = Afterstate(scored.features, fight.signs, fight.mean_worth, lead, pending, heed)
        return Option(scored.score + self.heed * due + more, command, why, after)

    @cached_property
    def patients(self) -> list[tuple[Figure, int, float]]:
        """Friends whom it could heal, the squares to do it from, and the good of it."""
        context, me = self.context, self.figure
        if not self.arms.heals:
            return []
        hurt = [
            friend
            for friend in context.view.figures
            if friend.side == me.side and friend is not me and not friend.is_horse
            if friend.health.hp < friend.health.most / 2
        ]
        return [
            (f, context.around(f.mask, 1), context.valuation.healing(f, self.arms.heals))
            for f in nearest_to(me, hurt, 3)
        ]

    @cached_property
    def assignment(self) -> Assignment:
        return assignment_for(self.context.view, self.figure)

    @cached_property
    def breathes(self) -> bool:
        """An inborn cone serves as well in melee, so it gains nothing by keeping its distance."""
        spells = self.context.ask.spells(self.figure) if self.arms.blasts else ()
        return any(spell.shape == "cone" and not spell.levels for spell in spells)

    @cached_property
    def overdue(self) -> bool:
        """Whether its side is about to lose by staying hidden."""
        if not self.figure.undetected:
            return False
        lurk, friends = self.context.ask.rounds_to_lurk, self.context.ask.friends(self.figure.side)
        return all(f.undetected and lurk(f) <= 1 for f in friends if f.able and not f.is_horse)

    @cached_property
    def goal(self) -> int:
        if self.assignment.goal:
            return self.assignment.goal
        if self.plan.quarry and self.figure.mount:
            return self.plan.quarry
        fit = [foe for foe in self.rivals if foe.able and not foe.fleeing]
        fit = fit or [foe for foe in self.foes if "fighting" not in foe.prevented] or self.foes
        ask, me = self.context.ask, self.figure
        if fit and not all(ask.can_harm(me, foe) for foe in fit):
            others = [f for f in self.foes if f.able and ask.can_harm(me, f)]
            if other := covering(nearest_to(me, others, _FOES)) or self._arms_to_fetch(fit):
                return other
        return covering(fit) or self._search()

    def _arms_to_fetch(self, foes: list[Figure]) -> int:
        return 0 if self.figure.nature.attacks else self.context.ask.helpful_items(foes)

    def _search(self) -> int:
        """Where a hidden foe might be: hiding places, spreading out from where it was last seen."""
        context, figure = self.context, self.figure
        ground = (context.shelter or context.grid.standing(1)) & ~context.around(figure.mask, 2)
        trails = [at for at in context.view.last_seen().values() if distance(at, figure.at) > 1]
        if trails and context.lateness < 3 * self.weights.barrage:
            return sum(map(context.grid.bit, set(trails)))
        places = list(context.grid.squares(ground & context.box(figure.at, 4 * self.arms.pace)))
        share = places[(context.view.round + figure.id) % 3 :: 3] or places
        return sum(map(context.grid.bit, share))

    @cached_property
    def field(self) -> DistanceField:
        if self.assignment.pressed and self.assignment.goal:
            return way_to(self.context, self.figure, self.goal, hunting=self.assignment.hunting)
        return self.context.field(self.figure, self.goal)

    @cached_property
    def urge(self) -> float:
        """What a square nearer to the goal is worth."""
        assignment, lateness = self.assignment, self.context.lateness
        keen = assignment.haste * (
            _ERRAND if self.goal & ~covering(self.foes) or assignment.goal else self.posture.urge
        )
        keen *= self.weights.joining if self.posture is CHARGE and not self.arms.stands_off else 1
        return self.weights.urge * self.unit * keen * (1 + lateness / 2 + 16 * self.overdue)

    @cached_property
    def heed(self) -> float:
        """How much the fight counts beside the plan. A stand-off must end some time."""
        fade = 1 + (self.context.lateness / (2 * self.weights.barrage)) ** 2
        care = min(self.posture.heed, self.assignment.caution, 1 if self._involved else _ALOOF)
        return care / fade if self.assignment.haste and not self.plan.joined else care

    @cached_property
    def steps_here(self) -> int | None:
        return self.field.steps(self.context.grid.bit(self.figure.at)) if self.goal else None

    def steps(self, square: Square) -> int:
        """To the goal, less those from where it stands."""
        here, bit = self.steps_here, self.context.grid.bit(square)
        if here is None:
            if not self.rivals:
                return 0
            foe = self.rivals[0]
            return distance(square, foe.at) - distance(self.figure.at, foe.at)
        if self.field.within[here] & bit:
            return (self.field.steps(bit) or 0) - here
        return distance(square, self.figure.at)

    def _duty(self, spot: Spot, blow: float) -> float:
        grid, assignment, steps = self.context.grid, self.assignment, self.steps(spot.square)
        bit = grid.bit(spot.square)
        score = self.urge * (self._shortfall if blow and self._sniping else -steps)
        if bit & self._at_blows:
            score += self.weights.impatience * self.unit * self.context.lateness
        if assignment.prize and bit & grid.overlapping(assignment.goal, self.figure.size):
            score += assignment.prize * max(self.worth, self.fight.mean_worth)
        weights, unit, (east, south) = self.weights, self.unit, spot.square
        waste = distance(self.figure.at, spot.square) + min(steps, 0) - 1
        if waste > 0:
            score -= weights.waste * unit * waste
        if not blow and self._axis:
            x, y, across, down = self._axis
            wide = abs((east - x) * down - (south - y) * across) - _FRONT
            score -= weights.wide * unit * max(wide, 0)
        if self._in_line:
            # The line will be a move nearer by the time that all have moved.
            allowed = self.arms.pace if self.posture.urge >= 1 else 1
            ahead = self.plan.line - ((self.steps_here or 0) + steps) - allowed
            if ahead > 0:
                score -= weights.straggle * self.posture.cohesion * unit * ahead
        if self.rivals and self.context.heights:
            above = self.context.board.elevation_at
            score += weights.height * unit * sign(above(spot.square) - above(self.rivals[0].at))
        if self.posture is CHARGE and self.block and not bit & self.block:
            score -= weights.ranks * unit
        if bit & self.plan.gap:
            score -= self.worth / 2
        if self.patients and not bit & self.contact:
            goods = [good for _, mask, good in self.patients if bit & mask]
            score += _CURE * max([*goods, blow]) - _CURE * blow
        return score

    @cached_property
    def _at_blows(self) -> int:
        """Where it would end a stand-off. Not by a lunge, which it may think better of."""
        waits = self.plan.joined or self.arms.stands_off or not self.assignment.haste
        return 0 if waits or not self._involved else self.within(self.arms.span, self.rivals)

    @cached_property
    def _axis(self) -> tuple[float, float, float, float] | None:
        """The middle of its side, and the direction from there to the foe's."""
        if not (self.allies and self.rivals) or self.assignment.goal or self.plan.quarry:
            return None
        (x, y), (to_x, to_y) = (
            [fmean(each.at[axis] for each in side) for axis in (0, 1)]
            for side in ([self.figure, *self.allies], self.rivals)
        )
        length = hypot(to_x - x, to_y - y)
        return (x, y, (to_x - x) / length, (to_y - y) / length) if length > _FRONT else None

    @cached_property
    def stir(self) -> float:
        """What leaving its square costs. One in the ranks of a side that waits keeps his place."""
        beside = sum(distance(self.figure.at, ally.at) == 1 for ally in self.allies)
        ranked = self.posture.urge < 1 and beside > 1 and not self.arms.stands_off
        return self.unit * (self.weights.ranks if ranked else self.weights.stir)

    @cached_property
    def block(self) -> int:
        """If it is one of a block of spears or pikes: the squares beside the others."""
        arms, free = self.context.valuation.arms, not (self.figure.mount or self.assignment.goal)
        fellows = (
            [f for f in self.allies if arms(f).receives] if self.arms.receives and free else []
        )
        return self.within(1, fellows) if len(fellows) >= BLOCK - 1 else 0

    @cached_property
    def _in_line(self) -> bool:
        alone = self.assignment.goal or self.figure.undetected or not self.allies
        return bool(self.posture.cohesion and self.steps_here and not alone)

    @cached_property
    def _sniping(self) -> bool:
        """Not if, late in the day, it has found nothing to spend its attack on."""
        busy = self.figure.spent.attack or self.context.lateness < 8
        return bool(busy) and self.arms.stands_off and not (self.assignment.prize or self.breathes)

    @cached_property
    def _shortfall(self) -> int:
        """One who can shoot from a square has as good as arrived."""
        return min(self.steps_here or 0, 2 * self.arms.pace)
