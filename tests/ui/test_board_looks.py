"""What a miniature shows of a player's own kit."""

import pygame
import pytest

from game.files.scenarios.reader import scenario_from
from game.systems.battle import Battle
from game.ui.board import look_of
from game.ui.board.camera import Camera
from game.ui.board.items import draw_items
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


@pytest.mark.parametrize(("side", "foe"), [("red", "blue"), ("blue", "red"), ("green", "red")])
def test_a_dropped_shield_has_its_sides_colour(side, foe):
    bearer = unit("Rex", side, (2, 2), shield=True, hp=1, dex=3)
    units = unit("Ann", foe, (1, 2), dex=16), bearer, unit("Sid", side, (12, 5), dex=3)
    player = Player(scenario(*units, dice={"hit": [19]}), parry="never", shield_sacrifice="never")
    player.tap("Rex")
    assert player["Rex"].down
    camera, surface = Camera(14, 6), pygame.Surface((800, 600))
    draw_items(surface, camera, player.battle.view())
    shield = camera.rect(2, 2).scale_by(0.5).move_to(bottomleft=camera.rect(2, 2).bottomleft)
    red, green, blue, _ = pygame.transform.average_color(surface, shield)
    assert max((red, "red"), (green, "green"), (blue, "blue"))[1] == side
