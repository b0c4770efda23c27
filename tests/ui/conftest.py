import pytest

from tests.ui.driver import Driver


@pytest.fixture
def drive():
    """`drive(scene, size=..., **settings)` gives a Driver with the scene on the screen."""
    return Driver
