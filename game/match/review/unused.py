"""Rules that a side could have used, and never did."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from game.core.commands import Command
from game.core.decision import Decision
from game.rules.melee import dismount_attack
from game.rules.movement import fighting_withdrawal, move
from game.systems.view import View

Use = tuple[str, str]  # a rule, and the title of the action that uses it
_UNHORSING = dismount_attack.ID, dismount_attack.DismountAttack.title


class Unused(Struct, frozen=True):
    side: str
    rule: str
    title: str  # of its action
    chances: int  # at most one for each figure in a round
    command: int  # the place in the history of the first
    actor: int  # whose chance that was
    round: int


class UseCounter:
    """Is shown each of one side's decisions."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._chances: dict[Use, dict[tuple[int, int], int]] = defaultdict(dict)
        self._used: set[Use] = set()

    def note(self, number: int, decision: Decision, played: Command) -> None:
        for use in self._open(decision):
            self._chances[use].setdefault((decision.actor, self._view.round), number)
        action = decision.accepted(played)
        self._used.add((action.rule, action.title))
        if played.intent == dismount_attack.UNHORSE:
            self._used.add(_UNHORSING)

    def _open(self, decision: Decision) -> Iterator[Use]:
        """Those that would have had a point: no change of weapon, and no withdrawal from nobody."""
        for action in decision.actions:
            use, asked = (action.rule, action.title), action.rule == decision.rule
            pointless = action.rule == move.ID or action is decision.question.decline
            if action.rule == fighting_withdrawal.ID:
                pointless = not self._view.pinned(decision.figure)
            if pointless or (use in self._used and not action.strikes) or decision.bar(action.id):
                continue
            if asked or decision.is_worthwhile(action):
                yield use
            intents = (each.intent for each in decision.options(action.id) if action.strikes)
            if action.strikes and dismount_attack.UNHORSE in intents:
                yield _UNHORSING

    def unused(self) -> list[Unused]:
        """In the order of their first chances."""
        found = []
        for use, chances in self._chances.items():
            (actor, round_), command = next(iter(chances.items()))
            if use not in self._used:
                found.append(
                    Unused(str(self._view.side), *use, len(chances), command, actor, round_)
                )
        return found
