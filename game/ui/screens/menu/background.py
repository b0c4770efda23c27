"""The fight behind the main menu, made of the game's own ground and miniatures."""

from collections.abc import Iterator
from typing import Any

import pygame
from pygame import Rect, Surface

from game.core.scenario import Battlefield
from game.files.paths import asset
from game.ui.art import Look, liveries, miniature
from game.ui.ground import Ground
from game.ui.ground.catalogue import catalogue
from game.ui.toolkit import theme

_FINEST = 132  # pixels to a square of ground; larger windows get it enlarged
_HEROIC = 1.22  # figures are a little larger than in a battle


def paint(size: tuple[int, int], menu_width: int) -> Iterator[Surface | None]:
    """Yields None after each few milliseconds of work, and last the picture."""
    scene = asset("title.toml", dict[str, Any])
    grid, (width, height) = scene["grid"].split(), size
    scenery = tuple(tuple(scene["legend"][letter] for letter in row) for row in grid)
    terrain = tuple(tuple(catalogue().paint[words[-1]].terrain for words in row) for row in scenery)
    level = ((0,) * len(grid[0]),) * len(grid)
    ground = Ground(Battlefield(terrain, level, scenery, light=scene["light"]))
    square = max(height / len(grid), width / len(grid[0]))
    left = (width + menu_width) / 2 - scene["focus"] * square
    left = max(width - len(grid[0]) * square, min(0, left))
    top = (height - len(grid) * square) / 2

    fine = min(_FINEST, int(square) + 1)
    shrink = fine / square
    picture = Surface((max(1, int(width * shrink)), max(1, int(height * shrink)))).convert()
    while not ground.settled:
        yield None
        ground.draw(picture, (int(left * shrink), int(top * shrink)), fine)
    picture = pygame.transform.smoothscale(picture, size)
    yield None
    picture.blit(pygame.transform.smoothscale(_shade(menu_width / width), size))

    worn = liveries(["blue", "red"])
    for figure in sorted(scene["figure"], key=lambda figure: figure["at"][1]):
        yield None
        kit = {key: value for key, value in figure.items() if key not in ("at", "side")}
        look = Look(livery=worn[figure["side"]], flip=figure["side"] == "red", **kit)
        sprite = miniature(look, round(square * (0.95 if look.large else _HEROIC)))
        x, y = left + figure["at"][0] * square, top + figure["at"][1] * square
        picture.blit(sprite.surface, Rect(x - sprite.anchor[0], y - sprite.anchor[1], 0, 0))
    yield picture


def _shade(menu_share: float) -> Surface:
    """A shadow at the edges and behind the menu, so that the eye goes to the fight."""
    shade, middle = Surface((64, 40), pygame.SRCALPHA), (1 + menu_share) / 2
    night = pygame.Color(theme.NIGHT)
    for x in range(64):
        for y in range(40):
            across, down = x / 63, y / 39
            far = ((across - middle) / (1.25 - middle)) ** 2 + ((down - 0.5) / 0.72) ** 2
            behind_menu = (menu_share + 0.09 - across) / 0.2
            night.a = int(255 * min(0.88, max(0.8 * far**1.3, behind_menu)))
            shade.set_at((x, y), night)
    return shade
