"""Buttons, and the widgets that take a value and give it back, perhaps changed."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from pygame import Rect, Surface

from game.ui.toolkit import skins, theme
from game.ui.toolkit.floating import Floating
from game.ui.toolkit.interaction import Pointer
from game.ui.toolkit.layout import centred, columns, cut_bottom, cut_left, cut_right, inset
from game.ui.toolkit.theme import DIM, FAINT, GOLD, INK, TEXT, Face, Skin
from game.ui.toolkit.wrapping import Content, Span

T = TypeVar("T")
# Values with their labels, or values that are their own labels.
Options = Mapping[T, str] | Sequence[T]

_SWITCH_OFF = Skin("#111217", "#1b1c23", "#55565f", 11, sheen=False)
_SWITCH_ON = Skin("#a87c2c", "#d9b258", "#ffe9a0", 11, sheen=False)
_ROW_LIT = Skin("#3a3d4b", "#31333f", "#4c4e5c", 4, sheen=False)


def labelled(options: Options[T]) -> list[tuple[T, str]]:
    if isinstance(options, Mapping):
        return list(options.items())
    return [(option, str(option)) for option in options]


def key_label(key: str) -> str:
    return key.title().replace("Escape", "Esc")


class Controls(Floating):
    def clickable(
        self,
        rect: Rect,
        name: str,
        *,
        key: str = "",
        disabled: str | None = None,
        tip: Content = "",
    ) -> Pointer:
        """A button's behaviour without its drawing. `clicked` is set by the hotkey too."""
        pointer = self.area(rect, name, kind="button", disabled=disabled or "")
        pointer.clicked = pointer.clicked or (bool(key) and self.key(key))
        if pointer.clicked and disabled:
            pointer.clicked = pointer.double_clicked = False
            self.refuse(disabled)
        elif pointer.clicked:
            self.play("click")
        if pointer.hovered:
            spans = [Span(tip)] if isinstance(tip, str) else list(tip)
            if key:
                spans.append(Span(f"{'' if tip else name}  ({key_label(key)})", DIM))
            if disabled:
                spans.append(Span(("\n" if tip or key else "") + disabled, theme.BAD))
            if tip or key or disabled:
                self.tooltip(rect, spans, at_once=bool(disabled))
        return pointer

    def button(
        self,
        rect: Rect,
        label: str,
        *,
        key: str = "",
        disabled: str | None = None,
        primary: bool = False,
        selected: bool = False,
        icon: Surface | skins.Mark | None = None,
        tip: Content = "",
        size: int | None = None,
        face: Face | None = None,
        name: str = "",
    ) -> bool:
        """A tall button has its icon above the label. `name` is for one that has no label."""
        pointer = self.clickable(rect, name or label, key=key, disabled=disabled, tip=tip)
        if not self.drawing:
            return pointer.clicked
        self.box(rect, _button_skin(pointer, bool(disabled), primary, selected))
        colour = FAINT if disabled else INK if primary else TEXT
        room = inset(rect, 7 if label else 3, 3)
        stacked = icon is not None and rect.h >= 52 and rect.w < 2.2 * rect.h
        title_size = size or (14 if rect.h < 40 else 16 if rect.h < 48 else 18)
        cramped = self.text_width(label, title_size, "title") > 1.1 * (room.w - (24 if icon else 0))
        face = face or ("bold" if stacked or cramped else "title")
        size = size or (14 if stacked or cramped else title_size)
        wide = self.text_width(label, size, face)
        if key and not disabled:
            self._draw_hotkey(
                rect, key, (rect.w - wide) // 2 - (16 if icon else 0), stacked, primary
            )
        if icon is not None:
            if stacked and label:
                spot, room = room, cut_bottom(room, 20)
                room.inflate_ip(8, 0)
            elif label:
                side = 14 if isinstance(icon, str) else min(room.h, round(icon.width / self.scale))
                room = centred(room, side + 7 + wide, room.h)
                spot = cut_left(room, side, 6)
            else:
                spot = room
            if isinstance(icon, str):
                self.mark(spot, icon, colour if disabled or primary else GOLD)
            else:
                self.image(spot, icon, alpha=80 if disabled else 255)
        self.text(room, label, size, colour, face, "centre")
        return pointer.clicked

    def row(
        self,
        rect: Rect,
        name: str,
        *,
        selected: bool = False,
        disabled: str | None = None,
        tip: Content = "",
    ) -> Pointer:
        """Draws the background of a list's row, highlighted under the mouse."""
        pointer = self.clickable(rect, name, disabled=disabled, tip=tip)
        if selected or (pointer.hovered and not disabled):
            self.box(rect, theme.SELECTED if selected else _ROW_LIT)
        return pointer

    def toggle(
        self,
        rect: Rect,
        label: str,
        on: bool,
        *,
        note: str = "",
        disabled: str | None = None,
        tip: Content = "",
    ) -> bool:
        """An on/off switch. With a `note` beneath the label, it needs a height of about 42."""
        pointer = self.clickable(rect, label, disabled=disabled, tip=tip)
        on = on != pointer.clicked
        room = rect.copy()
        switch = centred(cut_left(room, 40, 10), 40, 22)
        self.box(switch, _SWITCH_ON if on and not disabled else _SWITCH_OFF)
        knob = Rect(switch.right - 20 if on else switch.x + 2, switch.y + 2, 18, 18)
        lit = pointer.hovered and not disabled
        self.mark(knob, "dot", FAINT if disabled else "#fff6dc" if on or lit else DIM, 16)
        if note:
            self.text(cut_bottom(room, room.h // 2), note, 14, DIM)
        self.text(room, label, 15, FAINT if disabled else GOLD if lit else TEXT, "bold")
        return on

    def choice(self, rect: Rect, options: Options[T], value: T, *, name: str = "") -> T:
        """A few options side by side. Tests find one as "label", or as "name: label"."""
        self.box(rect, theme.WELL)
        pairs = labelled(options)
        for (option, label), spot in zip(
            pairs, columns(inset(rect, 2), len(pairs), 2), strict=True
        ):
            pointer = self.row(
                spot, f"{name}: {label}" if name else label, selected=option == value
            )
            colour = TEXT if option == value or pointer.hovered else DIM
            self.text(inset(spot, 4, 0), label, 14, colour, "bold", "centre")
            value = option if pointer.clicked else value
        return value

    def tabs(self, rect: Rect, options: Options[T], value: T) -> T:
        pairs = labelled(options)
        self.divider(Rect(rect.x, rect.bottom - 1, rect.w, 1))
        for (option, label), spot in zip(pairs, columns(rect, len(pairs), 0), strict=True):
            pointer = self.clickable(spot, label)
            if option == value:
                self.fill(spot, GOLD, 22)
                self.fill(Rect(spot.x, spot.bottom - 2, spot.w, 2), GOLD)
            colour = GOLD if option == value else TEXT if pointer.hovered else DIM
            self.text(inset(spot, 6, 0), label, 15, colour, "title", "centre")
            value = option if pointer.clicked else value
        return value

    def stepper(
        self,
        rect: Rect,
        name: str,
        value: int,
        low: int,
        high: int,
        *,
        step: int = 1,
        shown: str | None = None,
    ) -> int:
        """A number between the buttons "name −" and "name +". Shift takes five steps."""
        self.box(rect, theme.WELL)
        room, side = rect.copy(), min(rect.h, rect.w // 3)
        step *= 5 if self.held("left shift", "right shift") else 1
        least = f"The least is {low}." if value <= low else None
        most = f"The most is {high}." if value >= high else None
        less = self.button(cut_left(room, side), "", icon="minus", name=f"{name} −", disabled=least)
        more = self.button(cut_right(room, side), "", icon="plus", name=f"{name} +", disabled=most)
        self.text(room, shown or str(value).replace("-", "−"), 16, TEXT, "bold", "centre")
        return max(low, min(high, value + step * (more - less))) if more or less else value

    def slider(
        self, rect: Rect, name: str, value: float, low: float = 0, high: float = 1, step: float = 0
    ) -> float:
        pointer = self.area(rect, name, kind="slider")
        track = centred(rect, rect.w - 18, 8)
        if pointer.held == 1 and self.input:
            along = (self.mouse_px[0] / self.scale - track.x) / max(1, track.w) * (high - low)
            value = max(low, min(high, low + (round(along / step) * step if step else along)))
        share = max(0, min(1, (value - low) / (high - low))) if high > low else 0
        self.bar(track, share, colour=GOLD)
        knob = Rect(0, 0, 20, 20).move_to(center=(track.x + share * track.w, track.centery))
        self.mark(knob, "dot", theme.NIGHT, 20)
        self.mark(knob, "dot", "#fff6dc" if pointer.hovered or pointer.held else GOLD, 16)
        return value

    def link(self, rect: Rect, label: str, size: int = 15) -> bool:
        """One line of gold text that can be clicked."""
        spot = rect.move_to(w=min(rect.w, self.text_width(label, size, "bold")))
        pointer = self.clickable(spot, label)
        self.text(spot, label, size, "#fff0c0" if pointer.hovered else GOLD, "bold")
        return pointer.clicked

    def _draw_hotkey(self, rect: Rect, key: str, margin: int, stacked: bool, primary: bool) -> None:
        """Draws the hotkey in a button's corner, unless it would touch the label."""
        label = key_label(key)
        wide = self.text_width(label, 11, "bold")
        if wide + 8 <= margin or (stacked and wide <= 16) or (rect.h >= 48 and not stacked):
            spot = Rect(rect.x + 5, rect.y + 3, wide, 12)
            self.text(spot, label, 11, theme.RUST if primary else DIM, "bold")


def _button_skin(pointer: Pointer, disabled: bool, primary: bool, selected: bool) -> Skin:
    if disabled:
        return theme.DISABLED
    if selected:
        return theme.SELECTED
    state = 0 if not pointer.hovered else 2 if pointer.held == 1 else 1
    if primary:
        return (theme.PRIMARY, theme.PRIMARY_LIT, theme.PRIMARY_DOWN)[state]
    return (theme.BUTTON, theme.BUTTON_LIT, theme.BUTTON_DOWN)[state]
