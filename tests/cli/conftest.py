import json
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from game.cli import main
from game.ui.app import App

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def duel(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, which holds the manual's duel.toml."""
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "duel.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1], encoding="utf-8")
    return path


@pytest.fixture
def manual():
    return MANUAL


@pytest.fixture
def run(capsys):
    def run(line, *more):
        with pytest.raises(SystemExit) as exited:
            main([*line.split(), *map(str, more)])
        return Ran(exited.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def start():
    """The game as a process of its own."""
    started = []

    def start(line, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        command = [sys.executable, str(ROOT / "main.py"), *line.split()]
        started.append(subprocess.Popen(command, **options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def windows(monkeypatch):
    """Pretends that there is a display, and lists the apps that would have been shown on it."""
    shown = []
    monkeypatch.setattr("game.cli.windows.start_video", lambda: True)
    monkeypatch.setattr(App, "run", lambda app: shown.append(app))
    return shown
