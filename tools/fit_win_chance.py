"""Fits game/ai/win_chance.toml to self-play, and checks it on other battles. A seed repeats."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import tomli_w

from benchmarks.armies import mirror_battle, uneven_battle
from game.ai.levels import Computer
from game.ai.weights import fitted
from game.ai.win_chance import measures
from game.systems.battle import Battle

TARGET = Path(__file__).parents[1] / "game/ai/win_chance.toml"
ROUNDS = 12  # a long stand-off would be counted many times over
RIDGE = 8  # about the positions of one battle, which share a result
AIM = 0.05


def positions(seed):
    """For the start of each round: blue's measures less red's, and blue's result."""
    battle = Battle((uneven_battle if seed % 5 else mirror_battle)(seed), seed, record=False)
    players = {side: Computer(battle, side) for side in ("blue", "red")}
    view, found = battle.view(), []
    while decision := battle.decision:
        if len(found) < min(view.round, ROUNDS):
            sides = measures(view)
            blue, red = sides["blue"], sides["red"]
            found.append({name: blue.get(name, 0) - red.get(name, 0) for name in blue | red})
        battle.apply(players[decision.side].choose())
    return [(terms, {"blue": 1, "red": 0}.get(battle.result.winner, 0.5)) for terms in found]


def played(first, count, jobs):
    with ProcessPoolExecutor(jobs) as pool:
        battles = pool.map(positions, range(first, first + count), chunksize=8)
        return [position for battle in battles for position in battle]


def matrix(found, names):
    rows = np.array([[terms.get(name, 0) for name in names] for terms, _ in found])
    return rows, np.array([won for _, won in found])


def fit(found):
    """Logistic regression by Newton's method, with a ridge."""
    names = sorted({name for terms, _ in found for name in terms})
    (rows, won), weights = matrix(found, names), np.zeros(len(names))
    for _ in range(20):
        chance = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * chance * (1 - chance)) @ rows + RIDGE * np.eye(len(names))
        weights += np.linalg.solve(curvature, rows.T @ (won - chance) - RIDGE * weights)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def worst_tenth(found, weights):
    """Prints each tenth of the range, from both sides' points of view. Returns the worst error."""
    rows, won = matrix(found, weights)
    chance = 1 / (1 + np.exp(-rows @ np.array(list(weights.values()))))
    chance, won = np.append(chance, 1 - chance), np.append(won, 1 - won)
    errors = []
    for tenth in range(10):
        chosen = np.minimum(chance * 10, 9).astype(int) == tenth
        said, was = chance[chosen].mean(), won[chosen].mean()
        errors.append(abs(said - was))
        print(f"{tenth}0s: {chosen.sum()} positions, said {said:.1%}, won {was:.1%}")
    return max(errors)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--fit", type=int, default=0, help="battles to fit to; none keeps the weights"
    )
    parser.add_argument("--check", type=int, default=600, help="other battles, to check on")
    parser.add_argument("--seed", type=int, default=2_000_000)
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    if args.fit:
        table = tomli_w.dumps({"all": fit(played(args.seed, args.fit, args.jobs))})
        TARGET.write_text(f"# Written by tools/fit_win_chance.py.\n\n{table}", "utf-8")
    found = played(args.seed + 1_000_000, args.check, args.jobs)
    return int(worst_tenth(found, fitted("win_chance")["all"]) > AIM)


if __name__ == "__main__":
    raise SystemExit(main())
