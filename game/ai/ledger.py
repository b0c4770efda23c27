"""Judging how a stretch of battle went, with the luck of the dice taken out.

A few playings out cannot tell a good move from a lucky one. Each roll's chance is known, though,
so what it gave beyond its due can be subtracted, and what is left is mostly the move's doing.
"""

from math import sqrt

from game.ai.worth import Scales, bite
from game.core.events import AttackRolled, Damaged, Event
from game.core.forecast import Forecast
from game.systems.view import View


class Ledger:
    """Figures keep the worth that their kit gave them when it was opened."""

    def __init__(self, view: View, side: str, scales: Scales) -> None:
        self._scales = scales
        self._figures = {figure.id: figure for figure in view.figures if figure.present}
        self._prices = {
            entity: scales.scale(figure) * (1 if figure.side == side else -1)
            for entity, figure in self._figures.items()
        }
        self._spare = {entity: scales.arms(f).spare_hp for entity, f in self._figures.items()}
        self._opening = {entity: figure.health.hp for entity, figure in self._figures.items()}
        self.total = sum(map(scales.worth, self._figures.values()))
        self.reopen()

    def reopen(self) -> None:
        self.luck = 0.0
        self._hp = dict(self._opening)
        self._landing: Forecast | None = None

    def note(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, AttackRolled):
                self._rolled(event)
            elif isinstance(event, Damaged) and event.target in self._hp:
                self._hurt(event)

    def _rolled(self, event: AttackRolled) -> None:
        forecast, hp = event.forecast, self._hp.get(event.target)
        self._landing = forecast if event.hit else None
        if hp and forecast.damage:
            target = self._figures[event.target]
            spare = self._spare[target.id] if target.shield else 0
            loss = bite(forecast.damage, forecast.times, hp, spare)
            self._credit(event.target, (event.hit - forecast.chance) * loss)

    def _hurt(self, event: Damaged) -> None:
        hp, landing = self._hp[event.target], self._landing
        if landing and landing.damage and landing.target == event.target:
            due = bite(landing.damage, landing.times, hp, 0)
            self._credit(event.target, sqrt(hp) - sqrt(max(hp - event.amount, 0)) - due)
        self._hp[event.target], self._landing = event.hp, None

    def _credit(self, entity: int, loss: float) -> None:
        figure = self._figures[entity]
        fitness = self._scales.fitness(figure) if figure.present else 1
        self.luck -= loss * self._prices[entity] * fitness

    def lead(self) -> float:
        """The side's worth, less that of its foes."""
        lead = 0.0
        for entity, figure in self._figures.items():
            hp = figure.health.hp + (self._spare[entity] if figure.shield else 0)
            fitness = 1 if figure.escaped else self._scales.fitness(figure)
            lead += self._prices[entity] * sqrt(hp) * fitness
        return lead
