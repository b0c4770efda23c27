"""A side's colours, shape and emblem as markup."""

from game.ui.art.livery import NEUTRAL, Livery
from game.ui.art.raster import INK, blend
from game.ui.art.sheets import dye, part, place

_FORESHORTENING = 0.4  # a base is its side's shape, seen from above and in front


def in_livery(markup: str, livery: Livery | None) -> str:
    """The markup recoloured in a side's colours."""
    worn = livery or NEUTRAL
    dark = blend(worn.colour, INK, 0.42)
    return dye(markup, {"side": blend(worn.colour), "side_dark": dark, "trim": blend(worn.trim)})


def emblem_markup(livery: Livery | None) -> str:
    """The emblem alone, about 20 units across."""
    return part("heraldry", (livery or NEUTRAL).emblem)


def shape_markup(livery: Livery | None, paint: str) -> str:
    """The side's shape, 60 units across, with the given SVG attributes."""
    shape = part("heraldry", (livery or NEUTRAL).shape)
    return f"{shape.partition(' fill=')[0]} {paint}/>"


def base(livery: Livery | None, width: float, mirrored: bool) -> str:
    """What a miniature stands on, `width` units across."""
    away = -1 if mirrored else 1  # from the light

    def slab(paint: str, at: tuple[float, float], size: float = 1) -> str:
        scale = size * width / 60 * _FORESHORTENING
        return place(shape_markup(livery, paint), at, scale=scale, stretch=1 / _FORESHORTENING)

    shadow = 'fill="#0c1008" opacity="0.2" stroke="none"'
    layers = [
        slab(shadow, (3.5 * away, 4.5), 1.08),
        slab(shadow, (2 * away, 4.5), 1.02),
        slab('fill="#1b3c80" stroke-width="2.4"', (0, 3)),
        slab('fill="#1b3c80" stroke="none"', (0, 1)),
        slab('fill="#2f6fd0" stroke-width="1.8"', (0, -1)),
        slab('fill="none" opacity="0.5" stroke="#ffffff" stroke-width="1.3"', (0, -1), 0.9),
        slab('fill="#c4b48c" stroke="#1b3c80" stroke-width="1.6"', (0, -1.5), 0.66),
        part("gear", "footing"),
    ]
    return "".join(layers)


def plaque(livery: Livery | None, at: tuple[float, float], px_per_unit: float) -> str:
    """The emblem in its side's shape, to be set on the rim of a base."""
    if livery is None:
        return ""
    # It shrinks less than the figure does, to stay legible.
    size = min(max(0.4 / px_per_unit, 0.42), 0.68)
    shape = place(shape_markup(livery, 'fill="#2f6fd0" stroke-width="5"'), scale=0.5)
    return place(shape + emblem_markup(livery), at, scale=size)
