"""What a figure costs, by the list or against given foes."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import exp, log, sqrt
from threading import Lock

from cachetools import LRUCache, cached
from msgspec import Struct
from msgspec.structs import replace

from game.core.content import Content, Creature
from game.core.scenario import Scenario, Unit
from game.files.paths import asset
from game.generator.encounters import TURNED, Encounter, encounter
from game.generator.measures import GRADES, Measures, Spell, measure
from game.generator.pricing import PLAIN_STEEL, Arming, Facts, Opposition, worth
from game.systems.muster import average_hit_points

_Mark = tuple[Encounter, int]  # a foe, and its points

_SOLDIER = Creature(armour="mail", shield=True, weapon="sword")
# Those against whom magic is worth its list price.
_COMPANY = (
    *(replace(_SOLDIER, level=level) for level in (1, 1, 1, 1, 3, 3)),
    Creature(class_="monster", level=4, armour="mail", weapon="great_sword"),
)
_SLIGHT = 2  # points' worth of foes: what a spell that can do nothing is reckoned to take out


class Fitted(Struct, frozen=True):
    steepness: float  # of the chance to win, against the logarithm of the ratio of points
    price: dict[str, float]
    # What each layout, objective and twist multiplies the first side's points by, on average.
    edge: dict[str, dict[str, float]]
    attrition: dict[str, float]
    # What each advantage in a match-up, and each layout, objective and twist, adds to its log-odds.
    advantage: dict[str, float]
    lean: dict[str, dict[str, float]]


@cache
def fitted() -> Fitted:
    return asset("generator/fitted.toml", Fitted)


def price(content: Content, creature: Creature, against: Sequence[Creature] = ()) -> int:
    """Its points, with average hit points unless it has a number of them, and less its wounds.

    That is its list price. It may be cheaper `against` given foes: see `opposition`.
    """
    if "horse" in creature.traits and creature.id in content.creatures:
        rider = replace(_SOLDIER, mount=creature.id)
        return max(price(content, rider) - price(content, _SOLDIER), 1)
    foes = opposition(content, creature, against) if against else Opposition()
    return max(round(worth(facts_of(content, creature), fitted().price, foes)), 1)


def opposition(content: Content, creature: Creature, against: Sequence[Creature]) -> Opposition:
    """How well the foes can hurt what plain steel cannot, and how much its magic does to them."""
    it, found = measures_of(content, creature), Opposition()
    if len(set(it.bites)) == 1 and not it.spells:
        return found
    foes = [each for each in against if "horse" not in each.traits]
    if len(set(it.bites)) > 1:
        balked = [foe for foe in foes if not it.bites[measures_of(content, foe).grade]]
        able = sum(_encounter(content, foe, creature).can_harm for foe in balked)
        found = Opposition(arming(content, foes), able / max(len(foes), 1))
    if not it.spells:
        return found
    marks, usual = (_marks(content, creature, army) for army in (foes, _COMPANY))
    potency = (
        (_taken_out(spell, n, marks) + _SLIGHT) / (_taken_out(spell, n, usual) + _SLIGHT)
        for n, spell in enumerate(it.spells)
    )
    turned = sorted((met.turning * points for met, points in marks), reverse=True)
    return found._replace(potency=tuple(potency), turned=sum(turned[:TURNED]))


def _marks(content: Content, caster: Creature, foes: Sequence[Creature]) -> list[_Mark]:
    return [(_encounter(content, caster, foe), least_price(content, foe)) for foe in foes]


def _taken_out(spell: Spell, casting: int, marks: Sequence[_Mark]) -> float:
    """Roughly the points that it would put out. The best marks are its likeliest subjects."""
    subjects = 1 + 0.3 * sqrt(spell.squares) if spell.squares else spell.targets
    harms = sorted((met.spells[casting] * points for met, points in marks), reverse=True)
    fade = 1 - 1 / (2 * subjects + 0.5)
    return sum(harm * fade**place for place, harm in enumerate(harms)) / 2


def least_price(content: Content, creature: Creature) -> int:
    """Its points against foes who all have the weapons that hurt it most."""
    if "horse" in creature.traits:
        return price(content, creature)
    armed = Opposition(armed=(0, 0, 1))
    return max(round(worth(facts_of(content, creature), fitted().price, armed)), 1)


def prices(scenario: Scenario) -> list[int]:
    """Of each unit, against the foes that it has there."""
    units = scenario.units
    foes = {side.id: [unit for unit in units if unit.side != side.id] for side in scenario.sides}
    return [price(scenario.content, unit, foes[unit.side]) for unit in units]


def totals(scenario: Scenario) -> dict[str, int]:
    """The points of each side."""
    found = {side.id: 0 for side in scenario.sides}
    for unit, points in zip(scenario.units, prices(scenario), strict=True):
        found[unit.side] += points
    return found


def itemised(
    content: Content, creature: Creature, against: Sequence[Creature] = ()
) -> Iterator[tuple[str, int]]:
    """The parts of a price, each being what it adds to those before it."""
    parts = {
        "Level and build": (),
        "Weapons and gear": ("weapon", "carries"),
        "Armour and shield": ("armour", "shield", "shield_bonus"),
        "Mount": ("mount", "barding"),
        "Spells": ("spells",),
        "Powers": ("powers", "regenerates", "immune", "resists"),
    }
    bare, before = Creature(), 0
    left_out = {key: getattr(bare, key) for keys in parts.values() for key in keys}
    for title, keys in parts.items():
        left_out = {key: value for key, value in left_out.items() if key not in keys}
        now = price(content, replace(creature, **left_out))
        if now != before:
            yield title, now - before
        before = now
    if less := price(content, creature, against) - before:
        yield "Of less use against these foes", less


def chance_to_win(points: float, foes_points: float, steepness: float = 1) -> float:
    """Between `normal` players, on even terms. `steepness` multiplies the fitted one."""
    lead = log(max(points, 1) / max(foes_points, 1))
    return 1 / (1 + exp(-steepness * fitted().steepness * lead))


def arming(content: Content, army: Sequence[Creature]) -> Arming:
    grades = [measures_of(content, each).grade for each in army if "horse" not in each.traits]
    shares = (grades.count(grade) / len(grades) for grade in range(len(GRADES)))
    return tuple(shares) if grades else PLAIN_STEEL


def share_that_hurts(content: Content, creature: Creature, armed: Arming) -> float:
    """The share of an army so armed whose weapons do the creature any harm."""
    bites = measures_of(content, creature).bites
    return sum(share for share, bite in zip(armed, bites, strict=True) if bite)


def facts_of(content: Content, creature: Creature) -> Facts:
    horse = content.creatures.get(creature.mount)
    wounds = creature.wounds if isinstance(creature, Unit) else 0
    return Facts(
        measures_of(content, creature),
        max(average_hit_points(content, creature) - wounds, 1),
        average_hit_points(content, horse) if horse else 0,
    )


def measures_of(content: Content, creature: Creature) -> Measures:
    return _measured(content, _make(creature))[1]


def _encounter(content: Content, creature: Creature, foe: Creature) -> Encounter:
    return _encountered(content, _make(creature), _make(foe, facts_of(content, foe).hp))[1]


def _make(creature: Creature, hp: int = 1) -> Creature:
    """What it has in common with others of its kind."""
    make = Creature(*(getattr(creature, name) for name in Creature.__struct_fields__))
    return replace(make, hp=str(hp), dex=make.dex or 10)


@cached(LRUCache(8192), key=lambda content, *makes: (id(content), *makes), lock=Lock())
def _encountered(content: Content, make: Creature, foe: Creature) -> tuple[Content, Encounter]:
    return content, encounter(content, make, foe)


@cached(LRUCache(2048), key=lambda content, make: (id(content), make), lock=Lock())
def _measured(content: Content, make: Creature) -> tuple[Content, Measures]:
    """The content is kept with the answer, so that no other comes to have its id."""
    return content, measure(content, make)
