"""What a miniature shows of a player's own kit."""

import pygame
import pytest

from game.files.scenarios.reader import scenario_from
from game.systems.battle import Battle
from game.ui.board import look_of
from tests.ui.battlefield import MAGE, Player, ann, rex, scenario, unit


@pytest.mark.parametrize("model", ["halberd", "pike", "sling", "great_sword"])
def test_a_new_weapon_is_drawn_as_the_one_that_it_is_like(model):
    units = [{"side": "blue", "at": [0, 0], "weapon": "heirloom"}, {"side": "red", "at": [1, 0]}]
    weapons = {"heirloom": {"like": model, "damage": "2d4"}}
    view = Battle(scenario_from({"grid": "..", "weapon": weapons, "unit": units})).view()
    assert look_of(view.figure(1), view).weapon == model


def mean_colour(player, top, height):
    """Of a band across the middle of Rex, in shares of his square."""
    player.look((13, 0))
    player.wait(4)
    cell = player.ui.px(player.screen.board.rect_of(player["Rex"].at))
    band = (cell.x + cell.w * 0.3, cell.y + cell.h * top, cell.w * 0.4, cell.h * height)
    return pygame.Color(pygame.transform.average_color(player.app.surface, band))


def test_the_held_turn_to_ice_on_a_base_of_their_sides_colour():
    caster = ann(**MAGE, spells=["hold_person"])
    others = rex((6, 2)), unit("Sid", "red", (12, 5), creature="skeleton")
    player = Player(scenario(caster, *others, dice={"save": [1]}))
    before = mean_colour(player, 0.25, 0.3)
    player.press("Cast")
    player.tap("Rex")
    body, base = mean_colour(player, 0.25, 0.3), mean_colour(player, 0.85, 0.08)
    assert player["Rex"].held and before.r > before.b
    assert body.b > body.r + 30 and base.r > base.b + 30


def test_the_webbed_are_drawn_under_a_web():
    caster = ann(**MAGE, spells=["web"])
    player = Player(scenario(caster, rex((3, 2)), unit("Sid", "red", (12, 5))))
    before = mean_colour(player, 0.2, 0.4)
    player.press("Cast")
    player.tap((3, 2))
    assert player["Rex"].webbed and mean_colour(player, 0.2, 0.4).b > before.b + 25
