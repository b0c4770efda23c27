"""How good each square would be for one figure: what it could do there, and what be done to it.

A foe strikes somebody in any case, so a square's danger is only what it adds to the best that
the foe could do already. Screening, ganging up and keeping the weak behind all follow from that.
"""

from functools import cached_property
from math import exp

from game.ai.context import Context, nearest_to
from game.ai.foe_estimates import FoeEstimator
from game.ai.formation import PikeBlock, pike_block_of, way_to
from game.ai.objectives import Assignment, assignment_for
from game.ai.paths import DistanceField
from game.core.board import Square, distance, sign
from game.core.figure import Figure, covering

_FOES, _FRIENDS = 8, 6  # only the nearest are weighed, so a big battle costs little more
_HOST = 16  # figures on a side
_HOST_URGE, _HOST_WARINESS = 4, 0.3  # so that no safe square draws the line aside


class SquareScorer:
    def __init__(self, context: Context, figure: Figure) -> None:
        self.context, self.figure, self.weights = context, figure, context.weights
        valuation, ask = context.valuation, context.ask
        self.arms = valuation.arms(figure)
        self.worth = valuation.worth(figure)
        self.foes = [f for f in ask.foes(figure.side) if not f.is_horse]
        self.friends = [f for f in ask.friends(figure.side) if f.able and not f.is_horse]
        self.allies = nearest_to(figure, [f for f in self.friends if f is not figure], _FRIENDS)
        estimator = FoeEstimator(context, figure, self.allies)
        self.rivals = [estimator.estimate(foe) for foe in nearest_to(figure, self.foes, _FOES)]
        self.contact = self.striking = self.rushing = 0
        for rival in self.rivals:
            self.contact |= rival.touch
            self.striking |= rival.strikes
            self.rushing |= rival.rushes
        self.band = ask.charge_band(figure, 1)
        self.range = max(self.arms.shoots, self.arms.hurls, self.arms.casts)
        # A usual blow of its own, as the measure of lesser things.
        blows = [max(rival.my_melee, rival.my_shots) for rival in self.rivals]
        self.unit = max(sum(blows) / len(blows) if blows else 0, 0.05 * self.worth, 0.01)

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
    def nerve(self) -> float:
        """From 0 to 1: how far it has stopped waiting for the foe to make the first move."""
        if not self.assignment.haste:
            return 0.0
        if self.in_host:
            return 1.0
        nerve = min(self.context.lateness / 3, 1.0)
        if self.assignment.pressed or self.overdue:
            return max(nerve, 0.8)
        return max(nerve, self.weights.stung) if self.outshot > 0 else nerve

    @cached_property
    def in_host(self) -> bool:
        """In a host, those who dodge charges scatter it, and those who run arrive alone."""
        return len(self.friends) >= _HOST and not self.arms.stands_off

    @cached_property
    def breathes(self) -> bool:
        """An inborn cone serves as well in melee, so it gains nothing by keeping its distance."""
        spells = self.context.ask.spells(self.figure) if self.arms.blasts else ()
        return any(spell.shape == "cone" and not spell.levels for spell in spells)

    @cached_property
    def overdue(self) -> bool:
        """Whether its side is about to lose by staying hidden."""
        lurk = self.context.ask.rounds_to_lurk
        return all(f.undetected and lurk(f) <= 1 for f in self.friends)

    @cached_property
    def outshot(self) -> float:
        """By how much the nearest foes' missiles outweigh those of the nearest friends."""
        arms = self.context.valuation.arms
        theirs = sum(arms(r.figure).missile + arms(r.figure).magic / 4 for r in self.rivals)
        ours = sum(arms(f).missile + arms(f).magic / 4 for f in (self.figure, *self.allies))
        return theirs - 1.3 * ours

    @cached_property
    def goal(self) -> int:
        if self.assignment.goal:
            return self.assignment.goal
        fit = [r.figure for r in self.rivals if r.figure.able and not r.figure.fleeing]
        fit = fit or [foe for foe in self.foes if "fighting" not in foe.prevented] or self.foes
        return covering(fit) or self._search()

    def _search(self) -> int:
        """Where a hidden foe might be: hiding places, a fresh share of them each round."""
        context = self.context
        ground = (context.shelter or context.grid.standing(1)) & ~context.around(
            self.figure.mask, 2
        )
        places = list(
            context.grid.squares(ground & context.box(self.figure.at, 4 * self.arms.pace))
        )
        share = places[(context.view.round + self.figure.id) % 3 :: 3] or places
        return sum(map(context.grid.bit, share))

    @cached_property
    def field(self) -> DistanceField:
        if self.assignment.pressed and self.assignment.goal:
            return way_to(self.context, self.figure, self.goal, hunting=self.assignment.hunting)
        return self.context.distances.field(self.goal, self.figure.size)

    @cached_property
    def pike_block(self) -> PikeBlock | None:
        if self.assignment.pressed:
            return None
        return pike_block_of(
            self.context, self.figure, self.allies, [r.figure for r in self.rivals]
        )

    @cached_property
    def urge(self) -> float:
        if (
            self.pike_block
            and self.pike_block.waits
            and (self.outshot <= 0 or not self.context.lateness)
        ):
            return 0.0
        keen = self.assignment.haste * (1 + self.context.lateness / 3 + 8 * self.overdue)
        return self.weights.urge * self.unit * keen * (_HOST_URGE if self.in_host else 1)

    @cached_property
    def steps_here(self) -> int | None:
        return self.field.steps(self.context.grid.bit(self.figure.at)) if self.goal else None

    def steps(self, square: Square) -> int:
        """To the goal, less those from where it stands."""
        here, bit = self.steps_here, self.context.grid.bit(square)
        if here is None:
            if not self.rivals:
                return 0
            foe = self.rivals[0].figure
            return distance(square, foe.at) - distance(self.figure.at, foe.at)
        if self.field.within[here] & bit:
            return (self.field.steps(bit) or 0) - here
        return distance(square, self.figure.at)

    def prospects(self, square: Square, *, charged: bool = False) -> tuple[float, float]:
        """The best attack that it could make from there without moving, and the best charge."""
        context, arms, size = self.context, self.arms, self.figure.size
        bit = context.grid.bit(square)
        free = not bit & self.contact
        band = self.band if free and not charged and arms.armed else None
        best = charge = 0.0
        for _, mask, good in self.patients if free else ():
            best = max(best, good if bit & mask else 0)
        for rival in self.rivals:
            if bit & rival.reached:
                best = max(best, rival.my_melee * (1 if bit & rival.touch else rival.stays))
            elif free and bit & rival.lunged:
                best = max(best, rival.my_melee * rival.stays * self.weights.lunge)
            if not free:
                continue
            shoots, rushes = self.range and rival.my_shots > best, band and rival.my_charge > charge
            if shoots or rushes:
                foe = rival.figure
                squares = distance(square, foe.at, size, foe.size)
                shoots = shoots and squares <= self.range
                rushes = rushes and band and band[0] <= squares <= band[1]
                if (shoots or rushes) and context.board.sees(square, foe.at):
                    best = rival.my_shots if shoots else best
                    charge = rival.my_charge if rushes else charge
        return best, charge

    def danger(self, square: Square, *, ready: bool) -> float:
        """What standing there would add to its side's losses. `ready` has its attack in hand."""
        context, crowd = self.context, self.weights.crowd
        bit, sees, wary = context.grid.bit(square), context.board.sees, 1 - 0.9 * self.nerve
        wary *= _HOST_WARINESS if self.in_host else 1
        added = saved = meeting = 0.0
        for rival in self.rivals:
            if bit & rival.touch:
                melee = rival.melee if rival.strikes else 0.0
                saved += rival.now + rival.next - rival.if_pinned
                added += _beyond(melee, rival.if_pinned, crowd)
                continue
            worst = 0.0
            if bit & rival.strikes:
                worst = rival.melee
            elif bit & rival.rushes and sees(square, rival.figure.at):
                worst = rival.rush_next * wary
                if rival.rush_now:
                    added += _beyond(rival.rush_now * wary, rival.now, crowd)
                    meeting = max(meeting, rival.my_meeting * wary * (0.45 if rival.now else 1))
            if rival.shoots and rival.shots * wary > worst:
                foe = rival.figure
                if distance(square, foe.at) <= rival.shoots and sees(square, foe.at):
                    worst = rival.shots * wary * self._exposure(square, bit, foe)
            if worst:
                added += _beyond(worst, rival.next, crowd)
        added = self.worth * (1 - exp(-added / self.worth)) if self.worth else 0.0
        added *= self.assignment.caution
        return self.weights.fear * (added - saved * self.weights.pin) - (
            meeting * self.weights.receive if ready else 0
        )

    def _exposure(self, square: Square, bit: int, foe: Figure) -> float:
        if self.context.valuation.arms(foe).blasts:
            return 1 + 0.5 * sum(distance(square, ally.at) <= 3 for ally in self.allies)
        covered = bit & self.contact or self.context.board.terrain_at(square) == "cover"
        return 0.7 if covered else 1

    def footing(self, square: Square) -> float:
        """Nearness to the goal and to friends, and height."""
        context, weights, assignment = self.context, self.weights, self.assignment
        bit = context.grid.bit(square)
        score = -self.urge * self.steps(square)
        if assignment.prize and bit & context.grid.overlapping(assignment.goal, self.figure.size):
            score += assignment.prize * self.worth
        if self.pike_block:
            score -= self.pike_block.straying(square) * self.worth
        if self.allies and self.rivals:
            gap = min([distance(square, ally.at) for ally in self.allies[:3]])
            score -= weights.huddle * self.unit * min(gap, 8) * (1 - self.nerve)
        if self.rivals and context.heights:
            foe = self.rivals[0].figure
            rise = context.board.elevation_at(square) - context.board.elevation_at(foe.at)
            score += weights.height * self.unit * sign(rise)
        return score

    def score(
        self, square: Square, *, ready: bool, charged: bool = False, unseen: float = 0.0
    ) -> float:
        """`unseen` is the chance that it will be undetected there."""
        weights = self.weights
        blow, charge = self.prospects(square, charged=charged)
        gain = weights.follow * max(blow, charge * weights.own_charge)
        if ready and self.context.by_sides:
            gain, ready = gain + blow, False
        danger = self.danger(square, ready=ready)
        footing = self.footing(square)
        if blow and self._sniping:
            footing += self.urge * self.steps(square) + self.urge * self._shortfall
        return gain - (danger * (1 - unseen) if danger > 0 else danger) + footing

    @cached_property
    def _sniping(self) -> bool:
        """Not if, late in the day, it has found nothing to spend its attack on."""
        busy = self.figure.spent.attack or self.context.lateness < 8
        return bool(busy) and self.arms.stands_off and not (self.assignment.prize or self.breathes)

    @property
    def _shortfall(self) -> int:
        """One who can shoot from a square has as good as arrived."""
        return min(self.steps_here or 0, 2 * self.arms.pace)


def _beyond(loss: float, anyway: float, crowd: float) -> float:
    return loss - anyway * (1 - crowd) if loss > anyway else loss * crowd
