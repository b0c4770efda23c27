"""Things, by their ids: what each is, what it costs, who may use it and where it goes."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from msgspec.structs import replace

from game.campaign.tables import PACK, careers, tables
from game.core.content import Content
from game.core.derived import Arm, arm, classes_in
from game.core.scenario import Unit

Place = Literal["weapon", "armour", "shield", "mount", "barding", "pack"]
PLACES: tuple[Place, ...] = get_args(Place)
BARDING = "barding"
PLAIN_PRICE = 30  # gold pieces: what costs no more is not worth keeping


def place_of(thing: str, content: Content) -> Place:
    """Where it is worn or held. A weapon may go in the pack as well."""
    if thing == BARDING:
        return "barding"
    if weapon := content.weapons.get(thing):
        return "pack" if weapon.from_pack else "weapon"
    if item := content.items.get(thing.partition(":")[0]):
        return "shield" if item.use == "shield" else "pack"
    return "armour" if thing in content.armour else "mount"


def fits(thing: str, place: Place, content: Content) -> bool:
    own = place_of(thing, content)
    return own == place or (own, place) == ("weapon", "pack")


def title_of(thing: str, content: Content) -> str:
    name, *held = thing.split(":")
    rows = (content.weapons, content.items, content.armour, content.creatures)
    title = next(table[name].title for table in rows if name in table)
    spell = f" of {content.spells[held[0]].title.lower()}" if held else ""
    return title + spell + (f" ({held[1]})" if held[1:] else "")


def titles(things: Iterable[str], content: Content) -> list[str]:
    """For the middle of a sentence, such as "oil ×2"."""
    return [
        title_of(thing, content).lower() + (f" ×{count}" if count > 1 else "")
        for thing, count in Counter(things).items()
    ]


def belongings(unit: Unit) -> list[str]:
    return [thing for place in PLACES for thing in held(unit, place)]


def listed_price(thing: str, prices: dict[str, int]) -> int | None:
    """In gold pieces, by these prices or else by the tables'. None if it has no price."""
    known, made = tables().prices | prices, arm(thing.partition(":")[0])
    if thing in known or made.plain not in known:
        return known.get(thing)
    extra = tables().surcharge
    return max(1, known[made.plain] + made.silver * extra["silver"] + made.bonus * extra["magic"])


def held(unit: Unit, place: Place) -> tuple[str, ...]:
    """What it has there."""
    if place == "pack":
        return unit.carries
    thing = {
        "weapon": unit.weapon,
        "armour": unit.armour if unit.armour != "none" else "",
        "shield": Arm("shield", unit.shield_bonus).id if unit.shield else "",
        "mount": unit.mount,
        "barding": BARDING if unit.barding else "",
    }[place]
    return (thing,) if thing else ()


def why_unfit(unit: Unit, thing: str, place: Place, content: Content) -> str | None:
    """Why this figure cannot have that there."""
    class_, kinds, plain = content.classes[unit.class_], careers(unit.class_), arm(thing).plain
    who, title = f"A {class_.title.lower()}", title_of(thing, content).lower()
    weapon, (name, *spell) = content.weapons.get(thing), thing.split(":")
    if not fits(thing, place, content):
        return "It does not go there."
    if place == "shield" and not class_.shields:
        return f"{who} uses no shield."
    if place == "armour" and not any(k.armour is None or plain in k.armour for k in kinds):
        return f"{who} does not wear {title}."
    if place == "barding" and not unit.mount:
        return "Barding needs a horse."
    if place == "mount" and {"large", "horse"} & set(unit.traits):
        return "No horse could carry it."
    in_hand = weapon if place == "weapon" else content.weapons.get(unit.weapon)
    if in_hand and in_hand.foot_only and (place == "mount" or (place == "weapon" and unit.mount)):
        return f"A {in_hand.title.lower()} is no use in the saddle."
    if weapon and not weapon.from_pack:
        if not any(k.weapons is None or plain in k.weapons for k in kinds):
            return f"{who} is not trained with it."
        if weapon.large_only or not content.species[unit.species].can_use(weapon):
            return "It is too big."
    scroll = spell and content.items[name].use == "scroll"
    if scroll and content.spells[spell[0]].levels.keys().isdisjoint(classes_in(unit.class_)):
        return f"{who} cannot read it."
    return None


def without(unit: Unit, place: Place, index: int = 0) -> tuple[Unit, tuple[str, ...]]:
    """The figure with that place empty, and what came off. `index` is of a place in the pack."""
    if place == "pack":
        kept = unit.carries[:index] + unit.carries[index + 1 :]
        return replace(unit, carries=kept), unit.carries[index : index + 1]
    if place == "mount":
        return replace(unit, mount="", barding=False), held(unit, place) + held(unit, "barding")
    return _holding(unit, "", place), held(unit, place)


def wearing(
    unit: Unit, thing: str, place: Place, content: Content, index: int = PACK
) -> tuple[Unit, tuple[str, ...]]:
    """The figure with that thing on, and what came off. An archer or lancer keeps his sword."""
    if place == "pack":
        carries = (*unit.carries[:index], thing, *unit.carries[index + 1 :])
        return replace(unit, carries=carries), unit.carries[index : index + 1]
    off, unit = held(unit, place), _holding(unit, thing, place)
    if place == "weapon" and len(unit.carries) < PACK:
        arms = (content.weapons.get(each) for each in (thing, *unit.carries))
        if not any(
            each and each.reach and each.weight != "light" and not (each.lance or each.from_pack)
            for each in arms
        ):
            return replace(unit, carries=(*unit.carries, *off)), ()
    return unit, off


def _holding(unit: Unit, thing: str, place: Place) -> Unit:
    match place:
        case "weapon":
            return replace(unit, weapon=thing)
        case "armour":
            return replace(unit, armour=thing or "none")
        case "shield":
            return replace(unit, shield=bool(thing), shield_bonus=arm(thing).bonus)
        case "mount":
            return replace(unit, mount=thing)
    return replace(unit, barding=bool(thing))
