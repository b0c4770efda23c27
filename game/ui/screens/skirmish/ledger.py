"""What the armies cost, and what is amiss with them."""

from collections.abc import Sequence

from game.core.content import Creature
from game.files.problems import bad
from game.generator.points import itemised, least_price, measures_of, price, totals
from game.ui.editing.draft import Draft

_MUSTERED = 0.75  # of the budget: foes who have spent less are not yet an army to judge magic by


class Ledger:
    """Of one version of a draft. A rolled figure is charged for its average hit points."""

    def __init__(self, draft: Draft, budget: int) -> None:
        """A budget of 0 is no limit."""
        self.version, self.budget, self._scenario = draft.version, budget, draft.scenario
        self._names, units = draft.scenario.side_titles, draft.scenario.units
        spent = totals(draft.scenario)
        self._early = {
            side for side in spent if sum(spent.values()) - spent[side] < _MUSTERED * budget
        }
        self._foes = {side: [unit for unit in units if unit.side != side] for side in spent}
        self.prices = [self._price(unit, unit.side) for unit in units]
        self.totals = dict.fromkeys(spent, 0)
        for unit, points in zip(units, self.prices, strict=True):
            self.totals[unit.side] += points
        self.warning = self._unhurtable(draft)

    def overspent(self) -> str | None:
        """Says which side is over the budget, if any is."""
        budget = self.budget
        for side, points in self.totals.items():
            if 0 < budget < points:
                return f"{self._names[side]} is {points - budget} points over the budget."
        return None

    def afford(self, kinds: Sequence[Creature], side: str) -> None:
        """Raises BadInput if these would take the side past the budget."""
        content, budget = self._scenario.content, self.budget
        cost, left = sum(self._price(kind, side) for kind in kinds), budget - self.totals[side]
        if budget and cost > left:
            has = f"{self._names[side]} has {max(left, 0)} left"
            least = sum(least_price(content, kind) for kind in kinds)
            arm = ", or give its foes weapons that hurt it," if least <= left else ""
            why = f"that costs {cost} points, and {has}: raise the budget{arm} to take it"
            raise bad("", "", why)

    def working(self, entity: int) -> str:
        unit = self._scenario.units[entity - 1]
        parts = itemised(self._scenario.content, unit, self._against(unit, unit.side))
        lines = [f"{title}: {points:+}".replace("-", "−") for title, points in parts]
        return "\n".join([f"{unit.name} costs {self.prices[entity - 1]} points.", *lines])

    def _price(self, kind: Creature, side: str) -> int:
        return price(self._scenario.content, kind, self._against(kind, side))

    def _against(self, kind: Creature, side: str) -> Sequence[Creature]:
        """Magic saves nothing against a few foes, or their next recruits would take it back."""
        steel_hurts = measures_of(self._scenario.content, kind).bites[0] == 1
        return () if steel_hurts and side in self._early else self._foes[side]

    def _unhurtable(self, draft: Draft) -> str:
        view = draft.view
        for unit, figure in zip(self._scenario.units, view.figures, strict=False):
            foes = [f for f in view.figures if f.side != figure.side] if unit.immune else []
            if foes and not any(view.ask.can_harm(foe, figure) for foe in foes):
                return f"No foe can hurt {unit.name}: arm them better."
        return ""
