"""Sends random input through every screen, looking for crashes and dead ends.

./run uv run python -m tools.monkey                     # 100,000 events
./run uv run python -m tools.monkey -n 250 --seed 47    # a run that failed, again
"""

import argparse
import itertools
import multiprocessing
import os
import random
import re
import sys
import traceback
from collections import Counter
from pathlib import Path

import pygame
from msgspec import Struct, field
from pygame import Event

from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.lessons.play import LessonCoach
from game.ui.screens.menu.scene import MenuScene
from game.ui.toolkit import Scene
from game.ui.toolkit.browser import Browser
from tests.ui.battlefield import declining_key
from tests.ui.driver import Driver, click_events, key_events
from tools.monkey_sandbox import files_to_drop, sandbox
from tools.monkey_starts import DECISIONS, STARTS

EVENTS_A_RUN = 250  # events from one start. A click, a drag or a typed word counts as one.
TIMEOUT = 900  # seconds for one run
# fmt: off
KEYS = [
    *"abcdefghlmoprstwz0123456789+-=?", *["space", "enter", "tab", "up", "down"] * 3,
    "escape", "escape", "left", "right", "home", "end", "pageup", "pagedown", "backspace", "delete",
    "f1", "f5", "f11", "alt+left", "shift+tab", "shift+left", "ctrl+shift+z", "ctrl+backspace",
    *(f"ctrl+{letter}" for letter in "acdfjorsvxyzz"),
]
HELD = (pygame.K_LSHIFT, pygame.K_LCTRL, pygame.K_LEFT, pygame.K_DOWN)
WORDS = (
    "0", "1", "7", "20", "-3", "9" * 30, "2d6+1", "1d0", "²", "٣", " ", "orc", "charge", "a\nb",
    "Ælfwine 龍 🐉", "W" * 90, '"{[\\%s', "hill", "over.json", "\t\x7f",
    "2 Imps: AC 7, HD 1, hp 6, 2, #AT 1 bite, D 1-4 + poison, MV 120' (40'), ML 8",
)
# fmt: on
FAIRLY_CUT = re.compile(r"cut short: .*(W{9}|9{9}|long long)", re.IGNORECASE)  # its own nonsense
SIZES = [(1024, 640)] * 12 + [(1280, 800), (1025, 900), (1700, 641), (800, 500), (1920, 1080)]
# What a player who wants the menu would press, before he tries Esc.
WAYS_OUT = (
    "Leave anyway",
    "Leave",
    "Drop them",
    "Show the field",
    "All lessons",
    "Lessons",
    "Done",
)


class DeadEnd(AssertionError):
    pass


class Findings(Struct):
    events: Counter[str] = field(default_factory=Counter)  # by screen
    during: Counter[str] = field(default_factory=Counter)  # by dialog, and in animations
    layout: dict[str, str] = field(default_factory=dict)  # each fault, and where it was first seen
    failures: list[str] = field(default_factory=list)

    def add(self, other: "Findings") -> None:
        self.events += other.events
        self.during += other.during
        self.layout = other.layout | self.layout
        self.failures += other.failures

    def unvisited(self) -> list[str]:
        wanted = _screens(Scene) | {"a lesson"} | {f"BattleScene: {kind}" for kind in DECISIONS}
        wanted -= {"Apology", "EditorScene"}  # what a crash would show, and a base class
        return sorted(wanted - set(self.events))


def _screens(base: type) -> set[str]:
    kinds = [kind for kind in base.__subclasses__() if kind.__module__.startswith("game.")]
    names = {kind.__name__ for kind in kinds if not kind.__name__.startswith("_")}
    return names.union(*map(_screens, kinds))


class Monkey:
    def __init__(self, seed: int, root: Path, found: Findings) -> None:
        self.seed, self.root, self.found, self.rng = seed, root, found, random.Random(seed)
        self.files: list[Path] = []
        self.tried: Counter[str] = Counter()  # it is drawn to the widgets that are new to it
        self.player = Driver(MenuScene(), SIZES[0])
        self.app, self.ui = self.player.app, self.player.ui
        self.app.change(
            speed=self.rng.choice(("slow", "normal", "fast", "fast", "instant")),
            ui_scale=self.rng.choice((1.0, 1.0, 1.0, 0.7, 1.5)),
            real_dice=self.rng.random() < 0.15,
            rewind=self.rng.random() < 0.5,
        )
        self.odds = {
            self.click_widget: 38, self.click_board: 20, self.click_anywhere: 4, self.key: 14,
            self.right_click: 2, self.hover: 4, self.drag: 5, self.wheel: 5, self.text: 4,
            self.hold: 1, self.stray: 1, self.drop: 1, self.resize: 1,
        }  # fmt: skip

    def roam(self, events: int) -> None:
        """Sends the events, restarting now and then, or it would stay on the easiest screens."""
        while events > 0:
            STARTS[self.seed % len(STARTS)](self.app, self.rng)
            self.player.step()
            depth, until = (
                len(self.app.stages),
                max(0, events - self.rng.randint(100, 2 * EVENTS_A_RUN)),
            )
            start = self.app.stage
            while events > until:
                events -= self.frame(min(events, self.rng.randint(1, 16)))
                if not self.app.running:
                    self.player = Driver(MenuScene(), SIZES[0])
                    self.app, self.ui = self.player.app, self.player.ui
                if self.rng.random() < 0.25:
                    self.hurry_battle()
                if len(self.app.stages) > depth > 1 and self.rng.random() < 0.8:
                    self.go_back(depth)
                if start not in self.app.stages and self.rng.random() < 0.15:
                    break
            self.hurry_battle()
            if not events and self.seed % 5 == 4:
                break  # the window is closed wherever it is
            self.go_back(1)
            assert isinstance(self.app.scene, MenuScene), f"{self.screen} has replaced the menu"
        self.player.close()

    def frame(self, most: int) -> int:
        """Sends up to `most` events, fewer if the scene changes, and draws. Returns how many."""
        count, stage = 0, self.app.stage
        while count < most and self.app.running and self.app.stage is stage:
            dialogs = self.app.stage.dialogs[-1:]
            if any(isinstance(d, Browser) and self.root not in d.folder.parents for d in dialogs):
                self.player.key("escape")  # what lies outside is not the monkey's to open
            self.found.events[self.screen] += 1
            self.found.during.update(type(dialog).__name__ for dialog in dialogs)
            self.found.during["animations"] += getattr(self.app.scene, "busy", False)
            (move,) = self.rng.choices(list(self.odds), list(self.odds.values()))
            self.player.step(*move(), dt=None)
            if self.app.second_window and not count:
                self.in_the_second_window()
            count += 1
        self.player.step(dt=self.rng.choice((1 / 60, 0.1, 0.5, 0.5)))
        if self.app.running:
            for fault in itertools.filterfalse(FAIRLY_CUT.match, self.player.layout_faults()):
                kind = f"{type(self.app.scene).__name__}: {re.sub(r'[0-9]+', '9', fault)[:150]}"
                where = f"seed {self.seed}, {self.ui.rect.w}x{self.ui.rect.h}"
                self.found.layout.setdefault(kind, where)
        return count

    def in_the_second_window(self) -> None:
        assert self.app.second_window
        self.found.events[type(self.app.second).__name__] += 1
        events = self.rng.choice((self.click_anywhere, self.drag, self.wheel, self.key))()
        events += [Event(pygame.WINDOWCLOSE)] * (self.rng.random() < 0.1)
        for event in events:
            event.window = self.app.second_window.window
        self.player.step(*events, dt=None)

    @property
    def screen(self) -> str:
        scene = self.app.scene
        if isinstance(scene, BattleScene) and isinstance(scene.coach, LessonCoach):
            return "a lesson"
        if isinstance(scene, BattleScene) and scene.flow.choices:
            return f"BattleScene: {scene.flow.choices.decision.kind}"
        return type(scene).__name__

    def hurry_battle(self) -> None:
        """Checks that a battle gets on by itself, or offers something that makes it."""
        scene, player = self.app.scene, self.player
        if not isinstance(scene, BattleScene):
            return
        flow, battle = scene.flow, scene.battle
        before = len(battle.history)
        player.step(Event(pygame.WINDOWFOCUSLOST))
        for _ in range(600):
            covered = self.app.scene is not scene or self.ui.top_layer or flow.curtain
            if covered or battle.result or len(battle.history) != before:
                return
            if flow.held and not flow.busy:
                return
            if flow.judging and not flow.busy:
                player.click("Play on")  # its key would be typed into a field that has the focus
            elif flow.choices or (flow.paused and not flow.busy):
                if flow.choices and self.rng.random() < 0.5:
                    return
                player.key(declining_key(scene))
            player.step(*key_events("tab") * flow.busy, dt=0.5)
        raise DeadEnd(f"the battle is stuck; the screen has {player.texts()}")

    def go_back(self, depth: int) -> None:
        """Leaves screens by ordinary input, until only `depth` are open."""
        player = self.player
        player.step(Event(pygame.WINDOWFOCUSLOST), dt=None)
        for _ in range(40 + 6 * len(self.app.stages)):
            if len(self.app.stages) <= depth and not (self.ui.top_layer and depth == 1):
                return
            buttons = player.buttons()
            way = next((way for way in WAYS_OUT if buttons.get(way) == ""), None)
            player.step(*(click_events(player.find(way)) if way else key_events("escape")), dt=None)
        player.step()
        raise DeadEnd(f"no way to the menu from {self.screen}, which has {player.texts()}")

    def anywhere(self) -> tuple[int, int]:
        return self.within(self.app.surface.get_rect().inflate(20, 20))

    def within(self, rect: pygame.Rect) -> tuple[int, int]:
        return rect.x + self.rng.randrange(rect.w), rect.y + self.rng.randrange(rect.h)

    def widget(self, *kinds: str) -> tuple[int, int]:
        regions = [r for r in self.ui.regions if r.id[0] == self.ui.top_layer and r.visible]
        regions = [r for r in regions if r.id[1] not in ("panel", "cover", "scroll")]
        regions = [r for r in regions if r.id[1] in kinds] or regions
        if not regions:
            return self.anywhere()
        dull = ("Back", "Quit", "Rules", "Rulebook", *WAYS_OUT)
        names = ["link" if r.id[1] == "link" else r.id[2] for r in regions]  # links are all alike
        odds = [
            (0.2 if r.disabled or name in dull else 1) / (1 + self.tried[name]) / names.count(name)
            for name, r in zip(names, regions, strict=True)
        ]
        ((name, region),) = self.rng.choices(list(zip(names, regions, strict=True)), odds)
        self.tried[name] += 1
        return self.within(region.visible)

    def square(self) -> tuple[int, int]:
        """A point on the board, mostly on or near a figure, where a click means something."""
        scene, rng = self.app.scene, self.rng
        if self.ui.top_layer or not hasattr(scene, "board"):
            return self.widget()
        figures = scene.flow.view.figures if hasattr(scene, "flow") else scene.board.scenario.units
        if not figures or rng.random() < 0.2:
            return self.widget("area")
        square = [n + rng.choice((0, 0, 0, 0, 0, 0, -2, -1, 1, 2)) for n in rng.choice(figures).at]
        return self.within(self.ui.px(scene.board.rect_of(tuple(square))).inflate(2, 2))

    def somewhere(self) -> tuple[int, int]:
        return self.rng.choice((self.widget, self.square, self.square, self.anywhere))()

    def click_widget(self) -> list[Event]:
        return click_events(self.widget()) * self.rng.choice((1,) * 9 + (2,))

    def click_board(self) -> list[Event]:
        return click_events(self.square()) * self.rng.choice((1,) * 9 + (2,))

    def click_anywhere(self) -> list[Event]:
        return click_events(self.anywhere(), self.rng.choice((1, 1, 1, 2, 6)))

    def right_click(self) -> list[Event]:
        return click_events(self.somewhere(), 3)

    def hover(self) -> list[Event]:
        return click_events(self.somewhere())[:1]

    def drag(self) -> list[Event]:
        """A drag. Now and then a key is pressed on the way, or the button is not let go."""
        button = self.rng.choice((1, 1, 1, 2, 3))
        events = click_events(self.somewhere(), button)[:2] + self.hover()
        events += self.key() if self.rng.random() < 0.2 else []
        motion, _, up = click_events(self.somewhere(), button)
        return [*events, motion] + [up] * (self.rng.random() < 0.85)

    def wheel(self) -> list[Event]:
        turn = self.rng.choice((-30, -5, -3, -1, -0.4, 1, 3, 30))
        return [*self.hover(), Event(pygame.MOUSEWHEEL, x=0, y=int(turn), precise_y=turn)]

    def key(self) -> list[Event]:
        return key_events(self.rng.choice(KEYS))

    def hold(self) -> list[Event]:
        kind = self.rng.choice((pygame.KEYDOWN, pygame.KEYUP))
        return [Event(kind, key=self.rng.choice(HELD), mod=0, unicode="")]

    def text(self) -> list[Event]:
        events = click_events(self.widget("field"))
        events += key_events("ctrl+a") * self.rng.randint(0, 1)
        events.append(Event(pygame.TEXTINPUT, text=self.rng.choice(WORDS)))
        return events + key_events("enter") * self.rng.randint(0, 1)

    def stray(self) -> list[Event]:
        up = click_events(self.anywhere(), self.rng.randint(1, 3))[2]
        return [self.rng.choice((up, Event(pygame.WINDOWLEAVE), Event(pygame.WINDOWFOCUSLOST)))]

    def drop(self) -> list[Event]:
        self.files = self.files or files_to_drop(self.root / "files", self.rng)
        return [Event(pygame.DROPFILE, file=str(self.rng.choice(self.files)))]

    def resize(self) -> list[Event]:
        width, height = self.rng.choice(SIZES)
        return [Event(pygame.WINDOWSIZECHANGED, x=width, y=height)]


def run_once(seed: int, events: int = EVENTS_A_RUN) -> Findings:
    found = Findings()
    try:
        with sandbox(seed) as root:
            Monkey(seed, root, found).roam(events)
    except Exception:
        again = f"python -m tools.monkey -n {events} --seed {seed}"
        found.failures.append(f"Repeat with: {again}\n{traceback.format_exc()}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-n", type=int, default=100_000, help="how many events")
    parser.add_argument("--seed", type=int, default=0, help="the first run's seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many processes")
    options = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    lengths = [min(EVENTS_A_RUN, left) for left in range(options.n, 0, -EVENTS_A_RUN)]
    total = Findings()
    with multiprocessing.get_context("spawn").Pool(options.jobs) as pool:
        plans = enumerate(lengths, options.seed)
        for seed, job in [(plan[0], pool.apply_async(run_once, plan)) for plan in plans]:
            try:
                found = job.get(TIMEOUT)
            except multiprocessing.TimeoutError:
                print(f"Seed {seed} hangs.")
                return 1
            for fault in sorted(found.layout.keys() - total.layout.keys()):
                print(f"Layout ({found.layout[fault]}): {fault}", flush=True)
            total.add(found)
            for failure in found.failures:
                print(failure, flush=True)
            if (seed - options.seed) % 20 == 19:
                print(f"{total.events.total():,} events so far", flush=True)
        pool.close()
        pool.join()
    for screen, count in sorted(total.events.items()):
        print(f"{count:>8,}  {screen}")
    print("Of these:", ", ".join(f"{n:,} in {what}" for what, n in total.during.most_common()))
    print(f"{total.events.total():,} events, {len(total.failures)} failures")
    if missed := total.unvisited() if len(lengths) >= len(STARTS) else []:
        print("Never visited:", ", ".join(missed))
    return int(bool(total.failures or missed))


if __name__ == "__main__":
    sys.exit(main())
