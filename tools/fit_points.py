"""Fits assets/generator/fitted.toml to battles between `normal` players. A seed repeats.

It is a logistic regression of each outcome on the logarithm of the ratio of the sides' points.
The luck of the dice is a further term, which leaves less to chance, so fewer battles are needed.
`benchmarks/points.py` checks the result on other seeds.
"""

import argparse
import pickle
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tomli_w

from benchmarks.pairs import CONTENT, Outcome, outcome, uneven_pair
from game.core.scenario import Unit
from game.files.paths import ASSETS
from game.generator import tables
from game.generator.battles import NO_TWIST, SIDES, Request, generate
from game.generator.draws import Draws
from game.generator.points import USUAL_ARMING, arming, facts_of, worth

TARGET = ASSETS / "generator" / "fitted.toml"
VETERAN = 20  # points

# Each constant's first guess, and how far its logarithm may stray from that without good cause.
# The guesses are an earlier fit's, rounded. Battles say nothing of `scale` or `grade`.
GUESSES = {
    "scale": (2.5, 0.001), "body": (0.27, 0.8), "offence": (0.61, 0.2), "staying": (0.67, 0.2),
    "nerve": (0.17, 0.6), "flight": (1.04, 0.12), "large": (1.02, 0.12), "grade": (1.03, 0.001),
    "grit": (2.4, 0.6), "shield": (3.4, 0.4), "horse": (0.42, 0.6), "regeneration": (4.0, 0.5),
    "potion": (0.38, 0.3), "armour": (0.77, 0.25), "immunity": (0.96, 0.15), "skill": (1.3, 0.25),
    "damage": (0.85, 0.2), "later": (0.33, 0.5), "cripples": (11.0, 0.5), "blows": (0.2, 0.8),
    "reach": (0.16, 0.6), "length": (0.013, 0.7), "rampage": (0.24, 0.7), "charge": (0.34, 0.7),
    "pace": (0.24, 0.6), "missile": (1.7, 0.4), "shots": (0.89, 0.3), "second_arm": (0.37, 0.6),
    "thrown": (0.38, 0.7), "next_spell": (0.14, 0.7), "caster": (0.23, 0.5), "area": (0.25, 0.4),
    "close": (0.98, 0.5), "spell_damage": (0.92, 0.2), "blast": (0.53, 0.6),
    "missiles": (0.87, 0.6), "shock": (0.67, 0.6), "heal": (0.38, 0.6), "sleep": (12.0, 0.6),
    "hold": (6.6, 0.6), "web": (8.1, 0.6), "afflict": (9.3, 0.6), "enchant": (5.2, 0.6),
    "proof": (1.3, 0.2),
}  # fmt: skip
EDGES = {"layout": 0.06, "objective": 0.2, "twist": 0.08}  # likewise, from 1 or from these:
EDGE_GUESSES = {"slay": 1.07, "bar_the_way": 0.91, "hold_out": 1.19, "stragglers": 0.93}
TRUST = 0.5  # by which those distances are multiplied, since the guesses rest on battles too
STEP = 1e-3


class Record(NamedTuple):
    units: tuple[Unit, ...]
    terms: dict[tuple[str, str], int]  # its layout, objective and twist: -1 if the other way about
    has_objective: bool
    outcome: Outcome


def played(seed: int) -> Record:
    """Three seeds in five are pairs of random armies, and the rest generated battles."""
    if seed % 5 < 3:
        scenario, layout, mirrored = uneven_pair(seed)
        terms = {}
    else:
        draws = Draws(seed)
        points, aim = draws.between(80, 200), draws.choice([*tables.objectives()])
        twist = draws.choice([*tables.twists(), NO_TWIST])
        own = round(points * np.exp(0.6 * (draws.fraction() - 0.5)))
        made = generate(
            Request(seed=seed, points=points, own_points=own, objective=aim, twist=twist)
        )
        scenario, layout, mirrored = made.scenario, made.layout, made.mirrored
        terms = {("objective", aim): 1, ("twist", twist): 1}
    terms["layout", layout] = -1 if mirrored else 1
    return Record(scenario.units, terms, bool(scenario.objectives), outcome(scenario, seed))


def edge_names() -> list[tuple[str, str]]:
    """An objective that is the same for both sides gives neither an edge."""

    def of(side, aim):
        return [row | {"side": ""} for row in aim.rows if row["side"] == side]

    uneven = [k for k, aim in tables.objectives().items() if of(SIDES[0], aim) != of(SIDES[1], aim)]
    kinds = {"layout": tables.layouts(), "objective": uneven, "twist": tables.twists()}
    return [(kind, key) for kind, keys in kinds.items() for key in keys]


class Model:
    """The parameters are the logarithms of the constants and of the edges, and then the slopes."""

    def __init__(self, records: list[Record]) -> None:
        self.edges, figures = edge_names(), {}
        cells = []
        for row, record in enumerate(records):
            for column, side in enumerate(SIDES):
                armed = arming(CONTENT, [unit for unit in record.units if unit.side != side])
                for unit in (unit for unit in record.units if unit.side == side):
                    facts = facts_of(CONTENT, unit)
                    key = facts, armed if len(set(facts.measures.bites)) > 1 else USUAL_ARMING
                    cells.append((row * 2 + column, figures.setdefault(key, len(figures))))
        self.records, self.figures, self.cells = records, list(figures), np.array(cells).T
        self.terms = np.array(
            [[each.terms.get(name, 0) for name in self.edges] for each in records]
        )
        self.luck = np.array([each.outcome.luck for each in records])
        self.aimed = np.array([each.has_objective for each in records])
        self.won = np.array([each.outcome.won for each in records])
        # A close win says less than a crushing one, unless an objective decided it.
        margins = np.array([0.5 + each.outcome.margin / 2 for each in records])
        self.target = np.where(self.aimed, self.won, (self.won + margins) / 2)

    def ratios(self, logs: np.ndarray) -> np.ndarray:
        constants = dict(zip(GUESSES, np.exp(logs).tolist(), strict=True))
        worths = np.array([worth(facts, constants, armed) for facts, armed in self.figures])
        sums = np.log(np.bincount(self.cells[0], worths[self.cells[1]]))
        return sums[0::2] - sums[1::2]

    def fit(self) -> None:
        """Newton's method, with the guesses as a normal prior."""
        constants = len(GUESSES)
        guess = np.array(
            [np.log(first) for first, _ in GUESSES.values()]
            + [np.log(EDGE_GUESSES.get(key, 1)) for _, key in self.edges]
            + [5.0] * 5
        )
        spreads = [spread for _, spread in GUESSES.values()] + [EDGES[k] for k, _ in self.edges]
        firmness, now = (
            np.array([TRUST * each for each in spreads] + [1] * 2 + [10] * 3) ** -2.0,
            guess.copy(),
        )
        for turn in range(9):
            logs, slope = now[:constants], np.where(self.aimed, now[-5], now[-4])
            ratios = self.ratios(logs)
            if turn % 3 == 0:
                slopes = [(self.ratios(logs + STEP * e) - ratios) / STEP for e in np.eye(constants)]
            self.lead = ratios + self.terms @ now[constants:-5]
            chance = logistic(slope * self.lead + self.luck @ now[-3:])
            rows = np.column_stack(
                [
                    np.column_stack([*slopes, self.terms]) * slope[:, None],
                    self.lead * self.aimed,
                    self.lead * ~self.aimed,
                    self.luck,
                ]
            )
            # A blended outcome varies less than a coin does, and so counts for more.
            self.misses, variance = self.target - chance, chance * (1 - chance)
            calm = variance[~self.aimed].sum() / (self.misses[~self.aimed] ** 2).sum()
            weights = np.where(self.aimed, 1, calm)
            curvature = (rows.T * variance * weights) @ rows + np.diag(firmness)
            pull = rows.T @ (self.misses * weights) - firmness * (now - guess)
            now += 0.7 * np.linalg.solve(curvature, pull)
        self.found, self._gains = np.exp(now[:-5]).tolist(), (slope * variance, slope * weights)

    def steepness(self) -> float:
        """Of the plain chance to win, with the luck left in."""
        slope = 3.0
        for _ in range(10):
            chance = logistic(slope * self.lead)
            slope += self.lead @ (self.won - chance) / (self.lead**2 @ (chance * (1 - chance)))
        return float(slope)

    def table(self) -> dict:
        constants = dict(zip(GUESSES, self.found, strict=False))
        veteran = facts_of(CONTENT, CONTENT.creatures["veteran"])
        constants["scale"] *= VETERAN / worth(veteran, constants)
        edges = defaultdict(dict)
        for (kind, key), edge in zip(self.edges, self.found[len(GUESSES) :], strict=True):
            edges[kind][key] = round(edge, 2)
        rounded = {name: float(f"{value:.3g}") for name, value in constants.items()}
        return {"steepness": round(self.steepness(), 2), "price": rounded, "edge": edges}

    def bargains(self) -> list[tuple[str, float, float]]:
        """By creature: how much more than its price it seems worth, and the standard error."""
        shares = defaultdict(lambda: np.zeros(len(self.records)))
        constants = dict(zip(GUESSES, self.found, strict=False))
        for row, record in enumerate(self.records):
            for sign, side in zip((1, -1), SIDES, strict=True):
                army = [unit for unit in record.units if unit.side == side]
                worths = [worth(facts_of(CONTENT, unit), constants) for unit in army]
                for unit, each in zip(army, worths, strict=True):
                    name = "sleep" if "sleep" in unit.spells else unit.id or unit.class_
                    shares[name][row] += sign * each / sum(worths)
        (moves, counts), found = self._gains, []
        for name, share in shares.items():
            information = (share**2 * moves) @ counts
            found.append((name, (share * counts) @ self.misses / information, information**-0.5))
        return sorted(found, key=lambda each: -each[1] / each[2])


def logistic(x):
    return 1 / (1 + np.exp(-x))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=500)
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
    model = Model([Record(*each) for each in records])
    model.fit()
    table = tomli_w.dumps(model.table())
    TARGET.write_text(f"# Written by tools/fit_points.py.\n\n{table}", "utf-8")
    print("Worth more or less than its price, by over two standard errors:")
    for name, more, error in model.bargains():
        if abs(more) > 2 * error:
            print(f"  {name}: {more:+.0%} ± {error:.0%}")


if __name__ == "__main__":
    main()
