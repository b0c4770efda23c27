"""Fits game/ai/evaluation.npz to self-play in the surrogate. A seed repeats on one machine.

Each pass plays battles in which the computer picks at random among its nearly best moves. The
evaluation of the position after each move is then drawn towards that of the positions which
followed, with the luck of the dice taken out: TD(λ), as backgammon programs learn.
"""

import argparse
import math
from collections import deque
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.ai.evaluation import POOL, SLOPE, Evaluation
from game.ai.features import FEATURES
from game.ai.rule_of_thumb import RULE_OF_THUMB
from tools import surrogate
from tools.surrogate.setups import HABITS, setups

TARGET = Path(__file__).parents[1] / "game/ai/evaluation.npz"
FIRST, SECOND = 96, 48  # units in each layer
FADE = 0.85  # λ: how much each later move counts
HEAT = 0.012  # of the mean figure's worth: an option so far behind is picked 1/e as often
HABITUAL = 0.2  # the share of sides that open by a habit, so that such positions are met too
BATTLES, STEPS, BATCH = 256, 80, 256  # in each pass
RECALL = 16  # how many passes' battles it draws on
RATES = 0.002, 0.0001  # of learning, at first and at last


class Batch(NamedTuple):
    features: np.ndarray  # a row for each figure of each move: blue's, then red's
    counts: np.ndarray  # (move, side)
    pending: np.ndarray
    aims: np.ndarray  # what blue's chance should have been


def untrained():
    random = np.random.default_rng(0)

    def noise(*shape):
        return random.normal(0, shape[-1] ** -0.5, shape)

    weights = (
        RULE_OF_THUMB,
        noise(FIRST, len(FEATURES)), np.zeros(FIRST), noise(SECOND, FIRST), np.zeros(SECOND),
        noise(SECOND, FIRST) / 2, noise(SECOND, FIRST) / 2, np.zeros((2, SECOND)),
        [1, 1, 1, 0, 0, -1, -1],
    )  # fmt: skip
    return Evaluation(*(np.array(each, "f") for each in weights))


def forward(net, batch):
    """Blue's chance after those moves, and a function from its errors to the gradient."""
    x, counts, pending, _ = batch
    # Each side of each move is a team, and the other side's number differs in the last bit.
    teams = np.arange(counts.size)
    team, starts = teams.repeat(counts.ravel()), counts.cumsum() - counts.ravel()
    move, sign = team >> 1, (1 - 2 * (team & 1)).astype("f")
    first = np.maximum(x @ net.first.T + net.first_bias, 0)
    pools = np.add.reduceat(first, starts) / POOL
    pooled = pools @ net.own.T + pools[teams ^ 1] @ net.other.T + net.second_bias
    second = np.maximum(first @ net.second.T + pooled[team], 0)
    factors = np.stack([np.ones_like(sign), x[:, 0]], 1)
    each = x @ net.direct + (second @ net.out.T * factors).sum(1)
    slope = SLOPE / np.sqrt(counts.sum(1))
    lead = np.add.reduceat(sign * each, starts[::2]) + pending @ net.rates

    def gradient(errors):
        by_lead = (errors * slope / len(counts)).astype("f")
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


def aims(played):
    """Each move's chance, corrected by the later surprises that luck does not explain."""
    moves = played.moves
    chance, last = moves["chance"], np.diff(moves["battle"], append=-1) != 0
    result = played.outcomes["result"][moves["battle"]]
    luck = moves["luck"].copy()
    luck[last & np.isnan(result)] = 0
    steps = np.where(last, np.where(np.isnan(result), chance, result), np.roll(chance, -1)) - chance
    surprises = steps - luck @ np.linalg.lstsq(luck, steps)[0]
    found, later = [], 0
    for surprise, ends in zip(surprises[::-1].tolist(), last[::-1].tolist(), strict=True):
        later = surprise + (0 if ends else FADE * later)
        found.append(later)
    return chance + np.array(found[::-1], "f")


def batch_of(played, wanted, rows):
    moves = played.moves[rows]
    sizes = moves["counts"].sum(1)
    figures = np.arange(sizes.sum()) + (moves["first"] - sizes.cumsum() + sizes).repeat(sizes)
    return Batch(
        played.features[figures].astype("f"), moves["counts"], moves["pending"], wanted[rows]
    )


class Adam:
    """`mean` is a running mean of the weights, which is steadier."""

    def __init__(self, net):
        self.net, self.mean = (Evaluation(*(each.copy() for each in net)) for _ in range(2))
        self._speeds, self._squares = ([np.zeros_like(each) for each in net] for _ in range(2))
        self._steps = 0

    def step(self, batch, rate, errors=lambda chance, aims: chance - aims):
        chance, gradient = forward(self.net, batch)
        self._steps += 1
        pace = rate * min(self._steps / 50, 1) * math.sqrt(1 - 0.995**self._steps)
        parts = self.net, gradient(errors(chance, batch.aims)), self._speeds, self._squares
        for weight, slope, speed, square, steady in zip(*parts, self.mean, strict=True):
            speed += 0.1 * (slope - speed)
            square += 0.005 * (slope * slope - square)
            weight -= pace * (speed / (np.sqrt(square) + 1e-7) + 0.01 * weight)
            steady += max(2 / (self._steps + 1), 0.01) * (weight - steady)


def self_play(net, seeds, random):
    battles = setups(seeds)
    players, shape = battles["players"], battles["players"].shape
    players["heat"], players["habit"] = HEAT, random.integers(len(HABITS), size=shape)
    players["habit_rounds"] = random.integers(1, 4, shape) * (random.random(shape) < HABITUAL)
    return surrogate.play(battles, net, net)


def share_against(net, habit, seeds):
    """What it wins against one habit, in mirror battles."""
    battles = setups(seeds, odd_share=0)
    red = battles["players"][:, 1]
    red["habit"], red["habit_rounds"] = HABITS.index(habit), math.inf
    return np.mean(surrogate.play(battles, net, net, recording=False).outcomes["result"] == 1)


def save(net, path):
    # Rounding clears the weights of dead units, whose tiny numbers would slow some processors.
    np.savez(path, **{name: each.round(6) for name, each in net._asdict().items()})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=400, help=f"of {BATTLES} battles")
    parser.add_argument("--seed", type=int, default=0, help="that of the first battle")
    args = parser.parse_args()
    adam, random = Adam(untrained()), np.random.default_rng(args.seed)
    recalled = deque(maxlen=RECALL)
    for done, rate in enumerate(np.geomspace(*RATES, args.passes), 1):
        last = args.seed + done * BATTLES
        played = self_play(adam.mean, range(last - BATTLES, last), random)
        recalled.append((played, aims(played)))
        for _ in range(STEPS):
            played, wanted = recalled[random.integers(len(recalled))]
            adam.step(batch_of(played, wanted, random.integers(len(wanted), size=BATCH)), rate)
        if done % 100 == 0:
            share = share_against(adam.mean, "charges", range(last, last + 1000))
            print(f"{done * BATTLES:,} battles: it wins {share:.0%} against charging", flush=True)
    save(adam.mean, TARGET)


if __name__ == "__main__":
    main()
