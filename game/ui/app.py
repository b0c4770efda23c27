"""The stack of scenes, and the loop that feeds them."""

import math
import sys
import traceback
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

import pygame
from msgspec.structs import replace

from game.files.parsing.locating import names_in
from game.files.paths import data_folder
from game.files.problems import BadInput
from game.files.settings import SMALLEST_WINDOW, Settings, load_settings, save_settings
from game.files.writing import clear_stale_drafts, write_atomically
from game.ui.navigation import route_to
from game.ui.screens.apology.scene import Apology
from game.ui.second_window import SecondWindow
from game.ui.sound import Sound
from game.ui.toolkit import HoverCard, Route, Scene, Ui
from game.ui.toolkit.dialogs import Item, Menu, Message
from game.ui.toolkit.events import Input, drop_piled_repeats, translate
from game.ui.toolkit.interaction import units_for
from game.ui.toolkit.ui import Stage
from game.ui.window import NoDisplay, open_window, start_video

_FRAMES_A_SECOND = 60
_IDLE_AFTER = 3.0  # seconds with no input, animation or work
_IDLE_WAIT, _IDLE_WAIT_UNFOCUSED = 50, 90  # milliseconds between frames then
_LONGEST_STEP = 0.1  # seconds: after a stall, animation carries on and does not jump
_STROKE = 20  # logical units between the places of a drag that a scene is sure to see
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


def _in_pixels(event: pygame.Event, window: pygame.Window, density: float) -> pygame.Event:
    """The event, with the mouse's place turned from the system's points into real pixels."""
    if event.type not in _MOUSE_EVENTS or getattr(event, "window", None) not in (window, None):
        return event
    return pygame.Event(event.type, event.dict | {"pos": pygame.Vector2(event.pos) * density})


class App:
    """`App()`, `push(scene)`, then `run()`; or `step` and `screenshot`, which need no display.

    With `catch_errors` off, an unexpected exception is raised and not reported.
    """

    def __init__(
        self,
        *,
        size: tuple[int, int] = (1280, 800),
        settings: Settings | None = None,
        sound: Sound | None = None,
        catch_errors: bool = True,
    ) -> None:
        self._has_display = start_video()
        self.settings, self._notice = (settings, "") if settings else load_settings()
        self._saved = self._stored = self.settings  # as last tried, and as last written
        self.sound = sound or Sound()
        self.catch_errors = catch_errors
        self.stages: list[Stage] = []
        self.running = True
        self.failed = False
        self.surface = pygame.Surface(size)
        self.ui = Ui(self)
        self.second_window: SecondWindow | None = None
        self._window: pygame.Window | None = None
        self._fullscreen = False
        self._laid_out: Stage | None = None
        self._swallow_text = False
        self._closing = False
        self._quit_question: Message | None = None
        self.change()
        for name in ("", *names_in(data_folder())):
            clear_stale_drafts(data_folder() / name)

    @property
    def stage(self) -> Stage:
        return self.stages[-1]

    @property
    def scene(self) -> Scene:
        return self.stage.scene

    def push(self, scene: Scene | Route) -> None:
        """Opens a screen over this one."""
        self.stages.append(self._stage_for(scene))

    def _stage_for(self, scene: Scene | Route) -> Stage:
        if isinstance(scene, Route):
            from game.ui.router import scene_for  # slow, and the menu does without it

            scene = scene_for(scene, self.settings)
        scene.app = self
        return Stage(scene)

    def pop(self) -> None:
        """Goes back a scene. Leaving the only one quits."""
        if len(self.stages) > 1:
            self._unwind(len(self.stages) - 1)
            self.scene.on_resume()
        else:
            self.quit()

    def replace(self, scene: Scene | Route) -> None:
        """Opens a screen in place of this one."""
        stage = self._stage_for(scene)
        self._unwind(len(self.stages) - 1)
        self.stages.append(stage)

    def home(self) -> None:
        """Goes back to the first scene."""
        if len(self.stages) > 1:
            self._unwind(1)
            self.scene.on_resume()

    @property
    def second(self) -> Scene | None:
        """What the second window shows, if it is open."""
        return self.second_window.stage.scene if self.second_window else None

    def open_second(self, scene: Scene, title: str) -> None:
        """Shows a scene in a window of its own, which outlasts the screen that opened it."""
        self.close_second()
        try:
            self.second_window = SecondWindow(self, scene, title)
        except pygame.error as error:
            self._warn(f"A second window could not be opened: {error}")

    def close_second(self) -> None:
        second, self.second_window = self.second_window, None
        if second:
            second.close()

    def quit(self) -> None:
        """Closes every scene at the end of this step. If one cannot be saved, it asks first."""
        self._closing = True

    def change(self, **fields: object) -> None:
        """Changes settings, now and for the next start."""
        self.settings = replace(self.settings, **fields)
        self.sound.volume = 0 if self.settings.muted else self.settings.volume

    def card_for(self, text: str, start: int) -> HoverCard | None:
        """What to show while the mouse rests on this link or text: a rule's gist and diagram."""
        from game.ui.panels.rule_card import card_for  # slow, and the menu shows without it

        return card_for(text, start)

    def step(self, events: Iterable[pygame.Event] = (), dt: float | None = 0.0) -> None:
        """Handles each event in turn, then draws one frame. With no `dt`, it only lays it out."""
        if not self.running:
            return
        try:
            own = [event for event in events if not self._for_second(event)]
            self._step(drop_piled_repeats(own, self.ui.keys_down), dt)
            if self.second_window and dt is not None:
                self.second_window.draw(dt)
                if not self.second_window.resting:
                    self.ui.keep_awake()
        except Exception as error:
            if not self.catch_errors:
                raise
            self._recover(error)

    def _for_second(self, event: pygame.Event) -> bool:
        """Whether the event is the second window's, which has then had it."""
        second = self.second_window
        if not second or getattr(event, "window", None) is not second.window:
            return False
        if event.type == pygame.WINDOWCLOSE:
            self.close_second()
        else:
            second.handle(event)
        return True

    def run(self) -> None:
        """Opens the window and plays until it is closed. Raises NoDisplay if there can be none."""
        if not self._has_display:
            raise NoDisplay
        self._window = open_window(self.settings)
        clock = pygame.Clock()
        try:
            while self.running:
                try:
                    waking = self._sleep_if_idle(self._window)
                    dt = min(_LONGEST_STEP, clock.tick(_FRAMES_A_SECOND) / 1000)
                    self._follow_fullscreen(self._window)
                    events = [*waking, *pygame.event.get()]
                    self.surface = self._window.get_surface()
                    density = self.surface.width / self._window.size[0]
                    self.ui.density = round(density, 2)
                    self.step([_in_pixels(event, self._window, density) for event in events], dt)
                    self._window.flip()
                except KeyboardInterrupt:
                    self.step([pygame.Event(pygame.QUIT)])
        finally:
            self.surface = self.surface.copy()
            self._window.destroy()
            self._window = None

    def screenshot(self, path: Path) -> None:
        """Draws a frame into a PNG file. Raises BadInput if it cannot be written."""
        self.step()
        data = BytesIO()
        pygame.image.save(self.surface, data, "screenshot.png")
        write_atomically(path, data.getvalue())

    @property
    def idle(self) -> bool:
        return self.ui.time - self.ui.last_activity > _IDLE_AFTER and not self.ui.keys_down

    def _sleep_if_idle(self, window: pygame.Window) -> list[pygame.Event]:
        """Sleeps a little if the app is idle. Returns the event that woke it, if any."""
        if not self.idle:
            return []
        event = pygame.event.wait(_IDLE_WAIT if window.focused else _IDLE_WAIT_UNFOCUSED)
        return [] if event.type == pygame.NOEVENT else [event]

    def _follow_fullscreen(self, window: pygame.Window) -> None:
        """Applies the setting. Call it only between frames: it frees the surface drawn on."""
        if self._fullscreen == self.settings.fullscreen:
            return
        try:
            if self.settings.fullscreen:
                self._remember_size(window)
                window.set_fullscreen(desktop=True)
            else:
                window.set_windowed()
            self._fullscreen = self.settings.fullscreen
        except pygame.error as error:
            self.change(fullscreen=self._fullscreen)
            self._warn(f"Full screen could not be changed: {error}")

    def _remember_size(self, window: pygame.Window) -> None:
        self.change(window=tuple(map(max, window.size, SMALLEST_WINDOW)))

    def _step(self, events: list[pygame.Event], dt: float | None) -> None:
        if self._notice:
            self.ui.message("Settings", self._notice)
            self._notice = ""
        for event, following in zip(events, [*events[1:], None], strict=False):
            if self._closing:
                break
            if not (following and self._superseded(event, following)):
                self._handle(event)
        if not self._closing:
            self._settle()
        if not self._closing and dt is not None:
            drawn = self.stage
            self._pass(None, dt)
            if self.stage is not drawn or self.ui.needs_layout:
                self._settle()
                self._pass(None, 0.0)
        if self._closing:
            self._close()
        elif self.settings != self._saved and not self.ui.mouse_busy:
            self._save_settings()

    def _superseded(self, event: pygame.Event, following: pygame.Event) -> bool:
        """Whether a mouse motion can be dropped. Only a drag, which may paint, needs them all."""
        if not event.type == following.type == pygame.MOUSEMOTION:
            return False
        return (
            not self.ui.mouse_busy
            or math.dist(event.pos, self.ui.mouse_px) < _STROKE * self.ui.scale
        )

    def _handle(self, event: pygame.Event) -> None:
        ui = self.ui
        ui.keep_awake()
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.WINDOWSIZECHANGED and self._window is None:
            self.surface = pygame.Surface((event.x, event.y)).convert()
        elif event.type == pygame.WINDOWLEAVE and not ui.mouse_busy:
            ui.mouse_px = (-1, -1)
        elif event.type == pygame.WINDOWFOCUSLOST:
            ui.release_input()
        elif event.type == pygame.DROPFILE:
            self._drop(Path(event.file))
        elif event.type in _MOUSE_EVENTS:
            ui.mouse_px = (int(event.pos[0]), int(event.pos[1]))
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP, pygame.KEYDOWN):
            ui.mouse_resting = event.type != pygame.MOUSEMOTION
        given = translate(event, ui.keys_down)
        if given is None or (given.kind == "move" and not ui.mouse_busy):
            return
        # A hotkey's letter must not be typed into the field that the hotkey opens.
        swallow, self._swallow_text = self._swallow_text, False
        if given.kind == "text" and swallow:
            return
        if "f11" in given.names:
            if not given.repeat:
                self.change(fullscreen=not self.settings.fullscreen)
            return
        self._settle()
        try:
            taken = self._pass(given, None)
            self._swallow_text = taken and given.kind == "key"
        except BadInput as error:
            ui.problems("That did not work", error)
        if given.kind != "move":
            self._laid_out = None

    def _drop(self, path: Path) -> None:
        self._laid_out = None
        # The file may do away with what a popup menu was opened on.
        self.stage.dialogs = [each for each in self.stage.dialogs if not isinstance(each, Menu)]
        try:
            if not self.scene.on_drop(path):
                self.push(route_to(path))
        except BadInput as error:
            self.ui.problems(f"Cannot open {path.name}", error)

    def _settle(self) -> None:
        """Lays the screen out unseen until the regions are those of what is on it now."""
        for _ in range(4):
            fresh = self._laid_out is self.stage and not self.ui.needs_layout
            if fresh and (self.ui.scale, self.ui.rect) == units_for(
                self.surface.size, self.settings.ui_scale, self.ui.density
            ):
                return
            self._pass(None, None)

    def _pass(self, given: Input | None, dt: float | None) -> bool:
        ui = self.ui
        ui.draw_on(self.surface, self.settings.ui_scale)
        self._laid_out = self.stage
        return ui.run_pass(self.stage, given, dt)

    def _unwind(self, depth: int) -> None:
        while len(self.stages) > depth:
            try:
                self.scene.on_close()
            except BadInput as error:  # a full disk must not trap the player in a scene
                self._warn(str(error))
            self.stages.pop()

    def _warn(self, text: str) -> None:
        if self._closing:
            print(text, file=sys.stderr)
        else:
            self.ui.warn(text)

    def _close(self) -> None:
        insists = any(self._quit_question in stage.dialogs for stage in self.stages)
        while self.stages and not insists:
            try:
                self.scene.on_close()
            except BadInput as error:
                self._ask_before_losing(error)
                return
            self.stages.pop()
        self._unwind(0)
        self.close_second()
        if self._window and not self._fullscreen:
            self._remember_size(self._window)
        if self.settings != self._saved:
            self._save_settings()
        self.running = False

    def _ask_before_losing(self, error: BadInput) -> None:
        """Asks whether to quit unsaved. Closing the window again is taken as a yes."""

        def insist() -> None:
            self.ui.open(question)
            self.quit()

        self._warn(str(error))
        words = [str(error), "If you quit now, what you have done since the last save is lost."]
        question = Message("Not saved", words, [Item("Quit anyway", insist), Item("Stay")])
        self._closing, self._quit_question = False, question
        self.ui.open(question)

    def _save_settings(self) -> None:
        self._saved = self.settings
        try:
            save_settings(self.settings, since=self._stored)
            self._stored = self.settings
        except BadInput as error:
            self._warn(f"Settings were not saved. {error}")

    def _recover(self, error: Exception) -> None:
        from game.files.saves.rescue import write_report  # it imports the engine

        saves, failures = [], []
        for stage in reversed(self.stages):
            try:
                saves.append(stage.scene.rescue())
            except Exception as further:
                failures.append(further)
        scenes = " > ".join(type(stage.scene).__name__ for stage in self.stages)
        notes = [f"Screens: {scenes}", f"Window: {self.surface.size}"]
        report = write_report([error, *failures], notes)
        apology = Apology(error, [path for path in saves if path], failures, report)
        if report is None:
            traceback.print_exception(error)
        print("\n".join(apology.lines), file=sys.stderr)
        self.failed = True
        self.close_second()
        # The scenes are not closed: that could write a broken battle over a good autosave.
        if self._closing or (self.stages and isinstance(self.scene, Apology)):
            self.stages, self.running = [], False
        else:
            del self.stages[1:]
            for stage in self.stages:
                stage.dialogs.clear()
            self.push(apology)
