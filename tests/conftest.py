import gc
import itertools
import os
import random
import secrets

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the game sets it; tests import numpy sooner

gc.set_threshold(2000, 5, 200)  # likewise


def pytest_addoption(parser):
    parser.addoption("--luck", default="0", help="varies the seeds that the game draws for itself")


def pytest_runtest_setup(item):
    """The game draws its own seeds from `secrets`. Each test gets the same ones at every run."""
    draws = random.Random(item.nodeid + item.config.getoption("--luck"))
    secrets.randbits, secrets.randbelow = draws.getrandbits, draws.randrange


def pytest_collection_finish():
    gc.freeze()  # or every full collection would go through thousands of tests and their modules


@pytest.fixture(scope="session")
def spare_folders(tmp_path_factory):
    """Paths that do not exist yet. Each `tmp_path` costs more than most tests of a rule."""
    top = tmp_path_factory.mktemp("homes")
    return (top / str(number) for number in itertools.count())


@pytest.fixture(autouse=True)
def home(request, spare_folders, monkeypatch):
    """Each test has a data folder of its own, so none touches the player's."""
    has_own = "tmp_path" in request.fixturenames
    folder = request.getfixturevalue("tmp_path") / "home" if has_own else next(spare_folders)
    monkeypatch.setenv("SHIELDBREAK_HOME", str(folder))
    return folder
