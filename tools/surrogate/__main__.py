"""Checks the surrogate against the engine: each measure's mean and spread, over mirror battles.

Run it after changing a measure or a rule of the round. It exits with 1 if any is far out.
"""

import numpy as np

from benchmarks.armies import mirror_battle
from game.ai.evaluation import fitted_evaluation
from game.ai.features import FEATURES
from game.ai.normal import NormalPlayer
from game.systems.battle import Battle
from tools import surrogate
from tools.surrogate.setups import setups

TOLERANCE = 0.35  # standard deviations


def in_the_engine(seeds):
    for seed in seeds:
        battle = Battle(mirror_battle(seed), seed, record=False)
        players = {side: NormalPlayer(0) for side in ("blue", "red")}
        while decision := battle.decision:
            options = players[decision.side].options(decision, battle.view(decision.side))
            best = max(options, key=lambda option: option.score)
            if best.after and best.after.signs.min() < 0:
                yield best.after.features
            battle.apply(best.command)


def main():
    net, real = fitted_evaluation(), np.concatenate(list(in_the_engine(range(80))))
    copied = surrogate.play(setups(range(1000), odd_share=0), net, net).features
    gaps = abs(real.mean(0) - copied.mean(0)) / (np.maximum(real.std(0), copied.std(0)) + 1e-6)
    for name, gap, *columns in zip(FEATURES, gaps, real.T, copied.T, strict=True):
        figures = " and ".join(f"{each.mean():6.3f} ± {each.std():.3f}" for each in columns)
        print(f"{name:20}{figures}{'  far out' * bool(gap > TOLERANCE)}")
    return int(gaps.max() > TOLERANCE)


if __name__ == "__main__":
    raise SystemExit(main())
