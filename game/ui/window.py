"""The window, or a surface that stands in for it where there is no display."""

import gc
import os
import warnings

import pygame

from game.files.settings import SMALLEST_WINDOW, Settings
from game.ui.art import icon

_INVISIBLE = ("dummy", "offscreen", "evdev")
# Python's own thresholds set off a full collection, which stalls a frame, every few seconds.
_GARBAGE = (2000, 5, 200)


class NoDisplay(Exception):
    def __str__(self) -> str:
        return (
            "There is no display to open a window on. Start Shieldbreak from a desktop session, "
            "and check that SDL_VIDEODRIVER is not set."
        )


def start_video() -> bool:
    """Readies pygame for drawing, and says whether anyone could see a window."""
    gc.set_threshold(*_GARBAGE)
    # Windows then counts as macOS does: sizes and the mouse in points, the surface in pixels.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    try:
        pygame.display.init()
        visible = pygame.display.get_driver() not in _INVISIBLE
    except pygame.error:
        visible = False
    if not visible and not (pygame.display.get_init() and pygame.display.get_driver() == "dummy"):
        pygame.display.quit()
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
    pygame.font.init()
    if pygame.display.get_surface() is None:
        # Surface.convert needs a video mode, and scenes are made before the window is.
        with warnings.catch_warnings(action="ignore"):  # that a dense display made it larger
            pygame.display.set_mode((1, 1), pygame.HIDDEN)
    return visible


def open_window(settings: Settings) -> pygame.Window:
    screen = pygame.display.get_desktop_sizes()[0]
    wanted = settings.window or (max(1280, screen[0] * 4 // 5), max(800, screen[1] * 4 // 5))
    width = max(SMALLEST_WINDOW[0], min(wanted[0], screen[0]))
    height = max(SMALLEST_WINDOW[1], min(wanted[1], screen[1] - 70))  # room for title and task bars
    window = pygame.Window("Shieldbreak", (width, height), resizable=True, allow_high_dpi=True)
    pygame.display.set_allow_screensaver(True)
    window.minimum_size = SMALLEST_WINDOW
    window.set_icon(icon("logo", 64))
    pygame.key.set_repeat(400, 35)
    pygame.key.start_text_input()
    return window
