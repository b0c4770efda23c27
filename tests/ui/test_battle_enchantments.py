"""The spells that change a figure's numbers, cast with the mouse."""

import pytest

from game.core.events import Became
from tests.ui.battlefield import Player, ann, rex, scenario, unit


def aiming(spell):
    setup = scenario(
        ann(powers=[spell]), rex((6, 2)), unit("Bo", "blue", (2, 2)), dice={"save": [1]}
    )
    player = Player(setup)
    player.click("Cast")
    player.settle()
    return player


@pytest.mark.parametrize(
    ("spell", "aim", "state"),
    [
        ("haste", "Bo", "hasted"), ("slow", "Rex", "slowed"), ("enlarge", "Bo", "enlarged"),
        ("fly", "Bo", "flying"), ("protection_from_missiles", "Bo", "missile-proof"),
        ("charm_person", "Rex", "charmed"), ("bane", None, "weakened"),
        ("mirror_image", None, "mirrored"), ("protection_from_evil", None, "protected"),
    ],
)  # fmt: skip
def test_each_is_cast_by_mouse(spell, aim, state):
    player = aiming(spell)
    if aim:
        player.look(aim)
        assert not player.layout_faults()
        assert "danger" not in [ring.style for ring in player.marks.rings]
        player.tap(aim)
    assert state in [event.state for event in player.events(Became)]
    player.close()
