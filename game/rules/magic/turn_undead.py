"""A cleric drives off the undead, or destroys them."""

from game.core.action import Action
from game.core.commands import Command, Preview, Refusal
from game.core.components import Fleeing
from game.core.content import at_level
from game.core.dice import chances, dice
from game.core.events import Noted
from game.core.facts import Note, label
from game.core.figure import Figure
from game.core.forecast import Effect
from game.core.rule import Rule
from game.core.states import State
from game.core.world import World
from game.rules.ground.squares import feet_between, sees
from game.rules.horses.mounted import leave_saddle
from game.rules.magic.helpless import is_undead
from game.rules.morale.fleeing import cut_off, put_to_flight
from game.rules.movement.prone import knock_prone
from game.rules.rolls.checks import Check, Test
from game.rules.rolls.damage import depart

ID = "turn-undead"
RANGE = 60
COLUMNS = ((1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 7), (10, 8))  # by hit dice
HARDEST = 11
AUTOMATIC = 1
DESTROYED_BELOW = -1
TWO_DICE = "2d6"
_HOW_MANY = label(
    ID,
    "how-many",
    f"A roll of {TWO_DICE} says how many are turned, of those in sight within {RANGE}'. "
    "The weakest and nearest go first, so the last are the least likely.",
)
_TOO_STRONG = label(ID, "too-strong", "Too strong to turn: {name}.")
_FLEES = label(ID, "flees", "Flees")
_FLEES_ON = label(ID, "flees-on", f"Flees on {{number}} or more with {TWO_DICE}")
_CRUMBLES = label(ID, "crumbles", "Is destroyed")
_COWER = label("flight", "cower", "Those with no way to the map's edge only cower.")
_USES_ATTACK = label(ID, "uses-attack", "Uses the attack.")
HOLDS_UP = label(ID, "holds-up", "{name} holds up the holy symbol.")
TURNED = label(ID, "turned", f"Up to {{number}} are turned ({TWO_DICE}).")
DESTROYED = State(
    "destroyed", "", log=("crumbles to dust", "crumble to dust"), worth=-1, sound="fall",
    spray="smoke",
)  # fmt: skip
Fleeing.state.caused_by(ID, aside="Any with no way to the map's edge will only cower.")


class Turning(Test, frozen=True):
    purpose, words = "turning", "Turning"


def number(cleric: Figure, undead: Figure) -> int:
    return 7 + 2 * (at_level(COLUMNS, undead.nature.level) - cleric.nature.level)


def _turnable(world: World, cleric: Figure) -> list[Figure]:
    """The weakest first, then the nearest."""
    undead = [
        foe
        for foe in world.foes(cleric.side)
        if is_undead(foe) and not foe.fleeing and number(cleric, foe) <= HARDEST
        if feet_between(cleric, foe) <= RANGE and sees(world, cleric, foe)
    ]
    return sorted(undead, key=lambda foe: (number(cleric, foe), feet_between(cleric, foe)))


def _left_out(world: World, cleric: Figure) -> list[Note]:
    strong = dict.fromkeys(
        foe.name
        for foe in world.foes(cleric.side)
        if is_undead(foe) and number(cleric, foe) > HARDEST
        if feet_between(cleric, foe) <= RANGE and sees(world, cleric, foe)
    )
    return [_TOO_STRONG.of(", ".join(strong))] if strong else []


def _check(need: int) -> Check:
    return Check(ID, Turning(ID), TWO_DICE, need, False)


class TurnUndeadAction(Action):
    id = "turn_undead"
    rule = ID
    title = "Turn undead"
    summary = "Uses the attack. On a good roll, 2d6 of the undead within 60' flee."
    phases = ("magic",)
    uses_attack = noticed = True

    def suits(self, world: World, figure: Figure) -> bool:
        return figure.nature.is_a("cleric") and any(map(is_undead, world.foes(figure.side)))

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if _turnable(world, figure):
            return None
        return Refusal(ID, "No undead weak enough to turn are in sight within 60'.")

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        effects = []
        for place, foe in enumerate(_turnable(world, figure), 1):
            need = number(figure, foe)
            enough = sum(p for count, p in chances(dice(TWO_DICE)).items() if count >= place)
            chance = _check(need).chance * enough
            state = "destroyed" if need < DESTROYED_BELOW else "fleeing"
            note = _FLEES_ON.of(number=need) if need > AUTOMATIC else _FLEES
            effects.append(
                Effect(foe.id, _CRUMBLES if state == DESTROYED.id else note, chance, state=state)
            )
        notes = [_HOW_MANY, *_left_out(world, figure)]
        if any(
            effect.state == "fleeing" and cut_off(world, world.figures[effect.figure])
            for effect in effects
        ):
            notes.append(_COWER)
        return Preview(self.title, effects=tuple(effects), notes=(*notes, _USES_ATTACK))

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        undead = _turnable(world, figure)
        world.emit(Noted(HOLDS_UP.of(figure.name), rule=ID, actor=figure.id))
        numbers = [need for foe in undead if (need := number(figure, foe)) > AUTOMATIC]
        roll = _check(numbers[0]).total(world, figure, ID) if numbers else AUTOMATIC
        turned = [foe for foe in undead if number(figure, foe) <= roll]
        if not turned:
            return
        count = world.dice.total("count", dice(TWO_DICE), figure.id)
        world.emit(Noted(TURNED.of(number=count), rule=ID, actor=figure.id))
        for foe in turned[:count]:
            if rider := foe.rider:  # an undead horse goes without him
                knock_prone(world, rider, ID)
            if number(figure, foe) < DESTROYED_BELOW:
                leave_saddle(world, foe)
                depart(world, foe, DESTROYED, ID)
            else:
                put_to_flight(world, foe, ID)


TURN_UNDEAD = Rule.plain(ID, "Turning undead", TurnUndeadAction())
