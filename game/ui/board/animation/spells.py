"""Animations of spells, breath and healing."""

from pygame import Vector2

from game.core.content import SpellKind
from game.core.events import Cast, Healed
from game.core.figure import Figure
from game.files.paths import asset
from game.ui.art import has_icon
from game.ui.board.animation import effects, gestures
from game.ui.board.animation.context import CHEST, GROUND, Animation, Context
from game.ui.board.camera import middle, place_of
from game.ui.toolkit import theme

ELEMENTS = asset("art/colours.toml", dict[str, str], "elements")
_COLOURS = asset("art/colours.toml", dict[str, str], "spells")
_ARCANE = "#c884ff"
_STRIKING = ("missiles", "shock")  # each attack roll or save shows one arriving
_ICONS = {"sleep": "asleep", "web": "web", "fire": "flame"}


def colour_of(spell: SpellKind) -> str:
    return ELEMENTS.get(spell.element) or _COLOURS.get(spell.effect, _ARCANE)


def cast(context: Context, event: Cast) -> Animation:
    caster, spell = context.visible(event.actor), context.view.content.spells.get(event.spell)
    context.casting = event
    if not caster or not spell:
        return
    stage, colour, start = context.stage, colour_of(spell), place_of(caster)
    context.begin_with(event.actor)
    context.sounds.append("spell")
    context.say(caster, spell.title, theme.GOLD, 18)
    stage.act(caster.id, 0.4, gestures.hop(0.14))
    stage.show(0.55, effects.pulse(start + GROUND * caster.size, 0.9, colour), "ground")
    context.spray(start, effects.sparkles(colour), 0.6)
    target = context.visible(event.target)
    places = [middle(square) for square in event.squares]
    end = sum(places, Vector2()) / len(places) if places else place_of(target or caster)
    stage.turn(caster.id, end - start)
    yield 0.36
    stage.focus = start, end
    if places:
        yield from _area(context, event, spell, start, end)
    elif target and spell.effect not in _STRIKING:
        if start.distance_to(end) > 1.5:
            stage.show(0.3, effects.orb(start, end, colour, 0.6))
            yield 0.3
        stage.show(0.5, effects.pulse(end + GROUND, 0.8, colour), "ground")
        yield 0.15


def dart(context: Context, target: Figure) -> Animation:
    """The missile or the touch that is about to be saved against, if the spell is of that kind."""
    event = context.casting
    spell = context.view.content.spells.get(event.spell) if event else None
    caster = context.visible(event.actor) if event else None
    if not (spell and caster and spell.effect in _STRIKING):
        return
    start, end, colour = place_of(caster) + CHEST, place_of(target) + CHEST, colour_of(spell)
    context.focus_on(caster, target)
    context.stage.turn(caster.id, end - start)
    if spell.effect == "shock":
        context.sounds.append("lightning")
        context.stage.show(0.4, effects.lightning(start, end, colour, context.rng))
    else:
        context.stage.show(0.3, effects.orb(start, end, colour, 0.6))
    yield 0.3


def _area(
    context: Context, event: Cast, spell: SpellKind, start: Vector2, centre: Vector2
) -> Animation:
    stage, colour, grid = context.stage, colour_of(spell), context.view.board.grid
    places = [middle(square) for square in event.squares]
    mask = sum(grid.bit(square) for square in set(event.squares))
    stage.show(1.4, effects.template(mask, grid.stride, colour), "ground")
    if spell.element == "lightning":
        places.sort(key=start.distance_to)
        context.sounds.append("lightning")
        stage.show(0.6, effects.lightning(start + CHEST, places[-1], colour, context.rng))
        yield 0.4
        return
    if spell.shape not in ("cone", "line"):
        stage.show(0.3, effects.orb(start, centre, colour, 0.8))
        yield 0.3
        start = centre
    name = _ICONS.get(spell.element or spell.effect, spell.id if has_icon(spell.id) else "magic")
    core = "#ffe45c" if spell.element == "fire" else "#f4f0ff"
    if spell.element == "fire":
        context.sounds.append("fire")
    stage.show(1.0, effects.cloud_burst(start, places, colour, core, name, context.rng))
    yield 0.6


def healing(context: Context, event: Healed) -> Animation:
    if target := context.begin_with(event.target):
        context.sounds.append("heal")
        context.spray(place_of(target), effects.sparkles(_COLOURS["heal"]), 0.8)
        context.say(target, f"+{event.amount}", theme.GOOD, 26)
        yield 0.4
