from functools import lru_cache

import pytest

from game.ui.board import table
from tests.ui.driver import Driver


@pytest.fixture
def drive():
    """`drive(scene, size=..., **settings)` gives a Driver with the scene on the screen."""
    return Driver


@pytest.fixture(scope="session", autouse=True)
def painted_ground():
    """The game keeps the ground of two maps. The tests come back to a dozen again and again."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(table, "_ground", lru_cache(16)(table._ground.__wrapped__))
        yield
