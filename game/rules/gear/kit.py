"""What a figure holds and carries, and what lies on the ground."""

from msgspec.structs import replace

from game.core.board import Square
from game.core.components import Carries, Item, Loose, Position, Shield, Weapon
from game.core.content import WeaponKind
from game.core.derived import Arm, arm
from game.core.events import Handled
from game.core.figure import Figure
from game.core.world import World


def title_of(world: World, item: Item) -> str:
    content = world.content
    title = (content.weapons.get(item.id) or content.items[item.id]).title
    return f"{title} of {content.spells[item.spell].title.lower()}" if item.spell else title


def hands(figure: Figure, weapon: WeaponKind) -> int:
    return weapon.hands_mounted if figure.mount and weapon.hands_mounted else weapon.hands


def _may_bear_shield(world: World, figure: Figure) -> bool:
    hand_free = not figure.wields or hands(figure, figure.wields) < 2
    return hand_free and world.content.classes[figure.nature.class_].shields


def uses_shield(world: World, figure: Figure) -> bool:
    return bool(figure.shield and not figure.shield.slung) and _may_bear_shield(world, figure)


def shield_of(figure: Figure) -> Item:
    """Its shield, as a thing to drop or to name."""
    return Item(Arm("shield", figure.shield.bonus if figure.shield else 0).id)


def as_shield(item: str) -> Shield:
    return Shield(bonus=arm(item).bonus)


def spare_weapons(world: World, figure: Figure) -> list[WeaponKind]:
    """Each kind of carried weapon that could be drawn, once."""
    weapons, spare = world.content.weapons, []
    for item in figure.carries.items:
        weapon = weapons.get(item.id)
        if weapon and not weapon.from_pack and weapon not in spare:
            spare.append(weapon)
    return spare


def take_out(world: World, figure: Figure, key: str) -> Item:
    items = list(figure.carries.items)
    item = items.pop([item.key for item in items].index(key))
    world.put(figure.id, Carries(tuple(items)))
    return item


def stow(world: World, figure: Figure, item: Item) -> None:
    world.put(figure.id, Carries((*figure.carries.items, item)))


def draw(world: World, figure: Figure, key: str, rule: str) -> None:
    """Takes a carried weapon in hand, and stows whatever was there."""
    item = take_out(world, figure, key)
    if figure.weapon:
        stow(world, figure, figure.weapon.item)
    world.put(figure.id, Weapon(item))
    world.emit(Handled("drew", item.id, rule=rule, actor=figure.id))
    for each in world.book.by_hook["drew"]:
        each.drew(world, figure)


def could_ready_shield(world: World, figure: Figure) -> bool:
    """Whether its shield is slung, and it has a hand free for it."""
    return bool(figure.shield and figure.shield.slung) and _may_bear_shield(world, figure)


def ready_shield(world: World, figure: Figure, rule: str) -> None:
    if figure.shield and could_ready_shield(world, figure):
        world.put(figure.id, replace(figure.shield, slung=False))
        world.emit(Handled("readied", shield_of(figure).id, rule=rule, actor=figure.id))


def leave(world: World, item: Item, square: Square, side: str = "") -> None:
    world.create(Position(square), Loose(item, side))


def drop_weapon(world: World, figure: Figure, rule: str) -> None:
    if figure.weapon:
        item = figure.weapon.item
        if figure.shield and figure.wields and hands(figure, figure.wields) > 1:
            world.put(figure.id, replace(figure.shield, slung=True))
        world.remove(figure.id, Weapon)
        leave(world, item, figure.at)
        world.emit(Handled("dropped", item.id, rule=rule, actor=figure.id))


def loose_items(world: World) -> list[tuple[int, Square, Item]]:
    """Everything on the ground: its entity, its square and what it is."""
    found = world.having_both(Position, Loose)
    return [(entity, position.at, loose.item) for entity, position, loose in found]
