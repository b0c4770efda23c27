"""How quickly the game starts, and how long its frames take in the largest battle.

    uv run benchmarks/frames.py

It needs no display: frames are drawn in memory, so the time to put one on a screen is left out.
It is judged by CPU time, which a busy machine does not stretch, and prints wall time beside that.
"""

import argparse
import math
import os
import sys
import tempfile
import time
from pathlib import Path

SIZE = (1920, 1080)
FRAME = 1 / 60
MOST_MENU, MOST_BATTLE, MOST_FRAME = 1.0, 2.0, 0.016


def clocks() -> tuple[float, float]:
    return time.process_time(), time.perf_counter()


def since(start: tuple[float, float]) -> tuple[float, float]:
    cpu, wall = clocks()
    return cpu - start[0], wall - start[1]


def report(what: str, cpu: float, wall: float, most: float | None = None) -> bool:
    met = most is None or cpu <= most
    verdict = "" if most is None else f"  {'within' if met else 'OVER'} {most * 1000:.0f} ms"
    print(f"{what:<34}{cpu * 1000:8.1f} ms CPU{wall * 1000:9.1f} ms wall{verdict}")
    return met


def measure(name: str, level: str, frames: int) -> bool:
    start = (0.0, time.perf_counter())  # the CPU clock has run since the interpreter started
    import pygame

    from game.ui.app import App
    from game.ui.screens.menu.scene import MenuScene

    app = App(size=SIZE, catch_errors=False)
    app.push(MenuScene())
    app.step()
    met = report("Start to the menu", *since(start), MOST_MENU)

    start = clocks()
    from game.files.scenarios.catalog import find_battle
    from game.files.scenarios.reader import load_scenario
    from game.ui import navigation

    scenario = load_scenario(find_battle(name))
    app.push(navigation.NewBattle(scenario, {side.id: level for side in scenario.sides}, seed=1))
    app.step()
    scene = app.scene
    met &= report("The menu to the battle", *since(start), MOST_BATTLE)

    scene.board.zoom(2)
    app.change(speed="fast")
    middle = pygame.Vector2(SIZE) * 0.42
    app.step([pygame.Event(pygame.MOUSEBUTTONDOWN, pos=middle, button=pygame.BUTTON_MIDDLE)])
    times, animated = [], 0
    for frame in range(frames):
        sweep = pygame.Vector2(450 * math.sin(frame / 70), 300 * math.sin(frame / 45))
        drag = pygame.Event(pygame.MOUSEMOTION, pos=middle + sweep, rel=(0, 0), buttons=(0, 1, 0))
        start = clocks()
        app.step([drag], FRAME)
        times.append(since(start))
        animated += scene.busy
    print(
        f"{frames} frames at {SIZE[0]}x{SIZE[1]}, scrolling, {animated} of them animating: "
        f"{len(scenario.units)} figures, {level} players, to round {scene.battle.view().round}"
    )
    cpu, wall = map(sorted, zip(*times, strict=True))
    for what, share in (("Median", 0.5), ("99th percentile", 0.99), ("Slowest", 1)):
        place = math.ceil(share * frames) - 1
        met &= report(
            f"{what} frame", cpu[place], wall[place], MOST_FRAME if share == 0.99 else None
        )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--battle", default="field")
    parser.add_argument("--level", default="normal")
    parser.add_argument("--frames", type=int, default=3000)
    chosen = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the game's command does
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SHIELDBREAK_HOME=home)
        return not measure(chosen.battle, chosen.level, max(1, chosen.frames))


if __name__ == "__main__":
    sys.exit(main())
