"""How the computer plays the warband's part between battles, and what it would advise."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from game.campaign import camp, kit
from game.campaign.offers import odds
from game.campaign.state import Campaign, NotNow
from game.campaign.strength import warband_strength
from game.core.content import Content
from game.core.derived import classes_in
from game.core.scenario import Unit
from game.generator.points import measures_of

Choice = Callable[[Campaign], Campaign]
_WORTH_BUYING = 0.04  # points for each gold piece
_TO_A_RIDER = 3  # figures in the warband
_DARES = {"bold": 0.55, "fair": 0.65}  # the least odds at which it takes each risk


def prepare(campaign: Campaign) -> Campaign:
    """Takes whatever adds the most points for its gold, again and again, while any is worth it."""
    while True:
        before, best = warband_strength(campaign), None
        least = 0.0 if campaign.at_last_battle else _WORTH_BUYING
        for choice in _choices(campaign):
            with contextlib.suppress(NotNow):
                after = choice(campaign)
                value = (warband_strength(after) - before) / (campaign.gold - after.gold + 1)
                if value > least:
                    least, best = value, after
        if not best:
            return campaign
        campaign = best


def _choices(campaign: Campaign) -> Iterator[Choice]:
    yield from (partial(camp.hire, name=each.name) for each in campaign.for_hire)
    yield from (partial(camp.heal, name=each.name) for each in campaign.members)
    for name, thing, place in _fittings(campaign):
        yield partial(camp.equip, name=name, thing=thing, place=place)


def _fittings(campaign: Campaign) -> Iterator[tuple[str, str, kit.Place]]:
    for member, place in product(campaign.members, kit.PLACES):
        if place == "mount" and not _may_ride(campaign, member.unit):
            continue
        for thing in camp.within_reach(campaign, member.name, place):
            if _sensible(thing, place, member.unit, campaign.plot.content):
                yield member.name, thing, place


def _may_ride(campaign: Campaign, unit: Unit) -> bool:
    """A horse is for a fighter of the line, and most of the line must stay on foot to hold it."""
    riders = sum(bool(each.unit.mount) for each in campaign.members)
    suits = "fighter" in classes_in(unit.class_)
    suits = suits and not measures_of(campaign.plot.content, unit).stands_off
    return bool(unit.mount) or (suits and riders < len(campaign.members) // _TO_A_RIDER)


class Purchase(NamedTuple):
    name: str
    thing: str
    place: kit.Place
    cost: int
    gain: int  # in points


def best_buys(campaign: Campaign) -> list[Purchase]:
    """Each thing for sale that the purse can pay for, for whom it helps most. The best is first."""
    before, best = warband_strength(campaign), dict[str, Purchase]()
    for name, thing, place in _fittings(campaign):
        with contextlib.suppress(NotNow):
            after = camp.equip(campaign, name, thing, place)
            cost, gain = campaign.gold - after.gold, warband_strength(after) - before
            if cost and gain > (best[thing].gain if thing in best else camp.SLIGHT):
                best[thing] = Purchase(name, thing, place, cost, gain)
    return sorted(best.values(), key=lambda each: -(each.gain**2) / each.cost)


def _sensible(thing: str, place: kit.Place, unit: Unit, content: Content) -> bool:
    """Nobody hoards, and a weapon is changed only for loot of its kind, or to suit the saddle."""
    if place != "weapon":
        return kit.place_of(thing, content) == place and thing not in unit.carries
    held, weapon = content.weapons.get(unit.weapon), content.weapons[thing]
    if not held or bool(held.reach) != bool(weapon.reach):
        return not held
    return (
        bool(unit.mount) if weapon.lance else bool(weapon.bonus or (held.lance and not unit.mount))
    )


def choose_offer(campaign: Campaign) -> int:
    """The boldest that is likely enough, and failing that the likeliest."""
    chances = [odds(campaign, offer) for offer in campaign.offers]
    for index, offer in reversed(list(enumerate(campaign.offers))):
        if chances[index] >= _DARES.get(offer.risk, 1):
            return index
    return chances.index(max(chances))
