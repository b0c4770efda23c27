"""What a drill tells of its figures: the tables' figures, and never what a rule makes of them."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.board import FEET
from game.core.content import WeaponKind
from game.core.english import capitalised
from game.core.facts import listed
from game.core.figure import Figure, squares_between
from game.rules.gear.kit import hands
from game.rules.rolls.damage import damage_bonus
from game.teaching.drills.ingredients import Ask
from game.teaching.drills.model import Given
from game.teaching.drills.position import Position
from game.teaching.wording import number, rank, signed

_ROLLS_TO_HIT: tuple[Ask, ...] = ("need", "struck")
_BLOWS: tuple[Ask, ...] = (*_ROLLS_TO_HIT, "bonus", "damage")
_MOVES = ("move", "run", "withdraw", "charge")
_SEEN = ("down", "prone", "parrying", "hidden", "fleeing")  # others follow from the story


def givens(position: Position) -> tuple[Given, ...]:
    """Those who are alike share one. The order is by side and name, so it tells nothing."""
    alike: dict[Given, list[Figure]] = {}
    for figure in sorted(position.view.figures, key=lambda each: (each.side, each.name)):
        if not figure.is_horse:
            lines = tuple(f"{capitalised(line)}." for line in _lines(position, figure) if line)
            given = Given((), "", figure.side, _kind(position, figure), lines)
            alike.setdefault(given, []).append(figure)
    return tuple(
        replace(given, figures=tuple(f.id for f in each), names=listed([f.name for f in each]))
        for given, each in alike.items()
    )


def _kind(position: Position, figure: Figure) -> str:
    nature = figure.nature
    if nature.class_ != "monster":
        return rank(nature, position.view.content)
    large = ", large" if figure.size > 1 else ""
    return f"{figure.identity.title}, {nature.level or 'under 1'} HD{large}"


def _lines(position: Position, figure: Figure) -> Iterator[str]:
    if figure.down:
        yield "down"
        return
    deeds = position.setup.deeds
    doer = any(figure in (each := position.figure(deed.who), each.rider) for deed in deeds)
    principal = doer or figure in map(position.figure, ("actor", "target"))
    yield ", ".join(_numbers(position, figure, doer)) if principal else ""
    if position.setup.ask == "first" and not principal:
        yield f"DEX {figure.nature.abilities['dex']}"
    ask = position.setup.ask
    in_full = doer or (principal and ask in _BLOWS) or ask in ("first", "offered")
    yield ", ".join(_arms(position, figure, in_full))
    yield from _pack(position, figure) if doer or figure is position.figure("actor") else ()
    yield ", ".join(_situation(position, figure))


def _numbers(position: Position, figure: Figure, doer: bool) -> Iterator[str]:
    view, ask, abilities = position.view, position.setup.ask, figure.nature.abilities
    actions = {deed.action for deed in position.setup.deeds}
    striker = figure is position.figure("actor")
    if ask in _ROLLS_TO_HIT and striker:
        yield f"base {view.base_number(figure)}"
    elif ask in _ROLLS_TO_HIT:
        parts = view.armour_class(figure)
        worn = ", ".join(part.label.lower() for part in parts)
        yield f"AC {number(sum(part.value for part in parts))} ({worn})"
    if ask == "allowed" and doer and not actions.isdisjoint(_MOVES):
        yield f"move {sum(part.value for part in view.move(figure))}'"
    rolls = figure is position.figure("target") if ask == "resist" else ask == "check" and doer
    if rolls or (ask in _BLOWS and striker):
        yield f"STR {abilities['str']}"
    if rolls or (ask in _BLOWS and striker) or ask == "first":
        yield f"DEX {abilities['dex']}"
    if "rally" in actions and doer:
        yield f"CHA {abilities['cha']}"
    if ask in _BLOWS and (bonus := damage_bonus(position.battle.world, figure)):
        yield f"damage bonus {signed(bonus)}"


def _arms(position: Position, figure: Figure, in_full: bool) -> Iterator[str]:
    weapon = figure.wields or next(iter(figure.nature.attacks), None)
    if weapon:
        title = weapon.title or weapon.id
        yield f"{title} ({', '.join(_figures_of(position, figure, weapon))})" if in_full else title
    if figure.shield:
        yield "shield"


def _figures_of(position: Position, figure: Figure, weapon: WeaponKind) -> Iterator[str]:
    yield weapon.damage
    if weapon.reach and not weapon.weaponless:
        yield f"S-R {weapon.size_rating}"
        if weapon.weight != "normal":
            yield weapon.weight
        if hands(figure, weapon) > 1:
            yield "two hands"
        if "piercing" in weapon.types:
            yield "piercing"
        if weapon.reach > FEET:
            yield f"reach {weapon.reach}'"
    shot = any(deed.action in ("shoot", "throw") for deed in position.setup.deeds)
    if weapon.ranges and (shot or not weapon.reach):
        yield f"ranges {'/'.join(map(str, weapon.ranges))}'"


def _pack(position: Position, figure: Figure) -> Iterator[str]:
    view, content = position.view, position.view.content
    carried = []
    for item in figure.carries.items:
        weapon = content.weapons.get(item.id)
        flask = (
            f" ({', '.join(_figures_of(position, figure, weapon))})"
            if weapon and weapon.from_pack
            else ""
        )
        carried.append(view.item_title(item).lower() + flask)
    if carried:
        yield f"carries {listed(carried)}"
    elif position.setup.ask == "bonus":
        yield "carries no other weapon"
    if spells := [content.spells[name] for name in figure.magic.spells]:
        titles = [
            each.title.lower() + (" (a spell for melee)" if each.in_contact else "")
            for each in spells
        ]
        yield f"has prepared {listed(titles)}"


def _situation(position: Position, figure: Figure) -> Iterator[str]:
    board, actor = position.view.board, position.figure("actor")
    if figure.horse:
        yield f"on a {figure.horse.identity.title.lower()}"
    for condition in figure.conditions:
        if condition.state.id in _SEEN:
            yield condition.state.id + (" since last round" if condition is figure.fleeing else "")
    if figure.weapon and figure.wields and figure.wields.reload:
        yield "unloaded" if figure.weapon.item.unloaded else "loaded"
    if figure is actor and figure.health.hp < figure.health.most:
        yield "wounded"
    if (terrain := board.terrain_at(figure.at)) != "open":
        yield f"in {terrain}"
    if feet := board.elevation_at(figure.at):
        yield f"on ground {feet:g}' high"
    aimed_at = (deed.target for deed in position.setup.deeds if deed.target not in ("", "lying"))
    measured = figure in (position.figure("target"), *map(position.figure, aimed_at))
    if measured and (squares := squares_between(actor, figure)) > 1:
        yield f"{squares * FEET}' from {actor.name}"
