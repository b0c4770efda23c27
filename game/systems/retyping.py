"""Giving a command again, with another total for one of its dice."""

from typing import NamedTuple

from game.core.commands import Command, correct
from game.core.corrections import RetypeDie
from game.core.dice import Rolled, RollWanted
from game.systems.battle import Battle

_PLENTY = 10_000  # dice, for one command


class LastDice(NamedTuple):
    """Those of the last command that rolled any."""

    place: int  # of that command in the history
    dice: tuple[Rolled, ...]


class Retyping(NamedTuple):
    """To retype a die: rewind to `place`, give `note`, and then `command` with `rolls`."""

    place: int
    note: Command
    command: Command
    rolls: tuple[int, ...]  # more will be wanted, if the new total calls for other dice


def last_dice(battle: Battle) -> LastDice | None:
    """Raises Refused if an old save cannot be played again."""
    past = battle.copy()
    for place in reversed(range(len(battle.history))):
        if (played := battle.history[place]).sealed:
            past.rewind(place)
            past.apply(played.command, (None,) * _PLENTY if played.rolls is None else played.rolls)
            if dice := past.world.dice.offered:
                return LastDice(place, tuple(dice))
    return None


def retyping(battle: Battle, last: LastDice, index: int, total: int) -> Retyping:
    """The later dice of the command are kept for as long as the same ones are called for."""
    die, command = last.dice[index], battle.history[last.place].command
    note = correct(RetypeDie(die.roller, die.purpose, die.total, total))
    rolls = [*(each.total for each in last.dice[:index]), total]
    trial = battle.copy()
    trial.rewind(last.place)
    trial.apply(note)
    for later in last.dice[index + 1 :]:
        try:
            trial.apply(command, rolls)
            break
        except RollWanted as wanted:
            if (wanted.purpose, wanted.wanted, wanted.roller) != later[:3]:
                break
            rolls.append(later.total)
    return Retyping(last.place, note, command, tuple(rolls))
