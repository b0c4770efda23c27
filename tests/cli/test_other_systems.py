"""The command line where the system is not a UTF-8 Linux with every font."""

import errno
import io
import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from game.cli import main

SAMPLES = Path(__file__).parents[1] / "samples"
UNDRAWN = "\U00018b00"  # Khitan, of which no usual font has a letter


def rename(duel, name):
    duel.write_text(duel.read_text(encoding="utf-8").replace("Mog", name), encoding="utf-8")


def test_a_pipe_gets_utf_8_whatever_the_systems_code_page(duel, monkeypatch):
    rename(duel, "Łódź")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    for name, line in (("stdout", "check duel.toml"), ("stderr", "odds duel.toml Aldric Żuk")):
        pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
        monkeypatch.setattr(sys, name, pipe)
        with pytest.raises(SystemExit):
            main(line.split())
        assert "Łódź".encode() in pipe.buffer.getvalue()


@pytest.mark.parametrize("line", ["list rules", "play --help"])
def test_a_pipe_closed_as_on_windows_ends_it_quietly(line, run, monkeypatch):
    class Closed(io.FileIO):
        closed_by_reader = True

        def write(self, data):
            if data and self.closed_by_reader:
                raise OSError(errno.EINVAL, "Invalid argument")
            return len(data)

    pipe = Closed(os.devnull, "w")
    with (
        io.TextIOWrapper(pipe, "utf-8") as stdout,
        monkeypatch.context() as patch,
    ):
        patch.setattr(sys, "stdout", stdout)
        ran = run(line)
        pipe.closed_by_reader = False
    assert (ran.code, ran.err) == (141, "")


def test_a_worker_of_a_frozen_build_works_and_runs_no_command(run, monkeypatch):
    monkeypatch.setattr("multiprocessing.freeze_support", lambda: sys.exit(0))
    assert run("--multiprocessing-fork") == (0, "", "")


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_numpy_starts_no_threads_in_a_simulation():
    script = (
        "import atexit, os; from game.cli import main;"
        "atexit.register(lambda: print(len(os.listdir('/proc/self/task'))));"
        "main('simulate duel.toml -n 1'.split())"
    )
    env = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    printed = subprocess.check_output([sys.executable, "-c", script], env=env)
    assert printed.split()[-1] == b"1"


def test_check_warns_only_of_letters_that_no_font_has(run, duel):
    rename(duel, "Пётр Αχιλλέας Łódź")
    assert run("check duel.toml --json").json["warnings"] == []
    duel.write_text(f'briefing = "{UNDRAWN}"\n{duel.read_text(encoding="utf-8")}', encoding="utf-8")
    [warning] = run("check duel.toml --json").json["warnings"]
    assert "U+18B00" in warning and "Noto" in warning


def test_check_looks_at_a_lessons_own_words_too(run, duel):
    lesson = f'{duel.read_text(encoding="utf-8")}\n[[step]]\nsay = "{UNDRAWN}"'
    duel.write_text(lesson, encoding="utf-8")
    assert "U+18B00" in run("check duel.toml").err


@pytest.mark.parametrize("seconds", [0, 3600])
def test_a_save_that_lost_its_date_in_copying_is_listed(run, home, seconds):
    (save := home / "saves" / "old.json").parent.mkdir(parents=True)
    save.write_bytes((SAMPLES / "save-v2.json").read_bytes())
    os.utime(save, (seconds, seconds))
    [listed] = run("list saves --json").json
    assert datetime.fromisoformat(listed["time"]).timestamp() == seconds
