"""Unpacks the download outside the checkout, and plays it: commands, the menu and a battle.

    ./run uv run python -m tools.check_download

It opens real windows. On a Linux with no display, put `xvfb-run -a` before it.
"""

import contextlib
import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tools.build_download import ARCHIVE, ROOT, SYSTEM
from tools.check_install import environment, require, run, try_commands

# The program that is double-clicked, the one for commands, and where the game's package is.
_IN_THE_APP = "Shieldbreak.app/Contents/MacOS/shieldbreak"
_CLICKED, _TYPED, _PACKAGE = {
    "windows": ("Shieldbreak.exe", "shieldbreak-cli.exe", "_internal/game"),
    "macos": (_IN_THE_APP, _IN_THE_APP, "Shieldbreak.app/Contents/Resources/game"),
    "linux": ("shieldbreak", "shieldbreak", "_internal/game"),
}[SYSTEM]
_PATIENCE = 300  # seconds; only a failure waits so long
_AT_THE_MENU = 15  # seconds, since nothing outside the window tells that it is drawn


def check_data(package: Path) -> None:
    places = {"assets": package / "_data/assets", "maps": package / "_data/maps", "game": package}
    missing = [
        str(file)
        for name, place in places.items()
        for file in (ROOT / name).rglob("[!.]*.*")
        if file.suffix not in (".py", ".pyc")
        and not (place / file.relative_to(ROOT / name)).exists()
    ]
    require(not missing, f"these are not in the download: {', '.join(missing)}")


@contextlib.contextmanager
def window(folder: Path, *command: str | Path) -> Iterator[subprocess.Popen[bytes]]:
    """Starts the game, and afterwards closes its window as a player would."""
    with subprocess.Popen(command, cwd=folder, env=environment(folder)) as game:
        try:
            yield game
            require(game.poll() is None, f"the game ended by itself, with status {game.returncode}")
            if SYSTEM == "windows":
                subprocess.run(["taskkill", "/pid", str(game.pid)], check=True)
            else:
                game.terminate()
            status = game.wait(_PATIENCE)
        finally:
            game.kill()
            for report in folder.glob("home/reports/*"):
                print(report.read_text(encoding="utf-8"))
    require(status == 0, f"the game closed with status {status}")


def check_menu(program: Path, folder: Path) -> None:
    with window(folder, program):
        time.sleep(_AT_THE_MENU)
    settings = folder / "home" / "settings.json"
    require(settings.exists(), "the menu kept no window's size, so it had none")


def check_battle(program: Path, folder: Path) -> Path:
    """Has the computer fight to the end in a window, and returns the autosave."""
    settings = folder / "home" / "settings.json"
    hurried = json.loads(settings.read_bytes()) | {"speed": "instant", "rule_cards": False}
    settings.write_text(json.dumps(hurried), encoding="utf-8")
    save, deadline = folder / "home" / "saves" / "autosave_1.json", time.monotonic() + _PATIENCE

    def is_over() -> bool:
        with contextlib.suppress(OSError):  # not there yet, or being replaced
            return bool(json.loads(save.read_bytes())["summary"]["result"])
        return False

    players = ("--ai", "blue=normal", "--ai", "red=easy")
    with window(folder, program, "play", "ford", "--seed", "1", *players) as game:
        while game.poll() is None and not is_over():
            require(time.monotonic() < deadline, "the battle in the window did not end")
            require(not any(folder.glob("home/reports/*")), "the game met an error")
            time.sleep(0.5)
    return save


def main() -> None:
    require(ARCHIVE.exists(), f"{ARCHIVE} is not there: run tools.build_download first")
    # Players' folders have spaces and letters of their own.
    with tempfile.TemporaryDirectory(prefix="Łucja's games ") as name:
        folder = Path(name).resolve()
        shutil.unpack_archive(ARCHIVE, folder)
        download = folder / "Shieldbreak"
        check_data(download / _PACKAGE)
        tried = try_commands(download / _TYPED, folder, 1)
        check_menu(download / _CLICKED, folder)
        save = check_battle(download / _CLICKED, folder)
        run(folder, download / _TYPED, "replay", save, "--verify")
    print(f"From {ARCHIVE.name}: {tried}; the menu, and a battle to its end, in a window.")


if __name__ == "__main__":
    main()
