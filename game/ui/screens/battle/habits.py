"""Where each person is stopped, and what is answered unasked."""

from msgspec.structs import asdict, replace

from game.files.settings import Settings
from game.match.pace import Habits
from game.ui.screens.battle.session import Session
from game.ui.toolkit import Ui


def habits_of(settings: Settings) -> Habits:
    chosen = asdict(settings)
    return Habits(**{field: chosen[field] for field in Habits.__struct_fields__})


class SideHabits:
    """A lone player's are the settings. Several people each depart from those for one battle."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._own: dict[str, dict[str, object]] = {}
        self._defaults = Habits()

    @property
    def shared(self) -> bool:
        """Whether there are several people, who must not change one another's."""
        return len(self._session.people) > 1

    @property
    def holder(self) -> str:
        """The person at the mouse."""
        session, decision = self._session, self._session.battle.decision
        asked = decision.side if decision and session.asking else ""
        return asked or session.viewer or next(iter(session.people), "")

    def of(self, ui: Ui, side: str = "") -> Habits:
        defaults = habits_of(ui.app.settings)
        if defaults != self._defaults:  # a change to the settings is meant for everybody
            for field, value in asdict(defaults).items():
                if value != getattr(self._defaults, field):
                    for own in self._own.values():
                        own.pop(field, None)
            self._defaults = defaults
        return replace(defaults, **self._own.get(side or self.holder, {}))

    def change(self, ui: Ui, field: str, value: object) -> None:
        own = self._own.setdefault(self.holder, {})
        if self.shared:
            own[field] = value
        else:
            own.pop(field, None)
            ui.app.change(**{field: value})

    def toggle_stop(self, ui: Ui, phase: str) -> None:
        stops = self.of(ui).stop_phases
        if phase == "action":  # side initiative has the one phase, and any flag stops it
            stopping, stops = not stops, () if stops else ("movement",)
        else:
            stopping = phase not in stops
            stops = (*stops, phase) if stopping else tuple(p for p in stops if p != phase)
        self.change(ui, "stop_phases", stops)
        if stopping:
            ui.toast(f"Your figures now stop in the {phase} phase whenever they can do anything.")
        else:
            ui.toast(f"The {phase} phase now stops you only for a choice worth making.")
