"""Sizing up each nearby foe: what it and one figure could do to each other, and from where."""

from typing import NamedTuple

from game.ai.context import Context
from game.ai.worth import Blows
from game.core.board import Square
from game.core.figure import Figure, covering, squares_between
from game.rules.melee.dismount_attack import Stunned


class FoeEstimate(NamedTuple):
    """A foe, with the masks of squares from which each can attack the other."""

    figure: Figure
    touch: int
    # What it could do to the figure
    strikes: int
    rushes: int
    shoots: int  # squares of range
    melee: float
    rush_now: float
    rush_next: float
    shots: float
    # The best that it could do to the others
    if_pinned: float
    now: float
    next: float
    # What the figure could do to it
    reached: int
    lunged: int
    my_melee: float
    my_charge: float
    my_meeting: float
    my_shots: float
    my_lanes: int  # the squares from which the figure could charge it
    first: bool  # the figure would strike before it
    sooner: bool  # the figure moves before it
    friends_on_it: int
    friends_shots: float  # what the figure's friends can do to it while it is in no melee
    screen: int  # the lane of its best charge at another
    screened: float  # what that charge is worth beyond its next best
    stays: float  # how likely it is to be there still, unless held in contact


class FoeEstimator:
    def __init__(self, context: Context, figure: Figure, allies: list[Figure]) -> None:
        self.context, self.figure, self.allies, self.weights = (
            context,
            figure,
            allies,
            context.weights,
        )
        self.arms = context.valuation.arms(figure)
        self.waiting = context.ask.waiting()
        self._screen = covering(allies)
        self._crowd = covering(context.ask.foes(figure.side))
        self._band = context.ask.charge_band(figure, 1) if self.arms.armed else None
        self._ally_prices = [context.valuation.price(ally) for ally in allies]

    def estimate(self, foe: Figure) -> FoeEstimate:
        context, me, weights = self.context, self.figure, self.weights
        valuation, around = context.valuation, context.around
        arms, mine = valuation.arms(foe), self.arms
        active = foe.able and not foe.fleeing
        pinned = active and bool(context.view.contacts(foe) and self._pinned_by_others(foe))
        beside = around(foe.mask, 1)
        strikes = rushes = shoots = 0
        now = later = 0.0
        if active and not foe.get(Stunned):
            lunge = context.ask.lunge_span if arms.lunges and not pinned else 1
            strikes = around(foe.mask, max(arms.span, lunge))
            if not pinned:
                rushes, now, later = self._rushes(foe)
                shoots = max(arms.shoots, arms.hurls, arms.casts)
        if_pinned = best_now = best_next = 0.0
        on_it = 0
        charges: list[tuple[float, Square]] = []
        friends_shots = 0.0
        for ally, price in zip(self.allies, self._ally_prices, strict=True):
            mask = ally.mask
            if ally.undetected:
                continue
            if mask & strikes:
                melee = valuation.blows(foe, ally).melee * price
                best_next = max(best_next, melee)
                if mask & beside or arms.span > 1:
                    if_pinned = max(if_pinned, melee)
                    on_it += 1
            elif mask & rushes:
                charge = valuation.blows(foe, ally).charge * price
                best_now = max(best_now, charge * now)
                best_next = max(best_next, charge * later)
                charges.append((charge * max(now, later), ally.at))
            if not pinned and squares_between(foe, ally) <= valuation.arms(ally).shoots:
                friends_shots += valuation.blows(ally, foe).shots
            if (
                shoots
                and squares_between(foe, ally) <= shoots
                and context.board.sees(foe.at, ally.at)
            ):
                shots = self._afar(valuation.blows(foe, ally)) * price * weights.arrows
                best_next = max(best_next, shots)
        theirs, price = valuation.blows(foe, me), valuation.price(me)
        ours, prize = (
            valuation.blows(me, foe),
            valuation.price(foe) * (1 + weights.focus * min(on_it, 3)),
        )
        fit, size = context.grid.overlapping, me.size
        (best, victim), (second, _), *_ = *sorted(charges, reverse=True), (0, foe.at), (0, foe.at)
        lanes = 0
        if self._band and squares_between(me, foe) <= self._band[1] + 2 * mine.pace:
            crowd, walks = self._screen | self._crowd, not context.ask.gait(me)
            lanes = context.lanes(foe.at, self._band[1], crowd) if walks else context.grid.whole
        return FoeEstimate(
            figure=foe,
            touch=fit(beside, size) if foe.able else 0,
            strikes=fit(strikes, size),
            rushes=fit(rushes, size),
            shoots=shoots,
            melee=theirs.melee * price,
            rush_now=theirs.charge * price * now,
            rush_next=theirs.charge * price * later,
            shots=self._afar(theirs) * price * weights.arrows,
            if_pinned=if_pinned,
            now=best_now,
            next=best_next,
            reached=fit(around(foe.mask, mine.span), size),
            lunged=fit(around(foe.mask, context.ask.lunge_span), size) if mine.lunges else 0,
            my_melee=ours.melee * prize,
            my_charge=ours.charge * prize,
            my_meeting=ours.meeting * prize,
            my_shots=self._afar(ours) * prize * (0.6 if pinned else 1),
            my_lanes=lanes,
            first=context.ask.strikes_first(me, foe),
            sooner=me.quickness.rank < foe.quickness.rank,
            friends_on_it=on_it,
            friends_shots=friends_shots * valuation.price(foe),
            screen=context.ask.lane(foe.at, victim) if best else 0,
            screened=best - second,
            stays=1 if pinned or context.by_sides or foe.id not in self.waiting else weights.stays,
        )

    def _afar(self, blows: Blows) -> float:
        return max(blows.shots, blows.spell * self.weights.spells)

    def _pinned_by_others(self, foe: Figure) -> bool:
        return any(other is not self.figure for other in self.context.view.contacts(foe))

    def _rushes(self, foe: Figure) -> tuple[int, float, float]:
        """Where it could bring a blow by moving, and how that counts this round and next."""
        context, weights = self.context, self.weights
        arms = context.valuation.arms(foe)
        if (
            foe.prone
            or arms.missile > arms.melee
            or squares_between(foe, self.figure) > 4 * arms.pace + 12
        ):
            return 0, 0, 0
        fresh = foe.id in self.waiting and not (foe.spent.attack or foe.spent.move)
        now = fresh and context.ask.charge_band(foe, 0)
        band = now or context.ask.charge_band(foe, 1)
        zone = 0
        if band:
            zone = context.rush(foe, band[1] - 1, self._screen, charging=True, crowd=self._crowd)
        if not context.by_sides:
            if not now and foe.id in self.waiting and not foe.spent.move:
                return zone | context.rush(foe, arms.pace, self._screen, charging=False), 0, 0.8
            return zone, 1 if now else 0, 0.7 if now else weights.late_charge
        return zone | context.rush(foe, arms.pace, self._screen, charging=False), 0, 1
