"""What a miniature shows of a player's own kit."""

import pytest

from game.files.scenario import scenario_from
from game.systems.battle import Battle
from game.ui.board import look_of


@pytest.mark.parametrize("model", ["halberd", "pike", "sling", "great_sword"])
def test_a_new_weapon_is_drawn_as_the_one_that_it_is_like(model):
    units = [{"side": "blue", "at": [0, 0], "weapon": "heirloom"}, {"side": "red", "at": [1, 0]}]
    weapons = {"heirloom": {"like": model, "damage": "2d4"}}
    view = Battle(scenario_from({"grid": "..", "weapon": weapons, "unit": units})).view()
    assert look_of(view.figure(1), view).weapon == model
