"""Seeded pairs of random armies, and a battle's outcome with its luck, for fitting points."""

from functools import cache
from math import exp, sqrt
from typing import NamedTuple

from msgspec.structs import asdict, replace

from game.core.derived import Arm, arm
from game.core.dice import derive
from game.core.events import AttackRolled, Checked
from game.core.scenario import Battlefield, Scenario, Side, Unit, holding_ground
from game.files.content.party import roll_party
from game.files.content.tables import shipped_content
from game.files.content.units import make_unit
from game.generator import tables
from game.generator.battles import SIDES
from game.generator.draws import Draws
from game.generator.formation import Formation, NoRoom
from game.generator.ground import Ground, lay_out
from game.generator.points import arming, measures_of, price, prices, share_that_hurts
from game.match.batches import fight
from game.rules.rolls.checks import check_of
from game.systems.battle import Battle
from game.systems.muster import average_hit_points

CONTENT = shipped_content()
MOST = 14  # figures in an army
OPEN = Ground(
    Battlefield((("open",) * 30,) * 14, ((0,) * 30,) * 14), ((7, 7), (22, 7)), (13, 5, 3, 3), False
)
SLEEPER = {"class": "magic_user", "weapon": "dagger", "spells": ["sleep"]}


class Outcome(NamedTuple):
    won: float  # by blue; a draw is a half
    margin: float  # the share of blue's points that is left standing, less red's
    luck: tuple[float, float, float]  # blue's: in hit rolls, in saves and checks, and in morale


def average(creature) -> Unit:
    return replace(Unit(**asdict(creature)), hp=str(average_hit_points(CONTENT, creature)))


@cache
def bestiary() -> list[Unit]:
    return [average(kind) for kind in CONTENT.creatures.values() if "horse" not in kind.traits]


@cache
def characters() -> list[Unit]:
    """Rolled adventurers, the people of the tables at higher levels, and some who cast sleep."""
    found = [unit for n in range(12) for unit in roll_party(CONTENT, 6, 1 + n % 6, n)]
    people = [kind for kind in CONTENT.creatures.values() if kind.class_ == "fighter"]
    found += [replace(kind, level=level) for kind in people for level in (2, 3, 5, 8)]
    found += [make_unit(CONTENT, SLEEPER | {"level": level}) for level in (1, 1, 2, 3)]
    return list(map(average, found))


def army(draws: Draws, pool, points: float, kinds: int = MOST) -> list[Unit]:
    """Figures drawn at random from those that it can still afford, of so many kinds at most."""
    units: list[Unit] = []
    while len(units) < MOST:
        offered = units if len(set(units)) >= kinds else pool
        if not (able := [unit for unit in offered if price(CONTENT, unit) <= points]):
            break
        units.append(draws.choice(able))
        points -= price(CONTENT, units[-1])
    return units


def full_army(draws: Draws, pool, points: float, kinds: int = MOST) -> list[Unit]:
    """One that leaves under a twentieth of its points unspent."""
    while cost(units := army(draws, pool, points, kinds)) < 0.95 * points:
        pass
    return units


def cost(units) -> int:
    return sum(price(CONTENT, unit) for unit in units)


def can_fight(one, other) -> bool:
    """Whether a third of each army can hurt every figure of the other."""
    return all(
        share_that_hurts(CONTENT, unit, arming(CONTENT, foes)) >= 1 / 3
        for units, foes in ((one, other), (other, one))
        for unit in units
    )


def armed_against(units, foes) -> list[Unit]:
    """The army with silver or magic weapons, if its foes call for them."""
    grade = max(
        next(n for n, bite in enumerate(measures_of(CONTENT, f).bites) if bite) for f in foes
    )
    return [
        replace(unit, weapon=Arm(arm(unit.weapon).plain, grade - 1, grade == 1).id)
        if grade and unit.weapon
        else unit
        for unit in units
    ]


def drawn_up(armies, draws: Draws, layout: str = "") -> tuple[Scenario, bool]:
    """The battle, on a layout or an open field, and whether the layout is mirrored."""
    named = [
        [replace(unit, side=side, name=f"{side} {n}") for n, unit in enumerate(units)]
        for side, units in zip(SIDES, armies, strict=True)
    ]
    while True:
        ground = lay_out(tables.layouts()[layout], draws) if layout else OPEN
        try:
            formation = Formation(CONTENT, ground, draws)
            units = (*formation.drawn_up(0, named[0]), *formation.drawn_up(1, named[1]))
        except NoRoom:
            continue
        scenario = Scenario("", ground.field, CONTENT, tuple(map(Side, SIDES)), units)
        scenario = replace(scenario, rules=replace(scenario.rules, rounds=30))
        return holding_ground(scenario), ground.mirrored


def uneven_pair(seed: int) -> tuple[Scenario, str, bool]:
    """Two small armies of a few kinds and roughly like points; their layout; if it is mirrored."""
    draws = Draws(derive(seed, 1))
    while True:
        pools = [draws.choice((bestiary(), bestiary(), characters())) for _ in SIDES]
        first = draws.choice(pools[0])
        points = max(price(CONTENT, first) * (1 + 3 * draws.fraction()), draws.between(60, 140))
        points = min(points, max(price(CONTENT, first), 450))
        one = [first, *army(draws, [first, draws.choice(pools[0])], points - price(CONTENT, first))]
        wanted = cost(one) * exp(0.5 * (draws.fraction() - 0.5))
        for _ in range(20):
            other = army(draws, pools[1], wanted * 1.05, draws.between(1, 3))
            if cost(other) >= 0.9 * wanted:
                armies = armed_against(one, other), armed_against(other, one)
                if can_fight(*armies):
                    layout = draws.choice([*tables.layouts()]) if draws.below(2) else ""
                    scenario, mirrored = drawn_up(draws.shuffled(armies), draws, layout)
                    return scenario, layout, mirrored


def outcome(scenario: Scenario, seed: int) -> Outcome:
    battle, points = Battle(scenario, seed, record=False), prices(scenario)
    units, figures = scenario.units, battle.world.figures
    whole = {
        side: sum(p for p, u in zip(points, units, strict=True) if u.side == side) for side in SIDES
    }
    stakes = {
        entity: each / whole[unit.side] * (1 if unit.side == SIDES[0] else -1)
        for entity, (unit, each) in enumerate(zip(units, points, strict=True), 1)
    }
    blows = checks = morale = 0.0
    for events in fight(battle, {}):
        for event in events:
            if isinstance(event, AttackRolled) and event.target in stakes:
                seen, health = event.forecast, figures[event.target].health
                harm = seen.mean_damage / health.most + sum(e.chance for e in seen.grave_effects)
                blows -= (event.hit - seen.chance) * min(harm, 1) * stakes[event.target]
            elif isinstance(event, Checked) and event.actor in stakes:
                beyond = event.passed - check_of(event).chance
                group = event.rule == "morale" and battle.view().morale(figures[event.actor])
                if group:
                    morale += beyond * sum(stakes[n] for n in group.members if figures[n].present)
                else:
                    checks += beyond * stakes[event.actor]
    standing = (figures[entity] for entity in stakes if figures[entity].ready)
    margin = sum(stakes[f.id] * sqrt(f.health.hp / f.health.most) for f in standing)
    won = {SIDES[0]: 1.0, SIDES[1]: 0.0}.get(battle.result.winner, 0.5)
    battle.close()
    return Outcome(won, margin, (blows, checks, morale))
