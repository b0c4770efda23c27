"""What the armies cost, and what is amiss with them."""

from collections.abc import Sequence

from game.core.content import Creature
from game.files.problems import bad
from game.generator.points import itemised, least_price, price, prices, totals
from game.ui.editing.draft import Draft


class Ledger:
    """Of one version of a draft. A rolled figure is charged for its average hit points."""

    def __init__(self, draft: Draft) -> None:
        self.version, self._scenario = draft.version, draft.scenario
        self._names = draft.scenario.side_titles
        self.prices, self.totals = prices(draft.scenario), totals(draft.scenario)
        self.warning = self._unhurtable(draft)

    def overspent(self, budget: int) -> str | None:
        """Says which side is over a budget, if any is. A budget of 0 is no limit."""
        for side, points in self.totals.items():
            if 0 < budget < points:
                return f"{self._names[side]} is {points - budget} points over the budget."
        return None

    def afford(self, kinds: Sequence[Creature], side: str, budget: int) -> None:
        """Raises BadInput if these would take the side past the budget."""
        content, foes = self._scenario.content, self._foes(side)
        cost, left = sum(price(content, kind, foes) for kind in kinds), budget - self.totals[side]
        if budget and cost > left:
            has = f"{self._names[side]} has {max(left, 0)} left"
            least = sum(least_price(content, kind) for kind in kinds)
            arm = ", or give its foes weapons that hurt it," if least <= left else ""
            why = f"that costs {cost} points, and {has}: raise the budget{arm} to take it"
            raise bad("", "", why)

    def working(self, entity: int) -> str:
        unit = self._scenario.units[entity - 1]
        parts = itemised(self._scenario.content, unit, self._foes(unit.side))
        lines = [f"{title}: {points:+}".replace("-", "−") for title, points in parts]
        return "\n".join([f"{unit.name} costs {self.prices[entity - 1]} points.", *lines])

    def _foes(self, side: str) -> list[Creature]:
        return [unit for unit in self._scenario.units if unit.side != side]

    def _unhurtable(self, draft: Draft) -> str:
        view = draft.view
        for unit, figure in zip(self._scenario.units, view.figures, strict=False):
            foes = [f for f in view.figures if f.side != figure.side] if unit.immune else []
            if foes and not any(view.ask.can_harm(foe, figure) for foe in foes):
                return f"No foe can hurt {unit.name}: arm them better."
        return ""
