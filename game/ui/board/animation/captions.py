"""Text in an animation: rising words, the die, and the banner."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.ui.art.raster import outlined, render_square
from game.ui.art.sheets import dye, part
from game.ui.board.animation.gestures import ease_out
from game.ui.board.animation.stage import Caption
from game.ui.board.camera import Camera
from game.ui.board.drawing import blit_centred, outlined_text
from game.ui.toolkit import Ui, fonts, skins, theme

_DIE = 46  # logical units
_DIE_COLOURS = {"rolling": "#5c6488", "passed": "#2c9a4c", "failed": "#a83a34"}
_PLATE = theme.Skin("#2a2c38", "#15151b", "#8f7542", 8)


class _Placement:
    """Keeps a caption off other text. Once pushed aside, it stays there."""

    def __init__(self, text: str) -> None:
        self._text, self._shift = text, Vector2()

    def take(self, ui: Ui, wanted: Rect, window: Rect) -> Rect | None:
        wanted = wanted.clamp(window)
        if spot := ui.floats.place(wanted.move(self._shift), window):
            self._shift = Vector2(spot.topleft) - wanted.topleft
            ui.note_text(self._text, spot)
        return spot


def rising_text(place: Vector2, text: str, colour: str, size: int) -> Caption:
    """Text that rises from `place` and fades."""
    placement = _Placement(text)

    def caption(ui: Ui, camera: Camera, share: float) -> None:
        zoom = max(0.8, min(1.3, camera.square / camera.scale / 50)) * camera.scale
        picture = outlined_text(text, round(size * zoom), colour)
        point = camera.to_screen(place) - (0, 16 * ease_out(share) * zoom)
        if not camera.window.inflate(0, 4 * camera.square).collidepoint(point):
            return
        leading = round(size * zoom * 0.3)
        wanted = picture.get_rect(center=point).inflate(0, -leading)
        if room := placement.take(ui, wanted, camera.window):
            if share < 0.12:
                picture = pygame.transform.smoothscale_by(picture, 1 + 4 * (0.12 - share))
            blit_centred(ui.surface, picture, Vector2(room.center), (1 - share) * 4)

    return caption


def die(
    fighters: FRect,
    others: Sequence[Vector2],
    roll: int,
    need: str,
    verdict: str,
    passed: bool,
    settles: float,
) -> Caption:
    """The d20 on a plate beside the fighters. It comes to rest at the share `settles`."""
    chosen: list[int] = []
    placement = _Placement(need)

    def caption(ui: Ui, camera: Camera, share: float) -> None:
        surface, scale, settled = ui.surface, camera.scale, share >= settles
        plate = _plate(need, verdict, passed, settled, scale)
        spots = _spots(fighters, plate.get_rect(), camera)
        if not chosen:  # once, so that it does not jump about as the camera moves
            obstacles = [
                camera.rect(0, 0).move_to(center=camera.to_screen(place)) for place in others
            ]
            obstacles += ui.floats.taken
            inside = camera.window.contains
            costs = [len(at.collidelistall(obstacles)) + 100 * (not inside(at)) for at in spots]
            chosen.append(costs.index(min(costs)))
        if not (room := placement.take(ui, spots[chosen[0]], camera.window)):
            return
        alpha = min(share * 25, (1 - share) * 8)
        blit_centred(surface, plate, Vector2(room.center), alpha)
        point = Vector2(room.x + room.h / 2 + 2 * scale, room.centery)
        across = round(_DIE * scale)
        if settled:
            face = die_face(across, "passed" if passed else "failed", roll)
            if (swell := 1.3 - 4 * (share - settles)) > 1:
                face = pygame.transform.smoothscale_by(face, swell)
        else:
            left = 1 - share / settles
            face = die_face(across, "rolling", int(left * 5) * 7 % 20 + 1)
            face = pygame.transform.rotozoom(face, 400 * left**1.5, 0.9)
            point.y -= abs(math.sin(left * 2 * math.pi)) * 12 * left * scale
        blit_centred(surface, face, point, alpha)

    return caption


def _spots(fighters: FRect, plate: Rect, camera: Camera) -> list[Rect]:
    """Places for the die, the best first. Overhead is last, since damage is shown there."""
    side = camera.square
    box = Rect(camera.to_screen(Vector2(fighters.topleft)), Vector2(fighters.size) * side)
    box.inflate_ip(side * 0.5, side * 0.4)
    return [
        plate.move_to(midtop=box.midbottom),
        plate.move_to(midleft=box.midright),
        plate.move_to(midright=box.midleft),
        plate.move_to(topleft=box.bottomright),
        plate.move_to(topright=box.bottomleft),
        plate.move_to(midbottom=(box.centerx, box.top - side * 0.4 - 36 * camera.scale)),
    ]


@lru_cache(maxsize=64)
def _plate(need: str, verdict: str, passed: bool, settled: bool, scale: float) -> Surface:
    above = fonts.render(need, "bold", round(13 * scale), theme.TEXT)[0]
    colour = theme.GOOD if passed else theme.BAD
    below = fonts.render(verdict, "title", round(15 * scale), colour)[0]
    height = round((_DIE + 2) * scale)
    left = height + round(4 * scale)
    width = left + max(above.width, below.width, round(62 * scale)) + round(10 * scale)
    plate = Surface((width, height), pygame.SRCALPHA)
    skins.stretch(plate, skins.box(_PLATE, height, scale), plate.get_rect())
    plate.blit(above, above.get_rect(midleft=(left, height * 0.3)))
    if settled:
        plate.blit(below, below.get_rect(midleft=(left, height * 0.68)))
    return plate


@lru_cache(maxsize=128)
def die_face(across: int, state: str, number: int | str) -> Surface:
    face = _blank(across, state).copy()
    blit_centred(
        face, outlined_text(str(number), round(across * 0.44), "#ffffff"), Vector2(across / 2)
    )
    return face


@lru_cache(maxsize=12)
def _blank(across: int, state: str) -> Surface:
    return render_square(
        outlined(dye(part("effects", "die"), {"side": _DIE_COLOURS[state]})), across, 60
    )


def banner(text: str) -> Caption:
    placement = _Placement(text)

    def caption(ui: Ui, camera: Camera, share: float) -> None:
        window, ribbon = camera.window, _ribbon(text, camera.scale)
        slide = (1 - ease_out(share * 4)) * 40 * camera.scale
        point = Vector2(window.centerx - slide, window.y + window.h * 0.2)
        solid = ribbon.get_rect(center=point).inflate(-200 * camera.scale, 0)  # its ends fade
        if room := placement.take(ui, solid, window):
            blit_centred(ui.surface, ribbon, Vector2(room.center), min(share * 7, (1 - share) * 4))

    return caption


@lru_cache(maxsize=2)
def _ribbon(text: str, scale: float) -> Surface:
    title = outlined_text(text, round(30 * scale), theme.GOLD, "title")
    ribbon = Surface((title.width + round(320 * scale), round(58 * scale)), pygame.SRCALPHA)
    ribbon.fill(theme.GOLD)
    ribbon.fill(theme.NIGHT, ribbon.get_rect().inflate(0, -2 * max(1, round(1.4 * scale))))
    ends = np.clip((1 - abs(np.linspace(-1, 1, ribbon.width))) * 2.2, 0, 1)
    pygame.surfarray.pixels_alpha(ribbon)[:] = 225 * ends[:, None]
    blit_centred(ribbon, title, Vector2(ribbon.size) / 2)
    return ribbon
