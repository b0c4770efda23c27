import contextlib
import errno
import json
import os
import random
import subprocess
import sys
import tempfile

import msgspec
import pytest

from game.files.parsing import limits
from game.files.problems import BadInput
from game.files.saves.format import checksum, decode
from game.files.saves.store import autosave, list_saves, read_save, save_named
from game.match.replay import Replay
from tests.saves.sample import PLAYERS, SAMPLES, play

SAMPLE = SAMPLES / "save-v1.json"
SOUND = SAMPLE.read_bytes()


def resealed(document):
    """As one who edits a save and works out its checksum again would leave it."""
    parts = (msgspec.json.encode(document[key]) for key in ("summary", "battle"))
    return msgspec.json.encode(document | {"checksum": checksum(*parts)})


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "cut short"),
        (SOUND[: len(SOUND) // 2], "cut short"),
        (b"\xff\x00\x01" * 50, "not JSON"),
        (b'{"x":' + b"[" * 100_000, "damaged"),
        (b"[]", "damaged"),
        (SOUND.replace(b'"seed":', b'"seed":1', 1), "changed since it was saved"),
        (SOUND.replace(b'"format":1', b'"format":0'), "no known format"),
        (b'{"shieldbreak": "save", "format": 3, "all": "new"}', "newer Shieldbreak .format 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_newer_save_is_refused_and_left_as_it_was(data, said, tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(data)
    with pytest.raises(BadInput, match=rf"game\.json: .*{said}"):
        read_save(path)
    assert path.read_bytes() == data


def test_too_large_a_file_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "SAVE_BYTES", len(SOUND) - 1)
    with pytest.raises(BadInput, match="too large"):
        read_save(SAMPLE)


def test_any_change_to_the_bytes_is_refused():
    rng = random.Random(1)
    for _ in range(600):
        data, at = bytearray(SOUND), int(rng.random() ** 3 * (len(SOUND) - 2))
        other = rng.choice([b"", b"0", b"-", b'"', b"\xff", b"}", b"null", SOUND[at + 9 : at + 40]])
        data[at : at + rng.choice((1, 1, 30))] = other
        if data != SOUND:
            with pytest.raises(BadInput):
                decode(bytes(data), "game.json")


def test_an_edited_save_with_a_fresh_checksum_is_refused_or_can_be_played():
    rng, refused = random.Random(2), 0
    for _ in range(120):
        document = json.loads(SOUND)
        part = rng.choice(("current", "current", "opening", "scenario", "history", "players"))
        holder, key = rng.choice(list(places(document["battle"][part])))
        wrong = {int: (-1, 0, 99, 10**30), str: ("", "zz", "999d9999")}
        holder[key] = rng.choice(wrong.get(type(holder[key]), ([], None)))
        if rng.random() < 0.2:
            del holder[key]
        try:
            battle = decode(resealed(document), "game.json").battle
        except BadInput:
            refused += 1
            continue
        with contextlib.suppress(BadInput):
            Replay(battle)
        play(battle, most=len(battle.history) + 15)
    assert 40 < refused < 110


def test_being_killed_while_saving_loses_no_earlier_save():
    path = autosave(read_save(SAMPLE).battle, PLAYERS)
    before = path.read_bytes()
    child = (
        "import os, sys; from game.files.saves.store import *; from tests.saves.sample import *\n"
        "battle = play(read_save(list_saves()[0].path).battle, most=30)\n"
        "os.fsync = lambda _: (print(flush=True), sys.stdin.read())\n"
        "autosave(battle, PLAYERS)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", child], cwd=SAMPLES.parents[1], **pipes) as saver:
        assert saver.stdout.readline()
        saver.kill()
    assert path.read_bytes() == before
    assert [(save.path, save.damaged) for save in list_saves()] == [(path, "")]


@pytest.mark.parametrize(
    ("module", "call", "code"), [(os, "fsync", errno.ENOSPC), (tempfile, "mkstemp", errno.EROFS)]
)
def test_a_full_disk_or_a_read_only_folder_loses_no_earlier_save(
    module, call, code, home, monkeypatch
):
    battle = read_save(SAMPLE).battle
    paths = autosave(battle, PLAYERS), save_named("mine", battle, PLAYERS)
    before = {path: path.read_bytes() for path in paths}

    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(module, call, fail)
    play(battle, most=30)
    for each in (battle, battle.copy()):
        with pytest.raises(BadInput, match=os.strerror(code)):
            autosave(each, PLAYERS)
    with pytest.raises(BadInput, match=os.strerror(code)):
        save_named("mine", battle, PLAYERS)
    assert {path: path.read_bytes() for path in (home / "saves").iterdir()} == before
