"""An army drawn up in ranks, for the screens before and after a battle."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pygame import Rect

from game.ui.art import Livery, Look, emblem, miniature
from game.ui.kit import Ui, cut_left, cut_top, theme

_ROOMY, _TIGHT = 76, 42  # the width of one file of the parade
_TALL = 1.4  # a rank's height, in files
_CAPTION, _LETTER = 17, 5  # a caption's height, and the least width of its letters
_FEET = 0.22  # of a square: how far below its centre a figure stands
_TURF = theme.Skin("#4a6234", "#33452a", "#232d1e", 8, sheen=False)
_MOST_NAMED = 6


class Troop(NamedTuple):
    """Figures that look alike."""

    look: Look
    caption: str
    names: list[str]


def player_title(level: str) -> str:
    return "A person" if level == "human" else f"Computer: {level}"


def troops_of(figures: Iterable[tuple[Look, str, str]]) -> list[Troop]:
    """From each figure's look, caption and name."""
    names: dict[tuple[Look, str], list[str]] = {}
    for look, caption, name in figures:
        names.setdefault((look, caption), []).append(name)
    return [Troop(look, caption, called) for (look, caption), called in names.items()]


def side_title(ui: Ui, room: Rect, name: str, livery: Livery | None) -> None:
    ui.image(cut_left(room, 30, 8), emblem(livery, ui.pixels(30)))
    ui.text(room, name, 18, livery.text if livery else theme.TEXT, "title")


def _ranks(troops: Sequence[Troop], width: int) -> tuple[int, int, int]:
    """The width of a file, the files to a rank, and the height of a rank."""
    longest = max((len(troop.caption) for troop in troops), default=0)
    roomy = min(_ROOMY, width // max(6, len(troops)))
    file = max(_TIGHT, _LETTER * longest, roomy)
    return file, max(1, width // file), round(file * _TALL) + _CAPTION * bool(longest)


def parade_height(troops: Sequence[Troop], width: int) -> int:
    _, files, tall = _ranks(troops, width)
    return math.ceil(len(troops) / files) * tall


def parade(ui: Ui, column: Rect, troops: Sequence[Troop]) -> None:
    """Cuts the room that it needs from the top of `column`."""
    file, files, tall = _ranks(troops, column.w)
    room = cut_top(column, parade_height(troops, column.w))
    for index, troop in enumerate(troops):
        rank, place = divmod(index, files)
        spot = Rect(room.x + place * file, room.y + rank * tall, file, tall)
        if not (ui.drawing and ui.visible(spot)):
            continue
        feet = spot.y + round(file * _TALL)
        if not place:
            ui.box(Rect(room.x, feet - file * 0.52, room.w, file * 0.52), _TURF)
        share = (0.92 if troop.look.pose == "down" else 0.8) * (0.58 if troop.look.large else 1)
        sprite = miniature(troop.look, ui.pixels(file * share))
        x, y = ui.px(
            Rect(
                spot.centerx,
                feet - file * 0.3 - file * share * _FEET * (1 + troop.look.large),
                0,
                0,
            )
        ).topleft
        ui.surface.blit(sprite.surface, (x - sprite.anchor[0], y - sprite.anchor[1]))
        if len(troop.names) > 1:
            foot = feet - round(file * 0.6) * (troop.look.pose == "down")  # or it would hide them
            ui.pill(f"×{len(troop.names)}", theme.GOLD, 11, bottomright=(spot.right, foot))
        if troop.caption and not (place and troops[index - 1].caption == troop.caption):
            onward = troops[index : index + files - place]
            alike = next(itertools.groupby(each.caption for each in onward))[1]
            _caption(ui, Rect(spot.x, feet, file * len(list(alike)), _CAPTION), troop.caption)
        more = len(troop.names) - _MOST_NAMED
        ui.tooltip(spot, "\n".join(troop.names[:_MOST_NAMED]) + f"\nand {more} more" * (more > 0))


def _caption(ui: Ui, room: Rect, caption: str) -> None:
    """Once for all those to whom it applies, with a line beneath as many."""
    words = ui.text(room, caption, 12, theme.DIM, align="centre")
    if (arm := (room.w - words.w) // 2 - 10) > 8:
        for x in (room.x + 5, words.right + 5):
            ui.fill(Rect(x, room.centery, arm, 1), theme.FAINT)
