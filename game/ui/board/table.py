"""The map's own picture, and the table that it lies on."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import pygame
from pygame import Rect, Surface

from game.core.scenario import Battlefield
from game.files.parsing.locating import changed_at, is_vtt
from game.files.problems import BadInput
from game.files.tiled import read_map
from game.files.vtt import read_vtt
from game.ui.board.areas import draw_terrain
from game.ui.board.camera import Camera
from game.ui.board.drawing import around
from game.ui.ground import Ground
from game.ui.tiled_art import TiledArt
from game.ui.toolkit.skins import fill_translucent

_PLANK = 128  # pixels
_PLANKS = 4
_GRAIN = 1024
_OAK = (44, 33, 27)
# From the map outwards: a share of the frame's width, and its colour.
_FRAME = ((0.2, "#17120e"), (0.4, "#a8884a"), (0.85, "#4a3622"), (1.0, "#100c09"))


class Table:
    """Draws a battlefield's artwork, in a frame on a wooden table."""

    def __init__(self, field: Battlefield, *, apart: bool = False) -> None:
        """One that is `apart` paints ground of its own, being on show along with another."""
        self.apart = apart
        self.field = field.with_edges({}) if field.edges else field  # those are drawn over it
        self._art: TiledArt | Ground | None = None
        self._problem = ""
        self._opened = False
        # A Universal VTT map has no terrain, so its picture may not show what was painted on it.
        self._marked = is_vtt(field.map) and (
            set().union(*field.terrain) != {"open"} or any(map(any, field.elevation))
        )

    @property
    def art(self) -> TiledArt | Ground:
        """The map's own tiles, or else ground painted from its terrain."""
        if self._art is None:
            self._art = self._own_art() or (Ground if self.apart else _ground)(self.field)
        return self._art

    @property
    def pictured(self) -> bool:
        """Whether the map has artwork of its own."""
        return isinstance(self.art, TiledArt)

    @property
    def message(self) -> str:
        """What went wrong with the map's own artwork, if anything."""
        art = self.art
        return "\n".join(art.problems) if isinstance(art, TiledArt) else self._problem

    def draw(
        self, surface: Surface, camera: Camera, seconds: float, *, hurried: bool, late: bool
    ) -> None:
        art, board = self.art, camera.rect(*camera.whole)
        _draw_surround(surface, board, camera)
        if isinstance(art, TiledArt):
            surface.fill("#18161a", board.clip(surface.get_clip()))
            art.draw(surface, camera.origin, camera.square, seconds)
            if self._marked:
                draw_terrain(surface, camera, self.field.board, only_painted=True)
            return
        if not self._opened:  # a first sight of half-painted ground is worse than a short wait
            self._opened = True
            art.finish(camera.origin, camera.square, camera.window)
        art.draw(surface, camera.origin, camera.square, hurried=hurried, late=late)

    def thumbnail(self, size: tuple[int, int]) -> Surface:
        """The whole map, as large as fits in `size` with its shape kept."""
        own = self._own_art()
        return own.thumbnail(size) if own else _thumbnail(self.field, size).copy()

    def _own_art(self) -> TiledArt | None:
        field = self.field
        if field.scenery is not None or not field.map:
            return None
        path = Path(field.map)
        try:
            art = _vtt_art(path, changed_at(path)) if is_vtt(path) else TiledArt(read_map(path))
        except BadInput as error:
            why = f"cannot be read ({error.problems[0].message.rstrip('.')})"
        else:
            if art.size == (len(field.terrain[0]), len(field.terrain)):
                return art
            why = "has changed size"
        self._problem = f"The map {path.name} {why}, so the ground is painted from its terrain."
        return None


@lru_cache(maxsize=1)
def _vtt_art(path: Path, changed: int) -> TiledArt:
    """Cached while the file is unchanged, since it is large and each brush stroke asks again."""
    return TiledArt(read_vtt(path))


@lru_cache(maxsize=2)
def _ground(field: Battlefield) -> Ground:
    """The painted ground, cached so that a restart or a replay finds it ready."""
    return Ground(field)


@lru_cache(maxsize=32)
def _thumbnail(field: Battlefield, size: tuple[int, int]) -> Surface:
    """Cached, so that going back and forth in a list of battles paints each once."""
    return Ground(field).thumbnail(size)


def _draw_surround(surface: Surface, board: Rect, camera: Camera) -> None:
    """Draws the table, the shadow and the frame around the map."""
    clip, wood = surface.get_clip(), _wood()
    for part in around(board, clip):
        for y in range(part.y - (part.y - board.y) % wood.height, part.bottom, wood.height):
            for x in range(part.x - (part.x - board.x) % wood.width, part.right, wood.width):
                piece = part.clip(x, y, *wood.size)
                surface.blit(wood, piece, piece.move(-x, -y))
    width = max(4, min(round(9 * camera.scale), camera.square // 7))
    for spread in (1.4, 2, 2.8):
        shadow = board.inflate(2 * spread * width, 2 * spread * width).move(width // 2, width // 2)
        for part in around(board, shadow.clip(clip)):
            fill_translucent(surface, part, (0, 0, 0), 46)
    for share, colour in reversed(_FRAME):
        reach = max(1, round(share * width))
        for part in around(board, board.inflate(2 * reach, 2 * reach).clip(clip)):
            surface.fill(colour, part)


@lru_cache(maxsize=1)
def _wood() -> Surface:
    """Dark planks that tile both ways."""
    random = np.random.default_rng(7)
    x, y = np.arange(_GRAIN)[:, None] * (2 * np.pi / _GRAIN), np.arange(_PLANK)[None, :]
    planks = []
    for _ in range(_PLANKS):
        turn, fibres = random.uniform(0, 7, 2), random.normal(0, 0.05, 2 * _PLANK)
        wander = 5 * np.sin(x + turn[0] + y / 47) + 2 * np.sin(3 * x + turn[1] - y / 29)
        plank = random.uniform(0.92, 1.06) + np.interp(y + wander + 9, range(len(fibres)), fibres)
        plank[:, :2], plank[:, 2] = 0.55, 1.16
        planks.append(plank)
    wood = Surface((_GRAIN, _PLANK * _PLANKS))
    pygame.surfarray.blit_array(wood, (np.hstack(planks)[..., None] * _OAK).astype(np.uint8))
    return wood
