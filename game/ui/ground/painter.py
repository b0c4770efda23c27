"""Paints one rectangle of the map at one zoom, in steps short enough to spread over frames."""

import math
from collections.abc import Callable, Iterator

import pygame

from game.ui.ground import sprites
from game.ui.ground.catalogue import catalogue
from game.ui.ground.coats import CoatPainter
from game.ui.ground.plan import SIDES, SLOPE, Plan
from game.ui.slices import work_until

_SOUTH = 2
_FACE = 0.4  # the share of a block's square that its front takes up
_DETAIL_PX = 24  # below this, tufts and pebbles would be mere noise
_MARKS_PX = 36
_FIRELIGHT = (255, 240, 208)
_FLAME = (255, 160, 56)
_MOST_LIFT = 50  # how much paler the highest paving is
_INK = "#1c1620"
_GRID = (14, 18, 16, 40)


def _hash(x: int, y: int, salt: int = 0) -> int:
    """Sixteen bits that look random, and are always the same for a square."""
    mixed = (x * 374761393 + y * 668265263 + salt * 2246822519 + 12345) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    return (mixed ^ mixed >> 16) & 0xFFFF


class Painter:
    """`area` is in pixels from the map's top left. `surface` is done when `steps` run out.

    `marks` are the grid and the spot heights. A `backdrop` colour takes the place of the floor.
    """

    def __init__(
        self,
        plan: Plan,
        area: pygame.Rect,
        square_px: int,
        marks: bool = True,
        backdrop: str | None = None,
    ) -> None:
        self.surface = pygame.Surface(area.size, 0, 32)
        self._plan, self._area, self._px = plan, area, square_px
        self._marks, self._backdrop = marks, backdrop
        self._paints = plan.paints
        self.steps = self._paint()

    def finish(self) -> pygame.Surface:
        work_until(math.inf, self.steps)
        return self.surface

    def _squares(self, reach: float) -> Iterator[tuple[int, int]]:
        """The squares in the area or within `reach` of it, from the back row to the front."""
        area, px, plan = self._area, self._px, self._plan
        left, right = math.floor(area.left / px - reach), math.ceil(area.right / px + reach)
        top, bottom = math.floor(area.top / px - reach), math.ceil(area.bottom / px + reach)
        for y in range(max(top, 0), min(bottom, plan.height)):
            for x in range(max(left, 0), min(right, plan.width)):
                yield x, y

    def _rect(self, x: float, y: float) -> pygame.Rect:
        px = self._px
        return pygame.Rect(round(x * px) - self._area.x, round(y * px) - self._area.y, px, px)

    def _stamp(
        self, name: str, x: float, y: float, pick: int = 0, turns: int = 0, shadow: bool = False
    ) -> None:
        choices = sprites.variants(name)
        picture, offset = sprites.sprite(choices[pick % len(choices)], self._px, turns, shadow)
        self.surface.blit(picture, self._rect(x, y).move(offset))

    def _paint(self) -> Iterator[None]:
        plan, paints = self._plan, self._paints
        near = [(x, y, plan.looks[y][x]) for x, y in self._squares(sprites.OVERHANG)]
        coats = CoatPainter(self.surface, self._area, self._px)
        yield
        self.surface.fill(paints[plan.words[0]].colour)
        yield from self._coats(coats, "soil")
        for above in plan.terraces:
            coats.lay(plan.light.rise, above)
            coats.lay(catalogue().slope, above, lit=True)
            yield
        yield from self._each("paving", self._tile)
        coats.lay(catalogue().cliff_shadow, plan.under_cliffs)
        yield
        for x, y, words in near:
            self._scatter(words[0], x, y)
            yield
        if self._backdrop:
            self.surface.fill(self._backdrop)
        yield from self._coats(coats, "prop", "block")
        yield from self._each("deck", self._deck)
        if plan.terraces:
            for x, y in self._squares(1):
                self._drop_edges(x, y)
                yield
        yield from self._coats(coats, "deck")
        coats.lay(catalogue().wall_shadow, plan.walls)
        yield
        if self._marks:
            self._grid()
        yield from self._coats(coats, "mass")
        for x, y, words in near:
            for word in words:
                if paints[word].kind == "block":
                    self._block(word, x, y)
                elif paints[word].kind == "mass" and plan.has(word, x, y + 1):
                    self._scatter(word, x, y)
            yield
        yield from self._each("prop", self._prop)
        yield from self._light()
        if self._marks and plan.terraces and self._px >= _MARKS_PX:
            for x, y, _ in near:
                self._spot_height(x, y)

    def _each(self, kind: str, paint: Callable[[str, int, int], None]) -> Iterator[None]:
        for x, y in self._squares(sprites.OVERHANG):
            for word in self._plan.looks[y][x]:
                if self._paints[word].kind == kind:
                    paint(word, x, y)
                    yield

    def _coats(self, coats: CoatPainter, *kinds: str) -> Iterator[None]:
        for word in self._plan.words:
            if self._paints[word].kind in kinds:
                for coat in self._paints[word].coats:
                    coats.lay(coat, self._plan.masks[word])
                    yield

    def _tile(self, word: str, x: int, y: int) -> None:
        self._stamp(word, x, y, _hash(x, y))
        if lift := min(int(self._plan.elevation[y][x] - self._plan.lowest) * 2, _MOST_LIFT):
            square = self.surface.get_rect().clip(self._rect(x, y))
            self.surface.fill((lift, lift, lift), square, pygame.BLEND_RGB_ADD)
        if edge := self._paints[word].edge:
            for turns, (dx, dy) in enumerate(SIDES):
                if not self._plan.has(word, x + dx, y + dy):
                    self._stamp(edge, x, y, turns=turns)

    def _scatter(self, word: str, x: int, y: int) -> None:
        paint = self._paints[word]
        if paint.kind == "soil" and sprites.variants(word):
            self._stamp(word, x, y, _hash(x, y))
        if self._px < _DETAIL_PX:
            return
        for kind, (name, number) in enumerate(paint.scatter):
            for each in range(int(number + _hash(x, y, 20 + kind) / 0x10000)):
                bits = _hash(x, y, 100 + kind * 10 + each)
                dx, dy = (bits & 63) / 63 - 0.5, (bits >> 6 & 63) / 63 - 0.5
                self._stamp(name, x + dx * 0.66, y + dy * 0.66, bits >> 12)

    def _deck(self, word: str, x: int, y: int) -> None:
        plan, paint = self._plan, self._paints[word]
        turns = self._uphill(x, y) if paint.climbs else int((x, y) in plan.north_south)
        self._stamp(word, x, y, _hash(x, y), turns)
        if paint.edge:
            for side in (turns, turns + 2):
                beyond = x + SIDES[side][0], y + SIDES[side][1]
                if not plan.has(word, *beyond) and plan.is_gap(*beyond):
                    self._stamp(paint.edge, x, y, turns=side)

    def _uphill(self, x: int, y: int) -> int:
        """The side towards which a flight of steps climbs."""
        drops = [self._plan.drop(x, y, side) for side in SIDES]
        walked = [drop if abs(drop) <= SLOPE else 0 for drop in drops]
        return max(range(4), key=lambda side: walked[side - 2] - walked[side])

    def _drop_edges(self, x: int, y: int) -> None:
        """Mark each side where the ground falls away: hachures for a slope, a face for a cliff."""
        plan = self._plan
        floor = self._paints[plan.looks[y][x][0]]
        for turns, side in enumerate(SIDES):
            drop = plan.drop(x, y, side)
            if drop <= 0 or plan.walls[y, x] or plan.walls[y + side[1], x + side[0]]:
                continue
            pick = _hash(x, y, turns)
            if drop > SLOPE and turns == _SOUTH:
                self._stamp(f"{floor.cliff}_face", x, y + 1, pick)
            elif drop > SLOPE:
                self._stamp(f"{floor.cliff}_brink", x, y, pick, turns)
            else:
                self._stamp("hachures" if floor.kind == "soil" else "step", x, y, pick, turns)

    def _block(self, word: str, x: int, y: int) -> None:
        paint, pick = self._paints[word], _hash(x, y)
        north, west, south, east = (not self._plan.has(word, x + dx, y + dy) for dx, dy in SIDES)
        square, inset = self._rect(x, y), round(paint.inset * self._px)
        body = square.move(inset * west, inset * north)
        body.size = square.w - inset * (west + east), square.h - inset * (north + south)
        top = body.copy()
        if south:
            top.height = square.bottom - round(_FACE * self._px) - top.y
        self.surface.set_clip(top)
        self._stamp(word, x, y, pick)
        if north and sprites.variants(f"{word}_back"):
            self._stamp(f"{word}_back", x, y, pick >> 8)
        if south:
            self.surface.set_clip(body)
            self._stamp(f"{word}_face", x, y, pick >> 4)
        self.surface.set_clip(None)
        line = max(1, self._px // 36)
        outline = top if inset else body
        for bare, rect in (
            (north, (outline.x, outline.y, outline.w, line)),
            (west, (outline.x, outline.y, line, outline.h)),
            (south, (outline.x, outline.bottom - line, outline.w, line)),
            (east, (outline.right - line, outline.y, line, outline.h)),
        ):
            if bare:
                self.surface.fill(_INK, self.surface.get_rect().clip(rect))

    def _prop(self, word: str, x: int, y: int) -> None:
        paint = self._paints[word]
        bits = _hash(x, y, 7)
        dx, dy = ((bits & 15) / 7.5 - 1) * paint.jitter, ((bits >> 4 & 15) / 7.5 - 1) * paint.jitter
        self._stamp(word, x + dx, y + dy, bits >> 8, shadow=paint.shadow)

    def _grid(self) -> None:
        area, px = self._area, self._px
        line = max(1, px // 72)
        ink = pygame.Surface(area.size, pygame.SRCALPHA)
        ink.fill(_GRID)
        for x in range(-(area.x % px), area.width, px):
            self.surface.blit(ink, (x, 0), (0, 0, line, area.height))
        for y in range(-(area.y % px), area.height, px):
            self.surface.blit(ink, (0, y), (0, 0, area.width, line))

    def _light(self) -> Iterator[None]:
        plan = self._plan
        if pygame.Color(plan.light.ambient) == pygame.Color("white"):
            return
        light = pygame.Surface(self.surface.size, 0, 32)
        light.fill(plan.light.ambient)
        for word in plan.words:
            if not (reach := self._paints[word].glow):
                continue
            for x, y in self._squares(reach):
                if word in plan.looks[y][x]:
                    for target, radius, colour, alpha in (
                        (light, reach, _FIRELIGHT, 255),
                        (self.surface, reach / 2, _FLAME, 60),
                    ):
                        pool = sprites.glow(math.ceil(radius * self._px), colour, alpha)
                        target.blit(pool, pool.get_rect(center=self._rect(x, y).center))
                        yield
        self.surface.blit(light, special_flags=pygame.BLEND_RGB_MULT)

    def _spot_height(self, x: int, y: int) -> None:
        """Writes the height at the corners of each terrace, and at intervals along its edge."""
        plan = self._plan
        feet = plan.elevation[y][x]
        if not feet or plan.terrain[y][x] == "wall":
            return
        north, west, south, east = (plan.drop(x, y, side) for side in SIDES)
        on_rim = max(north, west, south, east) > 0 or (feet < 0 and north < 0)
        if (on_rim and (x + 2 * y) % 4 == 0) or (north * west > 0 and (north > 0) == (feet > 0)):
            # Clear of the rim, and otherwise of whatever stands in the middle of the square.
            corner = self._rect(x + (0.13 if west else 0.03), y + (0.14 if north else 0)).topleft
            self.surface.blit(sprites.height_mark(feet, 9 + self._px // 7), corner)
