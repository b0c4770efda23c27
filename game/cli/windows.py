"""The commands that open the window. The main menu is always beneath what they show."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from game.cli.streams import FAILED, warn
from game.files.parsing.locating import is_vtt
from game.files.parsing.words import quoted
from game.files.problems import bad
from game.files.settings import SMALLEST_WINDOW
from game.ui import navigation
from game.ui.app import App
from game.ui.screens.menu.scene import MenuScene
from game.ui.toolkit import Route
from game.ui.window import NoDisplay, start_video

_LARGEST = (7680, 4320)
_WITHOUT_A_DISPLAY = (
    "Without one, `shieldbreak play BATTLE --screenshot FILE` draws a battle to a picture, and "
    "`shieldbreak simulate BATTLE` has the computer fight it."
)


def open_window(
    *routes: Route, instead: str = _WITHOUT_A_DISPLAY, size: tuple[int, int] | None = None
) -> None:
    """Shows the menu with these screens over it. `instead` is the advice if there is no display."""
    if not start_video():
        raise bad("", "", f"{NoDisplay()}\n{instead}")
    app = App()
    app.change(window=size or app.settings.window)
    app.push(MenuScene())
    for route in routes:
        app.push(route)
    app.run()
    if app.failed:
        sys.exit(FAILED)


def play(
    word: str, ai: Sequence[str], seed: int | None, size: str | None, screenshot: Path | None
) -> None:
    from game.cli.arguments import check_output, find_file, open_named, read_levels
    from game.files.scenarios.reader import require_playable
    from game.match.seats import HUMAN

    pixels = None if size is None else _read_size(size)
    if is_vtt(path := find_file(word)):
        _set_table(path, pixels, screenshot)
        return
    path, scenario, saved, warnings = open_named(word, film=True)
    require_playable(scenario, path)
    players = read_levels(ai, scenario, HUMAN)
    if saved and not ai:
        players |= saved.players
    if saved and seed is not None:
        warnings.append("--seed is ignored, since a saved game keeps its own dice")
    if screenshot:
        check_output(screenshot, [path])
    for warning in warnings:
        warn(f"Warning: {warning}")
    if screenshot:
        from game.cli.picture import at_first_choice, photograph

        battle = saved.battle if saved else at_first_choice(scenario, seed, players)
        photograph(battle, players, pixels or (1280, 800), screenshot)
    elif saved:
        open_window(navigation.Resume(saved.battle, players, saved.standing), size=pixels)
    else:
        open_window(navigation.NewBattle(scenario, players, seed, path), size=pixels)


def _set_table(path: Path, size: tuple[int, int] | None, screenshot: Path | None) -> None:
    """Opens a map that has no figures at the referee's table."""
    from game.cli.arguments import check_output
    from game.cli.picture import photograph_screen

    route = navigation.route_to(path)
    if screenshot:
        check_output(screenshot, [path])
        photograph_screen(route, size or (1280, 800), screenshot)
    else:
        open_window(route, size=size)


def _read_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not found:
        raise bad("", "--size", f"{quoted(text)} is not a size: write it as 1920x1080")
    size = int(found[1]), int(found[2])
    if not all(a <= b <= c for a, b, c in zip(SMALLEST_WINDOW, size, _LARGEST, strict=True)):
        least, most = ("{}x{}".format(*limit) for limit in (SMALLEST_WINDOW, _LARGEST))
        raise bad("", "--size", f"{quoted(text)} will not do: choose from {least} to {most}")
    return size
