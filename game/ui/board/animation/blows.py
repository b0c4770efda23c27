"""The beats of a fight: blows, shots, wounds and falls."""

from pygame import Vector2

from game.core.board import distance
from game.core.events import AttackRolled, Damaged, Fell, Improvised, ShieldBroken
from game.core.figure import Figure
from game.rules.defence import parry
from game.ui.board.animation import effects, gestures
from game.ui.board.animation.context import CHEST, GROUND, Beat, Crew, heading
from game.ui.board.animation.spells import ELEMENTS, colour_of
from game.ui.board.camera import place_of
from game.ui.board.pieces import piece_of
from game.ui.toolkit import theme

_WIND_UP = 0.3
_DRAW = 0.16  # of a bow, or an arm
_POINT_FIRST = ("spear", "javelin", "trident", "dart")


def attack(crew: Crew, event: AttackRolled) -> Beat:
    attacker, target = crew.seen(event.actor), crew.seen(event.target)
    if not attacker or not target:
        return
    crew.watch(attacker, target)
    forecast, content = event.forecast, crew.view.content
    manoeuvre = content.manoeuvres.get(forecast.weapon)
    prop = manoeuvre.needs if manoeuvre else ""
    if forecast.ranged or prop:
        yield from _shot(crew, event, attacker, target, prop)
    else:
        yield from _blow(crew, event, attacker, target)
    crew.struck = event.strayed_to or event.target * event.hit
    if crew.struck:
        return
    way = heading(place_of(attacker), place_of(target))
    if _parried(event):
        crew.sounds.append("parry")
        crew.spray(place_of(target) + CHEST - way * 0.35, effects.SPARKS, 0.35)
        crew.stage.act(target.id, 0.25, gestures.recoil(-way, 0.14))
        crew.say(target, "Parried", theme.BLUE)
    else:
        crew.sounds.append("miss")
        if target.able and not target.prone:
            crew.stage.act(target.id, 0.3, gestures.recoil(way.rotate(50), 0.2))
        crew.say(target, "Miss", "#e4e0d8")
    yield 0.36


def _parried(event: AttackRolled) -> bool:
    """Whether it was the parry that made the difference."""
    turned = sum(each.value for each in event.forecast.modifiers if each.rule == parry.ID)
    return bool(turned) and event.forecast.hits(event.roll - turned)


def _throw_die(crew: Crew, event: AttackRolled, by: list[Figure], tumbles: float) -> None:
    forecast = event.forecast
    need = max(forecast.need, forecast.strays_to + 1)
    verdict = "Hit" if event.hit else "Astray" if event.strayed_to else "Miss"
    crew.sounds.append("dice")
    crew.roll(by, event.roll, f"Needs {need}", verdict, event.hit, tumbles)


def _blow(crew: Crew, event: AttackRolled, attacker: Figure, target: Figure) -> Beat:
    stage, end = crew.stage, place_of(target) + CHEST
    way = heading(place_of(attacker), place_of(target))
    gap = distance(attacker.at, target.at, attacker.size, target.size)
    depth = 0.36 if gap < 2 else 1.0 if event.forecast.kind == "lunge" else 0.7
    stage.act(attacker.id, 2 * _WIND_UP, gestures.strike(way, depth, 0.5))
    stage.turn(attacker.id, way)
    yield 0.1  # the last die is still being read
    _throw_die(crew, event, [attacker, target], _WIND_UP - 0.1)
    yield _WIND_UP - 0.16
    crew.sounds.append("swing")
    if spell := crew.view.content.spells.get(event.forecast.weapon):
        stage.show(0.3, effects.lightning(place_of(attacker), end, colour_of(spell), crew.whim))
    else:
        stage.show(0.26, effects.slash(end - way * 0.3 * (not event.hit), way, "#fffbe8"))
    yield 0.06
    crew.happen()


def _shot(crew: Crew, event: AttackRolled, attacker: Figure, target: Figure, prop: str) -> Beat:
    stage, content, name = crew.stage, crew.view.content, event.forecast.weapon
    victim = crew.seen(event.strayed_to) or target
    start, end = place_of(attacker) + CHEST, place_of(victim) + CHEST
    way, far = heading(start, end), start.distance_to(end)
    lands = event.hit or bool(event.strayed_to)
    if not lands:
        end += way.rotate(crew.whim.choice((-55, 55))) * 0.7 + GROUND
    seconds = min(0.5, 0.16 + far * 0.025)
    stage.act(attacker.id, 0.4, gestures.strike(way, 0.08, _DRAW / 0.4))
    stage.turn(attacker.id, way)
    yield _DRAW
    _throw_die(crew, event, [attacker, target] if far < 4 else [target], seconds)
    weapon, spell = content.weapons.get(name), content.spells.get(name)
    if spell:
        stage.show(seconds, effects.orb(start, end, colour_of(spell), 0.6))
    elif weapon and weapon.ammunition:
        crew.sounds.append("throw" if weapon.missile == "sling" else "bow")
        size = 0.3 if weapon.missile == "sling" else 0.56
        rise = far * (0.03 if weapon.missile == "crossbow" else 0.11)
        stage.show(seconds, effects.flight(start, end, weapon.ammunition, size, rise, 0))
    else:
        crew.sounds.append("throw")
        spin = 0 if name.endswith(_POINT_FIRST) else 600 if way.x > 0 else -600
        size = 0.5 if spin and not prop else 0.8
        stage.show(seconds, effects.flight(start, end, prop or name, size, 0.3 + far * 0.14, spin))
    yield seconds
    crew.happen()
    if prop:
        crew.spray(end, effects.SPLINTERS, 0.6)
    elif weapon and weapon.missile == "flask":
        crew.spray(end, effects.motes(ELEMENTS.get(weapon.element, "#ffffff")))
    elif not lands:
        crew.spray(end, effects.DUST)
    elif not spell:
        crew.sounds.append("arrow_hit")


def wound(crew: Crew, event: Damaged) -> Beat:
    target, by = crew.seen(event.target), crew.seen(event.actor)
    if not target:
        return
    place, struck = place_of(target), crew.struck == event.target
    crew.struck = 0
    crew.watch(target)
    crew.happen()
    way = heading(place_of(by), place) if by else Vector2(0, 1)
    crew.stage.act(target.id, 0.32, gestures.recoil(way, 0.2, flash=1))
    colour = ELEMENTS.get(event.element)
    crew.spray(place + CHEST, effects.motes(colour) if colour else effects.WOUND, 0.45)
    crew.sounds.append("hit")
    whose = "" if target.id == event.target else "Horse "
    crew.say(target, f"{whose}\N{MINUS SIGN}{event.amount}", "#ff9478", 18 if whose else 26)
    yield 0.14 if not event.hp or not struck else 0.38


def fall(crew: Crew, event: Fell) -> Beat:
    target, by = crew.seen(event.target), crew.seen(event.actor)
    if not target:
        return
    place = place_of(target)
    if target.id == event.target and not (target.prone or target.asleep or target.mount):
        away = -1 if by and place_of(by).x > place.x else 1
        crew.stage.act(target.id, 0.24, gestures.topple(80 * away), piece_of(target, crew.view))
        yield 0.24
    crew.happen()
    crew.sounds.append("fall")
    crew.spray(place + GROUND, effects.DUST, 0.6)
    crew.say(target, "Down" if target.id == event.target else "Horse down", theme.BAD)
    yield 0.24


def shield_burst(crew: Crew, event: ShieldBroken) -> Beat:
    if not (bearer := crew.seen(event.actor)):
        return
    place, by = place_of(bearer), crew.seen(event.target)
    way = heading(place_of(by), place) if by else Vector2(0, 1)
    crew.watch(bearer)
    crew.happen()
    crew.struck = 0
    crew.sounds.append("shield_break")
    crew.stage.act(bearer.id, 0.4, gestures.recoil(way, 0.26))
    crew.stage.show(0.3, effects.pulse(place, 1.0, "#fff6c8"), "ground")
    crew.stage.show(0.6, effects.sign(place + GROUND - way * 0.3, "broken_shield"))
    crew.spray(place + CHEST - way * 0.25, effects.SPLINTERS, 0.7)
    crew.say(bearer, "Shield broken!", theme.GOLD, 18)
    yield 0.55


def manoeuvre(crew: Crew, event: Improvised) -> Beat:
    if actor := crew.seen(event.actor):
        crew.watch(actor)
        crew.happen()
        crew.stage.act(actor.id, 0.25, gestures.hop(0.16))
        crew.say(actor, event.title, theme.GOLD)
        yield 0.3
