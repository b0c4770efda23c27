"""What the engine says of two armies that face each other on their ground. Blue is side 0."""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.core.board import Board
from game.core.components import Group
from game.core.content import WeaponKind
from game.core.figure import Figure
from game.core.forecast import Attack
from game.core.routes import Flood
from game.core.scenario import Scenario, Unit
from game.core.world import World
from game.generator.encounters import TURNED, chance_to_turn, is_hostile, spell_harm
from game.generator.measures import castings, of_effects, weapons_of
from game.generator.points import facts_of
from game.generator.pricing import USUAL_PACE
from game.systems.muster import muster
from game.systems.view import View

Array = NDArray[np.float64]

CASTINGS = 3  # the most that count, for one caster
_OVERKILL = 0.4  # of a hit, that is wasted in felling a figure
_LATER = 0.4  # how much of a grip's, a burn's or a potion's dice comes to count
_REGENERATIONS = 2.5  # that a figure has time for
_IN_AREA = 0.25  # the share of an army that an area takes in, besides one figure
_NEAR, _FROM_NEAR = 6, 0.6  # squares within which a spell is hard to bring off, and what is left
_ASIDE = 4  # squares by which a way to the foe may be longer than the shortest
_SIGHTINGS = 14


class Matchup(NamedTuple):
    """Arrays by side, then by figure, then by foe. The smaller side is padded with zeros.

    A harm is the share of the foe that is taken out.
    """

    melee: Array  # harm in a round
    shots: Array
    charge: Array  # harm, once
    throw: Array
    spells: Array  # by side, casting (the best first), figure and foe
    group: Array  # by side and figure: 1 if it checks morale with others
    pace: Array
    fear: Array  # the chance that it fails a morale check
    leads: Array
    late: Array
    stands_off: Array
    large: Array
    rides: Array
    rampages: Array
    wanted: Array  # its fall loses the battle
    sight: Array  # by side: the share of the way between the armies that it can see
    march: Array  # the length of that way, in squares
    width: Array  # and its least width
    surprises: Array
    outlasts: Array  # it wins by lasting
    runs: Array  # it wins by getting away
    running_pace: Array  # of the slowest who must, as a logarithm, beside the usual pace


def matchup(scenario: Scenario, size: int = 0) -> Matchup:
    """Of a battle of two sides. `size` pads both to so many figures."""
    plain = tuple(replace(unit, hidden=False, dex=unit.dex or 10) for unit in scenario.units)
    world = muster(replace(scenario, units=plain), 0, everybody=True)
    sides = [side.id for side in scenario.sides]
    armies = [[f for f in world.figures.values() if _of(f, side, plain)] for side in sides]
    size, asker = size or max(map(len, armies)), _Asker(world, scenario)
    harms, spells = np.zeros((4, 2, size, size)), np.zeros((2, CASTINGS, size, size))
    figures, aims = np.zeros((10, 2, size)), np.zeros((4, 2))
    for n, (army, foes) in enumerate((armies, armies[::-1])):
        for i, figure in enumerate(army):
            harms[:, n, i, : len(foes)] = np.transpose(asker.harms(figure, foes))
            best = sorted(asker.spells(figure, foes), key=sum, reverse=True)[:CASTINGS]
            for casting, harm in enumerate(best):
                spells[n, casting, i, : len(foes)] = harm
            figures[:, n, i] = asker.traits(figure)
        aims[:, n] = _aims(scenario, sides[n], sorted(figures[1, n], reverse=True))
    world.close()
    ground = _ground(scenario.field.board, [[u for u in plain if u.side == s] for s in sides])
    return Matchup._make([*harms, spells, *figures, *ground, *aims])


def _of(figure: Figure, side: str, units: Sequence[Unit]) -> bool:
    return figure.id <= len(units) and figure.side == side


class _Asker:
    def __init__(self, world: World, scenario: Scenario) -> None:
        self._world, self._scenario, self._ask = world, scenario, View(world, None).ask
        self._units = dict(enumerate(scenario.units, 1))
        self._facts = {n: facts_of(scenario.content, unit) for n, unit in self._units.items()}
        # Figures that are alike are asked about once.
        firsts: dict[Unit, int] = {}
        self._like = {
            n: firsts.setdefault(replace(unit, name="", at=(0, 0)), n)
            for n, unit in self._units.items()
        }
        self._known: dict[tuple[int, int], tuple[float, ...]] = {}

    def traits(self, figure: Figure) -> tuple[float, ...]:
        unit, it = self._units[figure.id], self._facts[figure.id].measures
        groups = (group.members for _, group in self._world.having(Group))
        return (
            any(figure.id in members and len(members) > 1 for members in groups),
            max(it.pace, 1.5),
            1 - it.nerve,
            unit.leader,
            unit.late,
            it.stands_off,
            it.large,
            bool(unit.mount),
            it.rampage > 0,
            any(aim.who == unit.name for aim in self._scenario.objectives),
        )

    def harms(self, figure: Figure, foes: Sequence[Figure]) -> list[tuple[float, ...]]:
        """To each foe: in melee, by shooting, by a charge and by a throw."""
        pairs = [(self._like[figure.id], self._like[foe.id]) for foe in foes]
        for pair, foe in zip(pairs, foes, strict=True):
            if pair not in self._known:
                self._known[pair] = self._harms(figure, foe)
        return [self._known[pair] for pair in pairs]

    def _harms(self, figure: Figure, foe: Figure) -> tuple[float, ...]:
        ask, weapons = self._ask, weapons_of(self._world, self._ask, figure)
        it = self._facts[foe.id]
        hp = it.hp + _REGENERATIONS * it.measures.regenerates + _LATER * it.measures.potions

        def harm(weapon: WeaponKind, kind: str = "regular", *, ranged: bool = False) -> float:
            seen = ask.sketch(Attack(figure.id, foe.id, weapon, kind, ranged))
            later, cripples = of_effects(seen.effects)
            damage = seen.mean_damage + _LATER * later
            share = min(damage / (hp + _OVERKILL * damage), 1)
            share += min(sum(part for _, part in cripples), 1) * (1 - share)
            return seen.chance * share / (1 + share * it.measures.shield)

        best = ask.best_weapon(figure)
        routines = [*ask.routines(figure), *((weapon,) for weapon in weapons if weapon.reach)]
        thrown = (w for w in weapons if w.ranges and not w.ammunition and w is not figure.wields)
        return (
            max(sum(map(harm, routine)) for routine in routines),
            max((harm(w, ranged=True) * ask.shots(w) for w in weapons if w.ammunition), default=0),
            harm(best, "charge") if best.reach else 0,
            max((harm(weapon, ranged=True) for weapon in thrown), default=0),
        )

    def spells(self, figure: Figure, foes: Sequence[Figure]) -> Iterator[list[float]]:
        """For each casting at foes, or turning of undead: the harm to each foe, on average."""
        for casting, times in castings(self._world, figure):
            if not is_hostile(casting):
                continue
            spell = casting.spell
            subjects = 1 + _IN_AREA * len(foes) if spell.shape else (1 + spell.targets) // 2
            share = min(subjects / len(foes), 1)
            share *= _FROM_NEAR if self._ask.spell_span(spell) <= _NEAR else 1
            harms = [share * spell_harm(self._ask, casting, f, self._facts[f.id].hp) for f in foes]
            yield from [harms] * times
        if figure.nature.is_a("cleric"):
            share = min(TURNED / len(foes), 1) * _FROM_NEAR
            yield from [[share * chance_to_turn(figure, foe) for foe in foes]] * 2


def _aims(scenario: Scenario, side: str, paces: Sequence[float]) -> tuple[float, ...]:
    own = {aim.kind: aim for aim in scenario.objectives if aim.side == side}
    escape = own.get("escape")
    pace = paces[escape.count - 1] if escape and not escape.who else USUAL_PACE
    return scenario.rules.surprise == side, "survive" in own, bool(escape), log(pace / USUAL_PACE)


def _ground(board: Board, armies: Sequence[Sequence[Unit]]) -> Array:
    """By side: sight, march and width."""
    grid = board.with_shut(frozenset()).grid
    posts = [[u.at for u in army if not u.late] or [u.at for u in army] for army in armies]
    starts = [sum({grid.bit(at) for at in each}) for each in posts]
    out, back = map(grid.flood, starts)
    march = next(out.nearest_first(starts[1]), (board.width, 0))[0]
    way = _way(out, back, march) or starts[0]
    bands = (way & out.within(n + 1) & ~out.within(n - 1) for n in range(2, max(march - 2, 3)))
    width = max(min(band.bit_count() for band in bands) / 2, 1)
    squares = _some([*grid.squares(way)], _SIGHTINGS)
    sight = [np.mean([board.sees(a, b) for a in _some(each, 3) for b in squares]) for each in posts]
    return np.array([sight, [march] * 2, [width] * 2], float)


def _way(out: Flood, back: Flood, march: int) -> int:
    way = 0
    for steps in range(march + 1):
        way |= out.within(steps) & back.within(march + _ASIDE - steps)
    return way


def _some(squares: Sequence[tuple[int, int]], about: int) -> Sequence[tuple[int, int]]:
    return squares[:: max(1, len(squares) // about)]
