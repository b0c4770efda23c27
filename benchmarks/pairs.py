"""Seeded pairs of random armies, and a battle's outcome with its luck, for fitting points."""

from functools import cache
from math import exp, sqrt
from typing import NamedTuple

import numpy as np
from msgspec.structs import asdict, replace

from game.core.derived import Arm, arm
from game.core.dice import chances, derive, dice
from game.core.events import AttackRolled, Checked, Damaged, Event, Healed, ShieldBroken
from game.core.scenario import Battlefield, Scenario, Side, Unit, holding_ground
from game.files.content.party import roll_party
from game.files.content.tables import shipped_content
from game.files.content.units import make_unit
from game.generator import tables
from game.generator.battles import SIDES
from game.generator.draws import Draws
from game.generator.formation import Formation, NoRoom
from game.generator.ground import Ground, lay_out
from game.generator.points import arming, measures_of, price, prices, share_that_hurts, totals
from game.match.batches import fight, fight_between
from game.rules.rolls.checks import Save, check_of
from game.systems.battle import Battle
from game.systems.muster import average_hit_points

CONTENT = shipped_content()
MOST = 14  # figures in an army
OPEN = Ground(
    Battlefield((("open",) * 30,) * 14, ((0,) * 30,) * 14), ((7, 7), (22, 7)), (13, 5, 3, 3), False
)
HORSE = 0.3  # the share of a rider's points that ride on his horse
SLEEPER = {"class": "magic_user", "weapon": "dagger", "spells": ["sleep"]}
BLASTER = SLEEPER | {"level": 5, "spells": ["fire_ball"]}


class Outcome(NamedTuple):
    won: float  # by blue; a draw is a half
    margin: float  # the share of blue's points that is left standing, less red's
    luck: tuple[float, ...]  # blue's: in hit rolls, damage, morale and saves


def average(creature) -> Unit:
    return replace(Unit(**asdict(creature)), hp=str(average_hit_points(CONTENT, creature)))


@cache
def bestiary() -> list[Unit]:
    return [average(kind) for kind in CONTENT.creatures.values() if "horse" not in kind.traits]


@cache
def characters() -> list[Unit]:
    """Rolled adventurers, the people of the tables at higher levels, and casters of one spell."""
    found = [unit for n in range(12) for unit in roll_party(CONTENT, 6, 1 + n % 6, n)]
    people = [kind for kind in CONTENT.creatures.values() if kind.class_ == "fighter"]
    found += [replace(kind, level=level) for kind in people for level in (2, 3, 5, 8)]
    found += [make_unit(CONTENT, SLEEPER | {"level": level}) for level in (1, 1, 2, 3)]
    found += [make_unit(CONTENT, BLASTER | {"level": level}) for level in (5, 5, 6, 7)]
    return list(map(average, found))


@cache
def casters() -> list[Unit]:
    """Enough rolled magic-users and clerics that each spell can be told from the others."""
    rolled = (unit for n in range(120) for unit in roll_party(CONTENT, 6, 1 + n % 8, n))
    found = [average(unit) for unit in rolled if unit.spells]
    return found + [unit for unit in found if unit.class_ == "magic_user"]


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


def equal_armies(draws: Draws, pool, points: float) -> list[list[Unit]]:
    """Two full armies by the game's own count: each spends what it saves against the other."""
    while True:
        armies = [full_army(draws, pool, points) for _ in SIDES]
        for own, foes in (armies, armies[::-1]):
            own += army(draws, pool, points - cost(own, foes))[: MOST - len(own)]
        if all(0.95 * points <= cost(*each) <= points for each in (armies, armies[::-1])):
            return armies


def cost(units, foes=()) -> int:
    return sum(price(CONTENT, unit, foes) for unit in units)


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


def mixed_pair(seed: int, *, magic: bool = False) -> Scenario:
    """Two armies from the whole bestiary, of nearly like points, that can hurt each other.

    With `magic`, a rolled caster makes up no more than three fifths of one of them.
    """
    draws = Draws(derive(seed, 2))
    while True:
        points = draws.between(100, 300)
        one, other = (points * exp(0.2 * (draws.fraction() - 0.5)) for _ in SIDES)
        caster = [draws.choice(casters())] if magic else []
        if cost(caster) > 0.6 * one:
            continue
        friends = full_army(draws, bestiary(), one - cost(caster))
        armies = [caster + friends, full_army(draws, bestiary(), other)]
        if can_fight(*armies):
            return drawn_up(draws.shuffled(armies), draws)[0]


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


class Tally:
    """What each side has left, and what the dice gave blue beyond its due."""

    def __init__(self, battle: Battle) -> None:
        units, points = battle.scenario.units, prices(battle.scenario)
        whole = totals(battle.scenario)
        self.battle, self.figures = battle, battle.world.figures
        self.shares = {
            entity: each / whole[unit.side] * (1 if unit.side == SIDES[0] else -1)
            for entity, (unit, each) in enumerate(zip(units, points, strict=True), 1)
        }
        mounts = {n: self.figures[n].mount for n in self.shares}
        self.stakes = self.shares | {
            m.horse: HORSE * self.shares[n] for n, m in mounts.items() if m
        }
        self.hp = {entity: self.figures[entity].health.hp for entity in self.stakes}
        self.most, self.luck, self.due = dict(self.hp), np.zeros(4), dict[int, float]()

    def fitness(self, entity: int, damage: int = 0) -> float:
        return sqrt(max(self.hp[entity] - damage, 0) / self.most[entity])

    def standing(self) -> list[float]:
        left, now = [0.0, 0.0], self.battle.world.round
        for (entity, share), unit in zip(
            self.shares.items(), self.battle.scenario.units, strict=True
        ):
            figure = self.figures[entity]
            if figure.ready or figure.escaped or (now <= unit.arrives and not figure.position):
                left[share < 0] += abs(share) * self.fitness(entity)
        return left

    def swing(self) -> float:
        """How much a loss matters now: most when the sides are level, and few are left."""
        blue, red = (each + 0.02 for each in self.standing())
        return (2 * blue * red / (blue**2 + red**2)) ** 2 / ((blue + red) / 2) ** 0.6

    def note(self, event: Event, swing: float) -> None:
        target = event.target
        stake = swing * self.stakes.get(target, 0)
        if isinstance(event, AttackRolled) and target in self.hp:
            seen, before = event.forecast, self.fitness(target)
            rolls = chances(dice(seen.damage)).items() if seen.damage else ()
            loss = sum(p * (before - self.fitness(target, seen.dealt(n))) for n, p in rolls)
            harm = loss + before * sum(effect.chance for effect in seen.grave_effects)
            self.luck[0] -= (event.hit - seen.chance) * min(harm, 1) * stake
            self.due = {target: loss} if event.hit and seen.damage else {}
        elif isinstance(event, ShieldBroken):
            self.due = {}
        elif isinstance(event, Damaged | Healed) and target in self.hp:
            before, self.hp[target] = self.fitness(target), event.hp
            if target in self.due:
                self.luck[1] -= (before - self.fitness(target) - self.due.pop(target)) * stake
        elif isinstance(event, Checked) and event.actor in self.shares:
            beyond = (event.passed - check_of(event).chance) * swing
            group = event.rule == "morale" and self.battle.view().morale(self.figures[event.actor])
            if group:
                self.luck[2] += beyond * sum(
                    self.shares[n] * self.fitness(n) for n in group.members
                )
            elif isinstance(event.note, Save):
                self.luck[3] += beyond * self.shares[event.actor] * self.fitness(event.actor)


def outcome(scenario: Scenario, seed: int, players=None) -> Outcome:
    """Between `normal` players, unless others are given by side."""
    battle = Battle(scenario, seed, record=False)
    tally, swing = Tally(battle), 1.0
    for events in fight_between(battle, players) if players else fight(battle, {}):
        for event in events:
            tally.note(event, swing)
        if any(isinstance(event, Damaged | Checked) for event in events):
            swing = tally.swing()
    blue, red = tally.standing()
    won = {SIDES[0]: 1.0, SIDES[1]: 0.0}.get(battle.result.winner, 0.5)
    battle.close()
    return Outcome(won, blue - red, tuple(tally.luck.tolist()))
