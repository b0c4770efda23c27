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
WAYS = STRIKE, CHARGE_NOW, CHARGE_NEXT, CLOSE_NOW, CLOSE_NEXT, SHOOT = range(6)
_WAYS = ("strike", "charge_now", "charge_next", "close_now", "close_next", "shoot")


class _Standing(NamedTuple):
    """What is measured of a figure wherever it stands. Worths are in those of the mean figure."""

    worth: float
    active: float
    waiting: float  # it has yet to move this round
    unspent: float  # it has its attack
    charges_now: float
    charges_next: float
    unseen: float
    frailty: float
    shield: float
    prone: float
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


FEATURES = (
    *_Standing._fields,
    "melee", "missile", "soft",
    *(f"{how}_{way}" for how in ("best", "drawn", "share", "open") for way in _WAYS),
    "contacts", "pinned", "touch", "struck_first", "met", "meets", "blow_now", "strikers",
    "gap", "within_2", "within_3", "rounds_off", "lag", "mean_gap", "to_fight", "to_shooter",
    "their_margin", "own_margin", "friend_gap", "beside", "friends_near", "foes_near",
    "cover",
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
    features: Floats  # (figure, feature, spot)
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
        worths = [valuation.worth(each) for each in self.figures]
        self.mean_worth = sum(worths) / len(worths) or 1.0
        prices = np.array([valuation.price(each) / self.mean_worth for each in self.figures], "f")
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
                    bool(each.undetected), (max(each.health.hp, 1) + arms.spare_hp) ** -0.5,
                    bool(arms.spare_hp), bool(each.prone), bool(each.mount), arms.stands_off,
                    (arms.span - 1) / 2, min(arms.pace, 12) / 6,
                    ranks.index(each.quickness.rank) / len(ranks), arms.rating / 12,
                    bool(each.engaged.foes), min(arms.magic / 24, 2), breaks * share,
                    nearly * share, by_sides, by_sides and each.side == self.figure.side,
                    len(figures) / 16,
                )
            )  # fmt: skip
        return np.array(rows, "f")

    def measure(self, spots: Sequence[Spot]) -> Measured:
        me, count = self.me, len(self.figures)
        features = np.empty((count, len(FEATURES), len(spots)), "f")
        features[:, :_STANDING] = self._standing[:, :, None]
        of = _Standing(*features[:, :_STANDING].transpose(1, 0, 2))
        squares, unspent, unseen, charged, waiting = zip(*spots, strict=True)
        of.unspent[me], of.unseen[me], of.waiting[me] = unspent, unseen, waiting  # type: ignore[index]
        rows: dict[str, Floats] = of._asdict()
        rows["charges_now"][me] = 0
        if any(charged):
            targets = np.array([[each.id] for each in self.figures]) == charged
            rows["unspent"][targets] = 0  # on meeting the charge
            rows["charges_now"][targets] = rows["charges_next"][me, targets.any(0)] = 0
        ground = Geometry(self.context, self.figures, me, squares, max(b[1] for b in self._bands))
        attacks, contacts = self._attacks(rows, ground)
        measures = (
            *self._exchanges(rows, ground, attacks, contacts),
            *self._places(rows, ground, contacts),
        )
        for place, measure in enumerate(measures, _STANDING):
            features[:, place] = measure
        return Measured(features, attacks)

    def _attacks(self, of: dict[str, Floats], ground: Geometry) -> tuple[Floats, Floats]:
        """What each attack would be worth, and how many foes each figure is in contact with."""
        lunge = self.context.ask.lunge_span
        span, lunges, pace, reach, least, most, able = np.array(
            [
                (a.span, max(a.span, lunge * a.lunges), a.pace, a.range, *band, f.able)
                for f, a, band in zip(self.figures, self._arms, self._bands, strict=True)
            ],
            "f",
        ).T[:, :, None, None]
        seen = 1 - of["unseen"]
        holds = able[:, 0] * (seen > 0.5)
        contacts = ((ground.hops == 1) * (ground.hostile * holds)).sum(1) * holds
        free = (contacts == 0).astype("f")
        melee, charge, _, shots = self.blows[..., None]
        melee, walk = melee * seen, ground.walk
        attacks = np.empty((len(WAYS), *walk.shape), "f")
        attacks[STRIKE] = melee * (ground.hops <= span + (lunges - span) * free[:, None])
        charge = charge * seen * ground.lanes * ((ground.apart >= least) & (walk <= most))
        attacks[CHARGE_NOW] = charge * (of["charges_now"] * free)[:, None]
        attacks[CHARGE_NEXT] = charge * (of["charges_next"] * free)[:, None]
        loose = (0.25 + 0.75 * free)[:, None]
        attacks[CLOSE_NEXT] = melee * (walk <= pace + lunges) * loose
        runs = (walk <= 2 * pace + lunges) * (0.7 * free * of["unspent"])[:, None]
        attacks[CLOSE_NOW] = np.maximum(attacks[CLOSE_NEXT], melee * runs) * of["waiting"][:, None]
        clear = ground.sight * (ground.apart <= reach) * free[:, None]
        attacks[SHOOT] = shots * clear * (seen * (0.6 + 0.4 * free) * (1 - 0.3 * ground.cover))
        attacks *= of["active"][:, None]
        return attacks, contacts

    def _exchanges(
        self, of: dict[str, Floats], ground: Geometry, attacks: Floats, contacts: Floats
    ) -> list[Floats]:
        """Each attacker is supposed to prefer its best target strongly, but not surely."""
        best, opened = attacks.max(2), attacks.sum(1)
        liking = attacks * attacks
        liking *= liking
        liking /= liking.sum(2, keepdims=True) + 1e-12
        aimed = liking * attacks
        drawn, worth = aimed.sum(1), of["worth"] + 0.05
        melee, _, meeting, shots = self.blows
        foes = ground.hostile.sum(1) + 1e-6
        place = self._standing[:, _Standing._fields.index("place")]
        met = (
            liking[CHARGE_NOW]
            * meeting.T[:, :, None]
            * (of["charges_now"][:, None] * of["unspent"])
        )
        blow_now = np.zeros_like(contacts)
        if self.context.by_sides:
            blow_now[self.me] = best[[STRIKE, SHOOT], self.me].max(0) * of["unspent"][self.me]
        return [
            *(2 * each.sum(1, keepdims=True) / foes for each in (melee, shots, melee.T)),
            *(2 * best), *(2 * drawn), *np.minimum(drawn / worth, 2),
            *np.minimum(opened / (2 * worth), 2),
            np.minimum(contacts, 3) / 2, contacts > 0,
            2 * (attacks[STRIKE] * (ground.hops == 1)).max(1),
            np.minimum((aimed[STRIKE] * (place[:, None] > place)[:, :, None]).sum(0) / worth, 2),
            3 * met.sum(1), 3 * met.sum(0), 3 * blow_now, np.sign(attacks[STRIKE]).sum(0) / 3,
        ]  # fmt: skip

    def _places(self, of: dict[str, Floats], ground: Geometry, contacts: Floats) -> list[Floats]:
        walk, apart, worth = ground.walk, ground.apart, of["worth"]
        foe = ground.hostile * of["active"]
        friend = (1 - ground.hostile - np.eye(len(walk), dtype="f")[:, :, None]) * of["active"]
        to_foe = walk + FAR * (1 - foe)
        gap, stride = np.minimum(to_foe.min(1), FAR), 12 * of["pace"] + 1
        most = np.array([[band[1]] for band in self._bands], "f")
        ours = self.signs > 0
        fronts = [gap[side].min(0, initial=FAR) for side in (ours, ~ours)]
        near = worth / (1 + apart * apart / 12)
        foes = foe.sum(1) + 1e-6
        return [
            gap / 15, gap <= 2, gap <= 3, np.minimum(gap / stride, 2),
            np.minimum(gap - np.where(ours[:, None], *fronts), 15) / 8,
            (walk * foe).sum(1) / foes / 15,
            np.minimum((to_foe + FAR * (contacts == 0)).min(1) / stride, 2),
            np.minimum((to_foe + FAR * (1 - of["stands_off"])).min(1) / stride, 2),
            np.minimum(np.maximum((to_foe - most).min(1), -3), 3) / 3,
            np.minimum(np.maximum(gap - most, -3), 3) / 3,
            np.minimum((apart + FAR * (1 - friend)).min(1), 10) / 5,
            (friend * (apart == 1)).sum(1) / 2, (near * friend).sum(1) / 3, (near * foe).sum(1) / 3,
            ground.cover,
        ]  # fmt: skip
