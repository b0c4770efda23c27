"""Who plays each side, and whose knowledge may be shown."""

from collections.abc import Mapping

from game.core.decision import Decision
from game.core.events import Event
from game.systems.battle import Battle

HUMAN, USUAL_LEVEL = "human", "normal"


class Seats:
    """`players` holds HUMAN or a computer's level, by side. A side not given is a person's."""

    def __init__(self, battle: Battle, players: Mapping[str, str]) -> None:
        self._battle = battle
        self.players = {side.id: players.get(side.id, HUMAN) for side in battle.scenario.sides}
        self.at_mouse = ""  # of several people, the side whose view is shown
        self.private = ""  # that side, if the others were told to look away
        # For each who has been looking away, the length of the history when that began.
        self.away_since: dict[str, int] = {}

    @property
    def people(self) -> list[str]:
        """The sides that people play."""
        return [side for side, player in self.players.items() if player == HUMAN]

    @property
    def viewer(self) -> str | None:
        """The side whose knowledge is shown: "" for what all sides know, None for everything."""
        people = self.people
        if len(people) < 2:
            return people[0] if people else None
        return self.at_mouse if self.at_mouse in people else ""

    @property
    def have_secrets(self) -> bool:
        """Whether some person has a figure that is hidden from another side."""
        return not self._battle.view("").hiding.isdisjoint(self.people)

    def needs_curtain(self, decision: Decision) -> bool:
        """Whether the others must look away before this person is asked."""
        return self._would_show_secrets(decision) and not _can_be_asked_openly(decision)

    def _would_show_secrets(self, decision: Decision) -> bool:
        hiding = decision.side in self._battle.view("").hiding
        return hiding and len(self.people) > 1 and self.private != decision.side

    def hand_over(self, decision: Decision, *, curtained: bool) -> None:
        """Turns the screen to the person who is asked. `curtained`: the others are looking away."""
        side = decision.side
        openly = self._would_show_secrets(decision) and _can_be_asked_openly(decision)
        self.at_mouse = "" if openly else side
        self.private = side if curtained or self.private == side else ""

    def note_command(self, chooser: str) -> None:
        """Call it after each. `chooser` is the side of the person who gave it, if one did."""
        self.away_since.pop(chooser, None)
        if self.private and len(self.people) > 1:
            for side in set(self.people) - {self.private}:
                self.away_since.setdefault(side, len(self._battle.history) - 1)

    def missed(self, side: str) -> list[Event]:
        """What this side may know of all that has happened since its player looked away."""
        history = self._battle.history
        played = history[self.away_since.get(side, len(history)) :]
        return self._battle.view(self.viewer).events(e for each in played for e in each.events)


def _can_be_asked_openly(decision: Decision) -> bool:
    """Whether it is a figure in plain sight that must react, for which the common view will do."""
    return decision.kind not in ("turn", "deployment") and not decision.figure.undetected
