"""Animations of fighting: blows, shots, wounds and falls."""

from pygame import Vector2

from game.core.board import distance
from game.core.events import AttackRolled, Damaged, Fell, Improvised, ShieldBroken
from game.core.figure import Figure
from game.rules.defence import parry
from game.rules.magic.helpless import Asleep
from game.ui.board.animation import effects, gestures
from game.ui.board.animation.context import CHEST, GROUND, Animation, Context, heading
from game.ui.board.animation.spells import ELEMENTS, colour_of
from game.ui.board.camera import place_of
from game.ui.board.pieces import piece_of
from game.ui.toolkit import theme

_WIND_UP = 0.3
_DRAW = 0.16  # of a bow, or an arm
_POINT_FIRST = ("spear", "javelin", "trident", "dart")


def attack(context: Context, event: AttackRolled) -> Animation:
    attacker, target = context.visible(event.actor), context.visible(event.target)
    if not attacker or not target:
        return
    context.focus_on(attacker, target)
    forecast, content = event.forecast, context.view.content
    manoeuvre = content.manoeuvres.get(forecast.weapon)
    prop = manoeuvre.needs if manoeuvre else ""
    if forecast.ranged or prop:
        yield from _shot(context, event, attacker, target, prop)
    else:
        yield from _blow(context, event, attacker, target)
    context.just_hit = event.strayed_to or (event.target if event.hit else 0)
    if context.just_hit:
        return
    direction = heading(place_of(attacker), place_of(target))
    if _parried(event):
        context.sounds.append("parry")
        context.spray(place_of(target) + CHEST - direction * 0.35, effects.SPRAYS["sparks"], 0.35)
        context.stage.act(target.id, 0.25, gestures.recoil(-direction, 0.14))
        context.say(target, "Parried", theme.BLUE)
    else:
        context.sounds.append("miss")
        if target.able and not target.prone:
            context.stage.act(target.id, 0.3, gestures.recoil(direction.rotate(50), 0.2))
        context.say(target, "Miss", "#e4e0d8")
    yield 0.36


def _parried(event: AttackRolled) -> bool:
    """Whether it was the parry that made the difference."""
    turned = sum(each.value for each in event.forecast.modifiers if each.rule == parry.ID)
    return bool(turned) and event.forecast.hits(event.roll - turned)


def _throw_die(context: Context, event: AttackRolled, by: list[Figure], settles: float) -> None:
    forecast = event.forecast
    need = max(forecast.need, forecast.strays_to + 1)
    verdict = "Hit" if event.hit else "Astray" if event.strayed_to else "Miss"
    context.roll(by, event.roll, f"Needs {need}", verdict, event.hit, settles)


def _blow(context: Context, event: AttackRolled, attacker: Figure, target: Figure) -> Animation:
    stage, end = context.stage, place_of(target) + CHEST
    direction = heading(place_of(attacker), place_of(target))
    gap = distance(attacker.at, target.at, attacker.size, target.size)
    depth = 0.36 if gap < 2 else 1.0 if event.forecast.kind == "lunge" else 0.7
    stage.act(attacker.id, 2 * _WIND_UP, gestures.strike(direction, depth, 0.5))
    stage.turn(attacker.id, direction)
    yield 0.1  # the last die is still being read
    _throw_die(context, event, [attacker, target], _WIND_UP - 0.1)
    yield _WIND_UP - 0.16
    context.sounds.append("swing")
    if spell := context.view.content.spells.get(event.forecast.weapon):
        stage.show(0.3, effects.lightning(place_of(attacker), end, colour_of(spell), context.rng))
    else:
        reached = end if event.hit else end - direction * 0.3
        stage.show(0.26, effects.slash(reached, direction, "#fffbe8"))
    yield 0.06
    context.show_outcome()


def _shot(
    context: Context, event: AttackRolled, attacker: Figure, target: Figure, prop: str
) -> Animation:
    stage, content, name = context.stage, context.view.content, event.forecast.weapon
    victim = context.visible(event.strayed_to) or target
    start, end = place_of(attacker) + CHEST, place_of(victim) + CHEST
    direction, far = heading(start, end), start.distance_to(end)
    lands = event.hit or bool(event.strayed_to)
    if not lands:
        end += direction.rotate(context.rng.choice((-55, 55))) * 0.7 + GROUND
    seconds = min(0.5, 0.16 + far * 0.025)
    stage.act(attacker.id, 0.4, gestures.strike(direction, 0.08, _DRAW / 0.4))
    stage.turn(attacker.id, direction)
    yield _DRAW
    _throw_die(context, event, [attacker, target] if far < 4 else [target], seconds)
    weapon, spell = content.weapons.get(name), content.spells.get(name)
    if spell:
        stage.show(seconds, effects.orb(start, end, colour_of(spell), 0.6))
    elif weapon and weapon.ammunition:
        context.sounds.append("throw" if weapon.missile == "sling" else "bow")
        size = 0.3 if weapon.missile == "sling" else 0.56
        rise = far * (0.03 if weapon.missile == "crossbow" else 0.11)
        stage.show(seconds, effects.projectile(start, end, weapon.ammunition, size, rise, 0))
    else:
        context.sounds.append("throw")
        spin = 0 if name.endswith(_POINT_FIRST) else 600 if direction.x > 0 else -600
        size = 0.5 if spin and not prop else 0.8
        stage.show(
            seconds, effects.projectile(start, end, prop or name, size, 0.3 + far * 0.14, spin)
        )
    yield seconds
    context.show_outcome()
    if prop:
        context.spray(end, effects.SPRAYS["splinters"], 0.6)
    elif weapon and weapon.missile == "flask":
        context.spray(end, effects.sparkles(ELEMENTS.get(weapon.element, "#ffffff")))
    elif not lands:
        context.spray(end, effects.SPRAYS["dust"])
    elif not spell:
        context.sounds.append("arrow_hit")


def wound(context: Context, event: Damaged) -> Animation:
    target, by = context.visible(event.target), context.visible(event.actor)
    if not target:
        return
    place, just_hit = place_of(target), context.just_hit == event.target
    context.just_hit = 0
    context.begin_with(event.target)
    direction = heading(place_of(by), place) if by else Vector2(0, 1)
    context.stage.act(target.id, 0.32, gestures.recoil(direction, 0.2, flash=1))
    colour = ELEMENTS.get(event.element)
    context.spray(
        place + CHEST, effects.sparkles(colour) if colour else effects.SPRAYS["wound"], 0.45
    )
    context.sounds.append("hit")
    whose = "" if target.id == event.target else "Horse "
    context.say(target, f"{whose}\N{MINUS SIGN}{event.amount}", "#ff9478", 18 if whose else 26)
    yield 0.14 if not event.hp or not just_hit else 0.38


def fall(context: Context, event: Fell) -> Animation:
    target, by = context.visible(event.target), context.visible(event.actor)
    if not target:
        return
    place = place_of(target)
    if target.id == event.target and not (target.prone or target.get(Asleep) or target.mount):
        away = -1 if by and place_of(by).x > place.x else 1
        context.stage.act(
            target.id, 0.24, gestures.topple(80 * away), piece_of(target, context.view)
        )
        yield 0.24
    context.show_outcome()
    context.sounds.append("fall")
    context.spray(place + GROUND, effects.SPRAYS["dust"], 0.6)
    context.say(target, "Down" if target.id == event.target else "Horse down", theme.BAD)
    yield 0.24


def shield_burst(context: Context, event: ShieldBroken) -> Animation:
    if not (bearer := context.visible(event.actor)):
        return
    place, by = place_of(bearer), context.visible(event.target)
    direction = heading(place_of(by), place) if by else Vector2(0, 1)
    context.begin_with(event.actor)
    context.just_hit = 0
    context.sounds.append("shield_break")
    context.stage.act(bearer.id, 0.4, gestures.recoil(direction, 0.26))
    context.stage.show(0.3, effects.pulse(place, 1.0, "#fff6c8"), "ground")
    context.stage.show(0.6, effects.rising_icon(place + GROUND - direction * 0.3, "broken_shield"))
    context.spray(place + CHEST - direction * 0.25, effects.SPRAYS["splinters"], 0.7)
    context.say(bearer, "Shield broken!", theme.GOLD, 18)
    yield 0.55


def manoeuvre(context: Context, event: Improvised) -> Animation:
    if actor := context.begin_with(event.actor):
        context.stage.act(actor.id, 0.25, gestures.hop(0.16))
        context.say(actor, event.title, theme.GOLD)
        yield 0.3
