"""Fits game/ai/shrewd.npz, `hard`'s evaluation, to comparisons of moves. A seed repeats.

A fit to whole positions spends itself on who is ahead, and overrates by half the small differences
between one move and another. Here the surrogate plays the best move and three rivals on, with the
same dice, and the fit is to the differences between them. It starts from the file as it is.
"""

import argparse
from collections import deque
from pathlib import Path

import numpy as np

from game.ai.evaluation import fitted_evaluation
from game.ai.weights import SHREWD
from tools import surrogate
from tools.fit_evaluation import Adam, batch_of, save
from tools.surrogate import RIVALS
from tools.surrogate.setups import HABITS, setups

TARGET = Path(__file__).parents[1] / f"game/ai/{SHREWD.evaluation}.npz"
BATTLES = 1000  # in each lot
STEPS, GROUPS = 3000, 48  # of the fit for each lot, and the groups of rivals in each step
HEAT, HABITUAL, COMPARED = 0.004, 0.1, 0.9
LEVEL = 0.02  # how much the error that a group shares counts, beside those within it
OUTLYING = 0.05  # a greater error is mostly luck
RATE = 0.0008


def within_groups(values):
    """Each rival's, less the mean of its group."""
    groups = values.reshape(-1, RIVALS, *values.shape[1:])
    return (groups - groups.mean(1, keepdims=True)).reshape(values.shape)


def errors(chance, aims):
    doubt = 2 * np.sqrt(chance * (1 - chance))
    within = np.clip(within_groups(chance - aims), -OUTLYING, OUTLYING) * doubt
    return 10 * (within_groups(within) + LEVEL * (chance - aims))


def comparisons(net, seeds, random):
    """The battles, and what each rival's chance should have been."""
    battles = setups(seeds, odd_share=0.25, weights=SHREWD)
    players, shape = battles["players"], battles["players"].shape
    players["heat"], players["compares"] = HEAT, COMPARED
    players["habit"] = random.integers(len(HABITS), size=shape)
    players["habit_rounds"] = random.integers(1, 4, shape) * (random.random(shape) < HABITUAL)
    played = surrogate.play(battles, net, net)
    later, luck = played.moves["later"], played.moves["luck"]
    rates = np.linalg.lstsq(within_groups(luck), within_groups(later))[0]
    aims = played.moves["chance"] + later - luck @ rates
    return played._replace(features=played.features.astype("f2")), aims


def gain_over_normal(net, seeds):
    """In mirror battles from both sides, with the luck taken out, and its standard error."""
    old, results = fitted_evaluation(), []
    for side, nets in enumerate(((net, old), (old, net))):
        battles = setups(seeds, odd_share=0)
        battles["players"][:, side] = setups(seeds[:1], weights=SHREWD)["players"][0, 0]
        outcomes = surrogate.play(battles, *nets, recording=False).outcomes
        results.append(np.array([np.nan_to_num(outcomes["result"], nan=0.5), outcomes["luck"]]))
    leads, luck = (results[0] - results[1]) / 2
    leads -= luck * (luck @ leads) / (luck @ luck)
    return leads.mean(), leads.std() / len(leads) ** 0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--lots", type=int, default=12, help=f"of {BATTLES} battles, in each pass")
    parser.add_argument("--seed", type=int, default=1_000_000, help="that of the first battle")
    args = parser.parse_args()
    net, random = fitted_evaluation(SHREWD.evaluation), np.random.default_rng(args.seed)
    lots, first = deque(maxlen=2 * args.lots), args.seed
    for _ in range(args.passes):
        for _ in range(args.lots):
            lots.append(comparisons(net, range(first, first := first + BATTLES), random))
        adam = Adam(net)
        for rate in np.linspace(RATE, RATE / 30, STEPS * args.lots):
            played, aims = lots[random.integers(len(lots))]
            groups = random.integers(len(aims) // RIVALS, size=(GROUPS, 1))
            rows = (RIVALS * groups + np.arange(RIVALS)).ravel()
            adam.step(batch_of(played, aims, rows), rate, errors)
        net = adam.mean
        gain, error = gain_over_normal(net, range(first, first + 2 * BATTLES))
        print(f"Against normal's, it gains {100 * gain:.1f} ± {100 * error:.1f} points", flush=True)
    save(net, TARGET)


if __name__ == "__main__":
    main()
