"""Sizing up each nearby foe: what it and one figure could do to each other, and from where."""

from typing import NamedTuple

from game.ai.mind import Mind
from game.ai.worth import Blows
from game.core.figure import Figure, covering, squares_between


class Rival(NamedTuple):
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
    stays: float  # how likely it is to be there still, unless held in contact


class Scout:
    def __init__(self, mind: Mind, figure: Figure, allies: list[Figure]) -> None:
        self.mind, self.figure, self.allies, self.temper = mind, figure, allies, mind.temper
        self.arms = mind.scales.arms(figure)
        self.waiting = mind.ask.waiting()
        self._screen = covering(allies)
        self._ally_prices = [mind.scales.price(ally) for ally in allies]

    def size_up(self, foe: Figure) -> Rival:
        mind, me, temper = self.mind, self.figure, self.temper
        scales, around = mind.scales, mind.around
        arms, mine = scales.arms(foe), self.arms
        active = foe.able and not foe.fleeing
        pinned = active and bool(mind.view.contacts(foe) and self._pinned_by_others(foe))
        beside = around(foe.mask, 1)
        strikes = rushes = shoots = 0
        now = later = 0.0
        if active and not foe.stunned:
            lunge = mind.ask.lunge_span if arms.lunges and not pinned else 1
            strikes = around(foe.mask, max(arms.span, lunge))
            if not pinned:
                rushes, now, later = self._rushes(foe)
                shoots = max(arms.shoots, arms.hurls, arms.casts)
        if_pinned = best_now = best_next = 0.0
        on_it = 0
        for ally, price in zip(self.allies, self._ally_prices, strict=True):
            mask = ally.mask
            if ally.undetected:
                continue
            if mask & strikes:
                melee = scales.blows(foe, ally).melee * price
                best_next = max(best_next, melee)
                if mask & beside or arms.span > 1:
                    if_pinned = max(if_pinned, melee)
                    on_it += 1
            elif mask & rushes:
                charge = scales.blows(foe, ally).charge * price
                best_now = max(best_now, charge * now)
                best_next = max(best_next, charge * later)
            if shoots and squares_between(foe, ally) <= shoots and mind.board.sees(foe.at, ally.at):
                shots = self._afar(scales.blows(foe, ally)) * price * temper.arrows
                best_next = max(best_next, shots)
        theirs, price = scales.blows(foe, me), scales.price(me)
        ours, prize = scales.blows(me, foe), scales.price(foe) * (1 + temper.focus * min(on_it, 3))
        fit, size = mind.grid.overlapping, me.size
        return Rival(
            figure=foe,
            touch=fit(beside, size) if foe.able else 0,
            strikes=fit(strikes, size),
            rushes=fit(rushes, size),
            shoots=shoots,
            melee=theirs.melee * price,
            rush_now=theirs.charge * price * now,
            rush_next=theirs.charge * price * later,
            shots=self._afar(theirs) * price * temper.arrows,
            if_pinned=if_pinned,
            now=best_now,
            next=best_next,
            reached=fit(around(foe.mask, mine.span), size),
            lunged=fit(around(foe.mask, mind.ask.lunge_span), size) if mine.lunges else 0,
            my_melee=ours.melee * prize,
            my_charge=ours.charge * prize,
            my_meeting=ours.meeting * prize,
            my_shots=self._afar(ours) * prize * (0.6 if pinned else 1),
            stays=1 if pinned or mind.by_sides or foe.id not in self.waiting else temper.stays,
        )

    def _afar(self, blows: Blows) -> float:
        return max(blows.shots, blows.spell * self.temper.spells)

    def _pinned_by_others(self, foe: Figure) -> bool:
        return any(other is not self.figure for other in self.mind.view.contacts(foe))

    def _rushes(self, foe: Figure) -> tuple[int, float, float]:
        """Where it could bring a blow by moving, and how that counts this round and next."""
        mind, temper = self.mind, self.temper
        arms = mind.scales.arms(foe)
        if (
            foe.prone
            or arms.missile > arms.melee
            or squares_between(foe, self.figure) > 4 * arms.pace + 12
        ):
            return 0, 0, 0
        fresh = foe.id in self.waiting and not (foe.spent.attack or foe.spent.move)
        now = fresh and mind.ask.charge_band(foe, 0)
        band = now or mind.ask.charge_band(foe, 1)
        zone = 0
        if band:
            zone = mind.rush(foe, band[1] - 1, self._screen, charging=True)
        if not mind.by_sides:
            if not now and foe.id in self.waiting and not foe.spent.move:
                return zone | mind.rush(foe, arms.pace, self._screen, charging=False), 0, 0.8
            return zone, 1 if now else 0, 0.7 if now else temper.late_charge
        return zone | mind.rush(foe, arms.pace, self._screen, charging=False), 0, 1
