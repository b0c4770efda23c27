"""Why a battle is over, in words."""

from collections import Counter

from game.core.events import Result
from game.rules.ending.the_end import NO_FOE
from game.systems.view import View
from game.teaching.tally import fate
from game.teaching.wording import listed, plain, side_named


def ending(result: Result, view: View) -> str:
    """Why it is over, in words that read alike to winner and loser."""
    if result.note != NO_FOE:
        return result.text
    units = view.scenario.units
    losers = dict.fromkeys(unit.side for unit in units if unit.side != result.winner)
    if not losers:
        return result.text
    fates = Counter(
        f.gone.how if f.gone else fate(f)
        for f in view.everybody
        if f.side in losers and not f.is_horse
    )
    how = ", ".join(f"{count} {each}" for each, count in fates.most_common())
    names = plain(listed([side_named(side, view) for side in losers]))
    return f"Nobody is left to fight for {names}{': ' if how else ''}{how}."
