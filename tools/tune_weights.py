"""Measures what a change to each of `normal`'s weights is worth, by self-play. A seed repeats.

    python -m tools.tune_weights steed=0.4,1.2 parry=0.4,1 --armies 1500

In each battle one player takes the lower or the higher value of every weight, at random, and its
foe takes the other. So one run measures them all at once. An effect of under two standard errors
may be noise, so run again on other seeds after moving a weight.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from benchmarks.armies import mirror_battle
from benchmarks.pairs import outcome
from game.ai.normal import NormalPlayer
from game.ai.weights import Weights
from game.core.dice import Stream

Ranges = dict[str, tuple[float, float]]


def weight_and_range(text: str) -> tuple[str, tuple[float, float]]:
    name, _, values = text.partition("=")
    if name not in Weights.__struct_fields__:
        raise argparse.ArgumentTypeError(f"game/ai/weights.py has no weight called {name!r}")
    low, high = map(Weights.__annotations__[name], values.split(","))
    return name, (low, high)


def trial(ranges: Ranges, seed: int) -> list[float]:
    """The first player's lead from both sides of one field, its luck, and each weight's sign."""
    stream = Stream(seed)
    highs = {name: stream.below(2) for name in ranges}
    both = [Weights(**{name: ranges[name][highs[name] ^ n] for name in ranges}) for n in (0, 1)]
    scenario, results = mirror_battle(seed), []
    for blue, red in (both, both[::-1]):
        players = {"blue": NormalPlayer(seed, blue), "red": NormalPlayer(seed, red)}
        won, _, luck = outcome(scenario, seed, players)
        results.append(np.array([won, *luck]))
    return [*(results[0] - results[1]) / 2, *(2 * high - 1 for high in highs.values())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("weights", nargs="+", type=weight_and_range, metavar="NAME=LOW,HIGH")
    parser.add_argument("--armies", type=int, default=1500, help="each is played twice")
    parser.add_argument("--seed", type=int, default=10_000, help="that of the first army")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    ranges, seeds = dict(args.weights), range(args.seed, args.seed + args.armies)
    with ProcessPoolExecutor(args.jobs) as pool:
        rows = np.array([*pool.map(partial(trial, ranges), seeds, chunksize=4)])
    leads, causes = rows[:, 0], rows[:, 1:]
    effects = np.linalg.lstsq(causes, leads)[0]
    error = (leads - causes @ effects).std() / len(rows) ** 0.5
    print(f"Points of win rate that the higher value gains, each ± {100 * error:.1f}:")
    for (name, (low, high)), effect in zip(ranges.items(), effects[-len(ranges) :], strict=True):
        print(f"  {name} from {low} to {high}: {100 * effect:+.1f}")


if __name__ == "__main__":
    main()
