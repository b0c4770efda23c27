"""How often each computer player beats the one below it, in mirror battles of mixed arms."""

import argparse
from collections import Counter

from benchmarks.armies import mirror_battle
from game.match.batch_tally import wilson
from game.match.batches import play_out

# The stronger, the weaker, the share that it must win, and how many armies to try.
LADDER = (
    ("easy", "random", 0.9, 200),
    ("normal", "easy", 0.7, 200),
    ("hard", "normal", 0.6, 50),
)


def match(stronger: str, weaker: str, seeds: range) -> Counter[str]:
    """Each seed gives an army and a field, which are played from both sides."""
    results: Counter[str] = Counter()
    for seed in seeds:
        scenario = mirror_battle(seed)
        for side, other in (("blue", "red"), ("red", "blue")):
            result = play_out(scenario, seed, {side: stronger, other: weaker}).result
            assert result
            results[{side: "won", other: "lost"}.get(result.winner, "drawn")] += 1
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[rung[0] for rung in LADDER], help="one stronger player")
    parser.add_argument("--armies", type=int, help="how many; each is played twice")
    parser.add_argument("--seed", type=int, default=9_000_000, help="that of the first army")
    args = parser.parse_args()
    short = False
    for stronger, weaker, aim, armies in LADDER:
        if args.only not in (None, stronger):
            continue
        results = match(stronger, weaker, range(args.seed, args.seed + (args.armies or armies)))
        won, total = results["won"], results.total()
        low, high = wilson(won, total)
        short |= won < aim * total
        print(
            f"{stronger} against {weaker}: won {won}, lost {results['lost']}, "
            f"drew {results['drawn']}: {won / total:.1%} ({low:.1%} to {high:.1%}); aim {aim:.0%}",
            flush=True,
        )
    return int(short)


if __name__ == "__main__":
    raise SystemExit(main())
