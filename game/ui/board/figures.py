"""Draws the pieces, layer by layer, so that no figure hides any part of another's squares."""

import itertools
import time
from collections.abc import Iterable, Mapping
from functools import lru_cache

import pygame
from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.ui.art import Look, Sprite, fitted_miniature
from game.ui.art.raster import render_square
from game.ui.art.sheets import part
from game.ui.board import furniture
from game.ui.board.camera import Camera
from game.ui.board.drawing import around, blit_centred, blit_faded
from game.ui.board.furniture import RING_COLOURS, Fitting, Furniture
from game.ui.board.layout import Layout, layout
from game.ui.board.marks import Marks, RingStyle
from game.ui.board.pieces import Motion, Piece

BASE_OFFSET = 0.27  # of a square: how far below its middle a base lies
# Logical units to a square: the least at which health and badges fit beside a miniature, and the
# least at which a miniature can be told from another.
LEAST_FURNISHED, LEAST_MINIATURE = 24, 14
_LEAST_TAGGED = 34  # and the least at which a tag across a miniature leaves enough of it in view
_WIDEST_TAG = 54
_STILL = Motion()
_SHINS = 0.14  # of a square: how far below its middle the ice ends
_REDRAW_BUDGET = 0.001  # seconds a frame for drawing miniatures anew after a zoom
_MOST_SPRITES = 1200
_LEAST_TOKEN = 5  # logical units
_ARROW, _LIT_ARROW = "#fff8e8", "#ffd23c"


class Sprites:
    """The miniatures of one board. After a zoom each is stretched until it can be redrawn."""

    def __init__(self) -> None:
        self._kept: dict[Look, tuple[int, Sprite]] = {}
        self._budget = 0.0

    def begin_frame(self) -> None:
        self._budget = _REDRAW_BUDGET

    def prepare(self, looks: Iterable[Look], square: int) -> None:
        """Spends a moment on drawing miniatures for a zoom that is coming."""
        until = time.perf_counter() + _REDRAW_BUDGET
        for look in looks:
            fitted_miniature(look, square)
            if time.perf_counter() > until:
                return

    def get(self, look: Look, square: int) -> Sprite:
        size, sprite = self._kept.get(look, (0, None))
        if sprite and size == square:
            return sprite
        if sprite and self._budget <= 0:
            return _stretched(sprite, square / size)
        began = time.perf_counter()
        if len(self._kept) > _MOST_SPRITES:
            self._kept.clear()
        sprite = fitted_miniature(look, square)
        self._kept[look] = square, sprite
        self._budget -= time.perf_counter() - began
        return sprite


class Placed(Struct):
    """A piece as it is on the screen in this frame. A token has no sprite."""

    piece: Piece
    motion: Motion
    box: Rect  # its footprint
    ring: RingStyle | None
    sprite: Sprite | None
    pointed_at: bool

    @property
    def shown(self) -> bool:
        """Whether it is up, and solid enough to carry its furniture."""
        return bool(self.piece.health) and self.motion.alpha > 0.5

    @property
    def face(self) -> Rect:
        """Where its face is. A token has none."""
        return Rect(self.sprite.face).move(self.box.center) if self.sprite else Rect()

    def slots(self, camera: Camera) -> Layout:
        face = self.sprite.face if self.sprite else (0, 0, 0, 0)
        return layout(camera.square, self.piece.size, face, camera.scale)


def place_pieces(
    camera: Camera,
    sprites: Sprites,
    pieces: Iterable[Piece],
    motions: Mapping[int, Motion],
    marks: Marks,
    tokens_below: int = LEAST_FURNISHED,
) -> list[Placed]:
    """Those that are in the window, from the top row down. Far out, they are tokens."""
    square, found = camera.square, []
    near = camera.window.inflate(square, square)
    far_out = square < tokens_below * camera.scale
    rings = {r.figure: style for style in RING_COLOURS for r in marks.rings if r.style == style}
    cursor = camera.rect(*marks.cursor).center if marks.cursor else None
    for piece in pieces:
        motion, side = motions.get(piece.figure, _STILL), square * piece.size
        x, y = camera.to_screen(piece.place + motion.shift)
        box = Rect(round(x - side / 2), round(y - side / 2), side, side)
        if near.colliderect(box):
            sprite = None if far_out else sprites.get(piece.look, square)
            ring = rings.get(piece.figure) if piece.figure else None
            found.append(
                Placed(piece, motion, box, ring, sprite, bool(cursor and box.collidepoint(cursor)))
            )
    found.sort(key=lambda placed: placed.box.bottom)
    return found


def draw_tiles(surface: Surface, camera: Camera, placed: list[Placed]) -> None:
    """Marks the squares of each figure that is ringed, or that has a neighbour."""
    for each in placed:
        if each.ring or (each.sprite and each.shown and each.piece.crowded):
            box = each.box
            if not each.sprite:  # a ring must show round a token, however small
                spread = max(4, round(14 * camera.scale) - box.w)
                box = box.inflate(spread, spread)
            livery = each.piece.look.livery
            tile = furniture.tile(box.w, livery, each.ring, each.pointed_at, camera.scale)
            surface.blit(tile, box)


def draw_miniatures(surface: Surface, camera: Camera, placed: list[Placed]) -> None:
    """What reaches out of a figure's squares goes behind its neighbours. Movers go in front."""
    outer, inner, loose = [], [], []
    for each in placed:
        if not each.sprite:
            _draw_token(surface, camera, each)
            continue
        picture = _picture(each, each.sprite, camera.square)
        (x, y), side = each.box.topleft, each.box.w
        if each.motion is _STILL and each.piece.alpha == 1:
            outside, inside = _split(picture, each.sprite.anchor, side)
            outer += [(strip, (x + left, y + top)) for strip, (left, top) in outside]
            inner.append((inside, (x, y)))
        else:
            loose.append((each, picture, Vector2(each.box.center) - each.sprite.anchor))
    surface.fblits(outer)
    for each, picture, corner in loose:
        if each.motion is _STILL:
            _draw_moved(surface, camera.square, each, picture, corner)
    surface.fblits(inner)
    for each, picture, corner in loose:
        if each.motion is not _STILL:
            _draw_moved(surface, camera.square, each, picture, corner)


def draw_contacts(
    surface: Surface, camera: Camera, placed: list[Placed], contacts: list[tuple[int, int]]
) -> None:
    """Joins each pair of foes in contact by a double arrow across the edge or corner between."""
    standing = {each.piece.figure: each for each in placed if each.sprite}
    length = min(round(camera.square * 0.32), round(28 * camera.scale))
    arrows = []
    for first, second in contacts:
        a, b = standing.get(first), standing.get(second)
        if not (a and b) or a.motion.shift.length() + b.motion.shift.length() > 0.5:
            continue
        point, turn = _meeting(a.piece, b.piece)
        lit = any(each.pointed_at or each.ring in ("active", "hover") for each in (a, b))
        arrow = furniture.contact_arrow(length, turn, _LIT_ARROW if lit else _ARROW)
        arrows.append((arrow, arrow.get_rect(center=camera.to_screen(point))))
    surface.fblits(arrows)
    boxes = [box for _, box in arrows]
    for each in standing.values() if arrows else ():  # an arrow passes behind a face
        if each.sprite and each.motion is _STILL and (face := each.face).collidelist(boxes) >= 0:
            area = Rect(each.sprite.face).move(each.sprite.anchor)
            surface.blit(_picture(each, each.sprite, camera.square), face, area)


def draw_furniture(
    surface: Surface, camera: Camera, placed: list[Placed], marks: Marks
) -> list[tuple[str, Rect]]:
    """Draws health, badges and tags. Returns the words that it drew, with where they are."""
    labels = {ring.figure: (ring.tag, RING_COLOURS[ring.style]) for ring in marks.rings if ring.tag}
    loose = _loose_tags(camera, placed, marks)
    pictures = [(tag.picture, tag.rect.topleft) for tag in loose.values()]
    words = [(tag.text, tag.rect) for tag in loose.values()]
    for each in sorted(placed, key=lambda each: each.motion is not _STILL):
        if not (each.sprite and (each.shown or (each.piece.badges and not each.piece.health))):
            continue
        piece, (x, y) = each.piece, each.box.topleft
        contents = Furniture(
            piece.look.livery,
            piece.health,
            piece.badges,
            marks.morale.get(piece.figure),
            marks.orders.get(piece.figure),
            None if piece.figure in loose else marks.tags.get(piece.figure),
            labels.get(piece.figure),
        )
        if camera.square < LEAST_FURNISHED * camera.scale:  # there is room for one mark alone
            contents = Furniture(contents.livery, (), order=contents.order)
        face = each.sprite.face
        others = [] if each.motion is _STILL else [rect for _, rect in words]
        for fitting in furniture.fittings(contents, camera.square, piece.size, face, camera.scale):
            spot = fitting.rect.move(x, y)
            if fitting.text:
                if spot.collidelist(others) >= 0:
                    continue  # in passing over another figure's words
                words.append((fitting.text, spot))
            pictures.append((fitting.picture, spot.topleft))
    surface.fblits(pictures)
    return words


def _loose_tags(camera: Camera, placed: list[Placed], marks: Marks) -> dict[int, Fitting]:
    """On small squares, each target's tag where it touches the figure and hides nobody."""
    if not marks.tags or camera.square >= _LEAST_TAGGED * camera.scale:
        return {}
    standing = [each for each in placed if each.shown]
    taken, found = [each.box for each in standing], {}
    for each in standing:
        if not (tag := marks.tags.get(each.piece.figure)):
            continue
        box = each.box
        sides = (
            {"midbottom": box.midtop},
            {"midtop": box.midbottom},
            {"midright": box.midleft},
            {"midleft": box.midright},
        )
        widths = round(_WIDEST_TAG * camera.scale), box.w
        forms = (furniture.loose_tag(tag, width, camera.scale) for width in widths)
        for form, side in itertools.product(forms, sides):
            spot = form.rect.move_to(**side)
            if camera.window.contains(spot) and spot.collidelist(taken) < 0:
                taken.append(spot)
                found[each.piece.figure] = replace(form, rect=spot)
                break
    return found


def _meeting(a: Piece, b: Piece) -> tuple[Vector2, int]:
    """The place on the map where two footprints touch, and the angle of the line across it."""
    low, high = Vector2(), Vector2()
    for axis in (0, 1):
        low[axis] = max(piece.place[axis] - piece.size / 2 for piece in (a, b))
        high[axis] = min(piece.place[axis] + piece.size / 2 for piece in (a, b))
    if high.x > low.x:  # one above the other: between the health above and the head below
        return Vector2(high.x - 0.24, low.y + 0.04), 90
    if high.y > low.y:
        return Vector2(low.x, high.y - 0.58), 0
    way = b.place - a.place
    return low, 45 if way.x * way.y > 0 else -45


def _picture(placed: Placed, sprite: Sprite, square: int) -> Surface:
    """The sprite's picture, iced, webbed or outlined as the figure is."""
    picture, piece = sprite.surface, placed.piece
    if piece.coating == "ice":
        picture = _iced(picture, round(sprite.anchor[1] + square * piece.size * _SHINS))
    elif piece.coating == "web":
        picture = _webbed(sprite, square * piece.size)
    return picture


def _draw_moved(
    surface: Surface, square: int, placed: Placed, picture: Surface, corner: Vector2
) -> None:
    """Draws a whole miniature, lifted, flashed, faded and tilted as its motion says."""
    motion = placed.motion
    alpha, lift = placed.piece.alpha * motion.alpha, Vector2(0, motion.lift * square)
    corner = corner - lift
    if motion.flash > 0.05:
        picture = picture.copy()
        glare = round(200 * motion.flash)
        picture.fill((glare, glare * 3 // 4, glare * 3 // 5), None, pygame.BLEND_RGB_ADD)
    if abs(motion.tilt) < 0.5:
        blit_faded(surface, picture, (round(corner.x), round(corner.y)), alpha)
        return
    pivot = placed.box.center - lift + (0, BASE_OFFSET * placed.box.h)
    centre = pivot + (corner + Vector2(picture.size) / 2 - pivot).rotate(motion.tilt)
    blit_centred(surface, pygame.transform.rotozoom(picture, -motion.tilt, 1), centre, alpha)


def _draw_token(surface: Surface, camera: Camera, placed: Placed) -> None:
    piece = placed.piece
    if piece.look.pose != "down":
        across = max(placed.box.w, round(_LEAST_TOKEN * camera.scale))
        hp, troubled = piece.health[0].now if piece.health else None, piece.troubled
        picture = furniture.token(piece.look.livery, across, camera.scale, hp, troubled)
        alpha = piece.alpha * placed.motion.alpha
        blit_centred(surface, picture, Vector2(placed.box.center), alpha)


@lru_cache(maxsize=512)
def _split(
    picture: Surface, anchor: tuple[int, int], side: int
) -> tuple[list[tuple[Surface, tuple[int, int]]], Surface]:
    """A sprite's parts outside its footprint, each with its offset from that, and the rest."""
    own = Rect(anchor[0] - side // 2, anchor[1] - side // 2, side, side)
    inside = Surface(own.size, pygame.SRCALPHA)
    inside.blit(picture, (-own.x, -own.y))
    strips = around(own, picture.get_rect())
    return [(picture.subsurface(s), (s.x - own.x, s.y - own.y)) for s in strips], inside


@lru_cache(maxsize=64)
def _iced(picture: Surface, base: int) -> Surface:
    """The picture tinted like ice above the row `base`, for a figure that is held."""
    ice = pygame.transform.grayscale(picture)
    ice.fill((190, 225, 255), None, pygame.BLEND_RGB_MULT)
    ice.fill((50, 85, 105), None, pygame.BLEND_RGB_ADD)
    own = Rect(0, base, picture.width, picture.height)  # or any side would pass for blue
    ice.fill((0, 0, 0, 0), own)
    ice.blit(picture, own, own)
    return ice


@lru_cache(maxsize=64)
def _webbed(sprite: Sprite, side: int) -> Surface:
    """The sprite's picture under a web, which leaves its face clear."""
    webbed, face = sprite.surface.copy(), Rect(sprite.face).move(sprite.anchor)
    web = render_square(part("effects", "strands"), round(side * 0.8), 64)
    blit_centred(webbed, web, Vector2(sprite.anchor[0], sprite.anchor[1] + side * 0.08))
    webbed.fill((0, 0, 0, 0), face)
    webbed.blit(sprite.surface, face, face)
    return webbed


@lru_cache(maxsize=256)
def _stretched(sprite: Sprite, by: float) -> Sprite:
    x, y, left, top, width, height = (round(n * by) for n in (*sprite.anchor, *sprite.face))
    picture = pygame.transform.smoothscale_by(sprite.surface, by)
    return Sprite(picture, (x, y), (left, top, width, height))
