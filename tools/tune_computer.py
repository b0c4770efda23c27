"""Fits the weights in game/ai/terms.toml to self-play. A seed repeats.

Each pass plays battles in which the computer picks at random among its nearly best options. How
the next rounds go, with the luck of the dice taken out, is regressed on how the option picked
differed from the others. Since the pick was random, that measures what each term causes.
"""

import argparse
import math
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import tomli_w

from benchmarks.armies import door_battle, mirror_battle
from benchmarks.habits import HABITS
from game.ai.normal import NormalPlayer
from game.ai.scorekeeper import Scorekeeper
from game.ai.weights import APPRAISING, Weights, fitted
from game.core.dice import Stream, derive
from game.systems.battle import Battle

TARGET = Path(__file__).parents[1] / "game/ai/terms.toml"
PARTS = ("all", "front", "reach", "shooter", "rider", "sides")
TERMS = tuple(fitted("terms")["all"])
PLACE = {term: place for place, term in enumerate(TERMS)}
HEAT = 0.08  # of the figure's worth: an option so far behind is picked 1/e as often
FADE = 0.4  # how much each later round counts
DOUBT = {"all": 0.2}  # how far a weight is expected to move in a pass
OTHER_DOUBT = 0.08


def explore(player, decision, view, stream):
    """A command; and, if there was a choice, how its terms and score differ from the average."""
    options = player.options(decision, view)
    context, figure = player.context(view), decision.figure
    heat = HEAT * max(context.valuation.worth(figure), 1)
    best = max(option.score for option in options)
    odds = np.array([math.exp((option.score - best) / heat) for option in options])
    odds /= odds.sum()
    if odds.max() > 0.97 or not any(option.terms for option in options):
        return options[odds.argmax()].command, None
    picked = min(int(np.searchsorted(odds.cumsum(), stream.below(10**6) / 10**6)), len(odds) - 1)
    rows = np.zeros((len(options), len(TERMS) + 1), np.float32)
    for row, option in zip(rows, options, strict=True):
        terms = option.terms or {}
        row[[PLACE[term] for term in terms]] = list(terms.values())
        row[-1] = option.score - context.rate(figure, terms)
    return options[picked].command, (context.role(figure), rows[picked] - odds @ rows)


def samples(table, seed):
    """One battle's: each has a role, the sequence, the differences, a baseline and the outcome."""
    habit = {1: "charges", 3: "waits", 5: "shoots", 7: "door"}.get(seed // 4 % 16)
    scenario = (door_battle if habit == "door" else mirror_battle)(seed)
    battle, stream = Battle(scenario, seed, record=False), Stream(derive(seed, 7))
    players = {side: NormalPlayer(0, Weights(breadth=3), table) for side in ("blue", "red")}
    views, seen = {side: battle.view(side) for side in players}, battle.view()
    rival = habit and HABITS[habit](0, table=table)
    judge = NormalPlayer(0, APPRAISING, table)
    keeper = Scorekeeper(seen, "blue", judge.context(seen).valuation)
    own = players["blue"].context(views["blue"]).valuation
    currency = sum(map(own.worth, seen.figures)) / keeper.total
    picks, marks, moved = [], [], 0
    while (decision := battle.decision) and seen.round < 16:
        # A mark is taken when each round's blows have fallen, just before anybody moves.
        moving = seen.phase in ("movement", "action")
        if moving and moved != seen.round:
            moved = seen.round
            marks.append(keeper.lead() - keeper.luck + keeper.tempo())
        view = views[decision.side]
        if rival and decision.side == "red":
            command, pick = rival.choose(decision, view).command, None
        else:
            command, pick = explore(players[decision.side], decision, view, stream)
        if pick:
            sign, lead = 1 if decision.side == "blue" else -1, keeper.lead()
            start = lead - keeper.luck
            drift = marks[-1] - start if marks else 0
            picks.append((*pick, sign, len(marks), start, (lead, drift), keeper.remaining()))
        keeper.note(battle.apply(command))
    marks.append(keeper.lead() - keeper.luck)
    found = []
    for role, row, sign, at, start, baseline, scale in picks:
        later = marks[at:]
        shares = [(1 - FADE) * FADE**n for n in range(len(later) - 1)]
        outcome = np.dot([*shares, 1 - sum(shares)], later) - start
        by_sides, unit = scenario.rules.sequence == "sides", sign / scale
        found.append(
            (role, by_sides, row / currency / scale, np.array(baseline) * unit, outcome * unit)
        )
    return found


def fit(found, table):
    """The weights that best explain the outcomes, drawn towards those of `table`."""
    rows = np.array([each[2] for each in found], float)
    outcomes, baselines = (np.array([each[n] for each in found]) for n in (4, 3))
    outcomes = outcomes - baselines @ np.linalg.lstsq(baselines, outcomes, rcond=None)[0]
    shares = np.array(
        [
            [part in ("all", role) or (part == "sides" and by) for part in PARTS]
            for role, by, *_ in found
        ]
    )
    terms = (shares[:, :, None] * rows[:, None, :-1]).reshape(len(found), -1)
    old = np.array([[table.get(part, {}).get(term, 0) for term in TERMS] for part in PARTS]).ravel()
    doubt = np.repeat([DOUBT.get(part, OTHER_DOUBT) for part in PARTS], len(TERMS))
    # A term that is large beside a blow is expected to have a small weight.
    sizes = np.array(
        [np.abs(column[column != 0]).mean() if column.any() else 1 for column in rows.T]
    )
    doubt *= np.tile(np.minimum(sizes[PLACE["touch"]] / sizes[:-1], 1.5), len(PARTS))
    stiffness = np.diag(outcomes.var() / doubt**2)
    # One lucky fire ball must not outweigh a hundred skirmishes.
    surprise = np.clip(outcomes - terms @ old, -2 * outcomes.std(), 2 * outcomes.std())
    change = np.linalg.solve(terms.T @ terms + stiffness, terms.T @ surprise)
    new = (old + change).reshape(len(PARTS), -1).round(3)
    return {
        part: dict(zip(TERMS, row.tolist(), strict=True))
        for part, row in zip(PARTS, new, strict=True)
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=1)
    parser.add_argument("--battles", type=int, default=1000, help="in each pass")
    parser.add_argument("--seed", type=int, default=0, help="that of the first battle")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="a folder for each pass's samples")
    args = parser.parse_args()
    start = table = fitted("terms")
    found = []
    for number in range(args.passes):
        first = args.seed + number * args.battles
        with ProcessPoolExecutor(args.jobs) as pool:
            played = pool.map(
                partial(samples, table), range(first, first + args.battles), chunksize=8
            )
            fresh = [sample for battle in played for sample in battle]
        if args.keep:
            (args.keep / f"{first}.pickle").write_bytes(pickle.dumps(fresh))
        found += fresh
        table = fit(found, start)
        TARGET.write_text(
            f"# Written by tools/tune_computer.py.\n\n{tomli_w.dumps(table)}", "utf-8"
        )
        print(f"pass {number + 1}: {len(found)} choices", flush=True)


if __name__ == "__main__":
    main()
