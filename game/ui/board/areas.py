"""Draws objective and deployment areas, and the terrain and heights that the rules use."""

import math
from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from game.core.board import Board, Square
from game.core.scenario import Area
from game.rules.ending import objectives
from game.systems.view import View
from game.ui.art import emblem
from game.ui.board.camera import Camera
from game.ui.board.drawing import blit_centred, outlined_text
from game.ui.board.looks import livery_of
from game.ui.board.regions import Style, draw_region

_TINTS = {
    "open": (20, 20, 28, 50),
    "shadow": (96, 64, 170, 130),
    "rough": (206, 140, 52, 130),
    "water": (70, 170, 240, 130),
    "cover": (24, 150, 70, 140),
    "deep": (16, 44, 150, 170),
    "wall": (150, 34, 40, 150),
}
_LABEL_STRAYS = 4  # squares from its area, at the most, to get clear of a crowd
_AREA_WORDS = {"hold": "Hold", "escape": "Escape"}


def draw_areas(surface: Surface, camera: Camera, view: View, deploying: bool) -> None:
    """Outlines and labels the areas of objectives, and of deployment while `deploying`."""
    scenario, grid = view.scenario, view.board.grid
    areas: dict[Area, list[tuple[str, str]]] = {}
    for objective in scenario.objectives if view.uses(objectives.ID) else ():
        if objective.area:
            word = _AREA_WORDS.get(objective.kind, "")
            areas.setdefault(objective.area, []).append((objective.side, word))
    for side in scenario.sides if deploying else ():
        if side.deploy:
            areas.setdefault(side.deploy, []).append((side.id, "Deploy"))
    for area, claims in areas.items():
        liveries = [livery_of(scenario, side) for side, _ in claims]
        colour = liveries[0].text if len(claims) == 1 and liveries[0] else (255, 236, 190)
        draw_region(surface, camera, grid.block(*area), grid.stride, Style(colour, 34, dashes=3))
        if camera.square < 18:
            continue
        px = max(12, min(round(camera.square * 0.3), round(16 * camera.scale)))
        row = [emblem(livery, round(px * 1.3)) for livery in liveries]
        row.append(outlined_text(claims[0][1], px, "#fff8e4"))
        width = sum(picture.width + 2 for picture in row)
        wide = math.ceil((width + 4) / camera.square)
        box = camera.rect(*_label_square(area, wide, view))
        left = min(box.x + 4, camera.rect(*camera.whole).right - width)
        if box.x < camera.rect(*area).x:
            left = box.x + wide * camera.square - width - 4
        for picture in row:
            blit_centred(surface, picture, Vector2(left + picture.width / 2, box.y + px))
            left += picture.width + 2


def _label_square(area: Area, wide: int, view: View) -> Square:
    """The square, in the area or near it, where a label `wide` squares long hides least."""
    x, y, width, height = area
    spots = [(x, y), (x, y + height - 1)]
    for out in range(_LABEL_STRAYS):
        spots += (x - wide - out, y), (x + width + out, y), (x, y - 1 - out), (x, y + height + out)
    taken = [figure.at for figure in view.figures if figure.present]

    def figures_in_the_way(spot: Square) -> int:
        return sum(0 <= a - spot[0] < wide and 0 <= b - spot[1] <= 1 for a, b in taken)

    return min(filter(view.board.holds, spots), key=figures_in_the_way, default=(x, y))


def draw_terrain(
    surface: Surface, camera: Camera, board: Board, *, only_painted: bool = False
) -> None:
    """Tints and labels each visible square with its terrain and height.

    `only_painted` leaves out those that are open and level.
    """
    seen, side, (left, top) = camera.visible_squares(), camera.square, camera.origin
    surface.fblits(
        (
            _square(board.terrain[y][x], board.elevation[y][x], side, camera.scale),
            (left + x * side, top + y * side),
        )
        for y in range(seen.top, seen.bottom)
        for x in range(seen.left, seen.right)
        if not only_painted or board.terrain[y][x] != "open" or board.elevation[y][x]
    )


@lru_cache(maxsize=256)
def _square(terrain: str, feet: float, side: int, scale: float) -> Surface:
    tile = Surface((side, side), pygame.SRCALPHA)
    tile.fill((255, 255, 255, 70))
    tile.fill(_TINTS[terrain], (1, 1, side, side))
    px = max(9, min(round(side * 0.28), round(15 * scale)))
    if terrain != "open" and side >= 14:
        word = terrain if side >= 30 else terrain[:2]
        blit_centred(tile, outlined_text(word, px, "#ffffff"), Vector2(side / 2, side - px * 0.8))
    if feet and side >= 20:
        height = outlined_text(f"{feet:g}'", px, "#ffe58a")
        tile.blit(height, (2, 0))
    return tile
