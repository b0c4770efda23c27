"""What the campaign's screens draw alike: figures, the ground behind them, things and odds."""

import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from game.campaign import kit
from game.campaign.battles import OURS, THEIRS
from game.campaign.reader import Source, plot_of
from game.campaign.state import Member
from game.campaign.training import most_hp
from game.core.content import Content
from game.core.scenario import Battlefield, Scenario, Side, Unit
from game.files.paths import asset
from game.systems.muster import muster
from game.systems.view import View
from game.teaching.wording import rank
from game.ui.art import Look, icon, miniature, portrait
from game.ui.art.raster import greyed
from game.ui.board import look_of
from game.ui.ground import Ground
from game.ui.ground.catalogue import catalogue
from game.ui.panels import card
from game.ui.slices import work_until
from game.ui.toolkit import Span, Ui, centred, columns, cut_bottom, cut_top, inset, theme

PLAYER_COLOURS = (theme.BLUE, theme.GOLD)
_GROUND = Battlefield((("open",) * 2,) * 2, ((0,) * 2,) * 2)
_SQUARES = (60, 96)  # pixels to a square of ground: as a rule, and on a fine screen
_UNPAINTED, _FADE = "#1c2420", 0.3
_PAINTING = 0.015  # seconds of each frame


class Bearing(NamedTuple):
    """A unit as it would stand in a battle."""

    look: Look
    ac: int
    move: int
    base_number: int


@lru_cache(maxsize=512)
def bearing(source: Source, unit: Unit, ours: bool = True) -> Bearing:
    unit = replace(unit, side=OURS if ours else THEIRS, at=(0, 0), hidden=False, leader=False)
    sides = Side(OURS), Side(THEIRS)
    world = muster(
        Scenario("", _GROUND, plot_of(source).content, sides, (unit,)), 0, everybody=True
    )
    view, figure = View(world, None), world.figures[1]
    found = Bearing(
        replace(look_of(figure, view), flip=not ours),
        sum(part.value for part in view.armour_class(figure)),
        sum(part.value for part in view.move(figure)),
        view.base_number(figure),
    )
    world.close()
    return found


def draw_figure(ui: Ui, room: Rect, look: Look, square: float, *, grey: bool = False) -> None:
    """Stands a miniature on the bottom of `room`, smaller than `square` if it would be too tall."""
    if not (ui.drawing and ui.visible(room)):
        return
    tall = miniature(look, 48).surface.get_height() / 48
    square = min(square, room.h / tall)
    sprite = miniature(look, ui.pixels(square))
    x, y = ui.px(Rect(room.centerx, room.bottom, 0, 0)).topleft
    picture = _greyed(sprite.surface) if grey else sprite.surface
    ui.surface.blit(picture, (x - sprite.anchor[0], y - picture.get_height()))


@lru_cache(maxsize=64)
def _greyed(picture: Surface) -> Surface:
    return greyed(picture)


def draw_face(ui: Ui, spot: Rect, look: Look, *, grey: bool = False) -> None:
    if ui.drawing:
        face = portrait(look, ui.pixels(min(spot.size)))
        ui.image(spot, _greyed(face) if grey else face)


def draw_view(ui: Ui, rect: Rect, name: str) -> None:
    """Fills `rect` with a view of assets/campaigns/views.toml, which fades in once painted."""
    ui.fill(rect, _UNPAINTED)
    if not (ui.drawing and rect):
        return
    view = _view(name, _SQUARES[ui.scale > 1.3])
    if view.opacity < 1:
        ui.keep_awake()
        view.advance(ui.dt)
    if view.opacity:
        picture = _covering(view, ui.px(rect).size)
        picture.set_alpha(None if view.opacity == 1 else int(255 * view.opacity))
        ui.surface.blit(picture, ui.px(rect))
    pygame.draw.rect(ui.surface, theme.BORDER, ui.px(rect), max(1, int(ui.scale)))


class _View:
    def __init__(self, name: str, square: int) -> None:
        views = asset("campaigns/views.toml", dict[str, Any])
        grid, light = views["view"][name]["grid"].split(), views["view"][name]["light"]
        scenery = tuple(tuple(tuple(views["legend"][c]) for c in row) for row in grid)
        terrain = tuple(tuple(catalogue().paint[w[-1]].terrain for w in row) for row in scenery)
        level = ((0,) * len(grid[0]),) * len(grid)
        self._ground, self._square = (
            Ground(Battlefield(terrain, level, scenery, light=light)),
            square,
        )
        self.picture = Surface((len(grid[0]) * square, len(grid) * square)).convert()
        self.opacity = 0.0

    def advance(self, dt: float) -> None:
        """Paints a little more, or else fades in a little more."""
        if self._ground.settled:
            self.opacity = min(1, self.opacity + dt / _FADE)
        else:
            work_until(time.perf_counter() + _PAINTING, self._painting())

    def _painting(self) -> Iterator[None]:
        while not self._ground.settled:
            self._ground.draw(self.picture, (0, 0), self._square)
            yield


_view = lru_cache(maxsize=6)(_View)


@lru_cache(maxsize=6)
def _covering(view: _View, size: tuple[int, int]) -> Surface:
    """The top middle of the view at that size, dimmed so that figures stand out."""
    whole = view.picture.get_rect()
    part = Rect((0, 0), size).fit(whole).move_to(top=0).clip(whole)
    picture = pygame.transform.smoothscale(view.picture.subsurface(part), size)
    picture.fill((205, 205, 215), None, pygame.BLEND_RGB_MULT)
    return picture


def draw_enemy(ui: Ui, room: Rect, source: Source) -> None:
    """The enemy in his hall, with his name beneath."""
    unit = plot_of(source).enemy.unit
    draw_view(ui, room, "hall")
    room = inset(room, 1)
    ui.fill(plate := cut_bottom(room, 32), theme.NIGHT, 215)
    ui.text(inset(plate, 8, 0), unit.name, 18, theme.BAD, "title", "centre")
    cut_top(room, room.h // 8)
    draw_figure(ui, inset(room, 0, 10), bearing(source, unit, False).look, room.w * 0.6)


def draw_warband(ui: Ui, room: Rect, source: Source, members: Sequence[Member]) -> None:
    """The figures before their tents, with their names."""
    draw_view(ui, room, "camp")
    for spot, each in zip(columns(inset(room, 10, 6), len(members)), members, strict=True):
        ui.tooltip(spot.copy(), f"{rank(each.unit, plot_of(source).content)}. {each.story}")
        ui.box(plate := centred(cut_bottom(spot, 20, 1), 84, 20), theme.PLAIN)
        ui.text(inset(plate, 3, 0), each.name, 13, theme.TEXT, "bold", "centre")
        draw_figure(ui, spot, bearing(source, each.unit).look, min(spot.h * 0.62, spot.w * 0.9))


def thing_icon(ui: Ui, thing: str, content: Content, size: int = 22) -> Surface:
    mount = kit.place_of(thing, content) == "mount"
    return icon("horse_head" if mount else thing.partition(":")[0], ui.pixels(size))


def health_bar(ui: Ui, rect: Rect, member: Member) -> None:
    most = most_hp(member.unit)
    ui.bar(rect, 1 - member.unit.wounds / most, f"{most - member.unit.wounds} / {most}")


def in_twenty(chance: float) -> str:
    """To the nearest 5%, which is as well as it is known, and never a certainty."""
    return f"{min(19, max(1, round(chance * 20))) * 5}%"


def odds_colour(chance: float) -> str:
    return theme.GOOD if chance >= 0.725 else theme.GOLD if chance >= 0.425 else theme.BAD


def letter(text: str, signed: str) -> Sequence[Span]:
    return [Span(text.strip(), italic=True), Span(f"\n— {signed}", theme.RUST, bold=True)]


def spell_icon(ui: Ui, spell: str, size: int = 22) -> Surface:
    return icon(card.spell_icon(spell), ui.pixels(size))
