"""Checks the rows of the data tables, other than creatures, so that none can break a battle.

Each `check_` function records its errors, and returns the row with its names and dice normalised.
"""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.core.board import FEET
from game.core.content import (
    ArmourKind,
    ByLevel,
    ClassKind,
    Content,
    Enchantment,
    ItemKind,
    Manoeuvre,
    MoraleKind,
    Row,
    SpeciesKind,
    SpellKind,
    WeaponKind,
)
from game.core.dice import dice
from game.core.inflictions import infliction
from game.files.content.powers import CONDITIONS, check_inflicts, check_threats
from game.files.parsing import limits
from game.files.parsing.forms import within
from game.files.parsing.report import Location
from game.files.parsing.words import match, match_key, name_key, one_line, quoted
from game.files.paths import asset
from game.files.problems import unknown

Bounds = Mapping[str, tuple[int, int]]

LEVELS = (0, 99)
ARMOUR_CLASSES = (-20, 20)
BONUSES = (-9, 9)
_RANGE = (0, limits.MAP_SIDE * FEET)
_AREA = (0, 300)
_DICE_A_LEVEL = 24  # times the highest level, it stays quick to work out the odds
_DECOYS = 19
_SLEEP_OUTCOMES = 20_000  # the odds of falling asleep go through every one
_OTHER_NAMES = asset("words/typing.toml", dict[str, str], "other_names")


def find_row(text: str, rows: Mapping[str, Row]) -> str | None:
    """The id of the row that has this id, title or alias."""
    if text in rows.keys():  # noqa: SIM118 (derived rows come after a player's own)
        return text
    if (key := match(text, rows)) and name_key(key) == name_key(text):
        return key
    if (other := _OTHER_NAMES.get(name_key(text))) in rows:
        return other
    owners = {name: key for key, row in reversed(list(rows.items())) for name in names_of(row)}
    return owners.get(match(text, owners) or "")


def names_of(row: Row) -> tuple[str, ...]:
    return (row.id, row.title or row.id, *getattr(row, "aliases", ()))


def resolve_id(text: str, rows: Mapping[str, Row], kind: str, where: Location) -> str:
    """Like `find_row`, but an unknown name is an error, and is returned as it was."""
    key = find_row(text, rows)
    if key is None:
        where.error(unknown(kind, one_line(text), rows))
    elif key != text and name_key(text) not in (*map(name_key, names_of(rows[key])), *_OTHER_NAMES):
        where.warn(f"no {kind} is called {quoted(text)} exactly: it is taken to mean '{key}'")
    return key or text


def check_bounds(row: Struct, bounds: Bounds, where: Location) -> None:
    for name, (least, most) in bounds.items():
        value = getattr(row, name)
        if value is not None and not least <= value <= most:
            within(value, least, most, where.at(name.rstrip("_")))


def normal_dice(text: str, where: Location, most: int | None = limits.DAMAGE) -> str:
    """Dice in the usual spelling. `most` limits the total of their faces."""
    try:
        read = dice(text)
    except ValueError as error:
        where.error(f"'{where.key}': {one_line(str(error))[:200]}")
        return "1"
    if most is not None and read.number * read.sides > most:
        where.error(f"'{where.key}' is {read}: the dice may show at most {most}, so use fewer")
    elif most is not None and read.plus > limits.DAMAGE:
        where.error(f"'{where.key}' is {read}: the number may be at most {limits.DAMAGE}")
    return str(read)


def _check_ranges(ranges: tuple[int, ...], where: Location) -> None:
    if len(ranges) != 3 or not all(a < b <= _RANGE[1] for a, b in pairwise((0, *ranges))):
        where.at("ranges").error(
            "'ranges' must be short, medium and long: three rising distances"
            f" of up to {_RANGE[1]} feet, such as [10, 20, 30]"
        )


_WEAPON = {
    "size_rating": (0, 30),
    "hands": (1, 2),
    "hands_mounted": (0, 2),
    "reach": (0, 30),
    "reload": (0, 20),
    "bonus": BONUSES,
    "to_hit": (-20, 20),
    "routine": (1, limits.ATTACKS),
}


def check_weapon(row: WeaponKind, content: Content, where: Location) -> WeaponKind:
    check_bounds(row, _WEAPON, where)
    if row.reach % FEET:
        where.at("reach").error(f"'reach' is {row.reach}: give it in feet, as 5, 10 or 15")
    if row.missile:
        _check_ranges(row.ranges, where)
    elif row.ranges or row.ammunition or row.reload or row.from_pack or not row.reach:
        where.error(
            "'missile' is missing: a weapon that is shot or thrown must say which kind it is"
        )
    ammunition = row.ammunition
    if ammunition:
        kinds = {key: item for key, item in content.items.items() if item.use == "ammunition"}
        ammunition = resolve_id(ammunition, kinds, "ammunition", where.at("ammunition"))
    if row.missile in ("bow", "sling", "crossbow") and not ammunition:
        where.error(
            f"'ammunition' is missing: say what this {row.missile} shoots, such as \"arrow\""
        )
    if row.missile in ("hurled", "flask") and (ammunition or row.reload):
        where.error("a thrown weapon is its own missile: remove 'ammunition' and 'reload'")
    if row.missile == "crossbow" and not row.reload:
        where.error("'reload' is missing: say how many steps this crossbow takes to load")
    if row.id == "fist" and (row.missile or not row.weaponless):
        where.error("the fist is what an unarmed figure uses: keep it weaponless, and no missile")
    harmless = match_key(row.damage) in ("", "none")
    if harmless and not (row.inflicts or row.paralyses):
        where.at("damage").error("this does nothing: give it 'damage' or 'inflicts'")
    if harmless and row.lingers:
        where.at("lingers").error("only damage lingers: give it 'damage', or remove 'lingers'")
    return replace(
        row,
        damage="" if harmless else normal_dice(row.damage, where.at("damage")),
        ammunition=ammunition,
        inflicts=check_inflicts(row.inflicts, where.at("inflicts")),
    )


def check_armour(row: ArmourKind, content: Content, where: Location) -> ArmourKind:
    check_bounds(row, {"ac": ARMOUR_CLASSES, "slows": (0, 60), "bonus": BONUSES}, where)
    return row


def check_item(row: ItemKind, content: Content, where: Location) -> ItemKind:
    check_bounds(row, {"quiver": (int(row.use == "ammunition"), 999)}, where)
    heals = normal_dice(row.heals, where.at("heals"))
    if row.use == "potion" and dice(heals).most < 1:
        where.at("heals").error("a potion needs 'heals': dice such as \"1d6+1\"")
    if row.id in content.weapons:
        where.error(f"'{row.id}' is a weapon already: give the gear another id")
    return replace(row, heals=heals)


def _check_by_level(table: ByLevel, least: int, most: int, where: Location) -> None:
    if not table or any(a[0] >= b[0] for a, b in pairwise(table)):
        where.error(
            f"'{where.key}' needs rows of [first level, value] with rising levels,"
            " such as [[1, 19], [4, 17]]"
        )
    for _, value in table:
        within(value, least, most, where)


def check_class(row: ClassKind, content: Content, where: Location) -> ClassKind:
    check_bounds(row, {"hit_die": (1, 100), "last_die_level": (1, 99), "hp_after": (0, 99)}, where)
    _check_by_level(row.base_number, -20, 40, where.at("base_number"))
    _check_by_level(row.damage_bonus, -20, 99, where.at("damage_bonus"))
    for slots in row.spell_slots:
        for count in slots:
            within(count, 0, 99, where.at("spell_slots"))
    return row


def check_species(row: SpeciesKind, content: Content, where: Location) -> SpeciesKind:
    check_bounds(row, {"move": (0, 300), "saves": (-20, 20), "missiles": (-20, 20)}, where)
    barred = (
        resolve_id(name, content.weapons, "weapon", where.at("barred")) for name in row.barred
    )
    immune = check_threats(row.immune, CONDITIONS, "immunity", where.at("immune"))
    return replace(row, barred=tuple(barred), immune=immune)


def check_spell(row: SpellKind, content: Content, where: Location) -> SpellKind:
    bounds = {"range": _RANGE, "length": _AREA, "width": _AREA, "targets": (1, 99)}
    check_bounds(row, bounds, where)
    most = _DICE_A_LEVEL if row.dice_per_level else limits.DAMAGE
    changes: dict[str, Any] = {
        "dice": normal_dice(row.dice, where.at("dice"), most),
        "inflicts": check_inflicts(row.inflicts, where.at("inflicts")),
        "counts": tuple(normal_dice(count, where.at("counts")) for count in row.counts),
        "levels": {
            resolve_id(name, content.classes, "class", where.at("levels")): level
            for name, level in row.levels.items()
            if within(level, 1, 9, where.at("levels"))
        },
    }
    if row.effect == "missiles" and (row.ranges or not (row.save_negates and row.range)):
        _check_ranges(row.ranges, where)
        changes["range"] = row.range or max(row.ranges, default=0)
    for ac in row.ac:
        within(ac, *ARMOUR_CLASSES, where.at("ac"))
    row = replace(row, **changes, gives=_check_gives(row, where.at("gives")))
    _check_effect(row, where)
    return row


def _check_gives(row: SpellKind, where: Location) -> Enchantment:
    gives = row.gives
    if (row.effect == "enchant") == (gives == Enchantment()):
        where.error("effect = \"enchant\" and 'gives', such as { ac = 1 }, each need the other")
    elif row.effect == "enchant" and row.shape and row.on not in ("friends", "foes"):
        where.error('an enchantment with a \'shape\' needs on = "friends" or on = "foes"')
    elif row.effect == "enchant" and row.on in ("foe", "foes") and not (row.range or row.shape):
        where.error("an enchantment of foes needs a 'range' of 5 feet or more, or a 'shape'")
    bounds = dict.fromkeys(("ac", "saves", "to_hit", "damage"), (-20, 20))
    check_bounds(gives, bounds | {"damage_times": (1, 10), "fly": (0, 300)}, where)
    decoys = gives.decoys and normal_dice(gives.decoys, where.at("decoys"))
    if decoys and not 1 <= dice(decoys).most <= _DECOYS:
        where.at("decoys").error(f"'decoys' is {decoys}: make it from 1 to {_DECOYS}")
    return replace(gives, decoys=decoys)


def _check_effect(row: SpellKind, where: Location) -> None:
    def needs(lacking: bool, what: str) -> None:
        if lacking:
            where.error(f"a spell with the effect '{row.effect}' needs {what}")

    if row.effect in ("heal", "missiles", "blast", "shock"):
        needs(dice(row.dice).most < 1 and not row.plus_level, "'dice', such as \"1d6\"")
    if row.effect in ("blast", "sleep", "web", "dispel"):
        needs(not row.shape, "a 'shape': burst, cone, line or sheet")
    elif row.shape and row.effect not in ("afflict", "enchant"):
        where.at("shape").error(f"the effect '{row.effect}' covers no area: remove 'shape'")
    if row.shape:
        needs(row.length < FEET, "a 'length' of 5 feet or more")
        needs(row.shape in ("cone", "sheet") and row.width < FEET, "a 'width' of 5 feet or more")
    needs(row.effect in ("hold", "shock") and row.range < FEET, "a 'range' of 5 feet or more")
    if row.effect == "afflict":
        needs(not row.inflicts, "'inflicts', such as [\"fear\"]")
        needs(not row.shape and row.range < FEET, "a 'range' of 5 feet or more, or a 'shape'")
        needs(any(infliction(each).both for each in row.inflicts), "no 'both': it makes no hits")
    elif given := [key for key in ("inflicts", "harms", "spares") if getattr(row, key)]:
        where.at(given[0]).error(f"'{given[0]}' needs effect = \"afflict\"")
    needs(row.effect == "sleep" and not row.counts, '\'counts\', such as ["2d8", "2d6"]')
    outcomes = math.prod(d.number * (d.sides - 1) + 1 for d in map(dice, row.counts))
    needs(outcomes > _SLEEP_OUTCOMES, "fewer or smaller dice in 'counts'")
    aimed = row.effect in ("missiles", "shock")
    needs(aimed and row.dice_per_level and dice(row.dice).number > 1, "just one die for each level")
    needs(row.effect == "ward" and len(row.ac) != 2, "'ac': [against missiles, against the rest]")


def check_manoeuvre(row: Manoeuvre, content: Content, where: Location) -> Manoeuvre:
    check_bounds(row, {"range": (FEET, _AREA[1]), "range_from_above": _AREA}, where)
    damage = {"": "", "none": "", "weapon": "weapon"}.get(match_key(row.damage))
    if damage is None:
        damage = normal_dice(row.damage, where.at("damage"))
    if not damage and not row.effects:
        where.error(f"{quoted(row.title)} does nothing: give it 'damage' or 'effects'")
    things = content.weapons | content.items
    needs = row.needs and resolve_id(row.needs, things, "item", where.at("needs"))
    return replace(row, damage=damage, needs=needs)


def check_morale(row: MoraleKind, content: Content, where: Location) -> MoraleKind:
    return replace(row, dice=row.dice and normal_dice(row.dice, where.at("dice")))
