"""The measures of a fight that the evaluation reads, for many squares of one figure at once.

Arrays are laid out as (attacker, target, square) or (figure, square). What blows are worth comes
from the engine's forecasts. Who could strike whom is an estimate, which the fit allows for.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.ai.context import Context, nearest_to
from game.ai.geometry import Geometry
from game.ai.paths import FAR, Floats
from game.core.board import Square
from game.core.figure import Figure
from game.rules.melee.dismount_attack import Stunned

# The ways in which one figure may next attack another. "Now" is later in this round.
# A first charge is next round's, at one who moves later.
WAYS = STRIKE, CHARGE_NOW, CHARGE_FIRST, CHARGE_NEXT, CLOSE_NOW, CLOSE_NEXT, SHOOT = range(7)
_WAYS = ("strike", "charge_now", "charge_first", "charge_next", "close_now", "close_next", "shoot")


class _Standing(NamedTuple):
    """What is measured of a figure wherever it stands. Worths are in those of the mean figure."""

    worth: float
    active: float
    waiting: float  # it has yet to move this round
    unspent: float  # it has its attack
    charges_now: float
    charges_next: float
    frailty: float
    shield: float
    receives: float
    rider: float
    stands_off: float
    span: float
    pace: float
    quickness: float
    place: float  # in the first round of a fight
    engaged: float
    magic: float
    breaks: float
    nearly_breaks: float
    by_sides: float
    acting: float  # it is its side's turn, under side initiative
    numbers: float
    unloaded: float
    mainstay: float


FEATURES = (
    *_Standing._fields,
    "melee", "missile", "soft",
    *(f"{how}_{way}" for how in ("best", "drawn", "share", "open") for way in _WAYS),
    "contacts", "pinned", "touch", "struck_first", "met", "meets", "met_next", "meets_next",
    "blow_now", "due", "strikers",
    "gap", "within_2", "within_3", "rounds_off", "lag", "mean_gap", "to_fight", "to_shooter",
    "their_margin", "own_margin", "friend_gap", "beside", "friends_near", "foes_near",
    "cover", "walls",
)  # fmt: skip
_STANDING = len(_Standing._fields)


class Spot(NamedTuple):
    """Where and how the figure would end its turn."""

    square: Square
    unspent: bool
    unseen: float = 0.0  # the chance that it is undetected there
    charged: int = 0  # its target
    waiting: bool = False  # it still has its move


class Measured(NamedTuple):
    features: Floats  # (feature, figure, spot)
    attacks: Floats  # (way, attacker, target, spot): what each would be worth


class LocalFight:
    """A figure, which has the index `me`, and those near enough to matter to it."""

    def __init__(self, context: Context, figure: Figure) -> None:
        self.context, self.figure = context, figure
        ask, valuation = context.ask, context.valuation
        foes = [f for f in ask.foes(figure.side) if not f.is_horse]
        friends = [f for f in ask.friends(figure.side) if not f.is_horse and f is not figure]
        self.foes = nearest_to(figure, foes, context.weights.nearest)
        self.friends = nearest_to(figure, friends, context.weights.nearest - 1)
        self.figures = sorted([figure, *self.friends, *self.foes], key=lambda each: each.id)
        self.me = self.figures.index(figure)
        self.signs = np.array([1 if f.side == figure.side else -1 for f in self.figures], "f")
        self._arms = [valuation.arms(each) for each in self.figures]
        worths = [valuation.worth(each) * valuation.seat(each) for each in self.figures]
        self.mean_worth = sum(worths) / len(worths) or 1.0
        prices = np.array([valuation.price(each) / self.mean_worth for each in self.figures], "f")
        if context.weights.mainstay:
            prices *= [valuation.stake(each) for each in self.figures]
        # By kind of blow, attacker and target.
        self.blows = context.blows_among(self.figures) * prices
        self._bands = [ask.charge_band(each, 2) or (1, 0) for each in self.figures]
        self._standing = self._stand(worths)

    def _stand(self, worths: list[float]) -> Floats:
        context, figures, ask = self.context, self.figures, self.context.ask
        to_come, by_sides = ask.to_come(), context.by_sides
        ranks = sorted(each.quickness.rank for each in figures)
        rows = []
        for each, arms, worth in zip(figures, self._arms, worths, strict=True):
            active = each.able and not (each.fleeing or each.get(Stunned))
            waiting = active and each.id in to_come and not each.spent.move
            unspent = active and not each.spent.attack
            charges = active and arms.armed and not each.prone
            share = worth / self.mean_worth
            breaks, nearly = context.valuation.breaks(each)
            rows.append(
                _Standing(
                    share, active, waiting, unspent,
                    charges and waiting and unspent and bool(ask.charge_band(each, 0)),
                    charges and bool(ask.charge_band(each, 1)),
                    (max(each.health.hp, 1) + arms.spare_hp) ** -0.5,
                    bool(arms.spare_hp), arms.receives, bool(each.mount), arms.stands_off,
                    (arms.span - 1) / 2, min(arms.pace, 12) / 6,
                    ranks.index(each.quickness.rank) / len(ranks), arms.rating / 12,
                    bool(each.engaged.foes or each.engaged.met), min(arms.magic / 24, 2),
                    breaks * share, nearly * share, by_sides,
                    by_sides and each.side == self.figure.side, len(figures) / 16,
                    min(each.weapon.item.unloaded, 2) / 2 if each.weapon else 0,
                    context.valuation.mainstay(each) / self.mean_worth,
                )
            )  # fmt: skip
        return np.array(rows, "f")

    def measure(self, spots: Sequence[Spot]) -> Measured:
        me, count = self.me, len(self.figures)
        features = np.empty((len(FEATURES), count, len(spots)), "f")
        features[:_STANDING] = self._standing.T[:, :, None]
        of = dict(zip(_Standing._fields, features, strict=False))
        squares, of["unspent"][me], unseen, charged, of["waiting"][me] = zip(*spots, strict=True)
        of["charges_now"][me] = 0
        of["seen"] = np.empty((count, len(spots)), "f")
        of["seen"].T[:] = [not each.undetected for each in self.figures]
        of["seen"][me] = [1 - chance for chance in unseen]
        ground = Geometry(self.context, self.figures, me, squares)
        of["due"] = self._charge(of, ground, charged) if any(charged) else 0 * of["seen"]
        attacks, contacts = self._attacks(of, ground)
        measures = (
            *self._exchanges(of, ground, attacks, contacts),
            *self._places(of, ground, contacts),
        )
        for row, measure in zip(features[_STANDING:], measures, strict=True):
            row[:] = measure
        return Measured(features, attacks)

    def _charge(self, of: dict[str, Floats], ground: Geometry, charged: Sequence[int]) -> Floats:
        """Spends what the mover's charge would, and returns what each is likely to lose by it."""
        me = self.me
        targets = np.array([[each.id] for each in self.figures]) == charged
        charging = targets.any(0)
        guards = (ground.hops[me] <= 2 * of["span"] + 1) * of["receives"] * ground.hostile[me]
        meets = np.maximum(targets, guards * charging) * of["unspent"]
        due: Floats = targets * self.blows[1, me, :, None]
        due[me] = self.blows[2, :, me] @ meets
        of["unspent"] -= meets
        of["charges_now"] *= 1 - meets
        of["engaged"][targets] = of["engaged"][me, charging] = 1
        of["charges_next"][me, charging] = 0
        return due

    def _attacks(self, of: dict[str, Floats], ground: Geometry) -> tuple[Floats, Floats]:
        """What each attack would be worth, and how many foes each figure is in contact with."""
        lunge = self.context.ask.lunge_span
        span, lunges, pace, reach, short, least, most, able, rank = np.array(
            [
                (a.span, lunge * a.lunges, a.pace, a.range, a.shoots / 3, *band, f.able,
                 f.quickness.rank)
                for f, a, band in zip(self.figures, self._arms, self._bands, strict=True)
            ],
            "f",
        ).T[:, :, None, None]  # fmt: skip
        walk, apart, lanes, seen = ground.walk, ground.apart, ground.lanes, of["seen"]
        holds = able[:, 0] * (seen > 0.5)
        contacts = (ground.beside * (ground.hostile * holds)).sum(1) * holds
        free = (contacts == 0).astype("f")
        # Whether the attacker moves before its target: next round, and in what is left of this.
        if self.context.by_sides:
            sooner, later = np.full_like(rank, 0.5), of["acting"]
        else:
            sooner = (rank < rank[:, 0]).astype("f")
            later = 1 - sooner
        stays = 1 - later * (0.5 * of["waiting"] * free)
        melee, charge, _, shots = self.blows[..., None] * of["active"][:, None, :1]
        melee = melee * seen
        attacks = np.empty((len(WAYS), *walk.shape), "f")
        room = lanes * (ground.hops == 2)  # to lunge, or to thrust past nobody
        thrusts = (ground.hops <= span) * (0.75 + 0.25 * room)
        strikes = np.maximum(thrusts, room * ((lunges >= 2) * free[:, None]))
        attacks[STRIKE] = melee * np.maximum(strikes, ground.beside)
        charge = charge * seen * lanes * ((apart >= least) & (walk <= most))
        attacks[CHARGE_NOW] = charge * stays * (of["charges_now"] * free)[:, None]
        attacks[CHARGE_NEXT] = charge * (of["charges_next"] * free)[:, None]
        attacks[CHARGE_FIRST] = attacks[CHARGE_NEXT] * sooner
        melee *= 0.7 + 0.3 * lanes
        walked = pace + np.maximum(span, lunges)
        attacks[CLOSE_NEXT] = melee * (walk <= walked) * (0.25 + 0.75 * free)[:, None]
        runs = (walk <= walked + pace) * (0.7 * free * of["unspent"])[:, None]
        closes = np.maximum(attacks[CLOSE_NEXT], melee * runs)
        attacks[CLOSE_NOW] = closes * stays * of["waiting"][:, None]
        attacks[SHOOT] = 0
        if reach.any():
            clear = ground.sight * (apart <= reach) * (free[:, None] * shots)
            exposed = seen * (0.6 + 0.4 * free) * (1 - 0.3 * ground.cover)
            attacks[SHOOT] = clear * exposed * (0.9 + np.float32(0.2) * (apart <= short))
        return attacks, contacts

    def _exchanges(
        self, of: dict[str, Floats], ground: Geometry, attacks: Floats, contacts: Floats
    ) -> list[Floats]:
        """Each attacker is supposed to prefer its best target strongly, but not surely."""
        me = self.me
        best, opened = attacks.max(2), attacks.sum(1)
        liking = attacks * attacks
        liking *= liking
        liking /= liking.sum(2, keepdims=True) + 1e-12
        aimed = liking * attacks
        drawn, worth = aimed.sum(1), of["worth"] + 0.05
        melee, _, meeting, shots = self.blows
        foes = ground.hostile.sum(1) + 1e-6
        # The fresh strike first, the longest weapon leading. The rest follow, the shortest leading.
        place = (1 - of["engaged"]) * (2 + 2 * of["place"]) - of["place"]
        # Who would meet a charge at whom: the target, and long weapons about it.
        guards = (ground.apart < (2 * of["span"] + 1)[:, None]) * (
            ground.friendly * of["receives"][:, :1, None] + ground.same
        )
        met, met_next = (
            liking[way]
            * (meeting.T @ (guards * ready[:, None]).reshape(len(guards), -1)).reshape(guards.shape)
            for way, ready in (
                (CHARGE_NOW, of["unspent"]),
                (CHARGE_NEXT, of["active"] * (contacts == 0)),
            )
        )
        blow_now, due = np.zeros_like(contacts), of["due"]
        if self.context.by_sides:
            blows = np.maximum(aimed[STRIKE, me], 0.5 * aimed[SHOOT, me])
            blows *= of["unspent"][me]
            blow_now[me], due = blows.sum(0), due + blows
        return [
            *(2 * each.sum(1, keepdims=True) / foes for each in (melee, shots, melee.T)),
            *(2 * best), *(2 * drawn), *np.minimum(drawn / worth, 2),
            *np.minimum(opened / (2 * worth), 2),
            np.minimum(contacts, 3) / 2, contacts > 0,
            2 * (attacks[STRIKE] * ground.beside).max(1),
            np.minimum((aimed[STRIKE] * (place[:, None] > place)).sum(0) / worth, 2),
            3 * met.sum(1), 3 * met.sum(0), 3 * met_next.sum(1), 3 * met_next.sum(0),
            3 * blow_now, np.minimum(2 * due / worth, 2), np.sign(attacks[STRIKE]).sum(0) / 3,
        ]  # fmt: skip

    def _places(self, of: dict[str, Floats], ground: Geometry, contacts: Floats) -> list[Floats]:
        """Each figure's walks and distances are summed down its column."""
        walk, apart, active = ground.walk_back, ground.apart, of["active"][:, :1, None]
        foe, friend = ground.hostile * active, ground.friendly * active
        most = np.array([[band[1]] for band in self._bands], "f")
        handicaps = np.zeros((4, *contacts.shape), "f")
        handicaps[1:] = FAR * (contacts == 0), FAR * (1 - of["stands_off"]), 0 * contacts - most
        nearest = np.minimum((walk + FAR * (1 - foe) + handicaps[:, :, None]).min(1), FAR)
        gap, ours = nearest[0], self.signs > 0
        rounds = np.minimum(nearest[:3] / (12 * of["pace"] + 1), 2)
        fronts = [gap[side].min(0, initial=FAR) for side in (ours, ~ours)]
        near = of["worth"][:, None] / (3 + apart * apart / 4)
        return [
            gap / 15, gap <= 2, gap <= 3, rounds[0],
            np.minimum(gap - np.where(ours[:, None], *fronts), 15) / 8,
            (walk * foe).sum(0) / (15 * foe.sum(0) + 1e-6), rounds[1], rounds[2],
            *np.minimum(np.maximum([nearest[3], gap - most], -3), 3) / 3,
            np.minimum((apart + FAR * (1 - friend)).min(0), 10) / 5,
            (friend * (apart == 1)).sum(0) / 2, (near * friend).sum(0), (near * foe).sum(0),
            ground.cover, ground.walls,
        ]  # fmt: skip
