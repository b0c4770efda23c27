"""What figures are worth together, in the generator's points."""

from collections.abc import Iterable

from game.campaign.state import Campaign
from game.core.content import Content
from game.core.scenario import Unit
from game.generator.points import price


def strength(units: Iterable[Unit], content: Content) -> int:
    return sum(price(content, unit) for unit in units)


def warband_strength(campaign: Campaign) -> int:
    """Of those who will march, as hurt as they are."""
    return strength((each.unit for each in campaign.fielded), campaign.plot.content)
