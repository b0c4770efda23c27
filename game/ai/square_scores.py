"""How good each square would be for one figure: what it could do there, and what be done to it.

A foe strikes somebody in any case, so a square's danger is only what it adds to the best that
the foe could do already. Screening, ganging up and keeping the weak behind all follow from that.
"""

from functools import cached_property
from math import exp

from game.ai.context import Context, nearest_to
from game.ai.foe_estimates import FoeEstimator
from game.ai.formation import way_to
from game.ai.objectives import Assignment, assignment_for
from game.ai.paths import DistanceField
from game.ai.plans import GATHER, Plan
from game.ai.weights import Terms
from game.core.board import Square, distance, sign
from game.core.figure import Figure, covering, squares_between

_FOES, _FRIENDS = 8, 6  # only the nearest are weighed, so a big battle costs little more


class SquareScorer:
    def __init__(self, context: Context, figure: Figure, plan: Plan) -> None:
        self.context, self.figure, self.weights = context, figure, context.weights
        valuation, ask = context.valuation, context.ask
        self.plan, self.posture = plan, plan.posture
        self.arms = valuation.arms(figure)
        self.worth = valuation.worth(figure)
        self.foes = [f for f in ask.foes(figure.side) if not f.is_horse]
        self.friends = [f for f in ask.friends(figure.side) if f.able and not f.is_horse]
        self.allies = nearest_to(figure, [f for f in self.friends if f is not figure], _FRIENDS)
        estimator = FoeEstimator(context, figure, self.allies)
        self._waiting = estimator.waiting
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
    def goal(self) -> int:
        if self.assignment.goal:
            return self.assignment.goal
        if self.plan.quarry and self.figure.mount:
            return self.plan.quarry
        fit = [r.figure for r in self.rivals if r.figure.able and not r.figure.fleeing]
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
        keen = assignment.haste * (1 if assignment.goal else self.posture.urge)
        return self.weights.urge * self.unit * keen * (1 + lateness / 3 + 8 * self.overdue)

    @cached_property
    def wariness(self) -> float:
        """How much it minds being charged or shot. A stand-off must end some time."""
        fade = 1 + (self.context.lateness / (2 * self.weights.barrage)) ** 2
        return self.posture.wariness / fade if self.assignment.haste else 1

    @cached_property
    def _friends_lanes(self) -> list[tuple[int, float]]:
        """The lanes of friends who have yet to charge, and what their charges are worth."""
        context, found = self.context, []
        for ally in self.allies if self.rivals else ():
            if (
                ally.id in self._waiting
                and not ally.spent.attack
                and not context.view.contacts(ally)
            ):
                foe = min((r.figure for r in self.rivals), key=lambda f: squares_between(ally, f))
                band = context.ask.charge_band(ally, 0)
                if band and band[0] <= squares_between(ally, foe) <= band[1]:
                    value = context.valuation.blows(ally, foe).charge * context.valuation.price(foe)
                    found.append((context.ask.lane(ally.at, foe.at), value))
        return found

    @property
    def friends_charging(self) -> int:
        return len(self._friends_lanes)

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

    def prospects(self, square: Square, *, charged: bool = False) -> Terms:
        """The best attack that it could make from there without moving, and the best charge."""
        context, size = self.context, self.figure.size
        bit = context.grid.bit(square)
        free = not bit & self.contact
        band = self.band if free and not charged and self.arms.armed else None
        best = charge = 0.0
        kind, target, sooner = "touch", None, False
        for _, mask, good in self.patients if free else ():
            if bit & mask and good > best:
                best, kind = good, "cure"
        for rival in self.rivals:
            value = 0.0
            if bit & rival.touch:
                value, how = rival.my_melee, "touch"
            elif bit & rival.reached:
                value, how = rival.my_melee * rival.stays, "reach"
            elif free and bit & rival.lunged:
                value, how = rival.my_melee * rival.stays, "lunge"
            if value > best:
                best, kind, target = value, how, rival
            shoots = free and self.range and rival.my_shots > best
            rushes = band and bit & rival.my_lanes and rival.my_charge > charge
            if shoots or rushes:
                foe = rival.figure
                squares = distance(square, foe.at, size, foe.size)
                shoots = shoots and squares <= self.range
                rushes = rushes and band and band[0] <= squares <= band[1]
                if (shoots or rushes) and context.board.sees(square, foe.at):
                    if shoots:
                        best, kind, target = rival.my_shots, "shot", None
                    if rushes:
                        charge, sooner = rival.my_charge, rival.sooner
        terms = {kind: best, "charge_too" if best else "charge_next": charge}
        if target:
            terms["strikes_first"] = best * target.first
            terms["ganged"] = best * min(target.friends_on_it, 3)
        if sooner and not best:
            terms["charge_sooner"] = charge
        return terms

    def attack_from(self, square: Square) -> float:
        """What its best attack from there is worth, without a charge."""
        return next(iter(self.prospects(square).values()))

    def danger(self, square: Square, *, ready: bool, seen: float) -> Terms:
        """What standing there would add to its side's losses, and take off them.

        `ready` has its attack in hand, and `seen` is the chance that the foe knows where it is.
        """
        context, crowd, wary = self.context, self.weights.crowd, self.wariness
        bit, sees = context.grid.bit(square), context.board.sees
        touched = struck = now = later = shot = melee = rushes = shots = 0.0
        first = sooner = pins = pins_shooter = meets = screens = spoils = 0.0
        beside = 0
        for rival in self.rivals:
            if bit & rival.touch:
                blow = rival.melee if rival.strikes else 0.0
                saved = rival.now + rival.next - rival.if_pinned
                pins, pins_shooter = pins + saved, pins_shooter + saved * bool(rival.shoots)
                touched += _beyond(blow, rival.if_pinned, crowd)
                melee, first = melee + blow, first + blow * (not rival.first)
                spoils, beside = spoils + rival.friends_shots, beside + 1
                continue
            if bit & rival.screen:
                screens += rival.screened
            worst = 0.0
            if bit & rival.strikes:
                worst = rival.melee
                struck += _beyond(worst, rival.next, crowd)
                melee, first = melee + worst, first + worst * (not rival.first)
            elif bit & rival.rushes and sees(square, rival.figure.at):
                worst = rival.rush_next * wary
                later += _beyond(worst, rival.next, crowd)
                rushes += max(worst, rival.rush_now * wary)
                sooner += worst * (not rival.sooner)
                if rival.rush_now:
                    now += _beyond(rival.rush_now * wary, rival.now, crowd)
                    meets = max(meets, rival.my_meeting * wary * (0.45 if rival.now else 1))
            if rival.shoots and rival.shots * wary > worst:
                foe = rival.figure
                if distance(square, foe.at) <= rival.shoots and sees(square, foe.at):
                    volley = rival.shots * wary * self._exposure(square, bit, foe)
                    shot, shots = shot + _beyond(volley, rival.next, crowd), shots + volley
        # Nobody loses more than all that he is worth.
        care, worth = seen * self.assignment.caution, self.worth or 1
        added, whole = touched + struck + now + later + shot, melee + rushes + shots
        part = care * (1 - exp(-added / worth)) * worth / added if added else 0.0
        share = care * (1 - exp(-whole / worth)) * worth / whole if whole else 0.0
        near = sum([distance(square, ally.at) <= 2 for ally in self.allies]) if whole else 0
        return {
            "hit_in_contact": touched * part, "hit_in_reach": struck * part,
            "rushed_now": now * part, "rushed_next": later * part, "shot_at": shot * part,
            "all_melee": melee * share, "all_rushes": rushes * share, "all_shots": shots * share,
            "struck_first": first * share, "rushed_sooner": sooner * share,
            "rushed_with_friends": rushes * share * min(near, 3),
            "rushed_unready": 0 if ready else now * part,
            "outnumbered": melee * share * (not near),
            "pins": pins, "pins_shooter": pins_shooter, "meets": meets * ready * seen,
            "screens": screens, "spoils_shots": spoils,
        }  # fmt: skip

    def footing(self, square: Square) -> Terms:
        """Its place among its friends and on the ground."""
        if not self.rivals:
            return {}
        context, unit, foe = self.context, self.unit, self.rivals[0].figure
        bit, board = context.grid.bit(square), context.board
        apart = [distance(square, ally.at) for ally in self.allies]
        away = min([distance(square, rival.figure.at) for rival in self.rivals])
        lead = self.plan.line - away if self.posture.cohesion and apart else 0
        return {
            "blocks_friend": sum([value for lane, value in self._friends_lanes if bit & lane]),
            "ahead": unit * min(max(lead, 0), 6) * self.wariness,
            "behind": unit * min(max(-lead, 0), 6),
            "beside": unit * min(apart.count(1), 2),
            "apart": unit * min([*apart[:3], 8]) * self.wariness if apart else 0,
            "height": unit * sign(board.elevation_at(square) - board.elevation_at(foe.at)),
            "cover": unit * (board.terrain_at(square) == "cover"),
            "distance": unit * min(away, 14) * self.wariness,
            "too_near": unit * (away == 2),
        }

    def duty(self, square: Square, attacks: bool) -> float:
        """What the plan and the objectives ask of it, which no one exchange of blows would show."""
        grid, assignment, steps = self.context.grid, self.assignment, self.steps(square)
        bit = grid.bit(square)
        score = self.urge * (self._shortfall if attacks and self._sniping else -steps)
        if assignment.prize and bit & grid.overlapping(assignment.goal, self.figure.size):
            score += assignment.prize * self.worth
        in_line = self.allies and not (assignment.goal or self.figure.undetected)
        if in_line and self.posture.cohesion and self.steps_here:
            # The line will be a move nearer by the time that all have moved.
            allowed = self.arms.pace if self.posture.urge >= 1 else 1
            ahead = self.plan.line - (self.steps_here + steps) - allowed
            score -= self.weights.straggle * self.posture.cohesion * self.unit * max(ahead, 0)
        if self.posture is GATHER and bit & self.plan.gap:
            score -= self.worth / 2
        return score

    def score(
        self, square: Square, *, ready: bool, charged: bool = False, unseen: float = 0.0
    ) -> tuple[Terms, float]:
        """The square's terms, and its `duty`. `unseen` is the chance of being undetected there."""
        terms = self.prospects(square, charged=charged)
        blow = next(iter(terms.values()))
        if ready and self.context.by_sides:
            terms["blow_now"], ready = blow, False
        terms |= self.danger(square, ready=ready, seen=1 - unseen)
        terms |= self.footing(square)
        return terms, self.duty(square, bool(blow))

    def _exposure(self, square: Square, bit: int, foe: Figure) -> float:
        if self.context.valuation.arms(foe).blasts:
            return 1 + 0.5 * sum(distance(square, ally.at) <= 3 for ally in self.allies)
        covered = bit & self.contact or self.context.board.terrain_at(square) == "cover"
        return 0.7 if covered else 1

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
