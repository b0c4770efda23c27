import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a data folder of its own, so none touches the player's."""
    folder = tmp_path / "home"
    monkeypatch.setenv("SHIELDBREAK_HOME", str(folder))
    return folder
