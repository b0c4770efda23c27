"""Fits game/ai/evaluation.npz to self-play. A seed repeats on one machine.

Each pass plays battles in which the computer picks at random among its nearly best moves. The
evaluation of the position after each move is then drawn towards that of the positions which
followed, with the luck of the dice taken out: TD(λ), as backgammon programs learn.
"""

import argparse
import math
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.armies import training_battle
from game.ai.evaluation import PENDING, POOL, SLOPE, Evaluation, fitted_evaluation
from game.ai.features import FEATURES
from game.ai.normal import NormalPlayer
from game.ai.scorekeeper import Scorekeeper
from game.ai.weights import Weights
from game.systems.battle import Battle

TARGET = Path(__file__).parents[1] / "game/ai/evaluation.npz"
UNITS = 32
MOST_FIGURES = 16
HEAT = 0.015  # of the mean figure's worth: an option so far behind is picked 1/e as often
FADE = 0.85  # λ: how much each later move counts
LAST_ROUND = 18
DECIDED = 5  # log odds at which a battle teaches no more
BATCH = 256
DOUBT = 8  # how hard weights are drawn back: the more battles, the less that tells
MOST_SURPRISE = 0.08  # one lucky fire ball must not outweigh a hundred skirmishes
FIRST_GUESS = {"worth": 1, "best_strike": 0.3, "best_shoot": 0.4, "best_charge_now": 0.25}
FIRST_GUESS |= {"best_charge_next": 0.1, "best_close_now": 0.1, "blow_now": 0.25}


class Moves(NamedTuple):
    """A row for each move of one or more battles. Everything is from blue's side."""

    features: np.ndarray  # (move, figure, feature)
    signs: np.ndarray  # 0 where there is no figure
    pending: np.ndarray
    luck: np.ndarray  # from this move to the next, in mean figures
    last: np.ndarray  # whether the battle's record ends here
    result: np.ndarray  # NaN if it was broken off


def untrained():
    random = np.random.default_rng(0)

    def noise(*shape):
        return random.normal(0, shape[-1] ** -0.5, shape)

    weights = (
        [FIRST_GUESS.get(name, 0) for name in FEATURES],
        noise(UNITS, len(FEATURES)), np.zeros(UNITS), noise(UNITS, UNITS), np.zeros(UNITS),
        noise(UNITS, UNITS) / 2, noise(UNITS, UNITS) / 2, np.zeros((2, UNITS)),
        [1, 1, 1, 0, 0, -1, -1],
    )  # fmt: skip
    return Evaluation(*(np.array(each, "f") for each in weights))


def play(evaluation, seed):
    battle, random = Battle(training_battle(seed), seed, record=False), np.random.default_rng(seed)
    players = {side: NormalPlayer(0, Weights(), evaluation) for side in ("blue", "red")}
    views, seen = {side: battle.view(side) for side in players}, battle.view()
    keeper = Scorekeeper(seen, "blue", NormalPlayer(0).context(seen).valuation)
    afters, lucks, decided = [], [], 0
    while (decision := battle.decision) and seen.round <= LAST_ROUND and decided < 3:
        options = players[decision.side].options(decision, views[decision.side])
        best = max(options, key=lambda option: option.score)
        if best.after:
            whims = random.gumbel(0, HEAT * best.after.mean_worth, len(options))
            best = options[np.argmax([option.score for option in options] + whims)]
        if (after := best.after) and after.signs.min() < 0 and not seen.hiding:
            afters.append((after, 1 if decision.side == "blue" else -1))
            lucks.append(keeper.luck)
            odds = SLOPE * after.lead / after.mean_worth / len(after.signs) ** 0.5
            decided = decided + 1 if abs(odds) > DECIDED else 0
        keeper.note(battle.apply(best.command))
    count = len(afters)
    moves = Moves(
        np.zeros((count, MOST_FIGURES, len(FEATURES)), np.float16),
        np.zeros((count, MOST_FIGURES), "f"), np.zeros((count, len(PENDING)), "f"),
        np.diff([*lucks, keeper.luck]), np.arange(count) == count - 1,
        np.full(count, {"blue": 1, "red": 0}.get(battle.result and battle.result.winner, np.nan)),
    )  # fmt: skip
    for row, (after, sign) in enumerate(afters):
        figures = np.s_[row, : len(after.signs)]
        moves.features[figures], moves.signs[figures] = after.features, sign * after.signs
        moves.pending[row] = [sign * after.pending.get(t, 0) / after.mean_worth for t in PENDING]
        moves.luck[row] /= after.mean_worth
    return moves


def forward(net, moves, rows):
    """Blue's chance after those moves, and a function from its errors to the gradient."""
    signs, pending = moves.signs[rows], moves.pending[rows]
    move, figure = np.nonzero(signs)
    x, sign = moves.features[rows[move], figure].astype("f"), signs[move, figure]
    # Each side of each move is a team, and the other side's number differs in the last bit.
    team = 2 * move + (sign < 0)
    order, teams = np.argsort(team, kind="stable"), np.arange(2 * len(rows))
    x, sign, team, move = x[order], sign[order], team[order], move[order]
    starts = np.searchsorted(team, teams)
    first = np.maximum(x @ net.first.T + net.first_bias, 0)
    pools = np.add.reduceat(first, starts) / POOL
    pooled = pools @ net.own.T + pools[teams ^ 1] @ net.other.T + net.second_bias
    second = np.maximum(first @ net.second.T + pooled[team], 0)
    factors = np.stack([np.ones_like(sign), x[:, 0]], 1)
    each = x @ net.direct + (second @ net.out.T * factors).sum(1)
    slope = SLOPE / np.sqrt(np.abs(signs).sum(1))
    lead = np.add.reduceat(sign * each, starts[::2]) + pending @ net.rates

    def gradient(errors):
        by_lead = (errors * slope / len(rows)).astype("f")
        by_each = by_lead[move] * sign
        by_out = by_each[:, None] * factors
        by_second = by_out @ net.out * (second > 0)
        by_pooled = np.add.reduceat(by_second, starts)
        by_pools = (by_pooled @ net.own + (by_pooled @ net.other)[teams ^ 1]) / POOL
        by_first = (by_second @ net.second + by_pools[team]) * (first > 0)
        return Evaluation(
            by_each @ x, by_first.T @ x, by_first.sum(0), by_second.T @ first, by_second.sum(0),
            by_pooled.T @ pools, by_pooled.T @ pools[teams ^ 1], by_out.T @ second,
            by_lead @ pending,
        )  # fmt: skip

    return 1 / (1 + np.exp(-np.clip(slope * lead, -20, 20))), gradient


def chances(net, moves):
    parts = np.array_split(np.arange(len(moves.luck)), len(moves.luck) // BATCH + 1)
    return np.concatenate([forward(net, moves, rows)[0] for rows in parts])


def targets(moves, chance, fade, most=MOST_SURPRISE):
    """Each move's chance, corrected by the later surprises that luck does not explain."""
    luck = moves.luck * chance * (1 - chance) / np.sqrt(np.abs(moves.signs).sum(1))
    ends = np.where(np.isnan(moves.result), chance, moves.result)
    luck[moves.last & np.isnan(moves.result)] = 0
    steps = np.where(moves.last, ends, np.roll(chance, -1)) - chance
    surprises = np.clip(steps - luck * (steps @ luck) / (luck @ luck), -most, most)
    found, later = [], 0
    for surprise, last in zip(surprises[::-1].tolist(), moves.last[::-1].tolist(), strict=True):
        later = surprise + (0 if last else fade * later)
        found.append(later)
    return chance + found[::-1]


def fit(net, moves, random, epochs, rate=0.002, fade=FADE, doubt=DOUBT):
    """Adam, drawn towards the first guess. What it returns is a running mean, which is steadier."""
    mean, net = (Evaluation(*(each.copy() for each in net)) for _ in range(2))
    speeds, squares = ([np.zeros_like(each) for each in net] for _ in range(2))
    priors, pull, steps = untrained(), doubt / len(moves.luck), 0
    for _ in range(epochs):
        aims = targets(moves, chances(mean, moves), fade)
        for rows in np.array_split(random.permutation(len(aims)), len(aims) // BATCH):
            chance, gradient = forward(net, moves, rows)
            slopes = gradient(chance - aims[rows])
            steps += 1
            pace = rate * min(steps / 50, 1) * math.sqrt(1 - 0.99**steps)
            for weight, slope, prior, speed, square, steady in zip(
                net, slopes, priors, speeds, squares, mean, strict=True
            ):
                slope += pull * (weight - prior)
                speed += 0.1 * (slope - speed)
                square += 0.01 * (slope * slope - square)
                weight -= pace * speed / (np.sqrt(square) + 1e-6)
                steady += max(2 / (steps + 1), 0.005) * (weight - steady)
    return mean


def joined(parts):
    return Moves(*map(np.concatenate, zip(*parts, strict=True)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=1)
    parser.add_argument("--battles", type=int, default=500, help="in each pass")
    parser.add_argument("--recall", type=int, default=8, help="how many passes' battles it fits to")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0, help="that of the first battle")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--afresh", action="store_true", help="start from no weights")
    parser.add_argument("--keep", type=Path, help="a folder for each pass's battles, to resume")
    args = parser.parse_args()
    random = np.random.default_rng(args.seed)
    net = untrained() if args.afresh else fitted_evaluation()
    kept = sorted(args.keep.glob("*.pickle"))[-args.recall :] if args.keep else []
    passes = [Moves(*pickle.loads(path.read_bytes())) for path in kept]
    for first in range(args.seed, args.seed + args.passes * args.battles, args.battles):
        np.savez(TARGET, **net._asdict())
        with ProcessPoolExecutor(args.jobs) as pool:
            seeds = range(first, first + args.battles)
            fresh = joined(pool.map(partial(play, net), seeds, chunksize=10))
        if args.keep:
            (args.keep / f"{first:08}.pickle").write_bytes(pickle.dumps(tuple(fresh)))
        chance = chances(net, fresh)
        error = np.std(targets(fresh, chance, FADE) - chance)
        print(f"from {first}: {len(chance)} moves, error {error:.4f}", flush=True)
        passes = [*passes, fresh][-args.recall :]
        net = fit(net, joined(passes), random, args.epochs)
    np.savez(TARGET, **net._asdict())


if __name__ == "__main__":
    main()
