"""Under side initiative: the order in which a side's figures act."""

from game.ai.context import Context, Option
from game.core.commands import Command
from game.core.decision import Decision
from game.core.figure import Figure, squares_between

# Why a figure acts before those further down the list.
_REASONS = (
    "a spell is best cast before friends are in its way",
    "a shot is best taken before friends close in",
    "those who can strike now do so before the rest choose where to go",
    "the nearest close in before the rest",
    "all strike before anybody who has struck moves on",
)
_CASTS, _SHOOTS, _STRIKES, _CLOSES, _DONE = range(len(_REASONS))


def sooner_friend(context: Context, decision: Decision) -> Option | None:
    """Handing the turn to a friend who had better act before this figure."""
    if decision.bar("switch"):
        return None
    view, foes = context.view, context.ask.foes(decision.side)

    def place(figure: Figure) -> tuple[int, int]:
        arms = context.valuation.arms(figure)
        if figure.spent.attack:
            return _DONE, 0
        if not view.contacts(figure) and (arms.magic or arms.shoots):
            return _CASTS if arms.magic else _SHOOTS, 0
        gap = min((squares_between(figure, foe) for foe in foes), default=0)
        return (_STRIKES, 0) if gap <= arms.span else (_CLOSES, gap)

    own = place(decision.figure)
    places = {place(friend): friend for friend in _others(context, decision)}
    for each in sorted(places):
        command = Command("switch", places[each].id)
        if each < own and not decision.refusal(command):
            return Option(0, command, f"Let {places[each].name} act first: {_REASONS[each[0]]}.")
    return None


def _others(context: Context, decision: Decision) -> list[Figure]:
    waiting = context.ask.waiting()
    friends = context.ask.friends(decision.side)
    return [f for f in friends if f.id in waiting and f.ready and not f.is_horse]
