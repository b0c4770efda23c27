"""Nothing on the board covers a face, and no figure covers another's base or health."""

import itertools
import re
from unittest import mock

import numpy as np
import pygame
import pytest
from msgspec.structs import replace
from pygame import Rect, Surface

from game.files.scenarios.reader import scenario_from
from game.systems.battle import Battle
from game.ui.art import Look, doll, fitted_miniature, liveries, miniatures, sheets
from game.ui.board import Badge, Callout, Marks, Ring, TargetTag, figures, look_of
from game.ui.board.camera import Camera, Shot, middle
from game.ui.board.furniture import Furniture, Health, fittings
from game.ui.board.layout import layout
from game.ui.board.pieces import Piece, contact_pairs
from tests.ui.battlefield import Player, ann, rex, scenario, unit
from tests.ui.test_art import POSES, ids

BLUE, RED = liveries(["blue", "red"]).values()
CLOSE = [56, 64]  # the zooms of a melee at 1024x640 and at 1366x768
BADGES = tuple(Badge(name) for name in ("blessed", "burning", "stunned"))


def shipped_looks():
    """Each creature and class in its own kit and in each pose, each weapon, and each mount."""
    rows = [{"creature": name} for name in ids("creature")]
    rows += [{"class": name} for name in ("fighter", "cleric", "thief", "magic_user")]
    units = [row | {"side": ("blue", "red")[n % 2], "at": [3 * n, 0]} for n, row in enumerate(rows)]
    grid = "\n".join(["." * 3 * len(units)] * 2)
    view = Battle(scenario_from({"grid": grid, "unit": units}), wait=True).view()
    own = [replace(look_of(figure, view), livery=BLUE) for figure in view.figures]
    looks = [replace(look, pose=pose) for look in own for pose in POSES if pose != "down"]
    soldier = Look("veteran", BLUE, "plate", "lance", shield=True, leader=True)
    looks += [replace(soldier, weapon=weapon) for weapon in ids("weapon")]
    horses = [name for name in ids("creature") if "horse" in name]
    for body, horse in itertools.product(("knight", "kobold", "wizard", "ogre"), horses):
        looks.append(replace(soldier, body=body, mount=horse, barding=True))
    return [replace(look, flip=n % 2 == 1) for n, look in enumerate(looks)]


LOOKS = shipped_looks()


def everything(look):
    health = (Health(128, 130), Health(12, 20))[: 2 if look.mount else 1]
    return Furniture(BLUE, health, BADGES, Badge("morale"), Badge("attack"), TargetTag(1, 0.35))


@pytest.mark.parametrize("square", [28, 40, *CLOSE])
def test_all_the_furniture_is_in_the_figures_own_squares_and_off_its_face_and_health(square):
    for look in LOOKS:
        size, face = 2 if look.large else 1, fitted_miniature(look, square).face
        slots, own = layout(square, size, face, 1.0), Rect(0, 0, square * size, square * size)
        drawn = [each.rect for each in fittings(everything(look), square, size, face, 1.0)]
        assert own.contains(slots.face) and all(map(own.contains, drawn)), look
        assert slots.face.collidelist(drawn) < 0, look
        assert [rect for rect in drawn if rect.colliderect(slots.health)] == [slots.health], look
        if square in CLOSE:  # a condition, morale and an order all have room
            assert len(slots.left + slots.right) >= (3 if look.pose not in doll.LYING else 1), look


@pytest.mark.parametrize("square", [28, 34, 40, 48, *CLOSE])
def test_a_badges_number_is_clear_of_the_tag_and_is_not_said_twice(square):
    wavering = Badge(text="42%", word="Flee 42%")
    faces = {(fitted_miniature(look, 64).face, 2 if look.large else 1) for look in LOOKS[::7]}
    kinds = (wavering, Badge(text="!")), (None, TargetTag(1, 0.35)), (BADGES[:1], BADGES * 3)
    for (face, size), morale, tag, badges in itertools.product(faces, *kinds):
        face = tuple(round(length * square / 64) for length in face)
        contents = Furniture(BLUE, (Health(5, 8),), badges, morale, None, tag)
        words = {f.text: f.rect for f in fittings(contents, square, size, face, 1.0) if f.text}
        assert not {"42%", "Flee 42%"} <= set(words)
        for a, b in itertools.combinations(words.values(), 2):
            assert min(a.clip(b).size) <= 1, words  # round badges share a pixel


def differing(a, b, by=4):
    """Which pixels of two pictures differ by more than so much in some colour."""
    a, b = (pygame.surfarray.array3d(each) for each in (a, b))
    red, green, blue = np.moveaxis(np.maximum(a, b) - np.minimum(a, b) > by, 2, 0)
    return red | green | blue


def test_the_place_given_for_a_face_is_where_its_eyes_are_drawn():
    with_eyes = 0
    for look in (look for look in LOOKS if look.pose in ("standing", "prone")):
        sprite = fitted_miniature(look, 64)
        blinded = sheets.shut_eyes(doll.figure(replace(look, compact=True)))
        with mock.patch.object(miniatures.doll, "figure", return_value=blinded):
            shut = fitted_miniature.__wrapped__(look, 64)
        eyes = np.argwhere(differing(sprite.surface, shut.surface, 40)) - sprite.anchor
        if len(eyes) and not look.mount:
            with_eyes += 1
            assert Rect(sprite.face).collidepoint(eyes.mean(axis=0)), look
    assert with_eyes > 60


def painted(pieces, square, marks=None, contacts=()):
    """The squares of the first piece, which is at (1, 1)."""
    camera = Camera(4, 4)
    camera.frame(Rect(0, 0, 4 * square, 4 * square), 1.0)
    camera.cut_to(Shot(pygame.Vector2(2, 2), square))
    surface, marks = Surface(camera.window.size), marks or Marks()
    surface.set_clip(box := camera.rect(1, 1, pieces[0].size, pieces[0].size))
    placed = figures.place_pieces(camera, figures.Sprites(), pieces, {}, marks)
    figures.draw_tiles(surface, camera, placed)
    figures.draw_miniatures(surface, camera, placed)
    figures.draw_contacts(surface, camera, placed, list(contacts))
    figures.draw_furniture(surface, camera, placed, marks)
    return surface.subsurface(box)


def solid(look, square):
    """Which pixels of its own squares the look covers."""
    sprite, side = fitted_miniature(look, square), square * (2 if look.large else 1)
    surface = Surface((side, side), pygame.SRCALPHA)
    surface.blit(sprite.surface, [side // 2 - axis for axis in sprite.anchor])
    return pygame.surfarray.array_alpha(surface) >= 253


def within(rect):
    return np.s_[rect.left : rect.right, rect.top : rect.bottom]


@pytest.mark.parametrize("square", CLOSE)
def test_surrounded_by_the_worst_neighbours_a_figure_loses_no_pixel_of_face_base_or_health(square):
    bullies = [
        Look("ogre", RED, weapon="pike", leader=True),
        Look("troll", RED, weapon="great_club", pose="surrendered", flip=True),
        Look("knight", RED, "plate", "lance", mount="heavy_warhorse", leader=True),
        Look("ogre", RED, weapon="halberd", pose="parrying", flip=True),
    ]
    for n, look in enumerate(LOOKS):
        size = 2 if look.large else 1
        me = Piece(1, look, middle((1, 1), size), everything(look).health)
        ring = [at for at in itertools.product(range(size + 2), repeat=2) if {0, size + 1} & {*at}]
        crowd = [
            Piece(2 + k, bullies[(n + k) % 4], middle(at), (Health(9, 9),), BADGES, crowded=True)
            for k, at in enumerate(ring)
        ]
        own, alone = solid(look, square), painted([me], square)
        assert not (own & differing(painted([me, *crowd], square), alone)).any(), look

        everybody = range(1, len(crowd) + 2)
        marks = Marks(
            rings=[Ring(figure, "target") for figure in everybody],
            tags=dict.fromkeys(everybody, TargetTag(0.65, 0.3)),
            morale=dict.fromkeys(everybody, Badge("morale")),
            orders=dict.fromkeys(everybody, Badge("attack")),
        )
        contacts = [(1, other.figure) for other in crowd]
        marked = painted([replace(me, badges=BADGES), *crowd], square, marks, contacts)
        hidden = differing(marked, alone)
        slots = layout(square, size, fitted_miniature(look, square).face, 1.0)
        assert not (hidden & own)[within(slots.face)].any(), look
        assert not hidden[within(slots.health.inflate(-4, -4))].any(), look


def test_an_ogre_is_no_taller_than_his_square_but_plainly_bigger_than_a_man():
    ogre, man, kobold = (
        solid(Look(b, BLUE), 64)[:, :40].sum() for b in ("ogre", "veteran", "kobold")
    )
    assert ogre > 1.5 * man > 1.5 * kobold


def test_each_number_of_hit_points_and_each_share_of_them_looks_different():
    def plate(health):
        (only,) = fittings(Furniture(BLUE, (health,)), 56, 1, (-7, -24, 14, 14), 1.0)
        return pygame.image.tobytes(only.picture, "RGBA")

    healths = [Health(n, n) for n in range(1, 130)] + [Health(4, most) for most in (6, 9, 20)]
    assert len(set(map(plate, healths))) == len(healths)


def test_badges_that_have_no_room_are_counted():
    face, many = (-7, -24, 14, 14), tuple(Badge(text=str(n)) for n in range(7))

    def last_badge(badges):
        *shown, _ = fittings(Furniture(BLUE, (Health(1, 1),), badges), 56, 1, face, 1.0)
        assert len(shown) == 4
        return shown[-1].picture

    assert last_badge(many) is last_badge((*many[:3], Badge(text="+4")))


def packed(size=(1024, 640), dice=None, **settings):
    crowd = [
        unit(f"{side} {x}{y}", side, (x, y), creature=("ogre", "pikeman", "knight")[(x + y) % 3])
        for x, y in itertools.product(range(9, 13), range(5, 9))
        for side in ["blue" if x < 11 else "red"]
    ]
    grid = "\n".join(["." * 24] * 14)
    return Player(
        scenario(*crowd, grid=grid, phase="melee", dice=dice or {}), size=size, **settings
    )


def faces(player, dt=0.1):
    """Where each is, in one more frame."""
    with mock.patch.object(figures, "draw_furniture", wraps=figures.draw_furniture) as draw:
        player.step(dt=dt)
    return [each.face for each in draw.call_args.args[2] if each.piece.figure]


def words_on_faces(player):
    seen = faces(player)
    room = next(region.rect for region in player.ui.regions if region.id[2] == "board")
    words = [each for each in player.ui.drawn if each.text and room.contains(each.rect)]
    return [each.text for each in words if each.rect.collidelist(seen) >= 0]


@pytest.mark.parametrize(("size", "square"), [((1024, 640), 56), ((1366, 768), 64)])
def test_a_packed_melee_opens_close_up_and_its_floating_words_keep_off_faces(size, square):
    player = packed(
        size, {"hit": [19] * 3}, speed="normal", parry="never", shield_sacrifice="never"
    )
    player.wait(1)
    room = next(region.rect for region in player.ui.regions if region.id[2] == "board")
    assert player.screen.board.rect_of((9, 5)).w == square
    assert room.contains(player.screen.board.rect_of((9, 5), 4))
    player.screen.play(next(iter(player.battle.decision.options("attack"))))
    said = set()
    for _ in range(20):
        assert not words_on_faces(player)
        said |= set(player.texts())
    assert any(text.startswith("\N{MINUS SIGN}") for text in said)


def test_names_and_tags_in_a_crowd_lie_on_their_own_figures_and_off_faces():
    player, marks = packed(), Marks()
    a, b, c = (player[name] for name in ("blue 106", "red 117", "red 115"))
    marks.callouts.append(Callout(a.id, "Aldric"))
    marks.rings.append(Ring(b.id, "danger", "May be hit by a stray"))
    marks.tags[c.id] = TargetTag(0.65, 0.3)
    board, draw = player.screen.board, player.screen.board.draw
    with mock.patch.object(board, "draw", lambda *args: draw(*args[:3], marks, *args[4:])):
        assert not words_on_faces(player)
    drawn = {each.text: each.rect for each in player.ui.drawn}
    for figure, text in ((a, "Aldric"), (b, "May be hit by a stray"), (c, "65% · 30% fells")):
        assert board.rect_of(figure.at).collidepoint(drawn[text].center)


def test_a_condition_is_written_on_its_figure():
    # A target's chances would take the word's place, so Rex lies out of Ann's reach.
    player = Player(scenario(ann(), rex((13, 2), prone=True), unit("Tom", "red", (2, 2), dex=3)))
    word = next(each.rect for each in player.ui.drawn if each.text == "Prone")
    assert player.screen.board.rect_of(player["Rex"].at).contains(word)


def test_arrows_join_just_those_whom_the_rules_hold_in_contact():
    others = unit("Sly", "blue", (2, 3), hidden=True), unit("Far", "red", (4, 2))
    player = Player(scenario(ann(), rex(), unit("Bea", "blue", (1, 1)), *others), {"red": "easy"})
    pairs = {
        frozenset(map(player.battle.view().name, p)) for p in contact_pairs(player.battle.view())
    }
    assert pairs == {frozenset({"Ann", "Rex"}), frozenset({"Bea", "Rex"})}
    joined = pygame.surfarray.array3d(player.app.surface)
    with mock.patch("game.ui.board.widget.contact_pairs", return_value=[]):
        player.step()
    changed = (pygame.surfarray.array3d(player.app.surface) != joined).any(axis=2)
    cell = player.screen.board.rect_of((2, 2))
    for point, arrow in ((cell.midleft, True), (cell.topleft, True), (cell.midright, False)):
        assert changed[within(Rect(0, 0, 8, 16).move_to(center=point))].any() == arrow


@pytest.mark.parametrize("steps", [0, -2])
def test_far_out_a_targets_chance_lies_beside_it_and_hides_nobody(steps):
    foes = [unit(f"Foe {x}{y}", "red", (x, y)) for x in (30, 31) for y in (8, 9)]
    setup = scenario(ann(weapon="long_bow"), *foes, grid="\n".join(["." * 36] * 20))
    player = Player(setup, size=(1366, 768))
    player.screen.board.zoom(steps)
    player.step()
    boxes = [player.screen.board.rect_of(each.at) for each in player.battle.view().figures]
    tags = [each.rect for each in player.ui.drawn if re.fullmatch(r"\d+%", each.text)]
    assert boxes[0].w < 34 and len(tags) == len(foes)
    assert all(t.collidelist(boxes) < 0 <= t.inflate(2, 2).collidelist(boxes) for t in tags)


def test_the_legend_makes_way_for_whoever_stands_in_its_corner():
    grid = "\n".join(["." * 24] * 13)
    player = Player(scenario(ann((1, 12)), rex((3, 12)), unit("Bo", "red", (2, 11)), grid=grid))
    player.key("f", "f2")
    player.foresee()
    player.step()
    legend = next(each.rect for each in player.ui.drawn if each.text == "Likely damage")
    boxes = [player.screen.board.rect_of(each.at) for each in player.battle.view().figures]
    assert legend.collidelist(boxes) < 0
