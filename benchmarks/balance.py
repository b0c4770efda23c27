"""Who wins each shipped battle between `normal` players, and how long it takes."""

import argparse
from collections import Counter

from game.files.scenarios.catalog import shipped_battles
from game.files.scenarios.reader import load_scenario
from game.match.batches import play_out

LEAST_SHARE = 0.3
MOST_AT_THE_LIMIT = 0.02


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("battles", nargs="*", help="ids; all if none")
    parser.add_argument("-n", type=int, default=100, help="runs of each")
    parser.add_argument("--seed", type=int, default=9_000_000, help="that of the first run")
    args = parser.parse_args()
    paths = {listing.path.stem: listing.path for listing in shipped_battles()}
    if unknown := set(args.battles) - set(paths):
        parser.error(f"no such battle: {', '.join(sorted(unknown))}")
    lopsided, runs, timed_out = False, 0, 0
    for name in args.battles or paths:
        scenario = load_scenario(paths[name])
        wins: Counter[str] = Counter()
        rounds = 0
        for seed in range(args.seed, args.seed + args.n):
            battle = play_out(scenario, seed, {})
            assert battle.result
            wins[battle.result.winner] += 1
            timed_out += battle.result.how == "round-limit"
            rounds += battle.view().round
        runs += args.n
        lopsided |= any(wins[side.id] < LEAST_SHARE * args.n for side in scenario.sides)
        shares = ", ".join(f"{side.id} {wins[side.id] / args.n:.0%}" for side in scenario.sides)
        print(f"{name:9} {shares}; {wins['']} drawn; {rounds / args.n:.1f} rounds", flush=True)
    print(f"{timed_out} of {runs} runs ended at the round limit")
    return int(lopsided or timed_out >= MOST_AT_THE_LIMIT * runs)


if __name__ == "__main__":
    raise SystemExit(main())
