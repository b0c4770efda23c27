"""An army drawn up in ranks, for the screens before and after a battle."""

import itertools
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.ui.art import Livery, Look, Sprite, emblem, miniature
from game.ui.art.raster import greyed
from game.ui.toolkit import Ui, centred, cut_bottom, cut_left, cut_top, theme

_ROOMY, _TIGHT = 72, 27  # the width of one file of the line-up
_SMALLEST = 33  # square; in tighter files the figures stand shoulder to shoulder
_TALL = 1.8  # from a lance's tip to the foot of the base, in squares
_FEET = 0.4  # of a square: how far below its centre a base ends
_COUNT, _CAPTION = 15, 17  # the heights of the lines below a rank
_HEADROOM = 4  # by which a figure may stand above its rank
_LETTER = 6  # the room for one of a caption's
_TURF = theme.Skin("#4a6234", "#2a3923", "#232d1e", 8, sheen=False)
_MOST_NAMED = 6


class Troop(NamedTuple):
    """Figures that look alike."""

    look: Look
    caption: str
    names: list[str]


def troops_of(figures: Iterable[tuple[Look, str, str]]) -> list[Troop]:
    """Groups figures that look alike, given each one's look, caption and name."""
    troops: dict[tuple[Look, str], Troop] = {}
    for look, caption, name in figures:
        # After a battle, a broken shield or a drawn dagger does not make another kind.
        kind = replace(look, shield=False, weapon="", pose="") if caption else look
        troops.setdefault((kind, caption), Troop(look, caption, [])).names.append(name)
    return list(troops.values())


def side_title(ui: Ui, room: Rect, name: str, livery: Livery | None) -> None:
    ui.image(cut_left(room, 30, 8), emblem(livery, ui.pixels(30)))
    ui.text(room, name, 18, livery.text if livery else theme.TEXT, "title")


class LineUp:
    """Draws armies in ranks. Those shown side by side share one size of figure and one height."""

    def __init__(self, armies: Iterable[Sequence[Troop]], width: int, height: int) -> None:
        """It keeps within `height` unless the figures would be too small to make out."""
        armies = list(armies)
        longest = max(1, *map(len, armies))
        self._ranks = math.ceil(longest / max(1, width // _TIGHT))
        self._files = math.ceil(longest / self._ranks)
        self._captions = _CAPTION * any(troop.caption for army in armies for troop in army)
        across = min(_ROOMY, width // self._files) * 0.8
        down = (height // self._ranks - _COUNT - self._captions) / _TALL
        self._square = max(_SMALLEST, int(min(across, down)))
        self._tall = round(self._square * _TALL) + _COUNT + self._captions
        self.height = self._ranks * self._tall

    def draw(self, ui: Ui, room: Rect, troops: Sequence[Troop]) -> None:
        for first in range(0, len(troops), self._files):
            if ui.visible(strip := cut_top(room, self._tall)) and ui.drawing:
                self._rank(ui, strip, troops[first : first + self._files])

    def _rank(self, ui: Ui, strip: Rect, troops: Sequence[Troop]) -> None:
        captions = cut_bottom(strip, self._captions)
        ui.box(cut_bottom(strip.copy(), _COUNT + round(self._square * 0.55)), _TURF)
        file = min(_ROOMY, strip.w // len(troops))
        groups = [list(alike) for _, alike in itertools.groupby(troops, lambda t: t.caption)]
        # A lone figure's caption is wider than its file, so the others close up.
        wants = [max(file * len(group), _LETTER * len(group[0].caption)) for group in groups]
        squeeze = min(1, strip.w / sum(wants))
        line = centred(strip, round(sum(wants) * squeeze), strip.h)
        for group, want in zip(groups, wants, strict=True):
            block = cut_left(line, int(want * squeeze))
            if caption := group[0].caption:
                _caption(ui, Rect(block.x, captions.y, block.w, captions.h), caption)
            for place, troop in enumerate(group):
                wide = block.w / len(group)
                self._troop(ui, Rect(block.x + place * wide, block.y, wide, block.h), troop)

    def _troop(self, ui: Ui, spot: Rect, troop: Troop) -> None:
        more = len(troop.names) - _MOST_NAMED
        rest = f"\nand {more} more" if more > 0 else ""
        ui.tooltip(spot, "\n".join(troop.names[:_MOST_NAMED]) + rest)
        count = cut_bottom(spot, _COUNT)
        square = self._square * (0.55 if troop.look.large else 1)
        sprite = _sprite(troop.look, ui.pixels(square))
        tall = sprite.anchor[1] / ui.scale + square * _FEET * (1 + troop.look.large)
        if tall > spot.h + _HEADROOM:  # a troll's banner would cross the title
            square *= (spot.h + _HEADROOM) / tall
            sprite = _sprite(troop.look, ui.pixels(square))
        drop = square * _FEET * (1 + troop.look.large)
        x, y = ui.px(Rect(spot.centerx, spot.bottom - drop - 2, 0, 0)).topleft
        ui.surface.blit(sprite.surface, (x - sprite.anchor[0], y - sprite.anchor[1]))
        if len(troop.names) > 1:
            ui.text(count, f"×{len(troop.names)}", 13, theme.GOLD, "bold", "centre")


@lru_cache(maxsize=128)
def _sprite(look: Look, square_px: int) -> Sprite:
    """A figure's sprite. The fallen are upright and grey, since heaps all look alike."""
    if look.pose != "down":
        return miniature(look, square_px)
    upright = miniature(replace(look, pose="standing"), square_px)
    return Sprite(greyed(upright.surface), upright.anchor)


def _caption(ui: Ui, room: Rect, caption: str) -> None:
    """Draws one caption for several troops, with a line as wide as they are."""
    words = ui.text(room, caption, 12, theme.DIM, align="centre")
    if (arm := (room.w - words.w) // 2 - 10) > 8:
        for x in (room.x + 5, words.right + 5):
            ui.fill(Rect(x, room.centery, arm, 1), theme.FAINT)
