"""A second window, which shows one scene and takes no keys but its own."""

import pygame

from game.ui.art import icon
from game.ui.toolkit import Scene, Ui
from game.ui.toolkit.events import translate
from game.ui.toolkit.ui import Host, Stage

_SIZE, _SMALLEST = (1280, 720), (512, 320)
_RESTS_AFTER = 3.0  # seconds with no change, after which it is drawn only now and then
_RESTING_FRAME = 0.5
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class SecondWindow:
    def __init__(self, app: Host, scene: Scene, title: str) -> None:
        scene.app = app
        self.stage, self.ui = Stage(scene), Ui(app)
        self.window = pygame.Window(title, _SIZE, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = _SMALLEST
        self.window.set_icon(icon("logo", 64))
        self._fullscreen = False
        self._undrawn = 0.0  # seconds

    @property
    def resting(self) -> bool:
        return self.ui.time - self.ui.last_activity > _RESTS_AFTER

    def handle(self, event: pygame.Event) -> None:
        """Takes one of its own events. F11 or a double click fills the screen that it is on."""
        ui = self.ui
        ui.keep_awake()
        if event.type in _MOUSE_EVENTS:
            ui.mouse_px = (int(event.pos[0] * ui.density), int(event.pos[1] * ui.density))
        elif event.type == pygame.WINDOWFOCUSLOST:
            ui.release_input()
        if not (given := translate(event, ui.keys_down)):
            return
        twice = given.kind == "down" and getattr(event, "clicks", 1) == 2
        leaves = self._fullscreen and "escape" in given.names
        if twice or leaves or ("f11" in given.names and not given.repeat):
            self._switch_fullscreen()
        else:
            self._fit()
            ui.run_pass(self.stage, given, None)

    def _switch_fullscreen(self) -> None:
        try:
            if self._fullscreen:
                self.window.set_windowed()
            else:
                self.window.set_fullscreen(desktop=True)
            self._fullscreen = not self._fullscreen
        except pygame.error as error:
            self.ui.app.ui.warn(f"Full screen could not be changed: {error}")

    def _fit(self) -> None:
        surface = self.window.get_surface()
        self.ui.density = round(surface.width / self.window.size[0], 2)
        self.ui.draw_on(surface, 1)

    def draw(self, dt: float) -> None:
        self._fit()
        self._undrawn += dt
        if self.resting:  # it may have news
            self.ui.run_pass(self.stage, None, None)
        if not self.resting or self._undrawn > _RESTING_FRAME:
            self.ui.run_pass(self.stage, None, self._undrawn if self.resting else dt)
            self.window.flip()
            self._undrawn = 0.0

    def close(self) -> None:
        self.stage.scene.on_close()
        self.window.destroy()
