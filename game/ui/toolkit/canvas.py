"""Widgets that only draw: panels, text, bars and tags."""

import math

import pygame
from msgspec import Struct
from pygame import Rect, Surface

from game.ui.toolkit import fonts, skins, theme
from game.ui.toolkit.interaction import Interaction
from game.ui.toolkit.layout import cut_top, inset
from game.ui.toolkit.theme import DIM, GOLD, TEXT, Align, Colour, Face, Skin
from game.ui.toolkit.wrapping import LEADING, Content, Run, frozen, plain, wrap

TOOLTIP_DELAY = 0.35
_ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Drawn(Struct, frozen=True):
    """A piece of text on the screen or, with no text, a box that hides what is beneath it."""

    text: str
    rect: Rect  # real pixels
    clip: Rect
    layer: int
    cut: bool = False


class PointedWord(Struct, frozen=True):
    """The link, or else the piece of text, that is under the mouse."""

    name: str
    rect: Rect
    is_link: bool = False
    start: int = 0  # in that text, of the very word


class Canvas(Interaction):
    def __init__(self) -> None:
        super().__init__()
        self.drawn: list[Drawn] = []
        self._tooltip: tuple[Rect, Content] | None = None
        self._word: PointedWord | None = None

    def box(self, rect: Rect, skin: Skin, *, shadow: bool = False) -> None:
        """Draws a panel that lets the mouse through."""
        if not self.drawing:
            return
        real = self.px(rect)
        if real.h < 2 or not real.colliderect(self._clip):
            return
        if shadow:
            spread = self.pixels(18)
            around = real.inflate(2 * spread, 2 * spread).move(0, spread // 4)
            skins.stretch(self.surface, skins.shadow(around.h, spread), around)
        skins.stretch(self.surface, skins.box(skin, real.h, self.scale), real)
        if shadow or skin.corners or skin in (theme.BAR, theme.PLAIN, theme.PARCHMENT):
            self.drawn.append(Drawn("", real, self._clip, self.layer))

    def panel(
        self, rect: Rect, skin: Skin = theme.PLAIN, *, pad: int = 14, shadow: bool = False
    ) -> Rect:
        """Draws a box that blocks the mouse. Returns the rectangle inside its padding."""
        self.area(rect, kind="panel")
        self.box(rect, skin, shadow=shadow)
        return inset(rect, pad)

    def fill(self, rect: Rect, colour: Colour, alpha: int = 255) -> None:
        real = self.px(rect).clip(self._clip)
        if not self.drawing or not real:
            return
        if alpha >= 255:
            self.surface.fill(colour, real)
        else:
            skins.fill_translucent(self.surface, real, colour, max(0, alpha))

    def image(self, rect: Rect, picture: Surface, *, alpha: int = 255) -> None:
        """Centres a picture made at real pixels, shrinking it if it is too large."""
        real = self.px(rect)
        if not (self.drawing and real.colliderect(self._clip) and picture.get_rect()):
            return
        size = picture.get_rect()
        if size.w > real.w + 1 or size.h > real.h + 1:
            size = size.fit(real)
        if size.size != picture.size or alpha < 255:
            picture = skins.resized(picture, size.size, alpha)
        self.surface.blit(picture, picture.get_rect(center=real.center))

    def mark(self, rect: Rect, name: skins.Mark, colour: Colour = TEXT, size: int = 14) -> None:
        self.image(rect, skins.mark(name, self.pixels(size), colour))

    def text(
        self,
        rect: Rect,
        text: str,
        size: int = 15,
        colour: Colour = TEXT,
        face: Face = "body",
        align: Align = "left",
    ) -> Rect:
        """One line, centred in height, shrunk and then cut to fit. Returns the room it took."""
        real = self.px(rect)
        px = self.pixels(min(size, rect.h))
        shown, face, px, cut = fonts.fit(text, face, px, real.w + 1)
        width = fonts.width(shown, face, px)
        x = real.x + round((real.w - width) * _ALIGNMENT[align])
        if self.drawing and text and real.colliderect(self._clip):
            ink = self._write(shown, face, px, colour, x, real.y + real.h / 2)
            self.drawn.append(Drawn(text, ink, self._clip, self.layer, cut))
            self._note_word(text, ink, face, px)
            if cut and self._tooltip is None:
                self.tooltip(rect, text)
        return Rect(round(x / self.scale), rect.y, math.ceil(width / self.scale), rect.h)

    def text_width(self, text: str, size: int = 15, face: Face = "body") -> int:
        return math.ceil(fonts.line_width(text, face, self.pixels(size)) / self.scale)

    def measure(self, content: Content, width: int, size: int = 15, face: Face = "body") -> int:
        """The height of `content` as a paragraph."""
        return len(self._wrap(content, width, size, face)) * round(size * LEADING)

    def paragraph(
        self,
        rect: Rect,
        content: Content,
        size: int = 15,
        colour: Colour = TEXT,
        face: Face = "body",
        align: Align = "left",
    ) -> str | None:
        """Wrapped text or spans, shrunk and then cut to fit. Returns the link that was clicked."""
        smallest = round(size * 0.8)
        while size > smallest and self.measure(content, rect.w, size, face) > rect.h:
            size -= 1
        lines, pitch = self._wrap(content, rect.w, size, face), round(size * LEADING)
        room = max(1, rect.h // pitch)
        px, real = self.pixels(size), self.px(rect)
        first = max(0, int((self._clip.top / self.scale - rect.y) // pitch))
        last = min(len(lines), room, int((self._clip.bottom / self.scale - rect.y) // pitch) + 1)
        clicked, inks = None, []
        for number in range(first, last):
            line, top = lines[number], rect.y + number * pitch
            if line and number == room - 1 and len(lines) > room:
                end = line[-1]
                text = fonts.ellipsise(end.text, end.face, px, real.w - end.x)
                line = [*line[:-1], Run(end.span, end.face, text, end.x, end.width)]
            spare = real.w - line[-1].x - line[-1].width if line else 0
            for run in line:
                x = real.x + run.x + round(spare * _ALIGNMENT[align])
                lit = False
                if run.span.link is not None:
                    spot = Rect(x / self.scale, top, run.width / self.scale + 1, pitch)
                    pointer = self.area(spot, run.span.text, kind="link")
                    clicked, lit = run.span.link if pointer.clicked else clicked, pointer.hovered
                if self.drawing:
                    inks.append(self._write_run(run, px, colour, x, top + pitch / 2, lit))
                    self._note_word(run.span.link or run.text, inks[-1], run.face, px, is_link=lit)
        if inks:
            whole = inks[0].unionall(inks[1:])
            cut = len(lines) > room
            self.drawn.append(Drawn(plain(content), whole, self._clip, self.layer, cut))
        return clicked

    def flow(
        self,
        column: Rect,
        content: Content,
        size: int = 15,
        colour: Colour = TEXT,
        face: Face = "body",
        align: Align = "left",
        *,
        gap: int = 8,
    ) -> str | None:
        """A paragraph that cuts the room it needs from the top of `column`."""
        room = cut_top(column, self.measure(content, column.w, size, face), gap)
        return self.paragraph(room, content, size, colour, face, align)

    def divider(self, rect: Rect, colour: Colour = theme.BORDER, *, diamond: bool = False) -> None:
        """A thin line across the middle of `rect`."""
        if not self.drawing:
            return
        real, thick = self.px(rect), max(1, int(self.scale))
        half = real.w // 2 - self.pixels(9) if diamond else real.w
        for x in {real.x, real.right - half}:
            self.surface.fill(colour, Rect(x, real.centery, half, thick).clip(self._clip))
        if diamond:
            gem = skins.mark("diamond", self.pixels(8) // 2 * 2 + thick, GOLD)
            self.surface.blit(gem, gem.get_rect(center=(real.centerx, real.centery + thick // 2)))

    def heading(self, rect: Rect, text: str, size: int = 17, colour: Colour = GOLD) -> None:
        """A centred title over a rule with a diamond. About 36 high suits it."""
        self.text(Rect(rect.x, rect.y, rect.w, rect.h - 10), text, size, colour, "title", "centre")
        self.divider(Rect(rect.x, rect.bottom - 9, rect.w, 9), diamond=True)

    def subheading(self, rect: Rect, text: str, size: int = 13, colour: Colour = DIM) -> None:
        """A small title with a line running on from it."""
        end = self.text(rect, text, size, colour, "title").right + 8
        if end < rect.right:
            self.divider(Rect(end, rect.y, rect.right - end, rect.h), theme.LINE)

    def bar(self, rect: Rect, share: float, label: str = "", colour: Colour | None = None) -> None:
        """A progress bar. With no colour it is a health bar: green, then amber, then red."""
        colour = colour or ("#6cbc50" if share > 0.55 else "#d9a036" if share > 0.3 else "#e0553c")
        self.box(rect, Skin("#101014", "#101014", "#4c4738", 3, sheen=False))
        if share > 0:
            full = inset(rect, 1)
            full.w = max(2, round(full.w * min(1.0, share)))
            if label:  # white figures need a dark ground
                colour = skins.hex_of(pygame.Color(colour).lerp("#101014", 0.38))
            self.box(full, skins.tinted(colour, 2))
        self.text(inset(rect, 3, 1), label, 13, "#ffffff", "bold", "centre")

    def pill(self, text: str, colour: Colour = GOLD, size: int = 12, **place: object) -> Rect:
        """A tag placed as a Rect is: `center=(x, y)`, `midleft=...`. Returns the room it took."""
        rect = self.pill_rect(text, size).move_to(**place)  # type: ignore[arg-type]
        self.box(rect, Skin("#23242c", "#15151b", skins.hex_of(colour), size))
        self.text(inset(rect, 7, 0), text, size, colour, "bold", "centre")
        return rect

    def pill_rect(self, text: str, size: int = 12) -> Rect:
        return Rect(0, 0, min(320, self.text_width(text, size, "bold")) + 16, size + 8)

    def note_text(self, text: str, real: Rect) -> None:
        """Records text that was drawn as a picture, so that layout checks can see it."""
        self.drawn.append(Drawn(text, real, self._clip, self.layer))

    def tooltip(self, rect: Rect, content: Content, *, at_once: bool = False) -> None:
        """Shows `content` when the mouse rests on `rect`. Call it after what is laid out there."""
        if not (content and self._is_pointed_at(self.px(rect))):
            return
        if at_once or self.time - self._hover_since >= TOOLTIP_DELAY:
            self._tooltip = (rect.copy(), content)

    def _is_pointed_at(self, real: Rect) -> bool:
        if not (self.drawing and self.active) or self.mouse_busy or self.mouse_resting:
            return False
        if not real.clip(self._clip).collidepoint(self.mouse_px):
            return False
        top = self._hovered
        # Whatever is on top here must have been laid out already, or it covers `real`.
        return not top or self._counts.get(top.id[:3], -1) >= top.id[3]

    def _note_word(
        self, name: str, ink: Rect, face: Face, px: int, *, is_link: bool = False
    ) -> None:
        """Keeps text that is under the mouse, since it may name something that has a card."""
        over = is_link or ink.collidepoint(self.mouse_px)
        if over and self._is_pointed_at(Rect(self.mouse_px, (1, 1))):
            rect = Rect(self.logical(ink.topleft), self.logical(ink.size)).inflate(0, 8)
            before = 0 if is_link else fonts.fitting(name, face, px, int(self.mouse_px[0] - ink.x))
            self._word = PointedWord(name, rect, is_link, name.rfind(" ", 0, before) + 1)

    def _wrap(self, content: Content, width: int, size: int, face: Face) -> list[list[Run]]:
        return wrap(frozen(content), face, self.pixels(size), int(width * self.scale))

    def _write(self, text: str, face: Face, px: int, colour: Colour, x: int, y: float) -> Rect:
        """Draws a line whose middle is at `y`; returns the box from capitals' tops to the base."""
        picture, ascent = fonts.render(text, face, px, colour)
        base = fonts.baseline(face, px, y)
        self.surface.blit(picture, (x, base - ascent))
        return Rect(x, base - px * 0.7, picture.width, px * 0.85)

    def _write_run(self, run: Run, px: int, colour: Colour, x: int, y: float, lit: bool) -> Rect:
        linked = run.span.link is not None
        colour = run.span.colour or (colour if not linked else _link_colour(colour))
        ink = self._write(run.text, run.face, px, colour, x, y * self.scale)
        if linked:
            line = Rect(x, ink.bottom + 1, ink.w, max(1, int(self.scale)) + lit)
            shade = pygame.Color(colour).lerp("#6a6458", 0 if lit else 0.6)
            self.surface.fill(shade, line.clip(self._clip))
        return ink


def _link_colour(text: Colour) -> Colour:
    """Gold among light text, rust among the dark text of parchment."""
    return GOLD if pygame.Color(text).grayscale().r > 110 else theme.RUST
