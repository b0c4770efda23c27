"""Plays the interface as a person would, through real pygame events.

    def test_fight(drive, tmp_path):                  # the fixture in conftest.py
        player = drive(Menu(), size=(1024, 640))      # outside tests: Driver(Menu())
        player.click("Fight")
        assert player.sees("Round 1") and not player.layout_faults()
        player.screenshot(tmp_path / "battle.png")

A target is a widget's label or name, a piece of text on the screen, or a point in real pixels.
"""

import itertools
from pathlib import Path

import pygame
from pygame import Event

from game.files.settings import Settings
from game.ui.app import App
from game.ui.sound import Sound
from game.ui.synthesis import recipes

FRAME = 1 / 60
_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
_KEYS = {"enter": pygame.K_RETURN, "pageup": pygame.K_PAGEUP, "pagedown": pygame.K_PAGEDOWN}


class Ear(Sound):
    """Notes the sounds and makes none."""

    def __init__(self):
        super().__init__()
        self.heard = []

    def prepare(self, name):
        return None

    def play(self, name):
        assert name in recipes(), f"there is no sound called {name!r}"
        self.heard.append(name)


def click_events(pos, button=1):
    return [
        Event(pygame.MOUSEMOTION, pos=pos, rel=(0, 0), buttons=(0, 0, 0)),
        Event(pygame.MOUSEBUTTONDOWN, pos=pos, button=button),
        Event(pygame.MOUSEBUTTONUP, pos=pos, button=button),
    ]


def key_events(chord):
    """Down, the text it types if any, and up: "a", "enter", "ctrl+z"."""
    *modifiers, name = ["+"] if chord == "+" else chord.split("+")
    code = _KEYS.get(name) or pygame.key.key_code(name)
    mod = sum(_MODIFIERS[modifier] for modifier in modifiers)
    typed = " " if name == "space" else name if len(name) == 1 else ""
    typed = typed.upper() if modifiers == ["shift"] else "" if modifiers else typed
    return _stroke(code, mod, typed)


def _stroke(code, mod, typed):
    text = [Event(pygame.TEXTINPUT, text=typed)] if typed else []
    down = Event(pygame.KEYDOWN, key=code, mod=mod, unicode=typed)
    return [down, *text, Event(pygame.KEYUP, key=code, mod=mod)]


class Driver:
    def __init__(self, scene, size=(1280, 800), *, catch_errors=False, **settings):
        """Other keywords are settings: `speed="instant"`. `scene` may be a function of the app."""
        self.app = App(
            size=size,
            settings=Settings(**settings) if settings else None,
            sound=Ear(),
            catch_errors=catch_errors,
        )
        self.ui, self.heard = self.app.ui, self.app.sound.heard
        self.app.push(scene(self.app) if callable(scene) else scene)
        self.step()

    @property
    def scene(self):
        return self.app.scene

    def step(self, *events, dt=FRAME):
        """One frame, in which all these events arrive."""
        self.app.step(events, dt)

    def wait(self, seconds, dt=0.1):
        for _ in range(max(1, round(seconds / dt))):
            self.step(dt=dt)

    def until(self, condition, frames=600, dt=0.1):
        for _ in range(frames):
            if condition():
                return
            self.step(dt=dt)
        raise AssertionError(f"still waiting after {frames} frames; the screen has {self.texts()}")

    def find(self, target, nth=0):
        """A point on the target that a click would reach, scrolling to it if need be."""
        if not isinstance(target, str):
            return round(target[0]), round(target[1])
        for _ in range(200):
            named = self._regions(target)
            if len(named) <= nth:
                break
            region = named[nth]
            if region.visible:
                return self._exposed(region, target)
            lists = [r for r in self.ui.regions if r.id == region.scroller and r.visible]
            assert lists, f"{target!r} is off the screen"
            self.wheel(-2 if region.rect.y > lists[0].rect.y else 2, lists[0].visible.center)
        layer = [d for d in self.ui.drawn if d.layer == self.ui.top_layer and d.text == target]
        assert len(layer) > nth, f"there is no {target!r} to reach; the screen has {self.texts()}"
        return layer[nth].rect.clip(layer[nth].clip).center

    def click(self, target, *, button=1, nth=0):
        """Never half of a double click, however soon it follows another."""
        pos = self.find(target, nth)
        self.ui.time += 0.5
        self.step(*click_events(pos, button))

    def click_at(self, pos, button=1):
        self.click(pos, button=button)

    def right_click(self, target):
        self.click(target, button=3)

    def double_click(self, target):
        pos = self.find(target)
        self.click(pos)
        self.step(*click_events(pos))

    def choose(self, dropdown, label):
        """Opens a dropdown and picks from it, scrolling a long list."""
        self.click(dropdown)
        self.wheel(10_000, "menu")
        for _ in range(200):
            if self._regions(label):
                break
            self.wheel(-5, "menu")
        self.click(label)

    def hover(self, target):
        """Rests the mouse there long enough for a tooltip."""
        self.step(click_events(self.find(target))[0])
        self.ui.time += 0.5
        self.step()

    def drag(self, start, end, button=1, steps=4):
        start, end = pygame.Vector2(self.find(start)), self.find(end)
        self.step(*click_events(self.find(start), button)[:2])
        for n in range(1, steps + 1):
            self.step(click_events(self.find(start.lerp(end, n / steps)))[0])
        self.step(click_events(end, button)[2])

    def wheel(self, notches, over=None):
        """Positive is away from the player. Sends the button events that SDL sends with it."""
        pos = self.ui.mouse_px if over is None else self.find(over)
        motion, *twins = click_events(pos, 4 if notches > 0 else 5)
        self.step(motion, *twins, Event(pygame.MOUSEWHEEL, x=0, y=notches, precise_y=notches))

    def key(self, *chords):
        for chord in chords:
            self.step(*key_events(chord))

    def type(self, text):
        """All in one frame, as fast typing arrives."""
        strokes = (
            key_events("enter") if c == "\n" else _stroke(ord(c.lower()[0]), 0, c) for c in text
        )
        self.step(*itertools.chain.from_iterable(strokes))

    def fill(self, field, text):
        """Replaces what a text field holds."""
        self.click(field)
        self.key("ctrl+a", "backspace")
        self.type(text)

    def drop(self, path):
        self.step(Event(pygame.DROPFILE, file=str(path)))

    def resize(self, width, height):
        self.step(Event(pygame.WINDOWSIZECHANGED, x=width, y=height))

    def close(self):
        self.step(Event(pygame.QUIT))

    def texts(self):
        return [drawn.text for drawn in self.ui.drawn if drawn.text]

    def sees(self, words):
        return any(words in text for text in self.texts())

    def buttons(self):
        """Each button in reach, with why it is disabled, or ""."""
        return {
            region.id[2]: region.disabled
            for region in self.ui.regions
            if region.id[:2] == (self.ui.top_layer, "button")
        }

    def screenshot(self, path):
        self.app.screenshot(Path(path))

    def layout_faults(self):
        """Text that was cut short, runs off the screen, or lies on other text."""
        screen, drawn, faults = self.app.surface.get_rect(), self.ui.drawn, []
        seen = [item.rect.clip(item.clip) for item in drawn]
        for n, item in enumerate(drawn):
            if not item.text.strip():
                continue
            if item.cut:
                faults.append(f"cut short: {item.text!r}")
            if item.clip == screen and not screen.contains(item.rect):
                faults.append(f"off the screen: {item.text!r}")
            if min(seen[n].size) <= 2:  # scrolled out of sight
                continue
            for m in seen[n].inflate(-2, -2).collidelistall(seen):
                if m <= n or not drawn[m].text.strip() or drawn[m].layer != item.layer:
                    continue
                shared = seen[n].clip(seen[m])
                if not any(not drawn[k].text and seen[k].colliderect(shared) for k in range(n, m)):
                    faults.append(f"overlap: {item.text!r} and {drawn[m].text!r}")
        return faults

    def _regions(self, name):
        found = [r for r in self.ui.regions if r.id[0] == self.ui.top_layer and r.id[2] == name]
        return sorted(found, key=lambda region: region.id[1] in ("scroll", "scrollbar"))

    def _exposed(self, region, name):
        box = region.visible
        for x, y in itertools.product((0.5, 0.1, 0.9), repeat=2):
            point = int(box.x + box.w * x), int(box.y + box.h * y)
            top = next(r for r in reversed(self.ui.regions) if r.visible.collidepoint(point))
            if top is region or top.scroller == region.id:
                return point
        raise AssertionError(f"{name!r} is covered by {top.id}")
