import struct
import tomllib
from itertools import combinations

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.files.paths import ASSETS
from game.ui.art import Look, emblem, has_icon, icon, liveries, miniature, portrait

SIDES = liveries(["blue", "red", "green", "gold", "purple", "white", "black"])
BLUE = SIDES["blue"]
SOLDIER = Look("veteran", BLUE, "mail", "sword", shield=True)
POSES = ["standing", "prone", "down", "parrying", "surrendered", "asleep"]
ICONS = """
    surprise magic missile melee morale movement
    shield healing_potion scroll wand focus barrel arrow bolt stone
    move run charge withdraw attack lunge shoot throw parry meet_charge sacrifice_shield stand
    mount dismount unhorse change_weapon pick_up reload hide sneak rally turn_undead improvise
    whirl shove trip disarm wait hold break_free kick backstab
    prone stunned asleep held webbed fleeing surrendered hidden invisible blessed burning leader
    down d20 undo hint menu rules save sound mute settings play pause step_back step_forward
    skip_back skip_forward warning check cross star lock flag person computer search plus minus
    trash eye heart logo
"""


def ids(kind):
    text = (ASSETS / "tables" / f"{kind}s.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text)[kind])


BODIES = [*ids("creature"), "fighter", "cleric", "thief", "magic_user"]
BODIES += ["monster", "beast", "undead", "giant"]


def pixels(surface):
    return surface.size, pygame.image.tobytes(surface, "RGBA")


def drawn(look):
    return pixels(miniature(look, 48).surface)


def all_differ(looks):
    return len({drawn(look) for look in looks}) == len(looks)


def extent(look, square):
    """The solid part of a miniature, measured from the centre of its footprint."""
    sprite = miniature(look, square)
    return sprite.surface.get_bounding_rect(128).move(-sprite.anchor[0], -sprite.anchor[1])


def test_every_creature_and_class_has_its_own_miniature_and_portrait():
    looks = [Look(body, BLUE) for body in BODIES]
    assert all_differ(looks)
    assert len({pixels(portrait(look, 40)) for look in looks}) == len(looks)


def test_every_weapon_shows_in_the_hand():
    assert all_differ([replace(SOLDIER, weapon=weapon) for weapon in ids("weapon")])


def test_each_change_of_kit_shows():
    changes = [{"armour": armour} for armour in ("none", "leather", "mail", "plate")]
    changes += [{"shield": False}, {"leader": True}, {"flip": True}, {"livery": None}]
    changes += [{"mount": mount} for mount in ("light_horse", "heavy_warhorse", "wolf")]
    changes += [{"mount": "heavy_warhorse", "barding": True}]
    assert all_differ([replace(SOLDIER, **change) for change in changes])


def test_every_body_shows_every_pose():
    for body in BODIES:
        assert all_differ([Look(body, BLUE, pose=pose) for pose in POSES]), body


@pytest.mark.parametrize("square", [32, 57, 200])
def test_the_fallen_are_grey_and_lie_low(square):
    look = replace(SOLDIER, pose="down")
    colours = pygame.surfarray.array3d(miniature(look, square).surface)
    assert np.ptp(colours, axis=2).max() <= 8
    assert extent(look, square).height < 0.6 * square


def test_a_figure_stands_on_its_square_and_a_large_one_fills_four():
    person = extent(SOLDIER, 100)
    assert 90 <= person.height <= 115
    assert -50 <= person.left < person.right <= 50
    assert 35 <= person.bottom <= 50
    dragon = extent(Look("dragon", BLUE, large=True), 100)
    assert 170 <= dragon.width <= 205
    assert 70 <= dragon.bottom <= 100


def test_facing_left_mirrors_the_figure_about_its_square():
    right, left = extent(SOLDIER, 100), extent(replace(SOLDIER, flip=True), 100)
    assert (left.left, left.right) == pytest.approx((-right.right, -right.left), abs=1)


@pytest.mark.parametrize("pose", POSES)
def test_the_longest_weapons_on_the_biggest_bodies_are_not_cut_off(pose):
    for body, mount in [("troll", ""), ("ogre", ""), ("ogre", "purple_worm"), ("demon", "dragon")]:
        for weapon in ("pike", "lance"):
            look = Look(body, BLUE, weapon=weapon, mount=mount, pose=pose, leader=True)
            alpha = pygame.surfarray.array_alpha(miniature(look, 80).surface)
            # An outline fades out over its last pixel; a cut leaves a solid run.
            for edge in (alpha[0], alpha[-1], alpha[:, 0]):
                assert (edge == 255).sum() <= 2, look


def test_sides_are_told_apart_without_colour():
    def outline(surface):
        return pygame.surfarray.array_alpha(surface) > 128

    def base(livery):
        sprite = miniature(Look("kobold", livery), 64)
        square = pygame.Surface((64, 64), pygame.SRCALPHA)
        square.blit(sprite.surface, (32 - sprite.anchor[0], 32 - sprite.anchor[1]))
        return outline(square)

    assert len({livery.emblem for livery in SIDES.values()}) == len(SIDES)
    for one, other in combinations(SIDES.values(), 2):
        assert (outline(emblem(one, 64)) != outline(emblem(other, 64))).sum() > 100
        assert (base(one) != base(other)).sum() > 40


def test_a_side_named_for_a_colour_wears_it_and_the_rest_take_what_is_left():
    worn = liveries(["Raiders", "Blue", "The Yellow Hand", "Villagers", "blue guard"])
    assert [livery.name for livery in worn.values()] == ["red", "blue", "gold", "green", "purple"]


def test_more_sides_than_liveries_all_get_one():
    worn = liveries([f"side {number}" for number in range(9)])
    assert len(worn) == 9
    assert set(worn.values()) == set(SIDES.values())


def test_side_text_is_readable_on_the_panel():
    def luminance(colour):
        return np.dot((np.array(colour) / 255) ** 2.2, (0.2126, 0.7152, 0.0722)) + 0.05

    for livery in SIDES.values():
        assert luminance(livery.text) / luminance((0x26, 0x28, 0x33)) >= 4.5


@pytest.mark.parametrize(
    ("field", "unknown", "shown"),
    [
        ("body", "flumph", "monster"),
        ("body", "", "monster"),
        ("body", "Orc Chief", "orc"),
        ("body", "dire_wolf", "wolf"),
        ("weapon", "katana", "sword"),
        ("weapon", "bill", "glaive"),
        ("weapon", "elven_bow", "short_bow"),
        ("weapon", "claw", ""),
        ("mount", "camel", "medium_warhorse"),
        ("armour", "bronze", "none"),
        ("pose", "dancing", "standing"),
    ],
)
def test_an_id_with_no_drawing_borrows_the_nearest(field, unknown, shown):
    assert drawn(replace(SOLDIER, **{field: unknown})) == drawn(replace(SOLDIER, **{field: shown}))


def test_a_players_picture_shows_on_the_token_and_the_portrait(tmp_path):
    image = pygame.Surface((30, 70))
    image.fill((255, 0, 255))
    pygame.image.save(image, tmp_path / "héros.png")
    look = replace(SOLDIER, picture=str(tmp_path / "héros.png"))
    sprite = miniature(look, 64)
    for shown in (sprite.surface.get_at(sprite.anchor), portrait(look, 40).get_at((20, 20))):
        assert tuple(shown) == pytest.approx((255, 0, 255, 255), abs=8)
    assert portrait(look, 40).get_at((0, 0)).a == 0
    assert all_differ([replace(look, pose=pose) for pose in POSES] + [replace(look, shield=False)])


def test_an_unreadable_picture_falls_back_to_the_body(tmp_path):
    (tmp_path / "text.png").write_bytes(b"not a picture")
    vast = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 60_000, 60_000)
    (tmp_path / "vast.png").write_bytes(vast)
    for name in ("text.png", "vast.png", "missing.png", ".", "nul\0.png"):
        look = replace(SOLDIER, picture=str(tmp_path / name))
        assert drawn(look) == drawn(SOLDIER)
        assert pixels(portrait(look, 40)) == pixels(portrait(SOLDIER, 40))


def test_every_icon_is_its_own_drawing_and_fills_its_square():
    names = {*ICONS.split(), *ids("weapon"), *ids("spell")}
    for name in names:
        assert has_icon(name), name
        assert icon(name, 32).size == (32, 32)
        assert max(icon(name, 32).get_bounding_rect().size) >= 22, name
    assert len({pixels(icon(name, 32)) for name in names}) == len(names)


def test_an_unknown_icon_is_a_plain_mark():
    assert not has_icon("teapot")
    assert icon("teapot", 24).get_at((12, 12)).a == 255


@pytest.mark.parametrize("body", ["troll", "ogre"])
def test_a_big_creature_on_one_square_towers_over_a_man(body):
    assert extent(Look(body, BLUE), 40).height > 1.3 * extent(Look("veteran", BLUE), 40).height


def test_a_quick_draw_has_a_picture_of_its_own():
    assert has_icon("quick_draw")
    assert pixels(icon("quick_draw", 32)) != pixels(icon("change_weapon", 32))
