"""The menus by which things are bought, handed out and put away, and spells are chosen."""

from functools import partial

from pygame import Rect

from game.campaign import camp, kit
from game.campaign.quartermaster import Choice
from game.campaign.state import NotNow
from game.campaign.strength import warband_strength
from game.campaign.tables import PACK
from game.core.content import Content
from game.core.derived import arm
from game.teaching.wording import signed
from game.ui.art import icon, portrait
from game.ui.screens.campaign import art
from game.ui.screens.campaign.keeper import Keeper
from game.ui.toolkit import Item, Ui


def about(thing: str, content: Content) -> str:
    """What a thing is good for, in a line."""
    name, *held = thing.split(":")
    if held:
        return content.spells[held[0]].summary
    if weapon := content.weapons.get(thing):
        tags = (
            (weapon.damage, weapon.damage),
            (weapon.bonus, f"magic, {signed(weapon.bonus)}"),
            (weapon.silver, "silver"),
            (weapon.reach > 5, f"reach {weapon.reach}'"),
            (weapon.ranges, f"range {''.join(map(str, weapon.ranges[-1:]))}'"),
            (weapon.reload, "slow to load"),
            (weapon.receives_charge, "can be set against a charge"),
            (weapon.dismounts, "pulls riders down"),
            (weapon.lance, "for a mounted charge"),
            (weapon.hands > 1 and not weapon.lance, "two hands"),
            (weapon.harms, f"harms only: {', '.join(weapon.harms)}"),
            (weapon.lingers, "hurts again next round"),
        )
        return ", ".join(words for holds, words in tags if holds)
    if armour := content.armour.get(thing):
        slows = f", {armour.slows}' slower" if armour.slows else ""
        wearer = " for the horse" if thing == kit.BARDING else ""
        return f"AC {armour.ac - armour.bonus}{slows}{wearer}"
    if item := content.items.get(name):
        shield = f"AC {1 + arm(name).bonus} better, and can be given up to stop a blow"
        return {"shield": shield, "potion": f"Heals {item.heals}"}.get(item.use, "")
    horse = content.creatures[thing]
    fights = ", fights too" if "fights_ridden" in horse.traits else ""
    return f"{horse.move}' a round, {horse.level} hit dice{fights}"


def _weighed(keeper: Keeper, choice: Choice) -> tuple[str, str | None]:
    """What a choice would do to the warband's points, or else why it cannot be made."""
    try:
        gain = warband_strength(choice(keeper.campaign)) - keeper.outlook.strength
    except NotNow as why:
        return "", str(why)
    return (f"  ({signed(gain)} points)" if gain else ""), None


def open_place(ui: Ui, keeper: Keeper, at: Rect, name: str, place: kit.Place, index: int) -> None:
    """All that this figure could have in that place: the warband's own, and then the market's."""
    campaign = keeper.campaign
    unit, content = campaign.member(name).unit, campaign.plot.content
    items = []
    if held := kit.held(unit, place)[index : index + 1]:
        stow = partial(camp.stow, name=name, place=place, index=index)
        label = f"Put the {kit.title_of(held[0], content).lower()} in the baggage"
        items.append(
            Item(label, partial(keeper.choose, ui, stow), icon=icon("undo", ui.pixels(22)))
        )
    for thing in camp.within_reach(campaign, name, place):
        if kit.why_unfit(unit, thing, place, content) and thing not in campaign.baggage:
            continue
        choice = partial(camp.equip, name=name, thing=thing, place=place, index=index)
        (gain, why), cost = _weighed(keeper, choice), camp.cost_of(campaign, name, thing, place)
        label = f"{kit.title_of(thing, content)}: {f'buy for {cost} gp' if cost else 'yours'}{gain}"
        action, picture = partial(keeper.choose, ui, choice), art.thing_icon(ui, thing, content)
        items.append(Item(label, action, why, icon=picture, note=about(thing, content)))
    if items:
        ui.menu(items, at)
    else:
        ui.refuse(f"There is nothing of the kind for {name} in the baggage, or for sale yet.")


def open_thing(ui: Ui, keeper: Keeper, at: Rect, thing: str) -> None:
    """All who could be given a thing from the baggage."""
    campaign, items = keeper.campaign, []
    content = campaign.plot.content
    place = kit.place_of(thing, content)
    for member in campaign.members:
        choice = partial(camp.equip, name=member.name, thing=thing, place=place, index=PACK)
        gain, why = _weighed(keeper, choice)
        held = () if place == "pack" else kit.held(member.unit, place)
        instead = "".join(f", in place of {kit.title_of(each, content).lower()}" for each in held)
        face = portrait(art.bearing(campaign.source, member.unit).look, ui.pixels(22))
        label = f"To {member.name}{instead}{gain}"
        items.append(Item(label, partial(keeper.choose, ui, choice), why, icon=face))
    gold, sell = camp.resale(campaign, thing), partial(camp.sell, thing=thing)
    label = f"Sell for {gold} gp" if gold else "Throw away"
    items.append(Item(label, partial(keeper.choose, ui, sell), icon=icon("trash", ui.pixels(22))))
    ui.menu(items, at)


def open_spell(ui: Ui, keeper: Keeper, at: Rect, name: str, index: int) -> None:
    campaign, items = keeper.campaign, []
    for key in camp.spells_in_place_of(campaign, name, index):
        spell = campaign.plot.content.spells[key]
        choice = partial(camp.prepare, name=name, index=index, spell=key)
        items.append(
            Item(
                spell.title + _weighed(keeper, choice)[0],
                partial(keeper.choose, ui, choice),
                selected=key == campaign.member(name).unit.spells[index],
                icon=art.spell_icon(ui, key),
                note=spell.summary,
            )
        )
    if items:
        ui.menu(items, at)
    else:
        ui.refuse("That spell is not of its class, and cannot be changed.")
