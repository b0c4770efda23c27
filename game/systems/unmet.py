"""Hides, from a picture for one side, the foes who wait where that side cannot see them.

The rules let everybody know of such figures. Players who watch a screen should not.
"""

from msgspec.structs import replace

from game.core import components as c
from game.core.figure import Figure
from game.core.scenario import Scenario
from game.core.world import Snapshot, World
from game.rules.book import book_for
from game.rules.doors.waiting import Waiting
from game.rules.ground.squares import sees
from game.systems.battle import Frame


class Unmet:
    def __init__(self, scenario: Scenario, snapshot: Snapshot, side: str) -> None:
        """For a side of "", a figure is met when any foe sees it."""
        self._world, self._side = World(scenario, book_for(scenario.rules), snapshot), side

    def hidden(self, snapshot: Snapshot) -> Snapshot:
        """The same state, but that they are undetected."""
        return self._hide(snapshot)[0]

    def hidden_in(self, frame: Frame) -> Frame:
        """Likewise, and an event about one of them is its side's secret."""
        event, (snapshot, sides) = frame.event, self._hide(frame.snapshot)
        secret = event.secret or sides.get(event.actor or event.target, "")
        return Frame(replace(event, secret=secret), snapshot)

    def _hide(self, snapshot: Snapshot) -> tuple[Snapshot, dict[int, str]]:
        if not any(isinstance(part, Waiting) for parts in snapshot.entities for part in parts):
            return snapshot, {}
        world = self._world
        world.restore(snapshot)
        riders = [figure for figure, _ in world.figures_with(Waiting) if not self._met(figure)]
        sides = {each.id: each.side for f in riders for each in (f, f.horse) if each}
        for entity in sides:
            world.put(entity, c.Undetected())
        return world.snapshot(), sides

    def _met(self, figure: Figure) -> bool:
        foes = (
            each
            for each in self._world.figures.values()
            if each.present and each.side != figure.side and self._side in ("", each.side)
        )
        return figure.side == self._side or (
            figure.present and any(sees(self._world, foe, figure) for foe in foes)
        )
