"""Why a check was rolled, where that takes the events before it to tell."""

from game.core import events as e
from game.systems.view import View

LEADER, LOSSES = "The leader has fallen.", "Half or more are lost."
ATTEMPT, RESISTANCE = "to bring it off", "to resist"


class Causes:
    def __init__(self, view: View) -> None:
        self._view = view
        self._fallen: set[int] = set()  # leaders
        self._mourned: dict[tuple[str, str], int] = {}  # by side and group
        self._improviser = 0

    def of(self, event: e.Event) -> str:
        """Give it every event, in order."""
        match event:
            case e.Fell():
                self._fall(event.target)
            case e.Became(state="destroyed"):
                self._fall(event.actor)
            case e.Healed():
                self._fallen.discard(event.target)
            case e.Improvised():
                self._improviser = event.actor
            case e.Checked(rule="improvise"):
                return ATTEMPT if event.actor == self._improviser else RESISTANCE
            case e.Checked(rule="morale"):
                side = self._view.side_of(event.actor)
                fallen = sum(self._view.side_of(leader) == side for leader in self._fallen)
                before = self._mourned.get((side, event.what), 0)
                self._mourned[side, event.what] = fallen
                return LEADER if fallen > before else LOSSES
        return ""

    def _fall(self, entity: int) -> None:
        figure = self._view.figure(entity)
        if figure and figure.allegiance.leader:
            self._fallen.add(entity)
