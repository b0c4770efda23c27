"""Fits assets/generator/fitted.toml to battles between `normal` players. A seed repeats.

The prices are fitted first, and then the match-up model. Each is a logistic regression that starts
from the file as it is, and strays from it only for good cause, so a short run does little harm.
The luck of the dice is taken out of each outcome, so that fewer battles are needed.
`benchmarks/points.py` checks the result on other seeds.
"""

import argparse
import pickle
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tomli_w
from cachetools import cached
from msgspec import to_builtins
from msgspec.structs import replace

from benchmarks.pairs import CONTENT, Outcome, mixed_pair, outcome, uneven_pair
from game.core.scenario import Scenario, Unit
from game.files.paths import ASSETS
from game.generator import tables
from game.generator.attrition import advantages
from game.generator.battles import SIDES, Request, generate
from game.generator.draws import Draws
from game.generator.edge import Terms, by_side
from game.generator.matchup import Matchup, matchup
from game.generator.points import Fitted, facts_of, fitted, measures_of, opposition
from game.generator.pricing import Facts, Opposition, worth

TARGET = ASSETS / "generator" / "fitted.toml"
VETERAN = 20  # points
MOST = 16  # figures on a side, of the battles that the match-up model is fitted to
STEP = 0.02
FIRMLY = 3000  # battles, for each of which the prices may stray again as far

# How far the logarithm of each constant may stray. Battles say nothing of `scale` or `grade`.
PRICE_SPREAD, ATTRITION_SPREAD = 0.3, 0.35
SPREADS = {
    "scale": 1e-4, "grade": 1e-4, "offence": 0.1, "staying": 0.1, "flight": 0.15, "large": 0.06,
    "armour": 0.12, "immunity": 0.08, "skill": 0.12, "damage": 0.1, "spell_damage": 0.1,
    "proof": 0.1, "shots": 0.15, "potion": 0.15,
}  # fmt: skip
EDGE_SPREADS = {"layout": 0.03, "objective": 0.12, "twist": 0.05}
ADVANTAGE_SPREAD = 0.8


class Record(NamedTuple):
    scenario: Scenario  # without its content, which is the shipped one
    terms: Terms
    outcome: Outcome


def played(seed: int) -> Record:
    """Of ten seeds, three are generated battles, and two of the seven pairs have a caster."""
    if seed % 10 < 6:
        scenario, terms = mixed_pair(seed, magic=seed % 10 < 2), {}
    elif seed % 10 == 6:
        scenario, layout, mirrored = uneven_pair(seed)
        terms = {("layout", layout): -1 if mirrored else 1}
    else:
        draws = Draws(seed)
        points = round(110 * 2.4 ** draws.fraction())
        own = round(points * np.exp(0.3 * (draws.fraction() - 0.5)))
        made = generate(Request(seed=seed, points=points, own_points=own))
        scenario, terms = made.scenario, made.terms
    return Record(replace(scenario, content=None), terms, outcome(scenario, seed))


def edge_names() -> list[tuple[str, str]]:
    """An objective that is the same for both sides gives neither an edge."""

    def of(side, aim):
        return [row | {"side": ""} for row in aim.rows if row["side"] == side]

    uneven = [k for k, aim in tables.objectives().items() if of(SIDES[0], aim) != of(SIDES[1], aim)]
    kinds = {"layout": tables.layouts(), "objective": uneven, "twist": tables.twists()}
    return [(kind, key) for kind, keys in kinds.items() for key in keys]


def _steel_proof(unit: Unit) -> bool:
    return not measures_of(CONTENT, unit).bites[0]


class Evidence:
    """What battles say of the first side's chance in each."""

    def __init__(self, records: list[Record]) -> None:
        self.scenarios = [replace(each.scenario, content=CONTENT) for each in records]
        self.edges = edge_names()
        self.terms = np.array([[r.terms.get(name, 0) for name in self.edges] for r in records])
        self.won, margin, luck = map(np.array, zip(*(r.outcome for r in records), strict=True))
        self.aimed = np.array([bool(each.objectives) for each in self.scenarios])
        # A close win says less than a crushing one, unless an objective may have decided it,
        # or the loser may have broken off unhurt.
        outright = self.aimed | [any(map(_steel_proof, each.units)) for each in self.scenarios]
        blend = 0.3 * self.won + 0.7 * np.clip(0.5 + 0.72 * margin, -0.1, 1.1)
        self.score = np.where(outright, self.won, blend)
        for rows in (outright, ~outright):
            self.score[rows] -= luck[rows] @ np.linalg.lstsq(luck[rows], self.score[rows] - 0.5)[0]

    def fit(self, model: Callable, start: list[float], spreads: list[float]) -> np.ndarray:
        """Gauss-Newton with a normal prior. `model` gives the log-odds and their derivatives."""
        now, firmness = np.array(start), np.array(spreads) ** -2.0
        for share in (0.7, 0.8, 1, 1):
            odds, rows = model(now)
            chance = logistic(odds)
            self.misses, self.moves = self.score - chance, chance * (1 - chance)
            self.noise, rows = np.mean(self.misses**2), rows * self.moves[:, None]
            curvature = rows.T @ rows / self.noise + np.diag(firmness)
            pull = rows.T @ self.misses / self.noise - firmness * (now - start)
            now = now + share * np.linalg.solve(curvature, pull)
        return now

    def by_kind(self, values: np.ndarray) -> dict[str, dict[str, float]]:
        found = defaultdict(dict)
        for (kind, key), value in zip(self.edges, values.tolist(), strict=True):
            found[kind][key] = round(value, 2) + 0.0
        return dict(found)


def slopes(reckon: Callable, logs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What `reckon` gives, and its derivative by each of the logarithms."""
    at = reckon(logs)
    return at, np.column_stack([(reckon(logs + STEP * e) - at) / STEP for e in np.eye(len(logs))])


def named(names, values: np.ndarray) -> dict[str, float]:
    return dict(zip(names, values.tolist(), strict=True))


def rounded(constants: dict[str, float]) -> dict[str, float]:
    return {name: float(f"{value:.3g}") for name, value in constants.items()}


@cached({}, key=id)
def priced_by(scenario: Scenario) -> list[tuple[Facts, Opposition]]:
    """For each unit: all that its price against these foes depends on."""
    foes = {side: [unit for unit in scenario.units if unit.side != side] for side in SIDES}
    return [(facts_of(CONTENT, u), opposition(CONTENT, u, foes[u.side])) for u in scenario.units]


def worths(scenario: Scenario, fit: Fitted) -> list[float]:
    return [worth(facts, fit.price, foes) for facts, foes in priced_by(scenario)]


def fit_prices(seen: Evidence, before: Fitted) -> Fitted:
    figures, cells = {}, []
    for row, scenario in enumerate(seen.scenarios):
        for unit, key in zip(scenario.units, priced_by(scenario), strict=True):
            cells.append((row * 2 + SIDES.index(unit.side), figures.setdefault(key, len(figures))))
    (armies, members), count = np.array(cells).T, len(before.price)

    def ratios(logs):
        constants = named(before.price, np.exp(logs))
        each = np.array([worth(facts, constants, foes) for facts, foes in figures])
        sums = np.log(np.bincount(armies, each[members]))
        return sums[0::2] - sums[1::2]

    def model(now):
        ratio, rows = slopes(ratios, now[:count])
        lead, slope = ratio + seen.terms @ now[count:-2], np.where(seen.aimed, *now[-2:])
        rows = np.column_stack([rows, seen.terms]) * slope[:, None]
        return slope * lead, np.column_stack([rows, lead * seen.aimed, lead * ~seen.aimed])

    edges = [before.edge[kind].get(key, 1) for kind, key in seen.edges]
    found = seen.fit(
        model,
        [*np.log([*before.price.values(), *edges]), *[before.steepness] * 2],
        [SPREADS.get(name, PRICE_SPREAD) for name in before.price]
        + [EDGE_SPREADS[kind] for kind, _ in seen.edges]
        + [1, 1],
    )
    price = named(before.price, np.exp(found[:count]))
    veteran = facts_of(CONTENT, CONTENT.creatures["veteran"])
    price["scale"] *= VETERAN / worth(veteran, price, Opposition())
    return replace(before, price=rounded(price), edge=seen.by_kind(np.exp(found[count:-2])))


def fit_matchups(seen: Evidence, before: Fitted) -> Fitted:
    each = [matchup(scenario, MOST) for scenario in seen.scenarios]
    matches = Matchup(*(np.array(field, np.float32) for field in zip(*each, strict=True)))
    points = np.array([by_side(s, worths(s, before), MOST) for s in seen.scenarios], np.float32)
    count = len(before.attrition)

    def columns(logs):
        found = advantages(matches, points, named(before.attrition, np.exp(logs)))
        return np.column_stack([*(found[name] for name in before.advantage), seen.terms])

    def model(now):
        odds, rows = slopes(lambda logs: columns(logs) @ now[count:], now[:count])
        return odds, np.column_stack([rows, columns(now[:count])])

    leans = [before.lean[kind].get(key, 0) for kind, key in seen.edges]
    found = seen.fit(
        model,
        [*np.log([*before.attrition.values()]), *before.advantage.values(), *leans],
        [ATTRITION_SPREAD / (3 if name == "horse" else 1) for name in before.attrition]
        + [ADVANTAGE_SPREAD] * len(before.advantage)
        + [EDGE_SPREADS[kind] * before.steepness for kind, _ in seen.edges],
    )
    weights, leans = np.split(found[count:], [len(before.advantage)])
    # How the model's odds follow the ratio of points, where no objective stands between them.
    table = columns(found[:count])[~seen.aimed]
    ratio, odds = table[:, [*before.advantage].index("points")], table @ found[count:]
    near = abs(ratio) < 0.4
    return replace(
        before,
        steepness=round(float(np.polyfit(ratio[near], odds[near], 1)[0]), 2),
        attrition=rounded(named(before.attrition, np.exp(found[:count]))),
        advantage=rounded(named(before.advantage, weights)),
        lean=seen.by_kind(leans),
    )


def bargains(seen: Evidence, fit: Fitted) -> list[tuple[str, float, float]]:
    """By creature: how much more than its price it seems worth, and the standard error."""
    shares = defaultdict(lambda: np.zeros(len(seen.scenarios)))
    for row, scenario in enumerate(seen.scenarios):
        points = by_side(scenario, worths(scenario, fit))
        for sign, side, army in zip((1, -1), SIDES, points, strict=True):
            units = (unit for unit in scenario.units if unit.side == side)
            for unit, share in zip(units, army / army.sum(), strict=False):
                name = "sleep" if "sleep" in unit.spells else unit.id or unit.class_
                shares[name][row] += sign * share
    found = []
    for name, share in shares.items():
        moves = share * seen.moves * fit.steepness
        if spread := moves @ moves:
            found.append((name, moves @ seen.misses / spread, (seen.noise / spread) ** 0.5))
    return sorted(found, key=lambda each: -each[1] / each[2])


def logistic(x):
    return 1 / (1 + np.exp(-x))


def save(fit: Fitted) -> None:
    table = tomli_w.dumps(to_builtins(fit))
    TARGET.write_text(f"# Written by tools/fit_points.py.\n\n{table}", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=3_000_000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument(
        "--keep", type=Path, help="a file of battles fought, to add to and fit again"
    )
    args = parser.parse_args()
    records = pickle.loads(args.keep.read_bytes()) if args.keep and args.keep.exists() else []
    with ProcessPoolExecutor(args.jobs) as pool:
        seeds = range(args.seed + len(records), args.seed + args.battles)
        for record in pool.map(played, seeds, chunksize=4):
            records.append(tuple(record))
            if args.keep and (len(records) % 50 == 0 or len(records) == args.battles):
                args.keep.write_bytes(pickle.dumps(records))
    records = [Record(*each) for each in records]
    seen = Evidence([each for each in records if largest_side(each.scenario) <= MOST])
    fit = fitted()
    for _ in range(1 + len(records) // FIRMLY):
        fit = fit_prices(seen, fit)
    print("Worth more or less than its price, by over two standard errors:")
    for name, more, error in bargains(seen, fit):
        if abs(more) > 2 * error and error < 0.25:
            print(f"  {name}: {more:+.0%} ± {error:.0%}")
    save(fit_matchups(seen, fit))


def largest_side(scenario: Scenario) -> int:
    return max(sum(unit.side == side for unit in scenario.units) for side in SIDES)


if __name__ == "__main__":
    main()
