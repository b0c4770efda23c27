"""Clearer words for what events keep. Saves pin the kept text, so it is reworded as it is shown."""

import re
from collections import Counter

from msgspec.structs import replace

from game.core.events import Noted, Result
from game.core.figure import Figure
from game.core.forecast import Forecast, Modifier, Note
from game.rules.ending.the_end import NO_FOE
from game.rules.melee.ganging_up import TOO_LARGE
from game.systems.view import View
from game.teaching.wording import counted, listed, plain, side_named

_GANG = re.compile(r"Ganging up: (\d+) of (\d+) attackers")
_SLEEPERS = re.compile(r"The spell has strength for (\d+) of that size \((.+)\)\.")
_NEARLY = {
    "Undetected, this would be a backstab": "No backstab: the thief is in plain view",
    "The rider's weapon is not the longer": "No +1 for the rider: the foe's weapon is no shorter",
    "There is only one bonus attack a round": "This round's bonus attack has been used",
}


def near_misses(forecast: Forecast, view: View) -> tuple[Note, ...]:
    """Each says by itself that its rule does not apply, and why."""
    target, found = view.figure(forecast.target), []
    for note in forecast.near_misses:
        text = _NEARLY.get(note.text, note.text)
        if gang := _GANG.fullmatch(text):
            few = f"No ganging up: it takes {gang[2]} attackers, and there are {gang[1]}"
            text = TOO_LARGE if target and target.size > 1 else few
        if not note.rule == forecast.kind == "bonus-attack":
            found.append(Note(note.rule, text))
    return tuple(found)


def consequences(forecast: Forecast) -> tuple[Note, ...]:
    """What else a hit does."""
    return tuple(
        Note(note.rule, note.text.replace("Held", "Paralysed for the rest of the battle", 1))
        if note.rule == "paralysis"
        else note
        for note in forecast.notes
    )


def doublings(forecast: Forecast) -> tuple[Modifier, ...]:
    """Only one who meets a charge is set against it."""
    return tuple(
        replace(each, label="Target has charged")
        if each.rule == "receive-charge" and forecast.kind != "meet-charge"
        else each
        for each in forecast.doublings
    )


def noted(event: Noted, view: View) -> str:
    if sleep := _SLEEPERS.fullmatch(event.text):
        spells = view.content.spells.values()
        ranks = {n for s in spells for n, count in enumerate(s.counts, 1) if count == sleep[2]}
        if len(ranks) == 1:
            rank = ranks.pop()
            many = counted(int(sleep[1]), "creature")
            return f"Up to {many} of {rank} HD{' or less' * (rank == 1)} can sleep"
    return event.text.removesuffix(".")


def ending(result: Result, view: View) -> str:
    """Why it is over, in words that read alike to winner and loser."""
    if result.text != NO_FOE:
        return result.text
    units = view.scenario.units
    losers = dict.fromkeys(unit.side for unit in units if unit.side != result.winner)
    if not losers:
        return result.text
    figures = (view.figure(entity) for entity in range(1, len(units) + 1))
    fates = Counter(_fate(f) for f in figures if f and f.side in losers and not f.is_horse)
    how = ", ".join(f"{count} {fate}" for fate, count in fates.most_common())
    names = plain(listed([side_named(side, view) for side in losers]))
    return f"Nobody is left to fight for {names}{': ' * bool(how)}{how}."


def _fate(figure: Figure) -> str:
    if figure.gone:
        return figure.gone.how
    if figure.down or figure.surrendered:
        return "down" if figure.down else "surrendered"
    return "helpless"
