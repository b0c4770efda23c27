"""The speed and memory of whole battles between computer players. All times are CPU time."""

import argparse
import gc
import os
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import product
from time import process_time

# As the game's command does, before numpy is imported: its idle threads would count as CPU time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks.armies import PLAIN, ground, mirrored, plain_battle
from benchmarks.dungeons import dungeon_battle, maze_battle
from game.ai.levels import Computer, player_for
from game.core.dice import Stream
from game.core.events import AttackRolled
from game.core.scenario import Scenario
from game.files.saves.format import decode, encode
from game.files.scenarios.catalog import shipped_battles
from game.files.scenarios.reader import load_scenario
from game.match.batches import fight, play_out
from game.systems.battle import Battle

SMALL, LARGE = (1, (30, 20)), (10, (100, 60))
GROUNDS = {"open field": plain_battle, "maze": maze_battle, "dungeon": dungeon_battle}
_SMALL_BATTLES = {"easy": 60, "normal": 20}  # and a twentieth as many large ones
_CACHED = type(lru_cache(len))
EASY = {"blue": "easy", "red": "easy"}


@dataclass
class Timings:
    choices: list[float] = field(default_factory=list)
    slices: list[float] = field(default_factory=list)
    whole: float = 0  # with the engine's work

    @property
    def cost(self) -> float:
        return self.whole / len(self.choices)

    def __str__(self) -> str:
        return (
            f"{len(self.choices)} decisions, mean {sum(self.choices) / len(self.choices) * 1e3:.2f}"
            f" ms, 99% under {percentile(self.choices) * 1e3:.1f} ms, "
            f"longest {max(self.choices) * 1e3:.0f} ms"
        )


def percentile(times: list[float]) -> float:
    return sorted(times)[len(times) * 99 // 100]


def timed(scenarios: list[Scenario], level: str, most: int = sys.maxsize) -> Timings:
    """Plays each to its end, or for `most` decisions."""
    timings, began = Timings(), process_time()
    for seed, scenario in enumerate(scenarios):
        battle, left = Battle(scenario, seed, record=False), most
        players = {side.id: player_for(level, seed, n) for n, side in enumerate(scenario.sides)}
        views = {side: battle.view(side) for side in players}
        while (decision := battle.decision) and left:
            thinking = players[decision.side].think(decision, views[decision.side])
            choice, start, left = None, process_time(), left - 1
            while not choice:
                mark = process_time()
                try:
                    next(thinking)
                except StopIteration as done:
                    choice = done.value
                timings.slices.append(process_time() - mark)
            timings.choices.append(process_time() - start)
            battle.apply(choice.command)
    timings.whole = process_time() - began
    return timings


def attacks() -> bool:
    scenario, rolled, began = plain_battle(*SMALL), 0, process_time()
    for seed in range(300):
        for events in fight(Battle(scenario, seed, record=False), EASY):
            rolled += sum(isinstance(event, AttackRolled) for event in events)
    rate = rolled / (process_time() - began)
    print(f"easy, 6v6 on 30x20: {rate:,.0f} attacks a second in 300 whole battles; aim 2,000")
    return rate >= 2000


def decisions() -> bool:
    shipped = [load_scenario(listing.path) for listing in shipped_battles()]
    normal = timed(shipped * 2, "normal")
    print(f"normal, the shipped battles: {normal}; aim 50 ms", flush=True)
    hard = timed(shipped, "hard", most=60)
    print(f"hard, their first 60 decisions: {hard}; aim 1,000 ms")
    print(f"hard: 99% of its slices under {percentile(hard.slices) * 1e3:.1f} ms")
    return percentile(normal.choices) < 0.05 and percentile(hard.choices) < 1


def phases() -> bool:
    """The longest that `hard` thinks in one phase, for one side of ten."""
    totals: Counter[tuple[object, ...]] = Counter()
    for seed in range(4):
        army = [PLAIN[number % len(PLAIN)] for number in range(10)]
        sequence = "sides" if seed == 3 else "phases"
        battle = Battle(mirrored(army, ground(Stream(seed), 30, 20), sequence), seed, record=False)
        players = {"blue": Computer(battle, "blue", "hard"), "red": Computer(battle, "red")}
        view = battle.view()
        while (decision := battle.decision) and view.round <= 5:
            start, command = process_time(), players[decision.side].choose()
            totals[seed, decision.side, view.round, view.phase] += process_time() - start
            battle.apply(command)
    longest = max(totals.values())
    print(f"hard, 10v10, the first five rounds of 4 battles: {longest:.1f} s in a phase; aim 3")
    return longest <= 3


def scale(levels: Sequence[str] = tuple(_SMALL_BATTLES)) -> bool:
    met = True
    for level, (name, make) in product(levels, GROUNDS.items()):
        battles = _SMALL_BATTLES[level]
        small = timed([make(*SMALL)] * battles, level).cost
        large = timed([make(*LARGE)] * (battles // 20), level).cost
        met &= large <= 3 * small
        print(
            f"{level}, {name}: a decision and its outcome cost {small * 1e3:.2f} ms at 6v6 and "
            f"{large * 1e3:.2f} ms at 60v60 on 100x60, {large / small:.1f} times as much; aim 3",
            flush=True,
        )
    return within_memory() and met


def saves() -> bool:
    """A whole battle of `easy` at 60v60, with its history and every position for undo."""
    for name, make in GROUNDS.items():
        battle = play_out(make(*LARGE), 0, EASY, record=True)
        began, data, written = process_time(), encode(battle, EASY), process_time()
        decode(data, name)
        saving, loading = (written - began) * 1e3, (process_time() - written) * 1e3
        print(
            f"{name}: {len(battle.history):,} commands are {len(data) / 1e6:.1f} MB, saved in "
            f"{saving:.0f} ms and loaded in {loading:.0f} ms",
            flush=True,
        )
        battle.close()
    return within_memory()


def within_memory() -> bool:
    if sys.platform == "win32":
        return True
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    print(f"peak memory {peak:.0f} MB; aim 500")
    return peak < 500


def memory(battles: int) -> bool:
    """Caches that have a limit are emptied before each count, so that any growth is a leak."""
    blocks, quarter = [], max(battles // 4, 1)
    for first in range(0, 4 * quarter, quarter):
        scenario = plain_battle(*SMALL)
        for seed in range(first, first + quarter):
            play_out(scenario, seed, {} if seed % 20 == 0 else EASY)
        del scenario  # its board keeps lines of sight
        for cached in gc.get_objects():
            if type(cached) is _CACHED and cached.cache_info().maxsize:
                cached.cache_clear()
        gc.collect()
        Battle(plain_battle(*SMALL)).close()  # a new world frees the abandoned ones
        gc.collect()
        blocks.append(sys.getallocatedblocks())
        print(f"after {first + quarter:,} battles: {blocks[-1]:,} blocks of memory", flush=True)
    return blocks[-1] < 1.01 * blocks[0]


def main() -> int:
    parts = {part.__name__: part for part in (attacks, scale, saves, decisions, phases)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--memory", type=int, metavar="N", help="watch memory over N battles")
    parser.add_argument("--level", choices=_SMALL_BATTLES, help="the only one for `scale`")
    args = parser.parse_args()
    if args.level:
        parts["scale"] = partial(scale, [args.level])
    if args.memory:
        return int(not memory(args.memory))
    met = [part() for name, part in parts.items() if args.only in (None, name)]
    return int(not all(met))


if __name__ == "__main__":
    raise SystemExit(main())
