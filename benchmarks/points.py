"""How fair equal points are, on seeds that the prices were not fitted to.

`pairs`: random armies from the whole bestiary, on open ground. `generated`: generated battles.
`bargains`: armies of one suspect kind, against random ones.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

import numpy as np

from benchmarks.pairs import (
    BLASTER,
    CONTENT,
    MOST,
    SLEEPER,
    armed_against,
    average,
    bestiary,
    can_fight,
    cost,
    drawn_up,
    equal_armies,
    full_army,
    outcome,
)
from game.core.dice import derive
from game.files.content.units import make_unit
from game.generator.battles import Request, generate
from game.generator.draws import Draws
from game.generator.points import least_price, price
from game.generator.quick import sizes

FAIR, AIM = (0.3, 0.7), 0.8
SUSPECTS = {
    "novices with sleep": SLEEPER,
    "fire ball": BLASTER,
    **{key: {"creature": key} for key in ("wizard", "peasant", "kobold", "giant_rat", "archer")},
    **{key: {"creature": key} for key in ("ghoul", "knight", "troll", "werewolf", "wight")},
    **{key: {"creature": key} for key in ("bandit", "bear", "lich", "stirge", "dragon")},
    **{
        key: {"creature": key}
        for key in ("giant_spider", "giant_ant", "priest", "basilisk", "harpy")
    },
}


def pair(times: int, seed: int) -> tuple[float, bool]:
    """Blue's wins, and whether each side could hurt all of the other."""
    draws = Draws(derive(seed, 2))
    points = draws.between(100, 300)
    armies = equal_armies(draws, bestiary(), points)
    scenario, _ = drawn_up(armies, draws)
    return sum(outcome(scenario, derive(seed, n)).won for n in range(times)), can_fight(*armies)


def generated(times: int, seed: int) -> tuple[float, bool]:
    scenario = generate(Request(seed=seed, points=sizes()[("small", "medium")[seed % 2]])).scenario
    return sum(outcome(scenario, derive(seed, n)).won for n in range(times)), True


def suspect(name: str, seed: int) -> float:
    """Whether they won, at equal points. Their foes have silver if that is needed."""
    draws, unit = Draws(derive(seed, 3)), average(make_unit(CONTENT, SUSPECTS[name]))
    armed = [each for each in bestiary() if each.weapon or not unit.immune]
    while True:
        points = draws.between(100, max(300, least_price(CONTENT, unit)))
        theirs = armed_against(full_army(draws, armed, points), [unit])
        ours = [unit] * max(1, min(round(points / price(CONTENT, unit, theirs)), MOST))
        if 0.95 <= cost(ours, theirs) / cost(theirs, ours) <= 1.05 and can_fight(ours, theirs):
            return outcome(drawn_up((ours, theirs), draws)[0], seed).won


def share_fair(wins: np.ndarray, times: int) -> float:
    """The share of battles whose true chance is fair, with the noise of sampling taken out.

    The true chances are taken to be spread as two normal curves of log-odds about even, a narrow
    one and a wide one. Their widths and weights are those that make the counts of wins likeliest.
    """
    odds = np.linspace(-8, 8, 641)
    chance = 1 / (1 + np.exp(-odds))
    likely = chance ** wins[:, None] * (1 - chance) ** (times - wins[:, None])
    curves = np.exp(-((odds / np.geomspace(0.1, 4, 16)[:, None]) ** 2) / 2)
    curves /= curves.sum(axis=1, keepdims=True)
    mixes = product(curves, curves[-4:], (0, 0.05, 0.1, 0.2))
    spreads = np.array([narrow * (1 - weight) + wide * weight for narrow, wide, weight in mixes])
    best = spreads[np.log(likely @ spreads.T).sum(axis=0).argmax()]
    return float(best[(chance >= FAIR[0]) & (chance <= FAIR[1])].sum())


def report(title: str, wins: np.ndarray, times: int) -> float:
    rates, luck = wins / times, np.random.default_rng(0)
    again = [share_fair(luck.choice(wins, len(wins)), times) for _ in range(100)]
    low, high = np.percentile(again, (5, 95))
    counted, share = np.mean((rates >= FAIR[0]) & (rates <= FAIR[1])), share_fair(wins, times)
    print(f"{title}: {len(wins)}, each fought {times} times. Blue won {rates.mean():.0%}.")
    print(
        f"  From 30% to 70%: {counted:.0%} as counted; {share:.0%} ({low:.0%} to {high:.0%}) truly"
    )
    return share


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("pairs", "generated", "bargains"))
    parser.add_argument("-n", type=int, default=100, help="pairs; or battles of each suspect")
    parser.add_argument("--times", type=int, default=10, help="battles of each pair")
    parser.add_argument("--seed", type=int, default=4_000_000)
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.n)
    with ProcessPoolExecutor(args.jobs) as pool:
        if args.what == "bargains":
            for name in SUSPECTS:
                print(f"{name}: won {np.mean([*pool.map(partial(suspect, name), seeds)]):.0%}")
            return 0
        fight = partial(pair if args.what == "pairs" else generated, args.times)
        wins, able = map(np.array, zip(*pool.map(fight, seeds), strict=True))
    if not able.all():
        print(f"In {(~able).sum()} pairs, one side can hardly hurt some foe. They are counted too.")
    return int(report("Match-ups", wins, args.times) < AIM)


if __name__ == "__main__":
    raise SystemExit(main())
