"""Seamless colour: blend a mask between square centres, add noise, look the colour up.

Everything here depends on a pixel's place in the map alone, so chunks meet without a seam.
"""

from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.ground.catalogue import Coat
from game.ui.ground.plan import Mask

Field = NDArray[np.float32]
_Axis = tuple[NDArray[np.intp], Field]

_LATTICE = np.random.default_rng(7).uniform(-1, 1, (251, 251)).astype(np.float32)
# A colour table's rows run from a field of -0.25 to 1.25, to leave room for the noise.
_ROWS, _ROW_OF_ZERO, _ROWS_PER_UNIT = 384, 64, 256
_SHADES = 64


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
    """For each place, the cell before it and how much of the next cell it takes."""
    before = np.floor(places)
    share = ((places - before - 0.5) / width + 0.5).clip(0, 1)
    return before.astype(np.intp), (share * share * (3 - 2 * share)).astype(np.float32)


def _blend(cells: Field, across: _Axis, down: _Axis) -> Field:
    columns, rows = across[0] - across[0][0], down[0] - down[0][0]
    lines = cells[:, columns] + np.diff(cells, axis=1)[:, columns] * across[1]
    lines = np.ascontiguousarray(lines)
    field: Field = np.diff(lines, axis=0)[rows]
    field *= down[1][:, None]
    field += lines[rows]
    return field


def _cells(grid: Field | Mask, across: _Axis, down: _Axis, wrap: bool = False) -> Field:
    columns, rows = (np.arange(axis[0][0], axis[0][-1] + 2) for axis in (across, down))
    if wrap:
        return grid[np.ix_(rows % len(grid), columns % len(grid))].astype(np.float32)
    rows, columns = rows.clip(0, grid.shape[0] - 1), columns.clip(0, grid.shape[1] - 1)
    return grid[np.ix_(rows, columns)].astype(np.float32)


class Washes:
    """Lays coats on one rectangle of the map."""

    def __init__(self, surface: pygame.Surface, area: pygame.Rect, square_px: int) -> None:
        self._surface = surface
        self._xs = ((np.arange(area.left, area.right) + 0.5) / square_px).astype(np.float32)
        self._ys = ((np.arange(area.top, area.bottom) + 0.5) / square_px).astype(np.float32)
        middling, fine = self._noise(0.47), self._noise(0.13)
        self._ragged = middling * 0.7 + fine * 0.3
        grain = self._noise(2.7) * 0.55 + self._noise(1.1) * 0.2 + middling * 0.15 + fine * 0.1
        if square_px >= 32:
            grain += self._noise(0.045) * 0.14
        self._grain = self._shades(grain)

    @staticmethod
    def _shades(field: Field) -> NDArray[np.int32]:
        return ((field.clip(-1, 1) + 1) * (_SHADES / 2 - 0.51)).astype(np.int32)

    def _noise(self, cell: float) -> Field:
        across, down = _axis(self._xs / cell, 1), _axis(self._ys / cell, 1)
        return _blend(_cells(_LATTICE, across, down, wrap=True), across, down)

    def _field(self, mask: Mask, width: float, shift: tuple[float, float]) -> Field | None:
        across = _axis(self._xs - (0.5 + shift[0]), width)
        down = _axis(self._ys - (0.5 + shift[1]), width)
        cells = _cells(mask, across, down)
        return _blend(cells, across, down) if cells.any() else None

    def lay(self, coat: Coat, mask: Mask, lit: bool = False) -> None:
        """Paint the coat over the mask. If `lit`, it is mottled by how its border faces the sun."""
        field = self._field(mask, coat.width, coat.shift)
        if field is None:
            return
        shades = self._grain
        if coat.face:
            beyond = self._field(mask, coat.width, (0, -coat.face))
            if beyond is None:
                return
            field = np.minimum(field, beyond)
        if lit:
            sunward = self._field(mask, coat.width, (0.03, 0.04))
            shades = self._shades((field if sunward is None else field - sunward) * 18)
        field += self._ragged * coat.ragged
        rows = (field * _ROWS_PER_UNIT + _ROW_OF_ZERO).astype(np.int32)
        pixels = _table(coat).take(rows * _SHADES + shades, mode="clip")
        self._surface.blit(pygame.image.frombuffer(pixels.data, self._surface.size, "BGRA"))
