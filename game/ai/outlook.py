"""How good each square would be for one figure: what it could do there, and what be done to it.

A foe strikes somebody in any case, so a square's danger is only what it adds to the best that
the foe could do already. Screening, ganging up and keeping the weak behind all follow from that.
"""

from functools import cached_property
from math import exp

from game.ai.formation import Hedge, hedge_of, way_to
from game.ai.mind import Mind, nearest_to
from game.ai.objectives import Orders, orders_for
from game.ai.paths import Field
from game.ai.rivals import Scout
from game.core.board import Square, distance, sign
from game.core.commands import Effect
from game.core.figure import Figure, covering

_FOES, _FRIENDS = 8, 6  # only the nearest are weighed, so a big battle costs little more
_HOST = 16  # figures on a side
_HOST_URGE, _HOST_WARINESS = 4, 0.3  # so that no safe square draws the line aside


class Outlook:
    def __init__(self, mind: Mind, figure: Figure) -> None:
        self.mind, self.figure, self.temper = mind, figure, mind.temper
        scales, ask = mind.scales, mind.ask
        self.arms = scales.arms(figure)
        self.worth = scales.worth(figure)
        self.foes = [f for f in ask.foes(figure.side) if not f.is_horse]
        self.friends = [f for f in ask.friends(figure.side) if f.able and not f.is_horse]
        self.allies = nearest_to(figure, [f for f in self.friends if f is not figure], _FRIENDS)
        scout = Scout(mind, figure, self.allies)
        self.rivals = [scout.size_up(foe) for foe in nearest_to(figure, self.foes, _FOES)]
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
        mind, me = self.mind, self.figure
        if not self.arms.heals:
            return []
        hurt = [
            friend
            for friend in mind.view.figures
            if friend.side == me.side and friend is not me and not friend.is_horse
            if friend.health.hp < friend.health.most / 2
        ]
        cure = -self.arms.heals
        return [
            (f, mind.around(f.mask, 1), mind.scales.effect(Effect(f.id, "", damage=cure)))
            for f in nearest_to(me, hurt, 3)
        ]

    @cached_property
    def orders(self) -> Orders:
        return orders_for(self.mind.view, self.figure)

    @cached_property
    def nerve(self) -> float:
        """From 0 to 1: how far it has stopped waiting for the foe to make the first move."""
        if not self.orders.haste:
            return 0.0
        if self.in_host:
            return 1.0
        nerve = min(self.mind.lateness / 3, 1.0)
        if self.orders.pressed or self.overdue:
            return max(nerve, 0.8)
        return max(nerve, self.temper.stung) if self.outshot > 0 else nerve

    @cached_property
    def in_host(self) -> bool:
        """In a host, those who dodge charges scatter it, and those who run arrive alone."""
        return len(self.friends) >= _HOST and not self.arms.stands_off

    @cached_property
    def breathes(self) -> bool:
        """An inborn cone serves as well in melee, so it gains nothing by keeping its distance."""
        spells = self.mind.ask.spells(self.figure) if self.arms.blasts else ()
        return any(spell.shape == "cone" and not spell.levels for spell in spells)

    @cached_property
    def overdue(self) -> bool:
        """Whether its side is about to lose by staying hidden."""
        lurk = self.mind.ask.rounds_to_lurk
        return all(f.undetected and lurk(f) <= 1 for f in self.friends)

    @cached_property
    def outshot(self) -> float:
        """By how much the nearest foes' missiles outweigh those of the nearest friends."""
        arms = self.mind.scales.arms
        theirs = sum(arms(r.figure).missile + arms(r.figure).magic / 4 for r in self.rivals)
        ours = sum(arms(f).missile + arms(f).magic / 4 for f in (self.figure, *self.allies))
        return theirs - 1.3 * ours

    @cached_property
    def goal(self) -> int:
        if self.orders.goal:
            return self.orders.goal
        fit = [r.figure for r in self.rivals if r.figure.able and not r.figure.fleeing]
        fit = fit or [foe for foe in self.foes if not (foe.held or foe.asleep)] or self.foes
        return covering(fit) or self._search()

    def _search(self) -> int:
        """Where a hidden foe might be: hiding places, a fresh share of them each round."""
        mind = self.mind
        ground = (mind.shelter or mind.grid.standing(1)) & ~mind.around(self.figure.mask, 2)
        places = list(mind.grid.squares(ground & mind.box(self.figure.at, 4 * self.arms.pace)))
        share = places[(mind.view.round + self.figure.id) % 3 :: 3] or places
        return sum(map(mind.grid.bit, share))

    @cached_property
    def field(self) -> Field:
        if self.orders.pressed and self.orders.goal:
            return way_to(self.mind, self.figure, self.goal, hunting=self.orders.hunting)
        return self.mind.atlas.field(self.goal, self.figure.size)

    @cached_property
    def hedge(self) -> Hedge | None:
        if self.orders.pressed:
            return None
        return hedge_of(self.mind, self.figure, self.allies, [r.figure for r in self.rivals])

    @cached_property
    def urge(self) -> float:
        if self.hedge and self.hedge.waits and (self.outshot <= 0 or not self.mind.lateness):
            return 0.0
        keen = self.orders.haste * (1 + self.mind.lateness / 3 + 8 * self.overdue)
        return self.temper.urge * self.unit * keen * (_HOST_URGE if self.in_host else 1)

    @cached_property
    def steps_here(self) -> int | None:
        return self.field.steps(self.mind.grid.bit(self.figure.at)) if self.goal else None

    def steps(self, square: Square) -> int:
        """To the goal, less those from where it stands."""
        here, bit = self.steps_here, self.mind.grid.bit(square)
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
        mind, arms, size = self.mind, self.arms, self.figure.size
        bit = mind.grid.bit(square)
        free = not bit & self.contact
        band = self.band if free and not charged and arms.armed else None
        best = charge = 0.0
        for _, mask, good in self.patients if free else ():
            best = max(best, good if bit & mask else 0)
        for rival in self.rivals:
            if bit & rival.reached:
                best = max(best, rival.my_melee * (1 if bit & rival.touch else rival.stays))
            elif free and bit & rival.lunged:
                best = max(best, rival.my_melee * rival.stays * self.temper.lunge)
            if not free:
                continue
            shoots, rushes = self.range and rival.my_shots > best, band and rival.my_charge > charge
            if shoots or rushes:
                foe = rival.figure
                squares = distance(square, foe.at, size, foe.size)
                shoots = shoots and squares <= self.range
                rushes = rushes and band and band[0] <= squares <= band[1]
                if (shoots or rushes) and mind.board.sees(square, foe.at):
                    best = rival.my_shots if shoots else best
                    charge = rival.my_charge if rushes else charge
        return best, charge

    def danger(self, square: Square, *, ready: bool) -> float:
        """What standing there would add to its side's losses. `ready` has its attack in hand."""
        mind, crowd = self.mind, self.temper.crowd
        bit, sees, wary = mind.grid.bit(square), mind.board.sees, 1 - 0.9 * self.nerve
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
        added *= self.orders.caution
        return self.temper.fear * (added - saved * self.temper.pin) - (
            meeting * self.temper.receive if ready else 0
        )

    def _exposure(self, square: Square, bit: int, foe: Figure) -> float:
        if self.mind.scales.arms(foe).blasts:
            return 1 + 0.5 * sum(distance(square, ally.at) <= 3 for ally in self.allies)
        covered = bit & self.contact or self.mind.board.terrain_at(square) == "cover"
        return 0.7 if covered else 1

    def footing(self, square: Square) -> float:
        """Nearness to the goal and to friends, and height."""
        mind, temper, orders = self.mind, self.temper, self.orders
        bit = mind.grid.bit(square)
        score = -self.urge * self.steps(square)
        if orders.prize and bit & mind.grid.overlapping(orders.goal, self.figure.size):
            score += orders.prize * self.worth
        if self.hedge:
            score -= self.hedge.straying(square) * self.worth
        if self.allies and self.rivals:
            gap = min([distance(square, ally.at) for ally in self.allies[:3]])
            score -= temper.huddle * self.unit * min(gap, 8) * (1 - self.nerve)
        if self.rivals and mind.heights:
            foe = self.rivals[0].figure
            rise = mind.board.elevation_at(square) - mind.board.elevation_at(foe.at)
            score += temper.height * self.unit * sign(rise)
        return score

    def score(
        self, square: Square, *, ready: bool, charged: bool = False, unseen: float = 0.0
    ) -> float:
        """`unseen` is the chance that it will be undetected there."""
        temper = self.temper
        blow, charge = self.prospects(square, charged=charged)
        gain = temper.follow * max(blow, charge * temper.own_charge)
        if ready and self.mind.by_sides:
            gain, ready = gain + blow, False
        danger = self.danger(square, ready=ready)
        footing = self.footing(square)
        if blow and self._sniping:
            footing += self.urge * self.steps(square) + self.urge * self._shortfall
        return gain - (danger * (1 - unseen) if danger > 0 else danger) + footing

    @cached_property
    def _sniping(self) -> bool:
        """Not if, late in the day, it has found nothing to spend its attack on."""
        busy = self.figure.spent.attack or self.mind.lateness < 8
        return bool(busy) and self.arms.stands_off and not (self.orders.prize or self.breathes)

    @property
    def _shortfall(self) -> int:
        """One who can shoot from a square has as good as arrived."""
        return min(self.steps_here or 0, 2 * self.arms.pace)


def _beyond(loss: float, anyway: float, crowd: float) -> float:
    return loss - anyway * (1 - crowd) if loss > anyway else loss * crowd
