"""What a figure costs. `tools/fit_points.py` fits the constants to battles between computers."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import exp, log, prod, sqrt
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from msgspec import Struct
from msgspec.structs import replace

from game.core.content import Content, Creature
from game.core.scenario import Scenario, Unit
from game.files.paths import asset
from game.generator.measures import GRADES, Blow, Measures, Spell, measure
from game.systems.muster import average_hit_points

Constants = Mapping[str, float]
Arming = tuple[float, ...]  # the share of an army whose best weapon is of each of GRADES

# What a list price supposes of the foe. One who is better armed meets a lower price.
PLAIN_STEEL: Arming = (1, 0, 0)
# What a foe cannot hurt at all wins by itself, so it must cost as much as a small army.
_LEAST_BITE = 0.02
_RIDER = Creature(armour="mail", shield=True, weapon="sword")  # by whom a loose horse is priced
_WELL_ARMED = Creature(weapon="sword +1")
USUAL_PACE, _USUAL_STAYING, _USUAL_SPAN = 6, 20, 12


class Fitted(Struct, frozen=True):
    steepness: float  # of the chance to win, against the logarithm of the ratio of points
    price: dict[str, float]
    # What each layout, objective and twist multiplies the first side's points by, on average.
    edge: dict[str, dict[str, float]]
    attrition: dict[str, float]
    # What each advantage in a match-up, and each layout, objective and twist, adds to its log-odds.
    advantage: dict[str, float]
    lean: dict[str, dict[str, float]]


class Facts(NamedTuple):
    """All that a price depends on."""

    measures: Measures
    hp: int
    horse_hp: int


@cache
def fitted() -> Fitted:
    return asset("generator/fitted.toml", Fitted)


def price(content: Content, creature: Creature, against: Sequence[Creature] = ()) -> int:
    """Its points, with average hit points unless it has a number of them, and less its wounds.

    What plain weapons cannot hurt is cheaper `against` foes who have better.
    """
    if "horse" in creature.traits and creature.id in content.creatures:
        return max(price(content, replace(_RIDER, mount=creature.id)) - price(content, _RIDER), 1)
    facts = facts_of(content, creature)
    armed = arming(content, against) if len(set(facts.measures.bites)) > 1 else PLAIN_STEEL
    return max(round(worth(facts, fitted().price, armed)), 1)


def least_price(content: Content, creature: Creature) -> int:
    """Its points against foes who all have the weapons that hurt it most."""
    return price(content, creature, [_WELL_ARMED])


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
        now = price(content, replace(creature, **left_out), against)
        if now != before:
            yield title, now - before
        before = now


def chance_to_win(points: float, foes_points: float) -> float:
    """Between `normal` players, on even terms."""
    return 1 / (1 + exp(-fitted().steepness * log(max(points, 1) / max(foes_points, 1))))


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
    make = Creature(*(getattr(creature, name) for name in Creature.__struct_fields__))
    return _measured(content, replace(make, hp="1", dex=make.dex or 10))[1]


@cached(LRUCache(2048), key=lambda content, make: (id(content), make), lock=Lock())
def _measured(content: Content, make: Creature) -> tuple[Content, Measures]:
    """The content is kept with the answer, so that no other comes to have its id."""
    return content, measure(content, make)


def worth(facts: Facts, k: Constants, armed: Arming = PLAIN_STEEL) -> float:
    """The price before it is rounded."""
    it = facts.measures
    staying = _staying_power(facts, k, armed)
    arms = _offence(it, k) ** k["offence"] * staying ** k["staying"]
    arms *= k["large"] ** it.large * k["grade"] ** it.grade
    # A frail figure must get its blows in early, so its pace and its wings count for more.
    swiftness = (max(it.pace, 1) / USUAL_PACE) ** k["frail_pace"] * k["flight"] ** it.flies
    arms *= swiftness ** (1 / (1 + staying / _USUAL_STAYING))
    arms *= k["proof"] ** (not it.bites[0])
    castings = sorted((_casting(spell, k) for spell in it.spells), reverse=True)
    magic = sum(each / (1 + k["next_spell"] * n * n) for n, each in enumerate(castings))
    whole = arms + magic * (staying / _USUAL_STAYING) ** k["caster"]
    return float(k["scale"] * (whole * it.nerve ** k["nerve"] + k["body"]))


def _staying_power(facts: Facts, k: Constants, armed: Arming) -> float:
    it = facts.measures
    hp = facts.hp + k["grit"] + k["shield"] * it.shield + k["horse"] * facts.horse_hp
    hp += k["regeneration"] * it.regenerates + k["potion"] * it.potions
    bite = sum(map(prod, zip(armed, it.bites, strict=True)))
    struck = max(it.struck, 0.05) ** k["armour"] * max(bite, _LEAST_BITE) ** k["immunity"]
    return float(hp / struck * k["saves"] ** it.saves * k["halves"] ** (0 < it.bites[0] < 1))


def _offence(it: Measures, k: Constants) -> float:
    def harm(blow: Blow) -> float:
        effects = k["later"] * blow.later
        effects += sum(k.get(state, k["cripples"]) * part for state, part in blow.cripples)
        return float(blow.chance ** k["skill"] * (blow.damage + effects) ** k["damage"])

    def routine(blows: tuple[Blow, ...]) -> float:
        # A grip hurts every round with no roll, but a second grip on one foe adds little.
        grips = (blow.chance * blow.later for blow in blows if "grabbed" in dict(blow.cripples))
        struck = sum(map(harm, blows)) / len(blows) ** k["blows"]
        return float(struck + k["grip"] * max(grips, default=0))

    melee = max(map(routine, it.routines))
    melee *= 1 + k["reach"] * (it.reach > 1) + k["length"] * it.length + k["rampage"] * it.rampage
    melee = (melee + k["charge"] * harm(it.charge)) * (max(it.pace, 1) / USUAL_PACE) ** k["pace"]
    missile = k["missile"] * it.shots ** k["shots"] * harm(it.shot)
    thrown = k["thrown"] * sum(map(harm, it.throws)) / sqrt(len(it.throws) or 1)
    return float(max(melee, missile) + k["second_arm"] * min(melee, missile) + thrown)


def _casting(spell: Spell, k: Constants) -> float:
    subjects = sqrt(spell.targets) if not spell.squares else (1 + spell.squares) ** k["area"]
    if spell.effect in ("blast", "missiles", "shock", "heal"):
        force = k[spell.effect] * spell.amount ** k["spell_damage"]
    else:
        force = k.get(spell.effect, k["enchant"]) * spell.changes
    force *= k["inborn"] ** spell.inborn
    return float(force * subjects * (max(spell.span, 1) / _USUAL_SPAN) ** k["span"])
