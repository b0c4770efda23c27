"""Sorts events into the log's entries, so that one deed is one entry."""

from game.core import events as e

_LOOK_BACK = 12  # entries: no blow or move is interrupted by more
_ONE_STEP = ("improvise", "squares")  # moves that never come in pieces


class Entries:
    def __init__(self) -> None:
        self.all: list[list[e.Event]] = []
        self._heading: e.Event | None = None  # kept back until something happens under it

    def add(self, event: e.Event) -> int:
        """Returns the place of the first entry that is new or changed."""
        end = len(self.all)
        if isinstance(event, e.PhaseBegan | e.SidesBegan):
            self._heading = event
            return end
        if self._heading and not isinstance(event, e.RoundBegan | e.Ended):
            self.all.append([self._heading])
        self._heading = None
        place = self._home(event)
        if place is None:
            self.all.append([event])
            return end
        self.all[place].append(event)
        return place

    def _home(self, event: e.Event) -> int | None:
        for place in reversed(range(len(self.all))[-_LOOK_BACK:]):
            entry = self.all[place]
            if _continues(entry, event, latest=place == len(self.all) - 1):
                return place
            if isinstance(entry[0], e.RoundBegan | e.PhaseBegan | e.SidesBegan):
                break
        return None


def _continues(entry: list[e.Event], event: e.Event, *, latest: bool) -> bool:
    last = entry[-1]
    match event, last:
        case e.Fell(), e.Damaged():
            return last.target == event.target and not last.hp
        case e.Damaged(), e.AttackRolled():
            struck = last.strayed_to or last.target * last.hit
            same = (last.actor, struck) == (event.actor, event.target)
            return same and event.rule == "damage" and bool(last.forecast.damage)
        case e.ShieldBroken(), e.AttackRolled():
            return latest and last.actor == event.target
        case e.Damaged(), e.Checked():
            return latest and event.rule == last.rule == "spells" and last.actor == event.target
        case e.Checked(), _ if isinstance(first := entry[0], e.Checked):  # against a volley
            return latest and first.rule == event.rule == "spells" and first.actor == event.actor
        case e.Moved(), e.ChargeBegan():
            return (last.actor, last.rule) == (event.actor, event.rule)
        case e.Moved(), e.Moved():
            same = (last.actor, last.rule) == (event.actor, event.rule)
            return same and last.route[-1] == event.route[0] and event.rule not in _ONE_STEP
        case e.Became(state="fled"), e.Moved():
            return latest and (last.actor, last.rule) == (event.actor, event.rule)
        case e.Became(), e.Became():
            same = (last.state, last.rule) == (event.state, event.rule)
            return latest and same and not event.target and isinstance(entry[0], e.Became)
        case e.AttackRolled(), _:
            return latest and _volley(entry[0], event)
    return False


def _volley(first: e.Event, dart: e.AttackRolled) -> bool:
    """Whether both are one spell's missiles, at one target."""
    if not isinstance(first, e.AttackRolled) or first.strayed_to or dart.strayed_to:
        return False
    same = (first.actor, first.target) == (dart.actor, dart.target)
    return same and first.rule == dart.rule == "spells"
