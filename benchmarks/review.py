"""Measures the review, on battles of a champion and two troops a side.

uv run python -m benchmarks.review luck 200    # it should average zero
uv run python -m benchmarks.review planted 30  # one blunder in each, to be found
uv run python -m benchmarks.review quiet 30    # `hard`'s own play, to be left alone
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

from game.ai.levels import player_for
from game.ai.win_chance import win_chances
from game.core.board import distance
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.scenario import Scenario, holding_ground
from game.files.scenarios.reader import scenario_from
from game.match.batches import play_out
from game.match.review.review import Review
from game.systems.battle import Battle

TROOPS = ("veteran", "spearman", "pikeman", "archer", "bandit", "orc", "hobgoblin", "gnoll")
CHAMPION = {"creature": "veteran", "level": 6, "str": 16, "hp": 12}
PLAYERS = {"blue": "human", "red": "normal"}


def skirmish(seed: int, wounds: int = 0) -> Scenario:
    """`wounds` are each champion's."""
    rng = Random(seed)
    troops = [CHAMPION | {"wounds": wounds}, *({"creature": rng.choice(TROOPS)} for _ in range(2))]
    units = [
        {"side": side, "at": [x, y], "hp": rng.randint(4, 8)} | figure
        for side, x in (("blue", 1), ("red", 14))
        for figure, y in zip(troops, rng.sample(range(1, 7), 3), strict=True)
    ]
    return holding_ground(scenario_from({"grid": ["." * 16] * 8, "unit": units}))


def _holds_the_blow(decision: Decision, best: Command) -> Command | None:
    if best.action != "attack":
        return None
    blow = decision.preview(best).forecasts[0]
    return PASS if blow.would_fell(decision.world.figures[best.target].health.hp) >= 0.5 else None


def _keeps_the_shield(decision: Decision, best: Command) -> Command | None:
    if best.action != "sacrifice_shield":
        return None
    return PASS if decision.threat.fells(decision.figure.health.hp) >= 0.8 else None


def _walks_into_blows(decision: Decision, best: Command) -> Command | None:
    """The move or charge that is likeliest to get the figure felled on the way."""
    hp = decision.figure.health.hp

    def danger(command: Command) -> float:
        risks = decision.preview(command).risks
        return sum(risk.forecast.would_fell(hp) for risk in risks if risk.forecast)

    worst = max((*decision.options("move"), *decision.options("charge")), key=danger, default=None)
    return worst if worst and danger(worst) - danger(best) >= 0.5 else None


# Each with the wounds that give the champion frequent occasion for it.
BLUNDERS = {
    "holds back a blow that fells 5 times in 10": (_holds_the_blow, 0),
    "keeps a shield against a hit that fells 8 times in 10": (_keeps_the_shield, 10),
    "moves into blows that fell 5 times in 10": (_walks_into_blows, 10),
}


def with_blunder(seed: int, blunder: Callable, wounds: int) -> tuple[Battle, int | None]:
    """A battle, and the place of its blue champion's blunder. Early moves are off, to distract."""
    battle, planted, rng = Battle(skirmish(seed, wounds), seed), None, Random(seed)
    players = {side: player_for("normal", seed, n) for n, side in enumerate(PLAYERS)}
    views = {side: battle.view(side) for side in PLAYERS}
    while decision := battle.decision:
        if planted is None and battle.world.figures[1].down:
            break
        command = players[decision.side].choose(decision, views[decision.side]).command
        bad = decision.actor == 1 and planted is None and blunder(decision, command)
        if bad and 0.25 < win_chances(views["blue"])["blue"] < 0.75:
            command, planted = bad, len(battle.history)
        elif (
            decision.side == "blue" and command.action in ("move", "run") and battle.world.round < 4
        ):
            options = decision.options(command.action)
            near = [each for each in options if distance(each.square, command.square) == 1]
            command = rng.choice(near or [command])
        battle.apply(command)
    return battle, planted


def luck_of(seed: int) -> float:
    review = Review(play_out(skirmish(seed), seed, {}, record=True), PLAYERS)
    list(review.measure_luck())
    return 100 * review.luck["blue"]


def moments_of(battle: Battle) -> Review:
    review = Review(battle, PLAYERS)
    list(review.judge_choices())
    return review


def luck(battles: int) -> Iterator[str]:
    found = [luck_of(seed) for seed in range(battles)]
    error = stdev(found) / sqrt(battles)
    yield f"Luck: mean {fmean(found):+.1f} ± {error:.1f} points, deviation {stdev(found):.0f}"


def planted(battles: int) -> Iterator[str]:
    for name, blunder in BLUNDERS.items():
        made = (with_blunder(seed, *blunder) for seed in range(10 * battles))
        tally = Counter()
        for battle, place in islice(
            (e for e in made if e[1] is not None), battles // len(BLUNDERS)
        ):
            named = [moment.suspect.command for moment in moments_of(battle).moments]
            tally.update(battles=1, found=place in named, others=len(set(named) - {place}))
        yield f"{name}: found {tally['found']} of {tally['battles']}; {tally['others']} others"


def quiet(battles: int) -> Iterator[str]:
    tally = Counter()
    for seed in range(100, 100 + battles):  # the thresholds were chosen on earlier seeds
        review = moments_of(play_out(skirmish(seed), seed, {"blue": "hard"}, record=True))
        tally.update(quiet=not review.moments, choices=review.choices, named=len(review.moments))
    yield f"Quiet on {tally['quiet']} of {battles} battles"
    yield f"{tally['named']} named, of {tally['choices']} choices that differed from normal's"


if __name__ == "__main__":
    measure = {"luck": luck, "planted": planted, "quiet": quiet}[sys.argv[1]]
    for line in measure(int(sys.argv[2])):
        print(line, flush=True)
    print(f"{time.process_time():.0f} s of CPU")
