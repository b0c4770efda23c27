"""One attack explained, and the order of blows, as if their phase had come."""

from typing import Literal

from game.core.commands import Command, Preview, Refusal
from game.core.decision import Decision
from game.core.figure import Figure
from game.rules.round.phases import Turn
from game.rules.round.strike_order import melee_order
from game.systems.processors import by_dex
from game.systems.view import View

How = Literal["melee", "missile", "charge"]


def odds(view: View, attacker: Figure, target: Figure, how: How) -> Preview | Refusal:
    """With the weapon in hand; a charger without one may make a fast draw."""
    held = attacker.wields
    action, phase = {"melee": ("attack", "melee"), "charge": ("charge", "movement")}.get(
        how, ("shoot", "missile")
    )
    if how == "missile":
        if not held or not held.missile:
            return Refusal("range", f"{attacker.name} has no missile weapon in hand.")
        action = "throw" if held.missile in ("hurled", "flask") else "shoot"
        phase = "surprise" if held.missile == "crossbow" else "missile"
    decision = view.rehearse(attacker, phase)
    command = Command(action, target.id)
    refusal = decision.refusal(command)
    if refusal and how == "charge":
        drawn = (c for c in decision.options(action) if c.target == target.id and not c.intent)
        command = next(drawn, command)
        refusal = decision.refusal(command)
    return refusal or decision.preview(command)


def strikers(view: View) -> list[Turn]:
    """The turns of those who could strike or lunge in melee. Side initiative has no such order."""
    if not view.figures or view.scenario.rules.sequence == "sides":
        return []
    world = view.rehearse(view.figures[0], "melee").world
    turns = melee_order(world, by_dex(world))
    return [turn for turn in turns if not Decision(world, turn).bar("attack")]
