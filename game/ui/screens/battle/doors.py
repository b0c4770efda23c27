"""A click on a door: what it means, and the marks that show it."""

from itertools import pairwise

from game.core.commands import Command
from game.rules.doors.doors import DoorAction
from game.rules.doors.passage import doors_passed
from game.ui.board import Callout, Marks
from game.ui.choices import Choices
from game.ui.toolkit import theme

_WORKABLE = "#fff8e4"


def door_command(choices: Choices, door: int) -> Command | None:
    """The first thing that the figure can do to a door beside it, or else the likeliest."""
    decision, state = choices.decision, choices.view.doors[door]
    commands = [
        Command(action.id, door)
        for action in choices.actions
        if isinstance(action, DoorAction) and action.applies(state)
        if Command(action.id, door) in action.candidates(decision.world, decision.figure)
    ]
    legal = (command for command in commands if not decision.refusal(command))
    likeliest = commands[::-1] if state.state == "stuck" or state.holder else commands
    return next(legal, None) or next(iter(likeliest), None)


def door_verb(choices: Choices) -> str:
    """What a click on a door beside the figure would do, if anything."""
    verbs = (action.verb.lower() for action in choices.open if isinstance(action, DoorAction))
    return next(verbs, "")


def mark_doors(marks: Marks, choices: Choices, command: Command | None) -> None:
    """Rings the doors that a click would work, and lights those that the command does."""
    doors, me = choices.view.doors, choices.decision.figure
    for action in choices.open if doors and not choices.armed else ():
        if isinstance(action, DoorAction):
            marks.edges |= {doors[c.target].edge: _WORKABLE for c in choices.options(action.id)}
    if not (doors and command) or choices.deploying:
        return
    preview = choices.preview(command)
    if command.target in doors:
        marks.edges[doors[command.target].edge] = theme.GOLD
        marks.callouts.append(Callout(me.id, preview.title))
        marks.cursor = None
    for step in pairwise(preview.route):
        passed = doors_passed(choices.decision.world, me.size, *step)
        marks.edges |= {doors[door].edge: theme.GOLD for door in passed}
