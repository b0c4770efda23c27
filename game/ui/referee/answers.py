"""What the engine says of one version of the table. Each answer is worked out when first asked."""

from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from game.core.commands import Preview, Refusal
from game.core.figure import Figure
from game.rules.phases import Turn
from game.rules.strike_order import ID as STRIKE_ORDER
from game.rules.strike_order import WEAPONLESS
from game.systems.odds import How, odds, strikers
from game.systems.threats import melee_range
from game.systems.view import View
from game.ui.editing.draft import view_of


class Striker(NamedTuple):
    figure: Figure
    rating: str
    why: str


class Answers:
    def __init__(self, view: View) -> None:
        self.view = view
        self._figures = {figure.id: figure for figure in view.figures}
        self._ranges: dict[int, dict[str, int]] = {}
        self._options: dict[int, list[str]] = {}
        self._odds: dict[tuple[int, int, How, bool], Preview | Refusal] = {}

    def figure(self, entity: int) -> Figure:
        return self._figures[entity]

    def ranges(self, entity: int) -> dict[str, int]:
        """Masks, by the names of the table's switches."""
        if entity not in self._ranges:
            figure = self.figure(entity)
            threat, reach = (
                self.view.threat(figure),
                melee_range(self.view.rehearse(figure, "melee")),
            )
            self._ranges[entity] = {
                "Shots": threat.shoot, "Charge": threat.charge, "Move": threat.move, "Reach": reach
            }  # fmt: skip
        return self._ranges[entity]

    def options(self, entity: int) -> list[str]:
        """What it could do in the phase that the table is at."""
        if entity not in self._options:
            turn = self.view.rehearse(self.figure(entity), self.view.phase)
            self._options[entity] = [a.title for a in turn.open_actions if a.id != "pass"]
        return self._options[entity]

    def odds(self, attacker: int, target: int, how: How, parried: bool) -> Preview | Refusal:
        question = attacker, target, how, parried
        if question not in self._odds:
            view = self._parrying(target) if parried else self.view
            figures = {figure.id: figure for figure in view.figures}
            self._odds[question] = odds(view, figures[attacker], figures[target], how)
        return self._odds[question]

    def _parrying(self, target: int) -> View:
        scenario = self.view.scenario
        units = list(scenario.units)
        units[target - 1] = replace(units[target - 1], parrying=True)
        return view_of(replace(scenario, units=tuple(units)))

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
