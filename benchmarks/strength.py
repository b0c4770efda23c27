"""How often one computer player beats another, in mirror battles of mixed arms."""

import argparse
from collections import Counter

from benchmarks.armies import door_battle, mirror_battle
from benchmarks.habits import HABITS
from game.ai.levels import LEVELS
from game.match.batch_tally import wilson
from game.match.batches import fight_between
from game.systems.battle import Battle

PLAYERS = LEVELS | HABITS
# The player, its opponent, the least and most share that it should win, and how many armies.
LADDER = (
    ("easy", "random", 0.9, 1, 200),
    ("normal", "easy", 0.7, 1, 200),
    ("hard", "normal", 0.6, 1, 50),
    ("charges", "normal", 0, 0.4, 200),
    ("waits", "normal", 0, 0.4, 200),
    ("shoots", "normal", 0, 0.4, 200),
    ("door", "normal", 0, 0.5, 200),
)


def match(player: str, opponent: str, seeds: range) -> Counter[str]:
    """Each seed gives an army and a field, which are played from both sides."""
    results: Counter[str] = Counter()
    for seed in seeds:
        scenario = (door_battle if player == "door" else mirror_battle)(seed)
        for side, other in (("blue", "red"), ("red", "blue")):
            battle = Battle(scenario, seed, record=False)
            players = {side: PLAYERS[player](seed), other: PLAYERS[opponent](seed)}
            for _ in fight_between(battle, players):
                pass
            results[{side: "won", other: "lost"}.get(battle.result.winner, "drawn")] += 1
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[rung[0] for rung in LADDER], help="one player")
    parser.add_argument("--armies", type=int, help="how many; each is played twice")
    parser.add_argument("--seed", type=int, default=9_000_000, help="that of the first army")
    args = parser.parse_args()
    short = False
    for player, opponent, least, most, armies in LADDER:
        if args.only not in (None, player):
            continue
        results = match(player, opponent, range(args.seed, args.seed + (args.armies or armies)))
        won, total = results["won"], results.total()
        low, high = wilson(won, total)
        short |= not least <= won / total <= most
        print(
            f"{player} against {opponent}: won {won}, lost {results['lost']}, "
            f"drew {results['drawn']}: {won / total:.1%} ({low:.1%} to {high:.1%}); "
            f"aim {least:.0%} to {most:.0%}",
            flush=True,
        )
    return int(short)


if __name__ == "__main__":
    raise SystemExit(main())
