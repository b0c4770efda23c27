"""Judging how a stretch of battle went, with the luck of the dice taken out.

A few playings out cannot tell a good move from a lucky one. Each roll's chance is known, though,
so what it gave beyond its due can be subtracted, and what is left is mostly the move's doing.
"""

from collections import defaultdict

from game.ai.worth import Valuation
from game.core.events import AttackRolled, Checked, Damaged, Event
from game.core.figure import Figure, squares_between
from game.core.forecast import Forecast, chance_of
from game.core.knowledge import knows
from game.rules.book import RULES
from game.rules.monsters.affliction import Affliction
from game.rules.rolls.checks import check_of
from game.systems.view import View

# These weights are what the evaluation makes of each kind of luck: those that left least scatter
# between trials of one move. Falls and extra attacks are in a figure's worth with one hit point.
_WOUNDS, _FALL = 1.7, 0.35
_HORSE_WOUNDS, _HORSE_FALL = 1.15, 1.8
_SHIELD, _EXTRA_ATTACK = 2.7, 0.5
# What a figure stakes on a check, in its own worth, by the rule that calls for it.
_STAKES = {"morale": 1.4, "dismount-attack": 0.2, "spells": 1.25}
_STAKES |= {
    rule.id: min(-rule.condition.state.worth, 0.9) for rule in RULES if isinstance(rule, Affliction)
}
# How much a blow counts that stands ready: fitted, like `APPRAISING`, to who went on to win.
_IN_REACH, _LUNGE, _SHOT, _CHARGE = 0.5, 0.2, 0.6, 0.45


class Scorekeeper:
    """Figures keep the worth that their kit gave them when it was opened."""

    def __init__(self, view: View, side: str, valuation: Valuation) -> None:
        self._view, self._valuation = view, valuation
        self._figures = {figure.id: figure for figure in view.figures if figure.present}
        self._prices = {
            entity: valuation.scale(figure) * (1 if figure.side == side else -1)
            for entity, figure in self._figures.items()
        }
        self._spare = {entity: valuation.arms(f).spare_hp for entity, f in self._figures.items()}
        self._opening = {entity: figure.health.hp for entity, figure in self._figures.items()}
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
            elif isinstance(event, Checked) and event.rule in _STAKES and event.actor in self._hp:
                self._checked(event)

    def _rolled(self, event: AttackRolled) -> None:
        forecast, hp = event.forecast, self._hp.get(event.target)
        self._landing = forecast if event.hit else None
        if hp and forecast.damage:
            spare = self._spare[event.target] if self._figures[event.target].shield else 0
            self._credit(event.target, (event.hit - forecast.chance) * self._due(forecast, spare))
        if forecast.earns_from is not None:
            earned = (event.roll >= forecast.earns_from) - chance_of(forecast.earns_from)
            self.luck += _EXTRA_ATTACK * earned * self._prices.get(forecast.attacker, 0)

    def _hurt(self, event: Damaged) -> None:
        hp, landing, stamina = self._hp[event.target], self._landing, self._valuation.stamina
        if landing and landing.damage and landing.target == event.target and hp > 0:
            wound = stamina(hp) - stamina(hp - event.amount)
            harm = self._harm(event.target, wound, hp <= event.amount)
            self._credit(event.target, harm - self._due(landing))
        self._hp[event.target], self._landing = event.hp, None

    def _due(self, hit: Forecast, spare: int = 0) -> float:
        """The harm that it is likely to do, if a shield worth `spare` hit points may take it."""
        hp = self._hp[hit.target]
        wound = self._valuation.expected_loss(hit.damage, hit.factor, hp, spare)
        return _SHIELD * wound if spare else self._harm(hit.target, wound, hit.fells(hp))

    def _harm(self, entity: int, wound: float, fall: float) -> float:
        if self._figures[entity].is_horse:
            return _HORSE_WOUNDS * wound + _HORSE_FALL * fall
        return _WOUNDS * wound + _FALL * fall

    def _checked(self, event: Checked) -> None:
        due = check_of(event).chance
        group = self._view.morale(self._figures[event.actor]) if event.rule == "morale" else None
        for entity in group.members if group else (event.actor,):
            stake = _STAKES[event.rule] * self._valuation.stamina(self._hp.get(entity, 0))
            self.luck += (event.passed - due) * stake * self._prices.get(entity, 0)

    def _credit(self, entity: int, harm: float) -> None:
        figure = self._figures[entity]
        fitness = self._valuation.fitness(figure) if figure.present else 1
        self.luck -= harm * self._prices[entity] * fitness

    def ready(self) -> dict[str, float]:
        """By side: what the blows that stand ready are worth."""
        self._valuation.refresh()
        fighters = [f for f in self._figures.values() if f.present and not f.is_horse]
        blows = defaultdict[str, float](float)
        for figure in fighters:
            if figure.ready:
                foes = [f for f in fighters if f.side != figure.side and knows(figure.side, f)]
                blows[figure.side] += self._next_blow(figure, foes)
        return blows

    def _next_blow(self, figure: Figure, foes: list[Figure]) -> float:
        view, valuation = self._view, self._valuation
        arms, free = valuation.arms(figure), not view.contacts(figure)
        busy = figure.spent.attack or figure.spent.move or figure.prone
        band = view.ask.charge_band(figure, 0) if free and arms.armed and not busy else None
        best = 0.0
        for foe in foes:
            squares = squares_between(figure, foe)
            if squares > arms.span and not free:
                continue
            blows, afar = valuation.blows(figure, foe), 0.0
            if squares <= arms.span:
                value = _IN_REACH * blows.melee
            else:
                value = _LUNGE * blows.melee * (arms.lunges and squares <= view.ask.lunge_span)
                if squares <= max(arms.shoots, arms.hurls):
                    afar = _SHOT * blows.shots
                if band and band[0] <= squares <= band[1]:
                    afar = max(afar, _CHARGE * blows.charge)
            price = valuation.price(foe)
            if afar > value and afar * price > best and view.board.sees(figure.at, foe.at):
                value = afar
            best = max(best, value * price)
        return best
