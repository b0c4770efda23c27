"""Where the monkey plays: a scratch folder, files to drop, and luck and a clock that repeat."""

import contextlib
import itertools
import os
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from unittest.mock import patch

from game.files.paths import ASSETS, MAPS
from game.files.saves.store import write_save
from game.files.scenarios.starter import write_starter
from game.systems.battle import Battle
from tests.engine.armies import random_scenario
from tests.ui.fought import PLAYERS, fought, melee

_TICK = 0.002  # seconds that pass whenever the game looks at the clock
# Python's audit events that change the disk, and how many of their arguments are paths.
_CHANGES = {"open": 1, "os.remove": 1, "os.mkdir": 1, "os.rmdir": 1, "os.chmod": 1, "os.rename": 2}
_roots: list[Path] = []


@contextlib.contextmanager
def sandbox(seed: int) -> Iterator[Path]:
    """Yields a scratch folder that holds all the game's folders. A write outside it fails."""
    luck, clock = random.Random(seed), itertools.count(0, _TICK)
    with tempfile.TemporaryDirectory(prefix="monkey-") as name:
        root = Path(name).resolve()
        homes = {"SHIELDBREAK_HOME": str(root / "data"), "HOME": name, "USERPROFILE": name}
        (root / "files").mkdir()
        with (
            patch.dict(os.environ, homes),
            contextlib.chdir(root / "files"),
            patch("time.perf_counter", lambda: next(clock)),
            patch("webbrowser.open", return_value=False),
            patch("secrets.randbits", luck.getrandbits),
            patch("secrets.randbelow", luck.randrange),
        ):
            _watch()
            _roots.append(root)
            try:
                yield root
            finally:
                _roots.pop()


@cache  # a hook cannot be taken off again
def _watch() -> None:
    sys.addaudithook(_forbid_escapes)


def _forbid_escapes(event: str, arguments: tuple) -> None:
    if event not in _CHANGES or not _roots:
        return
    if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
        return
    for name in arguments[: _CHANGES[event]]:
        if not isinstance(name, int):
            path = Path(os.fsdecode(name)).resolve()
            allowed = path.is_relative_to(_roots[-1]) or "__pycache__" in path.parts
            assert allowed, f"{event} outside the scratch folder: {path}"


def files_to_drop(folder: Path, rng: random.Random) -> list[Path]:
    """Sound files of every kind, a damaged copy of each, and some that are of no kind at all."""
    write_starter(folder / "hill")
    sound = sorted(path for path in (folder / "hill").iterdir() if path.is_file())
    lesson = rng.choice(sorted((ASSETS / "lessons" / "course").iterdir()))
    sound.append(Path(shutil.copy(lesson, folder)))
    for name, battle in {
        "fresh": Battle(random_scenario(rng.randrange(10_000)), 1),
        "begun": fought(melee(), commands=3),
        "over": fought(melee()),
    }.items():
        sound.append(folder / f"{name}.json")
        write_save(sound[-1], battle, PLAYERS)
    odd = {path.with_stem(f"damaged-{path.stem}"): _damaged(path, rng) for path in sound}
    odd[folder / "empty.toml"] = b""
    odd[folder / "noise.tmx"] = rng.randbytes(300)
    odd[folder / "list.json"] = b"[1, 2]"
    odd[folder / f"Überfall 龍 {'long ' * 30}.toml"] = b'grid = "....\\n...."\n'
    for path, data in odd.items():
        path.write_bytes(data)
    return [*sound, *odd, rng.choice(sorted(MAPS.iterdir())), folder, folder / "missing.toml"]


def _damaged(path: Path, rng: random.Random) -> bytes:
    data = path.read_bytes()
    at = rng.randrange(len(data))
    return data[:at] + rng.choice((b"", b"\xff" + data[at:], b"9" + data[at:], data[at + 9 :]))
