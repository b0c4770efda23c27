"""Where the battle has got to: the round, the phase, and who acts next."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect

from game.core.figure import Figure
from game.core.scenario import PHASES
from game.files.paths import asset
from game.rules.round.phases import Turn
from game.rules.round.side_initiative import SidesAct
from game.systems.view import View
from game.teaching.rulebook import page
from game.teaching.wording import side_named
from game.ui.art import Look, emblem, icon, portrait
from game.ui.board import look_of
from game.ui.panels.card import size_rating
from game.ui.panels.links import livery_of, open_rule
from game.ui.toolkit import Pointer, Span, Ui, centred, cut_left, cut_top, inset, rows, skins, theme

_BY_SIDES = ("initiative", "action", "morale")
_ABOUT = asset("words/screens.toml", dict[str, str], "phases")
_ICONS = {"initiative": "d20", "action": "melee"}
_POINT, _FACE = 10, 33
_CAPTION, _DIVIDER, _MORE, _THEN, _SIDE, _AND = 116, 60, 14, 32, 27, 12  # widths
_TIED = "\nIt tied with the next side, so their figures act together, by DEX."
_LOCKED = ("locked:", "short first")
PLACE = 42  # the width of each figure in the order


def phases_of(view: View) -> Sequence[str]:
    return _BY_SIDES if view.scenario.rules.sequence == "sides" else PHASES


def round_title(ui: Ui, rect: Rect, view: View) -> None:
    room = centred(rect, rect.w, 42)
    title = "Muster" if view.phase == "setup" else f"Round {view.round}"
    ui.text(cut_top(room, 25), title, 21, theme.GOLD, "title")
    ui.text(room, view.scenario.title, 13, theme.DIM, "italic")


def phase_track(ui: Ui, rect: Rect, view: View, stops: Collection[str] | None = None) -> str | None:
    """Draws the phases, flagging `stops`. Returns the one that was clicked."""
    phases, clicked = phases_of(view), None
    now = phases.index(view.phase) if view.phase in phases else -1
    size = 14 if rect.w >= 120 * len(phases) else 12
    widths = [ui.text_width(phase.title(), size, "title") for phase in phases]
    spare, left = (rect.w - sum(widths)) // len(phases), rect.copy()
    for place, (phase, wide) in enumerate(zip(phases, widths, strict=True)):
        spot = cut_left(left, wide + spare)
        tip = [Span(_ABOUT[phase])]
        stopping = stops is not None and phase in stops
        if stopping:
            tip.append(Span("\nAll your figures stop here. Click to stop that.", theme.GOLD))
        elif stops is not None and phase != "initiative":
            advice = "\nClick to stop here whenever a figure can do anything at all."
            tip.append(Span(advice, theme.GOLD))
        pointer = ui.clickable(spot, f"phase: {phase}", tip=tip)
        clicked = phase if pointer.clicked else clicked
        if not ui.drawing:
            continue
        skin = theme.BUTTON_LIT if pointer.hovered else theme.PLAIN
        skin = theme.PRIMARY if place == now else skin
        shape = spot.inflate(_POINT - 4, 0)
        ui.image(shape, _chevron(ui.px(shape).size, ui.pixels(_POINT), skin))
        colour = theme.INK if place == now else theme.FAINT if place < now else theme.DIM
        room = inset(spot, 5, 0).move(2, 0)
        if spare >= 35:
            room = centred(room, wide + 24, room.h)
            picture = icon(_ICONS.get(phase, phase), ui.pixels(19))
            ui.image(cut_left(room, 20, 3), picture, alpha=110 if place < now else 255)
        ui.text(room, phase.title(), size, colour, "title", "centre")
        if stopping:
            flag = Rect(spot.centerx - 8, spot.bottom - 8, 16, 16)
            ui.image(flag, icon("flag", ui.pixels(16)))
    return clicked


@lru_cache(maxsize=32)
def _chevron(size: tuple[int, int], point: int, skin: theme.Skin) -> pygame.Surface:
    w, h = size[0] - 1, size[1] - 1
    return skins.svg(
        *size,
        '<linearGradient id="g" x1="0%" y1="0%" x2="0%" y2="100%">'
        f'<stop offset="0" stop-color="{skin.top}"/><stop offset="1" stop-color="{skin.bottom}"/>'
        "</linearGradient>"
        f'<path d="M1 1H{w - point}L{w} {h / 2}L{w - point} {h}H1L{point} {h / 2}Z"'
        f' fill="url(#g)" stroke="{skin.edge}"/>',
    )


class _Place(NamedTuple):
    id: int
    name: str
    look: Look
    number: str
    clashing: bool  # in the first round of its fight


class TurnOrder:
    """Figures in the order in which they act, each with the number that puts it there."""

    def __init__(self, figures: Sequence[Figure], view: View) -> None:
        by_size = view.phase == "melee" and view.uses("strike-order")
        self.measure = "S-R" if by_size else "DEX"
        self.rule, self.why = "phases", "highest DEX first"
        steps = view.imagined(0).stack[::-1] if by_size or view.phase == "action" else ()
        clashing = {step.actor for step in steps if isinstance(step, Turn) and step.fresh}
        if by_size:
            self.rule = "strike-order"
        elif view.scenario.rules.sequence == "sides":
            self.rule, self.why = "side-initiative", "by side, then DEX"
        self.places = [
            _Place(
                figure.id,
                figure.name,
                look_of(figure, view),
                size_rating(figure) if by_size else str(figure.nature.abilities["dex"]),
                figure.id in clashing,
            )
            for figure in figures
        ]
        self.later = [
            (side_named(side, view).text, livery_of(view.scenario, side), n < len(step.sides))
            for step in steps
            if isinstance(step, SidesAct)
            for n, side in enumerate(step.sides, 1)
        ]

    def prepare(self, ui: Ui) -> None:
        """Makes its pictures now, so that showing them later does not hold up a frame."""
        for place in self.places:
            portrait(place.look, ui.pixels(_FACE))

    def draw(
        self, ui: Ui, rect: Rect, active: int = 0, idle: Mapping[int, str] = {}
    ) -> tuple[int, bool]:
        """Returns the figure under the mouse, or 0, and whether it was clicked.

        The `idle`, each with the reason, are dimmed, or left out if room is short.
        """
        room, found, places = rect.copy(), (0, False), self.places
        words = centred(cut_left(room, _CAPTION, 2), _CAPTION, 32)
        later = self.later[: max(0, (room.w - PLACE - _MORE - _THEN) // (_SIDE + _AND))]
        spare = room.w - _MORE - (_THEN + sum(_SIDE + _AND * t for *_, t in later)) * bool(later)
        if _width(places) > spare:
            places = [place for place in places if place.id == active or place.id not in idle]
        shown = places[: max(0, spare // PLACE)]
        while shown and _width(shown) > spare:
            shown.pop()
        self._caption(ui, words, bool(places) and places[0].clashing)
        for n, place in enumerate(shown):
            if n and shown[n - 1].clashing and not place.clashing:
                self._divider(ui, cut_left(room, _DIVIDER))
            dim = idle.get(place.id, "") if place.id != active else ""
            pointer = self._face(ui, cut_left(room, PLACE), place, place.id == active, dim)
            if pointer.hovered:
                found = place.id, pointer.clicked
        if len(shown) < len(places):
            more = cut_left(room, _MORE)
            ui.text(more, "…", 15, theme.DIM, "bold")
            ui.tooltip(more, "More are to come in this phase.")
        if later:
            ui.text(cut_left(room, _THEN), "then", 12, theme.DIM, "italic", "centre")
        for name, livery, tied in later:
            spot = cut_left(room, _SIDE)
            ui.area(spot, f"later: {name}")
            ui.image(spot, emblem(livery, ui.pixels(_SIDE - 3)))
            tip = f"{name}: yet to act in this round."
            ui.tooltip(spot, tip + _TIED if tied else tip, at_once=True)
            if tied:
                ui.text(cut_left(room, _AND), "+", 15, theme.GOLD, "bold", "centre")
        return found

    def _caption(self, ui: Ui, room: Rect, clashing: bool) -> None:
        why = self.why
        if self.rule == "strike-order":
            why = "first clash: long first" if clashing else "locked: short first"
        ui.tooltip(room.copy(), page(self.rule).summary)
        ui.text(cut_top(room, 15), "Turn order", 12, theme.GOLD, "title")
        open_rule(ui, ui.paragraph(room, [Span(why, theme.DIM, link=self.rule)], 12))

    def _divider(self, ui: Ui, spot: Rect) -> None:
        ui.tooltip(spot.copy(), page(self.rule).summary)
        ui.fill(inset(cut_left(spot, 1, 4), 0, 4), theme.GOLD)
        for row, text in zip(rows(centred(spot, spot.w, 28), 2, 0), _LOCKED, strict=True):
            ui.text(row, text, 11, theme.DIM)

    def _face(self, ui: Ui, spot: Rect, place: _Place, active: bool, dim: str) -> Pointer:
        pointer = ui.area(spot, f"order: {place.name}", kind="button")
        face = centred(spot, _FACE, _FACE).move(-2, 0)
        if active or pointer.hovered:
            ui.box(face.inflate(5, 5), theme.PRIMARY if active else theme.SELECTED)
        ui.image(face, portrait(place.look, ui.pixels(_FACE)), alpha=90 if dim else 255)
        tag = Rect(spot.right - 18, spot.bottom - 16, 17, 14)
        ui.box(tag, theme.WELL)
        ui.text(tag, place.number, 11, theme.TEXT, "bold", "centre")
        tip = f"{place.name}: {self.measure} {place.number}"
        if self.rule == "strike-order":
            tip += (", in a first clash" if place.clashing else "") + f"\n{page(self.rule).summary}"
        ui.tooltip(spot, f"{tip}\n{dim}" if dim else tip, at_once=True)
        return pointer


def _width(places: Sequence[_Place]) -> int:
    turns = sum(a.clashing and not b.clashing for a, b in pairwise(places))
    return PLACE * len(places) + _DIVIDER * turns
