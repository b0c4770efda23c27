"""Seamless colour: blend a mask between square centres, add noise, look the colour up.

Everything here depends on a pixel's place in the map alone, so chunks meet without a seam.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.ground.catalogue import Coat
from game.ui.ground.plan import Mask

Field = NDArray[np.float32]


class _Axis(NamedTuple):
    """The weights that interpolate a line of cells into a line of pixels."""

    cells: NDArray[np.intp]  # those it touches, and one more at each end
    weights: Field  # a row for each pixel, and a column for each cell


_LATTICE = np.random.default_rng(7).uniform(-1, 1, (251, 251)).astype(np.float32)
# A colour table's rows run from a field of -0.25 to 1.25, to leave room for the noise.
_ROWS, _ROW_OF_ZERO, _ROWS_PER_UNIT = 384, 64, 256
_SHADES = 64
_REACH = 2  # no coat strays further from its squares


def _rgba(colour: str) -> NDArray[np.float64]:
    return np.array(pygame.Color(colour), dtype=np.float64)


@cache
def _table(coat: Coat) -> NDArray[np.uint32]:
    """The coat's colour for each depth into its squares and each shade of mottling."""
    depth = (np.arange(_ROWS) - _ROW_OF_ZERO) / _ROWS_PER_UNIT
    stops = [stop for stop, _ in coat.ramp]
    colours = np.array([_rgba(colour) for _, colour in coat.ramp])
    ramp = np.stack([np.interp(depth, stops, channel) for channel in colours.T], axis=1)
    shade = np.linspace(-1, 1, _SHADES)[:, None]
    blotch = np.where(shade < 0, _rgba(coat.mottle[0]), _rgba(coat.mottle[1]))
    share = np.abs(shade) * blotch[:, 3:] / 255
    table = np.repeat(ramp[:, None], _SHADES, axis=1)
    table[..., :3] += (blotch[:, :3] - table[..., :3]) * share
    return np.ascontiguousarray(table[..., [2, 1, 0, 3]], dtype=np.uint8).view(np.uint32).ravel()


def _axis(places: Field, width: float) -> _Axis:
    """Blend over `width` cells, two at most, about each border between cells."""
    cell = np.floor(places)
    past = places - cell
    shares = (0.5 - np.stack([past, 1 - past]) / width).clip(0, 1)
    before, after = shares * shares * (3 - 2 * shares)
    cells = np.arange(int(cell[0]) - 1, int(cell[-1]) + 2)
    weights = np.zeros((len(places), len(cells)), np.float32)
    pixel, first = np.arange(len(places)), (cell - cell[0]).astype(np.intp)
    for step, share in enumerate((before, 1 - before - after, after)):
        weights[pixel, first + step] = share
    return _Axis(cells, weights)


def _blend(cells: Field, across: _Axis, down: _Axis) -> Field:
    return down.weights @ (cells @ across.weights.T)


class CoatPainter:
    """Lays coats on one rectangle of the map."""

    def __init__(self, surface: pygame.Surface, area: pygame.Rect, square_px: int) -> None:
        self._surface = surface
        self._xs = ((np.arange(area.left, area.right) + 0.5) / square_px).astype(np.float32)
        self._ys = ((np.arange(area.top, area.bottom) + 0.5) / square_px).astype(np.float32)
        self._window = tuple(
            slice(max(int(places[0]) - _REACH, 0), int(places[-1]) + _REACH + 1)
            for places in (self._ys, self._xs)
        )
        broad, middling, fine = self._noise(1.1), self._noise(0.47), self._noise(0.13)
        self._wander = broad * 0.7 + middling * 0.45
        self._ragged = middling * 0.7 + fine * 0.3
        grain = self._noise(2.7) * 0.55 + broad * 0.2 + middling * 0.15 + fine * 0.1
        if square_px >= 32:
            grain += self._noise(0.045) * 0.14
        self._grain = self._shades(grain)

    @staticmethod
    def _shades(field: Field) -> NDArray[np.int32]:
        shades: Field = (field.clip(-1, 1) + 1) * (_SHADES / 2 - 0.51)
        return shades.astype(np.int32)

    def _noise(self, cell: float, tall: float | None = None) -> Field:
        across, down = _axis(self._xs / cell, 1.3), _axis(self._ys / (tall or cell), 1.3)
        cells = _LATTICE.take(down.cells, 0, mode="wrap").take(across.cells, 1, mode="wrap")
        return _blend(cells, across, down)

    def _field(self, mask: Mask, width: float, shift: tuple[float, float]) -> Field | None:
        across = _axis(self._xs - shift[0], width)
        down = _axis(self._ys - shift[1], width)
        cells = mask.take(down.cells, 0, mode="clip").take(across.cells, 1, mode="clip")
        return _blend(cells.astype(np.float32), across, down) if cells.any() else None

    def lay(self, coat: Coat, mask: Mask, lit: bool = False) -> None:
        """Paint the coat over the mask. If `lit`, it is mottled by how its border faces the sun."""
        if not mask[self._window].any():
            return
        field = self._field(mask, coat.width, coat.shift)
        if field is None:
            return
        shades = self._shades(self._noise(0.12, 0.7) * 1.6) if coat.streaked else self._grain
        if coat.face:
            beyond = self._field(mask, coat.width, (0, -coat.face))
            if beyond is None:
                return
            field = np.minimum(field, beyond)
        if lit:
            sunward = self._field(mask, coat.width, (0.03, 0.04))
            shades = self._shades((field if sunward is None else field - sunward) * 26)
        if coat.wander:
            field += field * (1 - field) * self._wander * coat.wander
        field += self._ragged * coat.ragged
        rows = (field * _ROWS_PER_UNIT + _ROW_OF_ZERO).astype(np.int32)
        pixels = _table(coat).take(rows * _SHADES + shades, mode="clip")
        self._surface.blit(pygame.image.frombuffer(pixels.data, self._surface.size, "BGRA"))
