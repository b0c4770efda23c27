"""Decides what is painted in each square, so that the picture always matches its terrain."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.core.scenario import Battlefield
from game.ui.ground.catalogue import catalogue

Mask = NDArray[np.bool_]
SIDES = ((0, -1), (-1, 0), (0, 1), (1, 0))  # a quarter turn anticlockwise apart
SLOPE = 5  # the greatest drop that is drawn as a bank and not as a rock face
_MOST_CONTOURS = 12


@cache
def look(terrain: str, words: tuple[str, ...], light: str) -> tuple[str, ...]:
    """A square's floor and the things on it, without any that suggest another terrain."""
    paints, lighting = catalogue().paint, catalogue().light[light]
    plain = catalogue().plain | lighting.plain
    if terrain != "open" and terrain not in plain:
        raise ValueError(f"Unknown terrain {terrain!r}: use open, {', '.join(plain)}.")
    floor, things = lighting.floor, list[str]()
    for word in words:
        if word not in paints:
            continue
        if paints[word].is_floor:
            floor, things = word, []
        elif paints[word].terrain in ("open", terrain):
            things.append(word)
    matching = [paints[word] for word in things if paints[word].terrain == terrain]
    if terrain in ("open", "shadow"):
        matching = [paint for paint in matching if paint.kind == "deck"]
    if not matching and paints[floor].terrain not in ("open", terrain):
        floor = lighting.floor
    shown = {paints[word].terrain for word in (floor, *things) if not paints[word].hangs}
    if terrain != "open" and terrain not in shown:
        if paints[plain[terrain]].is_floor:
            return (plain[terrain],)
        things.append(plain[terrain])
    return (floor, *things)


def _spread(mask: Mask) -> Mask:
    padded = np.pad(mask, 1)
    rows = padded[:-2] | padded[1:-1] | padded[2:]
    return rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]


class Plan:
    """The map as the painter needs it: words by square, and squares by word."""

    def __init__(self, field: Battlefield) -> None:
        terrain, elevation = self.terrain, self.elevation = field.terrain, field.elevation
        scenery, light = field.scenery, field.light
        if light not in catalogue().light:
            raise ValueError(f"Unknown light {light!r}: use {', '.join(catalogue().light)}.")
        self.height, self.width = len(terrain), len(terrain[0]) if terrain else 0
        for grid in (terrain, elevation, scenery or terrain):
            if not self.width or [len(row) for row in grid] != [self.width] * self.height:
                raise ValueError("Terrain, elevation and scenery must be rectangles of one size.")
        self.light = catalogue().light[light]
        self.looks = [
            [look(word, tuple(scenery[y][x]) if scenery else (), light) for x, word in enumerate(r)]
            for y, r in enumerate(terrain)
        ]
        numbers: dict[tuple[str, ...], int] = {}
        self._look_indices = np.array(
            [[numbers.setdefault(words, len(numbers)) for words in row] for row in self.looks]
        )
        self._distinct_looks = list(numbers)
        paints = self.paints = catalogue().paint
        self.words = [w for w in paints if any(w in words for words in numbers)]
        self.masks = {word: self._mask(word) for word in self.words}
        solid = [word for word in self.words if paints[word].kind != "prop"]
        self.walls = self._where([word for word in solid if paints[word].terrain == "wall"])
        self.heights = np.array(elevation, dtype=np.float32)
        self.lowest = float(self.heights.min())
        levels = sorted(set(self.heights.ravel().tolist()))[1:]
        contours = levels[:: len(levels) // _MOST_CONTOURS + 1]
        self.terraces = [self.heights >= level for level in contours]
        self.under_cliffs = self._under_cliffs()
        self.north_south = self._north_south()

    def _where(self, words: Sequence[str]) -> Mask:
        chosen = np.array([any(word in kind for word in words) for kind in self._distinct_looks])
        mask: Mask = chosen[self._look_indices]
        return mask

    def _mask(self, word: str) -> Mask:
        mask = self._where([word, *self.paints[word].joins])
        if self.paints[word].kind != "soil":
            return mask
        # Run on under whatever is laid later, so that no sliver shows between the two.
        later = [w for w in self.words[self.words.index(word) + 1 :] if self.paints[w].is_floor]
        return mask | _spread(mask) & self._where(later)

    def _clamp(self, x: int, y: int) -> tuple[int, int]:
        return min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1)

    def has(self, word: str, x: int, y: int) -> bool:
        """Whether the square has the word, or one that it joins. Off the map, as at the edge."""
        x, y = self._clamp(x, y)
        return bool(self.masks[word][y, x])

    def is_gap(self, x: int, y: int) -> bool:
        """Whether the square's floor is water."""
        x, y = self._clamp(x, y)
        return self.paints[self.looks[y][x][0]].terrain in ("water", "deep")

    def drop(self, x: int, y: int, side: tuple[int, int]) -> float:
        """How far the ground falls from a square to its neighbour."""
        to_x, to_y = self._clamp(x + side[0], y + side[1])
        return self.elevation[y][x] - self.elevation[to_y][to_x]

    def _north_south(self) -> set[tuple[int, int]]:
        """The squares of bridges that run up the map: those with more water to east and west."""
        found: set[tuple[int, int]] = set()
        for word in self.words:
            if self.paints[word].kind != "deck" or not self.paints[word].edge:
                continue
            left = {(x, y) for y, x in np.argwhere(self.masks[word]).tolist()}
            while left:
                span, lean = [left.pop()], 0
                for x, y in span:
                    for dx, dy in SIDES:
                        beyond = x + dx, y + dy
                        if beyond in left:
                            left.remove(beyond)
                            span.append(beyond)
                        elif not self.has(word, *beyond) and self.is_gap(*beyond):
                            lean += 1 if dx else -1
                if lean > 0:
                    found.update(span)
        return found

    def _under_cliffs(self) -> Mask:
        """The squares with a cliff between them and the sun."""
        padded = np.pad(self.heights, ((1, 0), (1, 0)), mode="edge")
        mask: Mask = np.maximum(padded[:-1, 1:], padded[1:, :-1]) - self.heights > SLOPE
        return mask

    def flat_picture(self) -> pygame.Surface:
        """The map in flat colours, one pixel to a square."""
        colours = [self.paints[words[-1]].colour for words in self._distinct_looks]
        flat = np.array([pygame.Color(colour)[:3] for colour in colours])[self._look_indices]
        lift = 1 + np.minimum((self.heights - self.lowest) / 60, 0.4)
        lit = flat * lift[..., None] * pygame.Color(self.light.ambient)[:3] / 255
        picture = pygame.Surface((self.width, self.height), 0, 32)
        pygame.surfarray.blit_array(picture, lit.clip(0, 255).astype(np.uint8).swapaxes(0, 1))
        return picture
