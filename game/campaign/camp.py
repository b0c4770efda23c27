"""The choices between battles. Each gives the campaign that follows, or raises NotNow."""

import contextlib
from itertools import product

from msgspec.structs import replace

from game.campaign import kit
from game.campaign.deeds import Left
from game.campaign.recruits import with_joined
from game.campaign.state import Campaign, Member, NotNow
from game.campaign.strength import warband_strength
from game.campaign.tables import FEWEST, MOST, PACK
from game.campaign.training import spell_choices
from game.core.scenario import Unit
from game.files.content.creatures import slots_taken

HEALER = 1  # gold pieces for each hit point
FEWEST_FIELDED = 3
SLIGHT = 2  # points: a gain must be greater, to be worth pointing out


def _paying(campaign: Campaign, gold: int) -> Campaign:
    if gold > campaign.gold:
        raise NotNow(f"It costs {gold} gp, and the purse holds {campaign.gold}.")
    return replace(campaign, gold=campaign.gold - gold)


def _changed(campaign: Campaign, unit: Unit, stowed: tuple[str, ...] = ()) -> Campaign:
    campaign = campaign.with_member(replace(campaign.member(unit.name), unit=unit))
    return replace(campaign, baggage=(*campaign.baggage, *stowed))


def _out_of_baggage(campaign: Campaign, thing: str) -> Campaign:
    baggage = list(campaign.baggage)
    baggage.remove(thing)
    return replace(campaign, baggage=tuple(baggage))


def healing(campaign: Campaign, name: str) -> int:
    """The hit points that `heal` would restore: all, or as many as the purse can pay for."""
    return min(campaign.member(name).unit.wounds, max(1, campaign.gold // HEALER))


def heal(campaign: Campaign, name: str) -> Campaign:
    unit = campaign.member(name).unit
    if not (healed := healing(campaign, name)):
        raise NotNow(f"{name} is unhurt.")
    return _changed(_paying(campaign, healed * HEALER), replace(unit, wounds=unit.wounds - healed))


def heal_all(campaign: Campaign) -> Campaign:
    """Every wound of those who march."""
    hurt = [each for each in campaign.fielded if each.unit.wounds]
    if not hurt:
        raise NotNow("Nobody who marches is hurt.")
    campaign = _paying(campaign, HEALER * sum(each.unit.wounds for each in hurt))
    for member in hurt:
        campaign = _changed(campaign, replace(member.unit, wounds=0))
    return campaign


def rest(campaign: Campaign, name: str, resting: bool) -> Campaign:
    """One who stays in camp earns nothing, and is whole again after the battle."""
    campaign = campaign.with_member(replace(campaign.member(name), resting=resting))
    if len(campaign.fielded) < FEWEST_FIELDED:
        raise NotNow(f"At least {FEWEST_FIELDED} must march.")
    return campaign


def hire(campaign: Campaign, name: str) -> Campaign:
    member = next(each for each in campaign.for_hire if each.name == name)
    if len(campaign.members) >= MOST:
        raise NotNow(f"The warband is full, at {MOST}. Send somebody home first.")
    if member.fee and len(campaign.members) + campaign.yet_to_join >= MOST:
        raise NotNow("The warband's last places are kept for friends whom it has yet to meet.")
    return with_joined(_paying(campaign, member.fee), member)


def send_home(campaign: Campaign, name: str) -> Campaign:
    member = campaign.member(name)
    if len(campaign.members) <= FEWEST:
        raise NotNow(f"The warband needs {FEWEST}. Hire somebody first.")
    others = tuple(each for each in campaign.members if each is not member)
    if sum(not each.resting for each in others) < FEWEST_FIELDED:
        raise NotNow(f"At least {FEWEST_FIELDED} must march.")
    return replace(
        campaign,
        members=others,
        gone=(*campaign.gone, member.noting(Left(campaign.battle))),
        baggage=(*campaign.baggage, *heirlooms(campaign, member)),
    )


def heirlooms(campaign: Campaign, member: Member) -> tuple[str, ...]:
    """What stays with the warband when a figure goes: all that is dearer than mail."""
    things = kit.belongings(member.unit)
    return tuple(thing for thing in things if 2 * resale(campaign, thing) > kit.PLAIN_PRICE)


def wares(campaign: Campaign) -> dict[str, int]:
    """What is for sale, with its price."""
    plot = campaign.plot
    things = (thing for chapter in plot.chapters[: campaign.battle] for thing in chapter.wares)
    return {thing: kit.listed_price(thing, plot.prices) or 0 for thing in things}


def resale(campaign: Campaign, thing: str) -> int:
    return (kit.listed_price(thing, campaign.plot.prices) or 0) // 2


def sell(campaign: Campaign, thing: str) -> Campaign:
    return _paying(_out_of_baggage(campaign, thing), -resale(campaign, thing))


def cleared_out(campaign: Campaign) -> Campaign:
    """With the plain arms in the baggage sold: those that could be bought again."""
    content, prices = campaign.plot.content, wares(campaign)
    for thing in campaign.baggage:
        plain = thing in prices and prices[thing] <= kit.PLAIN_PRICE
        if plain and kit.place_of(thing, content) != "pack":
            campaign = sell(campaign, thing)
    return campaign


def cost_of(campaign: Campaign, name: str, thing: str, place: kit.Place) -> int:
    """What `equip` would take from the purse."""
    drawn = place == "weapon" and thing in campaign.member(name).unit.carries
    return 0 if drawn or thing in campaign.baggage else wares(campaign)[thing]


def within_reach(campaign: Campaign, name: str, place: kit.Place) -> list[str]:
    """What `equip` could be asked to put there: from the pack, the baggage, or the market."""
    unit, content = campaign.member(name).unit, campaign.plot.content
    things = (*unit.carries * (place == "weapon"), *campaign.baggage, *wares(campaign))
    return [
        thing
        for thing in dict.fromkeys(things)
        if kit.fits(thing, place, content)
        and (place == "pack" or thing not in kit.held(unit, place))
    ]


def equip(
    campaign: Campaign, name: str, thing: str, place: kit.Place, index: int = PACK
) -> Campaign:
    """Buys the thing, unless the warband has one. Whatever it replaces goes in the baggage.

    `index` is the place in the pack to use, and by default a free one.
    """
    unit, content = campaign.member(name).unit, campaign.plot.content
    if why := kit.why_unfit(unit, thing, place, content):
        raise NotNow(why)
    if place == "pack" and min(index, len(unit.carries)) >= PACK:
        raise NotNow("The pack is full.")
    if place == "weapon" and thing in unit.carries:
        unit, _ = kit.without(unit, "pack", unit.carries.index(thing))
        carries = (*unit.carries, *kit.held(unit, place))
        return _changed(campaign, replace(unit, weapon=thing, carries=carries))
    if thing in campaign.baggage:
        campaign = _out_of_baggage(campaign, thing)
    else:
        campaign = _paying(campaign, wares(campaign)[thing])
    index = index if index < PACK else len(unit.carries)
    return _changed(campaign, *kit.wearing(unit, thing, place, content, index))


def unused(campaign: Campaign) -> list[str]:
    """What lies in the baggage, and would make the warband stronger in somebody's hands."""
    content, found = campaign.plot.content, []
    for thing, member in product(campaign.baggage, campaign.fielded):
        with contextlib.suppress(NotNow):
            after = equip(campaign, member.name, thing, kit.place_of(thing, content))
            found += [thing] * (warband_strength(after) > warband_strength(campaign) + SLIGHT)
    return list(dict.fromkeys(found))


def stow(campaign: Campaign, name: str, place: kit.Place, index: int = 0) -> Campaign:
    return _changed(campaign, *kit.without(campaign.member(name).unit, place, index))


def spells_in_place_of(campaign: Campaign, name: str, index: int) -> list[str]:
    """What could be prepared in the slot of its nth spell, that spell included."""
    unit, content = campaign.member(name).unit, campaign.plot.content
    others = replace(unit, spells=unit.spells[:index] + unit.spells[index + 1 :])
    slot = slots_taken(unit, content)[index]
    return spell_choices(others, slot, content) if slot else []


def prepare(campaign: Campaign, name: str, index: int, spell: str) -> Campaign:
    unit = campaign.member(name).unit
    if spell not in spells_in_place_of(campaign, name, index):
        raise NotNow(f"{name} cannot prepare that there.")
    spells = (*unit.spells[:index], spell, *unit.spells[index + 1 :])
    return _changed(campaign, replace(unit, spells=spells))


def hand_to(campaign: Campaign, name: str, player: int) -> Campaign:
    return campaign.with_member(replace(campaign.member(name), player=player))
