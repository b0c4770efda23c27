"""Chooses the animation for each event: a timed series of gestures, effects and sounds."""

import itertools
from collections.abc import Callable
from typing import Any

from pygame import Vector2

from game.core import events as e
from game.core.components import Item
from game.core.corrections import MoveFigure
from game.core.figure import Figure
from game.core.states import state_of
from game.rules.magic import spell_effects, turn_undead
from game.rules.morale.fleeing import MoraleCheck
from game.rules.movement import charge
from game.rules.rolls.checks import Save
from game.ui.board.animation import blows, captions, effects, gestures, spells
from game.ui.board.animation.context import GROUND, Animation, Context
from game.ui.board.camera import middle, place_of
from game.ui.board.edges import middle_of
from game.ui.board.pieces import piece_of
from game.ui.toolkit.theme import BAD, GOLD, GOOD, TEXT

_STEP = 0.12  # seconds a square
_LONGEST_WALK = 0.75
_FOOTFALL = 0.11  # the least time between sounds of steps
_DOOR_SOUNDS = {"opened": "creak", "shut": "slam", "held": "slam", "forced": "shield_break"}
_TONES = {"harm": BAD, "boon": GOOD, "unseen": GOLD}


def _round(context: Context, event: e.RoundBegan) -> Animation:
    context.show_outcome()
    context.sounds.append("round")
    context.stage.say(1.1, captions.banner(f"Round {event.round}"))
    yield 0.35


def _walk(context: Context, event: e.Moved) -> Animation:
    context.show_outcome()
    mover, steps = context.visible(event.actor), len(event.route) - 1
    if not mover or steps < 1:
        return
    stage, charging = context.stage, event.rule == charge.ID
    places = [middle(square, mover.size) for square in event.route]
    pace = min(_STEP, _LONGEST_WALK / steps) * (0.75 if charging else 1)
    if mover.prone:  # thrown, not walking
        pace, gait = 0.25, gestures.walk(places, 0.45)
    else:
        gait = gestures.walk(places, min(0.1, pace), 9 if charging else 0)
    stage.act(mover.id, pace * steps, gait)
    stage.focus = places[0], places[-1]
    for n, (here, there) in enumerate(itertools.pairwise(places)):
        stage.turn(mover.id, there - here)
        if n % max(1, round(_FOOTFALL / pace)) == 0:
            context.sounds.append("hoof" if mover.mount or mover.is_horse else "step")
        if charging or event.rule == "run":
            stage.show(
                0.6, effects.spray(here + GROUND, effects.SPRAYS["dust"], context.rng), "ground"
            )
        yield pace


def _charge(context: Context, event: e.ChargeBegan) -> Animation:
    if charger := context.begin_with(event.actor):
        context.sounds.append("charge")
        context.say(charger, "Charge!", GOLD, 18)
        context.stage.act(charger.id, 0.2, gestures.hop(0.14))
        yield 0.2


def routine(event: e.Event) -> bool:
    """Whether the event is a roll made automatically every round, and so not animated."""
    return isinstance(event, e.Checked) and event.rule == "quick-draw"


def _check(context: Context, event: e.Checked) -> Animation:
    if routine(event) or not (figure := context.visible(event.actor)):
        return
    what = "Morale" if isinstance(event.note, MoraleCheck) else event.note.text
    saving = isinstance(event.note, Save)
    if saving and event.rule == spell_effects.ID:
        yield from spells.dart(context, figure)
    context.focus_on(figure)
    if saving or event.dice not in ("d20", "1d20"):  # saves come a dozen at a time
        context.show_outcome()
        outcome = "made" if event.passed else "failed"
        context.say(figure, f"{what} {outcome}", GOOD if event.passed else BAD, 14)
        yield 0.14 if saving else 0.4
        return
    need = f"{what}: {event.need} or {'less' if event.under else 'more'}"
    context.roll(
        [figure], event.roll, need, "Made" if event.passed else "Failed", event.passed, 0.22
    )
    yield 0.22
    context.show_outcome()
    yield 0.36


def _state_change(context: Context, event: e.Became) -> Animation:
    state = state_of(event.state, event.rule)
    text, colour = state.caption or state.title, _TONES.get(state.tone, TEXT)
    stage, before = context.stage, context.visible(event.actor)
    was = before and piece_of(before, context.view)
    if before:
        context.say(before, text, colour)
    context.show_outcome()
    figure = context.visible(event.actor)
    if figure and not was:
        context.say(figure, text, colour)
        stage.act(figure.id, 0.3, gestures.appear)
    elif before and was and not figure:
        leaves = before.gone and event.state != "destroyed"
        outwards = _off_the_edge(context, before) if leaves else Vector2()
        stage.act(was.figure, 0.4, gestures.vanish(outwards), was)
    elif figure and was and state.tone == "harm" and not state.pose:
        stage.act(figure.id, 0.4, gestures.tremble)
    elif figure and was:
        stage.act(figure.id, 0.22, gestures.walk([was.place, place_of(figure)], 0.16))
    place = place_of(figure) if figure else was.place if was else None
    if place is None:
        return
    stage.focus = (place,)
    if state.spray:
        context.spray(place + GROUND / 2, effects.SPRAYS[state.spray], 0.6)
    if state.sound:
        context.sounds.append(state.sound)
    yield 0.08 if state.wholesale else 0.25


def _off_the_edge(context: Context, figure: Figure) -> Vector2:
    (x, y), board = place_of(figure), context.view.board
    ways = (x, (-1, 0)), (y, (0, -1)), (board.width - x, (1, 0)), (board.height - y, (0, 1))
    return Vector2(min(ways)[1])


def _handling(context: Context, event: e.Handled) -> Animation:
    if figure := context.visible(event.actor):
        context.show_outcome()
        title = context.view.item_title(Item(event.item)).lower()
        context.say(figure, f"{event.verb.capitalize()} {title}", TEXT, 14)
        yield 0.16


def _door(context: Context, event: e.DoorWorked) -> Animation:
    """The board swings the door by itself, once the view shows its new state."""
    context.show_outcome()
    if event.verb == "released":
        return
    context.stage.focus = (place := middle_of(event.edge),)
    context.sounds.append(_DOOR_SOUNDS[event.verb])
    if event.verb == "forced":
        context.spray(place, effects.SPRAYS["dust"])
    elif event.verb == "held" and (figure := context.visible(event.actor)):
        context.say(figure, "Holds the door", TEXT, 14)
    yield 0.24


def _turn_undead(context: Context, event: e.Noted) -> Animation:
    if event.rule == turn_undead.ID and (cleric := context.begin_with(event.actor)):
        context.sounds.append("spell")
        holy = spells.ELEMENTS["holy"]
        context.stage.show(0.7, effects.pulse(place_of(cleric), 3.5, holy), "ground")
        context.stage.show(0.7, effects.rising_icon(place_of(cleric) - (0, 0.4), "turn_undead"))
        yield 0.35


def _correction(context: Context, event: e.Corrected) -> Animation:
    before = context.visible(event.target)
    context.show_outcome()
    if figure := context.visible(event.target):
        context.say(figure, "Judge", GOLD, 14)
        if not before or isinstance(event.correction, MoveFigure):
            context.stage.act(figure.id, 0.3, gestures.appear)
        yield 0.08


# Any other event takes no time.
ANIMATIONS: dict[type[e.Event], Callable[[Context, Any], Animation]] = {
    e.RoundBegan: _round,
    e.Moved: _walk,
    e.ChargeBegan: _charge,
    e.Checked: _check,
    e.Became: _state_change,
    e.Handled: _handling,
    e.Corrected: _correction,
    e.DoorWorked: _door,
    e.Noted: _turn_undead,
    e.AttackRolled: blows.attack,
    e.Damaged: blows.wound,
    e.Fell: blows.fall,
    e.ShieldBroken: blows.shield_burst,
    e.Improvised: blows.manoeuvre,
    e.Cast: spells.cast,
    e.Healed: spells.healing,
}
