"""Plays random battles with saves, undos and corrections at random decisions, looking for faults.

./run uv run tools/soak.py                      # 10,000 battles
./run uv run tools/soak.py -n 1 --first 4711    # one that failed, again
"""

import argparse
import multiprocessing
import os
import random
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from game.ai.levels import LEVELS, player_for
from game.core.scenario import with_rules
from game.files.saves.store import read_save, write_save
from game.files.scenarios.setup_checks import check_scenario
from game.match.replay import verify
from game.systems.battle import Battle
from game.systems.position import position_of
from tests.engine.armies import random_scenario
from tests.engine.judging import give, random_command, random_retyping

# The random level finds the most, and a battle with `hard` takes fifty times as long.
ODDS_OF_LEVEL = {"random": 120, "easy": 60, "normal": 60, "hard": 1}
SAVE_ODDS = UNDO_ODDS = 0.03
JUDGED_EVERY, CORRECTION_ODDS, RETYPING_ODDS, MOST_CORRECTIONS = 4, 0.12, 0.02, 40
MOST_DECISIONS = 20_000
PATIENCE = 600  # seconds for one battle


def soak(seed: int, path: Path) -> Counter[str]:
    """Counts what was tried. The loaded twin of the latest save is given every later command."""
    rng, scenario, done = random.Random(seed), random_scenario(seed), Counter(battles=1)
    if judged := seed % JUDGED_EVERY == JUDGED_EVERY - 1:
        scenario = with_rules(scenario, "judge")
    odds = [ODDS_OF_LEVEL.get(level, 1) for level in LEVELS]
    levels = {side.id: rng.choices(list(LEVELS), odds)[0] for side in scenario.sides}
    players = {side: player_for(levels[side], seed, n) for n, side in enumerate(levels)}
    battle, twin = Battle(scenario, seed), None
    past = [battle.snapshot()]
    while decision := battle.decision:
        done["decisions"] += 1
        assert done["decisions"] < MOST_DECISIONS, "the battle does not end"
        if judged and done["corrections"] < MOST_CORRECTIONS and rng.random() < CORRECTION_ODDS:
            done["corrections"] += 1
            command = random_command(rng, battle)
            table = position_of(battle.world).scenario
            problems = check_scenario(replace(table, objectives=()))
            assert not problems, f"the table cannot open the position: {problems[0]}"
        else:
            command = players[decision.side].choose(decision, battle.view(decision.side)).command
        events = battle.apply(command)
        past.append(battle.snapshot())
        if twin:
            assert twin.apply(command) == events, "the loaded game plays differently"
        if rng.random() < SAVE_ODDS:
            done["saves"] += 1
            write_save(path, battle, levels)
            twin, loaded_levels, _ = read_save(path)
            assert (twin.scenario, twin.events, loaded_levels) == (scenario, battle.events, levels)
            if rng.random() < 0.5:
                battle, twin = twin, battle
        if judged and rng.random() < RETYPING_ODDS and (again := random_retyping(rng, battle)):
            done["retypings"] += 1
            for each in filter(None, (battle, twin)):
                each.rewind(again.place)
                each.apply(again.note)
                past[again.place + 1 :] = [each.snapshot()]
                give(each, again.command, again.rolls)
            past.append(battle.snapshot())
        if rng.random() < UNDO_ODDS:
            done["undos"] += 1
            del past[max(len(past) - rng.randint(1, 8), 1) :]
            for each in filter(None, (battle, twin)):
                each.rewind(len(past) - 1)
        for each in filter(None, (battle, twin)):
            assert each.snapshot() == past[-1], "a load or an undo gave another state"
    write_save(path, battle, levels)
    assert verify(path).result == battle.result is not None
    return done


def attempt(seed: int) -> Counter[str] | str:
    try:
        with tempfile.TemporaryDirectory() as folder:
            return soak(seed, Path(folder) / "soak.json")
    except Exception:
        return traceback.format_exc()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-n", type=int, default=10_000, help="how many battles")
    parser.add_argument("--first", type=int, default=0, help="the first battle's seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many processes")
    options = parser.parse_args()
    seeds, total = range(options.first, options.first + options.n), Counter(faults=0)
    with multiprocessing.get_context("spawn").Pool(options.jobs) as pool:
        outcomes = pool.imap(attempt, seeds)
        for count, seed in enumerate(seeds, 1):
            try:
                outcome = outcomes.next(PATIENCE)
            except multiprocessing.TimeoutError:
                print(f"Seed {seed} hangs.")
                return 1
            if isinstance(outcome, str):
                print(f"Seed {seed} fails:\n{outcome}", flush=True)
                outcome = Counter(faults=1)
            total.update(outcome)
            if count % 250 == 0 or count == len(seeds):
                print(", ".join(f"{n:,} {what}" for what, n in sorted(total.items())), flush=True)
    return int(total["faults"] > 0)


if __name__ == "__main__":
    sys.exit(main())
