"""How each optional goal stands. No rule and no computer player reads this."""

from typing import Literal, NamedTuple

from game.core.figure import Figure
from game.core.scenario import Goal
from game.core.world import World
from game.rules.ending.the_end import sides_left
from game.rules.gear.kit import loose_items
from game.rules.monsters.regeneration import Regenerates

# "behind": a win as things stand would miss it, but healing or waking could yet put that right.
Outlook = Literal["open", "behind", "missed", "met"]


class Prospect(NamedTuple):
    goal: Goal
    outlook: Outlook
    lost: int = 0  # the figures that a goal of few losses has counted so far


def judge(world: World, goal: Goal) -> Prospect:
    """Every goal also needs its side to win."""
    troops = [f for f in world.figures.values() if f.side == goal.side and not f.is_horse]
    lost = [figure for figure in troops if _lost(figure)] if goal.kind == "losses" else []
    named = next((f for f in world.figures.values() if f.name == goal.who), None)
    if goal.kind == "quick":
        holds = possible = world.round <= goal.round
    elif goal.kind == "losses":
        holds = len(lost) <= goal.most
        possible = holds or sum(not _can_recover(world, f) for f in lost) <= goal.most
    elif not named:
        holds = possible = False
    elif goal.kind == "fell":
        holds = named.fallen
        possible = holds or not (named.gone or named.prisoner)
    else:
        hurt = goal.kind == "unhurt" and named.health.hp < named.health.most
        wanting = hurt or _lost(named)
        holds = not (wanting or named.helpless)
        possible = not wanting or _can_recover(world, named)
    outlook: Outlook = "open" if holds or goal.kind == "fell" else "behind"
    if world.result:
        outlook = "met" if holds and world.result.winner == goal.side else "missed"
    elif not possible or goal.side not in sides_left(world):
        outlook = "missed"
    return Prospect(goal, outlook, len(lost))


def _lost(figure: Figure) -> bool:
    return bool(figure.down or figure.prisoner or (figure.gone and not figure.escaped))


def _can_recover(world: World, figure: Figure) -> bool:
    """Whether it is still on the field, and its side has any healing left to give it."""
    if figure.gone or figure.prisoner or "healing" in figure.prevented:
        return False
    content, loose = world.content, [item for *_, item in loose_items(world)]
    friends = [f for f in world.figures.values() if f.side == figure.side and not _lost(f)]
    things = [*loose, *(item for friend in friends for item in friend.carries.items)]
    spells = [spell for friend in friends for spell in (*friend.magic.spells, *friend.magic.powers)]
    spells += (item.spell for item in things if item.spell and item.charges)
    to_drink = () if figure.down else (*loose, *figure.carries.items)
    return (
        bool(figure.get(Regenerates))
        or any(content.spells[spell].effect == "heal" for spell in spells)
        or any(content.items[item.id].heals for item in to_drink if item.id in content.items)
    )
