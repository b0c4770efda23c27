"""Turns flat drawings into lit, outlined pixels."""

import io
import re
from functools import lru_cache

import pygame

INK = "#1c1620"
_LINE = 1.3  # the width of a stroke that names none
_PROBE = 240  # the side of the picture in which a drawing is measured
_SHAPE = re.compile(r"<(?:path|ellipse|circle|rect|polygon) [^>]*/>")
_FILL = re.compile(r'fill="#([0-9a-f]{6})"')
_PAINT = re.compile(r' (?:fill|stroke)="[^"]*"| stroke-width="([^"]*)"')
_GRADIENT = re.compile(r"url\(#lit([0-9a-f]{6})\)")


def blend(colour: pygame.typing.ColorLike, towards: str = INK, amount: float = 0) -> str:
    """A colour mixed towards another, as #rrggbb."""
    red, green, blue, _ = pygame.Color(colour).lerp(towards, amount)
    return f"#{red:02x}{green:02x}{blue:02x}"


def outlined(markup: str, weight: float = 1.8) -> str:
    """The markup with a heavier line round the whole, which keeps a small figure legible."""
    return _SHAPE.sub(lambda shape: _contour(shape[0], weight), markup) + markup


@lru_cache(maxsize=4096)
def _contour(shape: str, weight: float) -> str:
    if "opacity" in shape or " stroke=" in shape.replace(f' stroke="{INK}"', ""):
        return ""
    width = next((float(found) for found in _PAINT.findall(shape) if found), _LINE)
    return f'{_PAINT.sub("", shape)[:-2]} fill="none" stroke-width="{width + weight}"/>'


def _lit(shape: re.Match[str]) -> str:
    """The shape with a gradient for its fill, unless it has no outline and so is only paint."""
    return shape[0] if 'stroke="none"' in shape[0] else _FILL.sub(r'fill="url(#lit\1)"', shape[0])


@lru_cache(maxsize=512)
def _gradient(digits: str, mirrored: bool) -> str:
    colour = f"#{digits}"
    start, end = (85, 20) if mirrored else (15, 80)
    return (
        f'<linearGradient id="lit{digits}" x1="{start}%" y1="0%" x2="{end}%" y2="100%">'
        f'<stop offset="0" stop-color="{blend(colour, "#fffbe8", 0.36)}"/>'
        f'<stop offset="0.5" stop-color="{colour}"/>'
        f'<stop offset="1" stop-color="{blend(colour, "#241438", 0.26)}"/></linearGradient>'
    )


def render(
    markup: str,
    size: tuple[int, int],
    origin: tuple[float, float],
    scale: float,
    mirrored: bool = False,
    line: float = _LINE,
) -> pygame.Surface:
    """Draw at `scale` pixels a unit, with the drawing's (0, 0) on the pixel `origin`.

    The light stays at the top left when the drawing is mirrored. `line` is the width of the
    strokes that name none.
    """
    markup = _SHAPE.sub(_lit, markup)
    gradients = "".join(_gradient(digits, mirrored) for digits in set(_GRADIENT.findall(markup)))
    across = -scale if mirrored else scale
    # The size is written into the document because load_sized_svg can be a pixel off.
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f"<defs>{gradients}</defs>"
        f'<g transform="matrix({across:.5f} 0 0 {scale:.5f} {origin[0]:.2f} {origin[1]:.2f})" '
        f'stroke="{INK}" stroke-width="{line}" stroke-linejoin="round" stroke-linecap="round">'
        f"{markup}</g></svg>"
    )
    return load_svg(document)


def render_square(markup: str, px: int, span: float) -> pygame.Surface:
    """The `span` units about the drawing's origin, as a square of `px` pixels."""
    px = max(px, 1)
    return render(markup, (px, px), (px / 2, px / 2), px / span)


def bounds_of(markup: str) -> pygame.FRect:
    """The box round what a drawing paints, in its own units."""
    flat = _FILL.sub('fill="black"', markup)  # which is quicker to draw than a lit colour
    painted = render_square(flat, _PROBE, _PROBE).get_bounding_rect()
    return pygame.FRect(painted).move(-_PROBE / 2, -_PROBE / 2)


def only(markup: str, kind: str) -> str:
    """The shapes of one class alone, filled in, and placed as they were."""

    def kept(shape: re.Match[str]) -> str:
        wanted = f'class="{kind}"' in shape[0]
        return shape[0].replace('fill="none"', f'fill="{INK}"') if wanted else ""

    return _SHAPE.sub(kept, markup)


def load_svg(document: str) -> pygame.Surface:
    """Its picture, in the format that blits fastest. Unlike convert_alpha, it needs no window."""
    loaded = pygame.image.load(io.BytesIO(document.encode()), "art.svg")
    loaded.set_alpha(None)  # it is then copied, which is ten times as fast as blending it
    picture = pygame.Surface(loaded.size, pygame.SRCALPHA)
    picture.blit(loaded)
    return picture


def greyed(surface: pygame.Surface) -> pygame.Surface:
    """A grey, low-contrast copy, as the fallen are drawn."""
    grey = pygame.transform.grayscale(surface.copy())  # it shears a subsurface
    # Low contrast lets the fallen sink behind those still fighting.
    grey.fill((180, 178, 180), special_flags=pygame.BLEND_RGB_MULT)
    grey.fill((38, 36, 40), special_flags=pygame.BLEND_RGB_ADD)
    return grey
