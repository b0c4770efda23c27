"""A judge's corrections, in the log's words."""

from game.core import corrections as k
from game.core.events import Corrected
from game.core.facts import listed
from game.rules.judging.conditions import title_of
from game.rules.judging.modifiers import ROLLS
from game.systems.view import View
from game.teaching.wording import Words, a_thing, counted, linked, named, side_named, signed, words


def roll_named(purpose: str) -> str:
    return next((name for key, name in ROLLS.items() if key == purpose), f"{purpose} roll")


def correction_words(event: Corrected, view: View) -> tuple[Words, Words]:
    """A headline, and its detail."""
    judge, who = linked("The judge", event.rule), named(event.target, view)
    match event.correction:
        case k.SetHealth(hp=hp, most=most):
            now = counted(hp, "hit point") + (f" of {most}" if most else "")
            return words(judge, " sets ", who, f" at {now}"), words(f"It had {event.hp_before}.")
        case k.SetCondition(condition=name, on=on):
            what = title_of(view.content, name).lower()
            return words(judge, " rules on ", who, f": {'now' if on else 'no longer'} {what}"), ()
        case k.AddFigure(unit):
            when = f", in round {event.round + unit.arrives - 1}" if unit.late else ""
            side = words("For ", side_named(unit.side, view), f"{when}.")
            return words(judge, " brings on ", who), side
        case k.MoveFigure():
            return words(judge, " moves ", who), ()
        case k.RemoveFigure():
            return words(judge, " takes ", who, " off the field"), ()
        case k.RemakeFigure():
            return words(judge, " makes changes to ", who), ()
        case k.SetItems(things=things):
            lying = listed([a_thing(thing, view) for thing in things]) or "nothing"
            return words(judge, " changes what lies on a square"), words(f"Now: {lying}.")
        case k.SetDoor(state=state):
            return words(judge, f" says that a door is {state}"), ()
        case k.ModifyRoll(purpose=purpose, value=value):
            gives = f" {signed(value) if value else 'no modifier'} on the next {ROLLS[purpose]}"
            return words(judge, " gives ", who, gives), ()
        case k.RetypeDie(purpose=purpose, was=was, now=now):
            whose = words(who, "'s ") if event.target else "a side's "
            change = words(f"It is {now}, and not {was}.")
            return words(judge, " retypes ", whose, roll_named(purpose)), change
