"""Builds the game for this system, as a folder that needs no Python, and packs it in dist/.

./run uv run --group download python -m tools.build_download
"""

import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pygame

from game.ui.art import icon
from game.ui.window import start_video

ROOT = Path(__file__).resolve().parent.parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
_NAME = f"shieldbreak-{version('shieldbreak')}-{SYSTEM}-{platform.machine().lower()}"
# A zip file would lose the links and the permissions that the other two systems need.
ARCHIVE = ROOT / "dist" / f"{_NAME}.{'zip' if SYSTEM == 'windows' else 'tar.gz'}"
_WORK = ROOT / "build" / SYSTEM
_FOLDER = ROOT / "dist" / SYSTEM / "Shieldbreak"


def draw_icon(path: Path, pixels: int) -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    start_video()
    pygame.image.save(icon("logo", pixels), path)


def freeze() -> None:
    """Leaves the programs in _FOLDER."""
    draw_icon(_WORK / "icon.png", 1024)
    options = ["--noconfirm", "--log-level=WARN", "--workpath", _WORK, "--distpath", _FOLDER.parent]
    spec = ROOT / "tools" / "download.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, spec], cwd=ROOT, check=True)
    if SYSTEM == "macos":  # the app holds all that the plain folder does
        shutil.rmtree(_FOLDER)
        _FOLDER.mkdir()
        (_FOLDER.parent / "Shieldbreak.app").rename(_FOLDER / "Shieldbreak.app")
    elif SYSTEM == "linux":
        draw_icon(_FOLDER / "shieldbreak.png", 256)
        shutil.copy(ROOT / "tools" / "add-to-menu.sh", _FOLDER)
        strip(_FOLDER / "_internal")


def strip(folder: Path) -> None:
    """Drops debugging symbols, though not from the wheels that would then fail to load."""
    for pattern in ("zstandard/*.so", "libpython*", "python3*/lib-dynload/*.so"):
        for library in folder.glob(pattern):
            if b".debug_info" in library.read_bytes():
                subprocess.run(["strip", library], check=True)


def main() -> None:
    for folder in (_WORK, _FOLDER.parent):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    freeze()
    shutil.copy(ROOT / "LICENSE", _FOLDER / "LICENSE.txt")
    kind = "zip" if ARCHIVE.suffix == ".zip" else "gztar"
    shutil.make_archive(str(ARCHIVE.with_name(_NAME)), kind, _FOLDER.parent, _FOLDER.name)
    size = sum(file.lstat().st_size for file in _FOLDER.rglob("*") if not file.is_dir())
    print(f"{_FOLDER}: {size / 1e6:.0f} MB\n{ARCHIVE}: {ARCHIVE.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
