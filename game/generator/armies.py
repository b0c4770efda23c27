"""An army from a band's rows, for so many points."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import cycle, islice
from math import exp, log, sqrt
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.core.content import Content, Creature
from game.core.derived import Arm, arm
from game.core.scenario import Unit
from game.files.content.units import make_unit
from game.generator.draws import Draws
from game.generator.points import arming, measures_of, price, share_that_hurts
from game.generator.pricing import USUAL_PACE
from game.generator.tables import Band, Row
from game.systems.muster import average_hit_points

Feature = Literal["horses", "magic", "stealth", "large", "swift"]

MOST_FIGURES = 30
_FEATURES: dict[Feature, Callable[[Content, Unit], object]] = {
    "horses": lambda content, unit: unit.mount,
    "magic": lambda content, unit: measures_of(content, unit).spells,
    "stealth": lambda content, unit: (
        {"hide", "move_silently"} & {*unit.skills, *content.classes[unit.class_].skills}
    ),
    "large": lambda content, unit: "large" in unit.traits,
    "swift": lambda content, unit: measures_of(content, unit).pace > USUAL_PACE,
}
_KINDS = 4  # of troops in one army
_DEAREST = 0.36  # the share of its points that one of them may cost
_MIGHTIEST = 0.6  # and a leader
_ATTEMPTS = 4
_WELL_SPENT = 0.96
_HARDIEST = 1.35  # times average hit points, which the last few points buy


class Recruit(NamedTuple):
    """A row of a band, at one of the levels that it may have."""

    unit: Unit
    points: int

    @property
    def name(self) -> str:
        return self.unit.name or self.unit.title

    @property
    def named(self) -> Unit:
        return replace(self.unit, name=self.name)


class _Kind(NamedTuple):
    ranks: tuple[Recruit, ...]  # by rising level
    often: float
    most: int

    def near(self, points: float) -> Recruit:
        return min(self.ranks, key=lambda rank: abs(log(rank.points / points)))

    def appeal(self, points: float) -> float:
        return self.often * exp(-(log(self.near(points).points / points) ** 2)) + 1e-9


class Recruiter:
    """Raises armies from one band. It leaves out what half of `foes` could not hurt."""

    def __init__(
        self,
        content: Content,
        band: Band,
        foes: Sequence[Creature] = (),
        without: Collection[Feature] = (),
        gives: Row | None = None,
        silver: bool = False,
    ) -> None:
        self._content, self._band, self._foes = content, band, foes
        self._without, self._gives, self._silver = without, gives or {}, silver
        self._leaders, self._troops = self._kinds(band.leaders), self._kinds(band.troops)

    @property
    def has_troops(self) -> bool:
        return bool(self._troops)

    @property
    def recruits(self) -> list[Recruit]:
        """Each of its rows, at each level."""
        return [rank for kind in (*self._leaders, *self._troops) for rank in kind.ranks]

    def can_lead(self, points: int) -> bool:
        """Whether an army of so many points could afford one of the band's own leaders."""
        return any(kind.ranks[0].points <= points * _MIGHTIEST for kind in self._leaders)

    def army(
        self, points: int, draws: Draws, *, led: bool = True, champion: bool = False
    ) -> list[Recruit]:
        """The leader first, if it is `led`. It is over `points` only if one figure is."""
        best: list[Recruit] = []
        for attempt in range(_ATTEMPTS):
            army = self._attempt(points, draws, led, champion, crowded=attempt > 1)
            best = min(best or army, army, key=lambda each: abs(points - spent(each)))
            if spent(best) >= _WELL_SPENT * points:
                break
        return best

    def _kinds(self, rows: Sequence[Row]) -> list[_Kind]:
        content, found = self._content, []
        armed = arming(content, self._foes)
        for row in rows:
            keys = row | self._gives
            often, most, top = (keys.pop(key, None) for key in ("often", "most", "up_to"))
            unit = make_unit(content, keys)
            if (
                self._silver
                and (made := Arm(arm(unit.weapon).plain, 0, True).id) in content.weapons
            ):
                unit = replace(unit, weapon=made)
            if any(_FEATURES[feature](content, unit) for feature in self._without):
                continue
            if self._foes and share_that_hurts(content, unit, armed) < 0.5:
                continue
            higher = (replace(unit, level=n, hp="") for n in range(unit.level + 1, (top or 0) + 1))
            ranks = tuple(
                self._recruit(each, average_hit_points(content, each)) for each in (unit, *higher)
            )
            found.append(_Kind(ranks, often or 1, most or MOST_FIGURES))
        return found

    def _recruit(self, unit: Unit, hp: int) -> Recruit:
        unit = replace(unit, hp=str(hp))
        return Recruit(unit, price(self._content, unit, self._foes))

    def _attempt(
        self, points: int, draws: Draws, led: bool, champion: bool, crowded: bool
    ) -> list[Recruit]:
        """`crowded` drops the limits on numbers, for a band that cannot otherwise spend enough."""
        heads = sqrt(points) / 1.75 * self._band.numbers * (0.85 + 0.3 * draws.fraction())
        heads = max(2, min(heads, MOST_FIGURES * 0.8))
        each, army, kinds = points / heads, list[Recruit](), list[_Kind]()
        if led:
            share = min(each * (1.4 + 3 * draws.fraction() ** 2), points * 0.4)
            share = points * 0.45 if champion else share
            able = [
                kind for kind in self._leaders if kind.near(share).points <= points * _MIGHTIEST
            ]
            if able := able or [k for k in self._troops if k.near(share).points <= points]:
                kinds.append(draws.weighted(able, (kind.appeal(share) ** 2 for kind in able)))
                army.append(kinds[0].near(share))
        counts: Counter[_Kind] = Counter()
        dearest = points * (1 if crowded else _DEAREST)
        while len(army) < (MOST_FIGURES if crowded else min(1.4 * heads, MOST_FIGURES)):
            able = [
                kind
                for kind in (counts if len(counts) >= _KINDS else self._troops)
                if kind.near(each).points <= min(points - spent(army), dearest)
                and (counts[kind] < kind.most or (crowded and kind.most > 1))
            ]
            if not able:
                break
            appeals = (kind.appeal(each) / (1 + counts[kind] / 2) for kind in able)
            kinds.append(kind := draws.weighted(able, appeals))
            army.append(kind.near(each))
            counts[kind] += 1
        if not army:
            return [min((kind.ranks[0] for kind in self._troops), key=lambda rank: rank.points)]
        self._promote(army, kinds, points)
        self._harden(army, points)
        return army

    def _promote(self, army: list[Recruit], kinds: list[_Kind], points: int) -> None:
        for index in islice(cycle(range(len(army))), len(army) * 3):
            higher = (rank for rank in kinds[index].ranks if rank.points > army[index].points)
            if (rank := next(higher, None)) and rank.points - army[index].points <= points - spent(
                army
            ):
                army[index] = rank

    def _harden(self, army: list[Recruit], points: int) -> None:
        limits = [int(recruit.unit.hp) * _HARDIEST for recruit in army]
        for index in islice(cycle(range(len(army))), len(army) * 8):
            unit, before = army[index]
            if (left := points - spent(army)) > 0 and int(unit.hp) + 1 <= limits[index]:
                hardier = self._recruit(unit, int(unit.hp) + 1)
                army[index] = hardier if hardier.points - before <= left else army[index]


def spent(army: Sequence[Recruit]) -> int:
    return sum(recruit.points for recruit in army)
