"""Things that lie on the ground."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.systems.view import View
from game.ui.art import icon
from game.ui.art.livery import NEUTRAL
from game.ui.board.camera import Camera, middle
from game.ui.board.drawing import blit_centred, disc
from game.ui.board.looks import livery_of


def draw_items(surface: Surface, camera: Camera, view: View) -> None:
    """Draws what lies on the ground: barrels in the middle of a square, the rest in corners."""
    counts: dict[tuple[int, int], int] = {}
    sides = view.item_sides()
    for entity, square, item in view.items:
        kind, point = view.content.items.get(item.id), camera.to_screen(middle(square))
        if item.id == "barrel" or (kind and not kind.portable):
            across = round(camera.square * 0.78)
        else:
            n = counts[square] = counts.get(square, -1) + 1
            across = round(camera.square * 0.5)
            point += Vector2(-0.24, 0.24).rotate(-90 * n + n // 4 * 30) * camera.square
        if surface.get_clip().colliderect(Rect(point, (0, 0)).inflate(across, across)):
            blit_centred(surface, _shadow(across), point + Vector2(0.06, 0.36) * across, 0.3)
            livery = livery_of(view.scenario, sides[entity]) or NEUTRAL
            blit_centred(surface, icon(item.id, across, livery), point)


@lru_cache(maxsize=16)
def _shadow(across: int) -> Surface:
    return pygame.transform.smoothscale_by(disc(across, "#000000"), (0.95, 0.4))
