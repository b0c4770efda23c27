"""The campaign that the screens show, which is saved at every change."""

from functools import cached_property

from game.campaign.battles import scenario_for, side_points
from game.campaign.offers import last_offer, odds
from game.campaign.quartermaster import Choice, Purchase, best_buys
from game.campaign.state import Campaign, NotNow
from game.campaign.store import Slot
from game.campaign.strength import warband_strength
from game.files.problems import BadInput
from game.ui.toolkit import Ui


class Outlook:
    """The figures that follow from one state, each worked out once."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def strength(self) -> int:
        return warband_strength(self.campaign)

    @cached_property
    def best_buys(self) -> list[Purchase]:
        return best_buys(self.campaign)

    @cached_property
    def odds(self) -> list[float]:
        return [odds(self.campaign, offer) for offer in self.campaign.offers]

    @cached_property
    def last_battle(self) -> tuple[int, int, float]:
        """If it were today: the points of the warband's side and of the enemy's, and the odds."""
        offer = last_offer(self.campaign)
        return *side_points(scenario_for(self.campaign, offer)), odds(self.campaign, offer)


class Keeper:
    def __init__(self, slot: Slot) -> None:
        self.slot, self.outlook = slot, Outlook(slot.campaign)
        self.earlier: list[Campaign] = []  # of this camp, for undo

    @property
    def campaign(self) -> Campaign:
        return self.slot.campaign

    def why_not(self, choice: Choice) -> str | None:
        try:
            choice(self.campaign)
        except NotNow as why:
            return str(why)
        return None

    def choose(self, ui: Ui, choice: Choice) -> None:
        before = self.campaign
        try:
            after = choice(before)
        except NotNow as why:
            ui.refuse(str(why))
            return
        self.earlier = [*self.earlier, before] if before.stage == after.stage == "camp" else []
        self._keep(ui, after)

    def undo(self, ui: Ui) -> None:
        self._keep(ui, self.earlier.pop())

    def _keep(self, ui: Ui, campaign: Campaign) -> None:
        self.slot.campaign, self.outlook, ui.needs_layout = campaign, Outlook(campaign), True
        try:
            self.slot.save()
        except BadInput as error:
            ui.warn(f"The campaign was not saved, but goes on. {error}")
