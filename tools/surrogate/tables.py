"""The engine's numbers for each kind of figure and each pair, as the surrogate reads them."""

from itertools import product
from typing import NamedTuple

import numpy as np

from game.ai.normal import NormalPlayer
from game.ai.worth import HARMFUL, potency
from game.core.board import FEET
from game.core.dice import chances, dice
from game.core.forecast import dealt
from game.files.scenarios.reader import scenario_from
from game.rules.melee.rampage import MOST, rampages
from game.rules.rolls.checks import save
from game.systems.battle import Battle

MOST_HP = 64
MUSTERS = 16  # how many times each kind's hit points, DEX and morale are rolled
ROLL = np.dtype(
    [(name, "f") for name in ("need", "blows", "earns_from", "disables")]
    + [("at_most", "f", MOST_HP)]
)
PAIR = np.dtype([("rolls", ROLL, 4), ("worths", "f", (MOST_HP, 4))])


class Stance(NamedTuple):
    """A kind of figure as it is armed. The last four are other stances."""

    scale: float
    pace: int
    span: int
    armed: bool
    receives: bool
    shoots: int
    range: int
    stands_off: bool
    rating: int
    magic: float
    spare: int
    rider: bool
    short_range: int
    long_range: int  # from where it begins
    bow: bool
    reload: int
    rampage: int
    parting: int
    regenerates: int
    saves: float
    burst: int  # of its best spell
    harm: float
    victims: int
    bare: int  # without its shield
    drawn: int  # with its sword in place of its bow
    spent: int  # without its best spell
    steed: int


class Tables(NamedTuple):
    kinds: list[dict]
    stances: np.ndarray
    pairs: np.ndarray
    musters: np.ndarray  # (kind, muster): hit points, place in the order of DEX, morale


def _mustered(kinds, seed):
    """A battle with one of each kind on each side, and those figures."""
    units = [
        {**kind, "side": side, "name": f"{side} {n}", "at": [x + n // 20, n % 20]}
        for side, x in (("blue", 0), ("red", 20))
        for n, kind in enumerate(kinds)
    ]
    battle = Battle(scenario_from({"grid": "\n".join(["." * 40] * 20), "unit": units}), seed)
    named = {figure.name: figure for figure in battle.world.figures.values()}
    return battle, [[named[f"{side} {n}"] for n in range(len(kinds))] for side in ("blue", "red")]


def _best_spell(ask, figure):
    return max(
        (s for s in ask.spells(figure) if s.effect in HARMFUL and s.range > 30),
        key=potency,
        default=None,
    )


def _changes(kind):
    """What the kind becomes: bare, drawn and spent; and its horse, if that fights."""
    battle, ((figure,), _) = _mustered([kind], 0)
    view = battle.view()
    blades = [weapon for weapon in view.ask.spare_weapons(figure) if weapon.fast_draw]
    spell, spells = _best_spell(view.ask, figure), list(kind.get("spells", ()))
    if spell:
        spells.remove(spell.id)
    horse = figure.horse
    return (
        kind | {"shield": False} if view.uses_shield(figure) else kind,
        kind if view.ask.is_armed(figure) else kind | {"weapon": blades[0].id, "carries": []},
        kind | {"spells": spells} if spell else kind,
        horse
        and "fights_ridden" in horse.nature.traits
        and {"creature": battle.view().unit(figure).mount},
    )


def _stance(battle, valuation, figure, kind, changes):
    arms, held, nature = valuation.arms(figure), figure.wields, figure.nature
    ranges = [feet // FEET for feet in held.ranges[:2]] if arms.shoots else (0, 0)
    spell, burst, harm, victims = _best_spell(valuation.ask, figure), 0, 0, 0
    if spell:
        times = nature.level if spell.dice_per_level else (nature.level + 1) // 2
        harm = round(times * dice(spell.dice).mean) if spell.dice else 0
        burst = spell.length // FEET if spell.shape else spell.targets // 2
        victims = 16 if spell.dice_per_level else 5 if spell.shape else spell.targets
    return Stance(
        arms.scale, arms.pace, arms.span, arms.armed, arms.receives, arms.shoots, arms.range,
        arms.stands_off, arms.rating, arms.magic, arms.spare_hp, bool(figure.mount), *ranges,
        bool(arms.shoots) and valuation.ask.shots(held) > 1, held.reload if held else 0,
        min(nature.level, MOST) * rampages(figure), 1 + nature.is_a("fighter"),
        battle.scenario.content.creatures[kind["creature"]].regenerates,
        save(battle.world, figure, ("spell",)).chance, burst, harm, victims, *changes,
    )  # fmt: skip


def _fill(pair, valuation, attacker, target):
    for kind, forecasts in enumerate(valuation.sketch(attacker, target)[:4]):
        roll = pair["rolls"][kind]
        roll["need"], roll["blows"], roll["at_most"][1:] = 99, 1, 1
        if forecasts and (first := forecasts[0]).damage:
            roll["need"], roll["earns_from"] = first.need, first.earns_from or 0
            roll["blows"] = valuation.ask.shots(attacker.wields) if kind == 3 else len(forecasts)
            roll["disables"] = first.disabling.chance if first.disabling else 0
            spread = np.zeros(MOST_HP)
            for total, chance in chances(dice(first.damage)).items():
                spread[min(dealt(total, first.factor), MOST_HP - 1)] += chance
            roll["at_most"] = spread.cumsum()
    for hp in range(1, min(2 * target.health.most + 12, MOST_HP)):
        *blows, spell = valuation.blows_at(attacker, target, hp)
        pair["worths"][hp:] = *blows[:3], max(blows[3], spell * valuation.weights.spells)


def tables_for(kinds):
    """The kinds keep their places, and what they can become follows."""
    kinds, changes = list(kinds), []
    for kind in kinds:
        others = _changes(kind)
        kinds += [other for other in others if other and other not in kinds]
        changes.append([kinds.index(other) if other else -1 for other in others])
    musters = []
    for seed in range(MUSTERS):
        battle, (blue, red) = _mustered(kinds, seed)
        groups = map(battle.view().morale, blue)
        rows = zip(blue, groups, strict=True)
        musters.append([(f.health.hp, f.quickness.rank, g.number if g else 0) for f, g in rows])
    valuation = NormalPlayer(0).context(battle.view()).valuation
    stances = [_stance(battle, valuation, *each) for each in zip(blue, kinds, changes, strict=True)]
    pairs = np.zeros((len(kinds), len(kinds)), PAIR)
    for a, b in product(range(len(kinds)), repeat=2):
        _fill(pairs[a, b], valuation, blue[a], red[b])
    musters = np.minimum(np.array(musters).swapaxes(0, 1), (MOST_HP - 1, 999, 20))
    return Tables(kinds, np.array(stances, "f"), pairs, musters)
