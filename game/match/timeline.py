"""A battle's past as a strip of frames, with the places at which a replay can stop."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from game.core.events import Event, PhaseBegan, RoundBegan, SidesBegan
from game.core.world import Snapshot
from game.match.replay import Replay
from game.systems.battle import Battle


class Timeline:
    """The frames that a side may see. A place is the number of them that have been shown."""

    def __init__(self, battle: Battle, side: str | None) -> None:
        replay = Replay(battle)
        frames = replay.frames
        view = battle.view(side)
        self.frames = [frame for frame in frames if view.events([frame.event])]
        self.events: list[Event] = [frame.event for frame in self.frames]
        # The place from which it is retold from the record, since today's rules would differ.
        known = frames[: replay.parts_at]
        self.parts_at = len(view.events(each.event for each in known)) if replay.parting else None
        self.repeatable = replay.repeatable  # commands
        self.end = len(self.frames)
        self._opening = battle.opening
        shown = (battle.prologue, *(played.events for played in battle.history))
        self._decisions = list(accumulate(len(view.events(events)) for events in shown))
        places = list(enumerate(self.events, 1))
        deeds = (p for p, event in places if not isinstance(event, PhaseBegan | SidesBegan))
        self.stops = sorted({0, *deeds, self.end})
        self.rounds = {p: event.round for p, event in places if isinstance(event, RoundBegan)}
        self.round_stops = sorted({0, *self.rounds, self.end})

    def commands_at(self, place: int) -> int:
        """How many commands lead to the first decision at or after this place."""
        return bisect_left(self._decisions, place)

    def place_of(self, commands: int) -> int:
        """The place of the decision that so many commands lead to."""
        return self._decisions[commands]

    def snapshot(self, place: int) -> Snapshot:
        return self.frames[place - 1].snapshot if place else self._opening


def after(stops: list[int], place: int) -> int:
    return stops[min(bisect_right(stops, place), len(stops) - 1)]


def before(stops: list[int], place: int) -> int:
    return stops[max(bisect_left(stops, place) - 1, 0)]
