"""What the engine says of one version of the table. Each answer is worked out when first asked."""

from collections.abc import Set
from functools import cache, cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.core.commands import Preview, Refusal
from game.core.figure import Figure
from game.rules.round.phases import Turn
from game.rules.round.strike_order import ID as STRIKE_ORDER
from game.rules.round.strike_order import WEAPONLESS
from game.systems.odds import How, odds, strikers
from game.systems.threats import melee_range
from game.systems.view import View
from game.ui.editing.draft import blank_field, view_of

_FAR = 16  # squares
_READY: dict[str, Any] = dict.fromkeys(("prone", "parrying", "hidden", "fleeing"), False) | {
    "conditions": ()
}


class Striker(NamedTuple):
    figure: Figure
    rating: str
    why: str


class Answers:
    def __init__(self, view: View) -> None:
        self.view = view
        self._figures = {figure.id: figure for figure in view.figures}
        self.ranges, self.options = cache(self._ranges), cache(self._options)
        self.odds, self.duel = cache(self._odds), cache(self._duel)

    def figure(self, entity: int) -> Figure:
        return self._figures[entity]

    def _ranges(self, entity: int) -> dict[str, int]:
        """The masks of a figure's ranges, by the names of the table's switches."""
        threat = self.view.threat(figure := self.figure(entity))
        reach = melee_range(self.view.rehearse(figure, "melee"))
        return {"Shots": threat.shoot, "Charge": threat.charge, "Move": threat.move, "Reach": reach}

    def _options(self, entity: int) -> list[str]:
        """The titles of the actions that a figure could take in the table's phase."""
        turn = self.view.rehearse(self.figure(entity), self.view.phase)
        return [action.title for action in turn.open_actions if action.id != "pass"]

    def _odds(self, attacker: int, target: int, how: How, states: Set[str]) -> Preview | Refusal:
        """The preview of an attack, supposing that the target is in these states as well."""
        view = self.view
        if states:
            units = list(view.scenario.units)
            units[target - 1] = replace(units[target - 1], **dict.fromkeys(states, True))
            view = view_of(replace(view.scenario, units=tuple(units)))
        figures = {figure.id: figure for figure in view.figures}
        return odds(view, figures[attacker], figures[target], how)

    def _duel(self, one: int, other: int, engaged: bool) -> list[Striker]:
        """The order in which two would strike, face to face on open ground."""
        scenario, side = self.view.scenario, self.figure(one).side
        places = {one: (0, 0), other: (self.figure(one).size, 0)}
        # The rest stand far off, and are there so that ties of DEX fall as on the table.
        units = tuple(
            replace(unit, at=places[entity], engaged=engaged, **_READY)
            if entity in places
            else replace(unit, at=(_FAR, 0), side=side, engaged=False)
            for entity, unit in enumerate(scenario.units, 1)
        )
        field = blank_field(_FAR + 2, 2)
        view = view_of(replace(scenario, field=field, units=units, items=(), objectives=()))
        return [self._striker(turn) for turn in strikers(view) if turn.actor in places]

    @cached_property
    def order(self) -> list[Striker]:
        return [self._striker(turn) for turn in strikers(self.view)]

    def _striker(self, turn: Turn) -> Striker:
        figure = self.figure(turn.actor)
        dex = f"DEX {figure.nature.abilities['dex']}"
        if not self.view.uses(STRIKE_ORDER):
            return Striker(figure, dex, "Highest DEX first")
        if turn.rating == WEAPONLESS:
            why = "First round: weaponless last" if turn.fresh else f"Weaponless: by its {dex}"
            return Striker(figure, "S-R –", why)
        why = "First round: longer first" if turn.fresh else "Later round: shorter first"
        return Striker(figure, f"S-R {turn.rating}", f"{why}; {dex}")
