"""On Windows, a file that another program has open can be neither replaced nor deleted."""

import shutil
from pathlib import Path

import pytest

from game.files.problems import BadInput
from game.files.records import read_record
from game.files.settings import Settings
from game.files.writing import delete_file, delete_folder, write_atomically


@pytest.fixture
def held(tmp_path, monkeypatch):
    """Makes a file that is refused until so many seconds have been slept."""

    def held(seconds):
        path, slept = tmp_path / "saves" / "ford.json", []
        write_atomically(path, b"old")

        def refusing(method):
            def refused(*paths, **options):
                if {path, path.parent} & set(paths) and sum(slept) < seconds:
                    raise PermissionError(13, "Access is denied")
                return method(*paths, **options)

            return refused

        monkeypatch.setattr("time.sleep", slept.append)
        monkeypatch.setattr(Path, "replace", refusing(Path.replace))
        monkeypatch.setattr(Path, "unlink", refusing(Path.unlink))
        monkeypatch.setattr(Path, "rename", refusing(Path.rename))
        monkeypatch.setattr(shutil, "rmtree", refusing(shutil.rmtree))
        return path

    return held


def test_a_file_held_for_a_moment_is_written(held):
    write_atomically(path := held(0.1), b"new")
    assert path.read_bytes() == b"new"


def test_a_file_held_for_a_moment_is_deleted(held):
    delete_file(path := held(0.1))
    assert not path.exists()


def test_a_file_held_for_long_is_left_as_it_was(held):
    path = held(60)
    with pytest.raises(BadInput, match="cannot be written: Access is denied"):
        write_atomically(path, b"new")
    with pytest.raises(BadInput, match="cannot be deleted: Access is denied"):
        delete_file(path)
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"old"]


def test_a_damaged_file_held_for_a_moment_is_moved_aside(held):
    _, notice = read_record(path := held(0.1), Settings, 1)
    assert "ford-damaged-1.json" in notice and not path.exists()


def test_a_folder_held_for_a_moment_is_deleted(held):
    delete_folder(folder := held(0.1).parent)
    assert not folder.exists()
