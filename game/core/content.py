"""The shapes of the data tables. Distances are in feet, and dice are text such as "1d6+1"."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import force_setattr, replace

from game.core.derived import Deriving, arm, classes_in
from game.core.english import capitalised, uncapitalised

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Skill = Literal["hide", "move_silently", "quick_draw", "rally"]
Trait = Literal[
    "humanoid", "undead", "demon", "large", "rampage", "horse", "warhorse", "fights_ridden",
    "animal",
]  # fmt: skip
Element = Literal["", "fire", "acid", "holy", "lightning", "cold"]
DamageType = Literal["bludgeoning", "piercing", "slashing"]
WeaponGrade = Literal["plain_weapons", "silver_weapons", "magic_weapons"]
Hazard = Literal["weapon", "breath", "paralysis", "draining", "spell", "device", "poison", "fall"]
HUMAN = "human"

# Rows of (first level, value).
ByLevel = tuple[tuple[int, int], ...]


def at_level(table: Sequence[tuple[int, int]], level: int) -> int:
    value = table[0][1]
    for first, later in table:
        if level < first:
            break
        value = later
    return value


class Row(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: str = ""
    title: str = ""


class WeaponKind(Row, frozen=True):
    """Anything that an attack roll is made with: arms, claws, flasks, a spell's missile."""

    damage: str = "1d6"  # empty if a hit only inflicts
    size_rating: int = 0
    weight: Literal["light", "normal", "heavy"] = "normal"
    hands: int = 1
    hands_mounted: int = 0  # if different
    types: tuple[DamageType, ...] = ()
    reach: int = 5  # 0: no use in melee
    missile: Literal["", "bow", "sling", "crossbow", "hurled", "flask"] = ""
    ranges: tuple[int, ...] = ()  # short, medium, long
    ammunition: str = ""
    reload: int = 0  # steps
    fast_draw: bool = False
    receives_charge: bool = False
    dismounts: bool = False
    lance: bool = False
    foot_only: bool = False
    large_only: bool = False
    from_pack: bool = False  # thrown without being drawn first
    weaponless: bool = False
    fixed_damage: bool = False  # the wielder's strength and class add nothing
    paralyses: bool = False
    inflicts: tuple[str, ...] = ()  # what else a hit brings: see `inflictions.py`
    element: Element = ""
    lingers: bool = False  # the damage comes again at the end of the next round
    harms: tuple[Trait, ...] = ()  # if any, only these
    aliases: tuple[str, ...] = ()
    bonus: int = 0  # a magic weapon's
    sword: bool = False  # so that bonus is to hit only
    silver: bool = False
    magic: bool = False  # it counts as magic even with no bonus
    to_hit: int = 0  # a bonus that is no magic
    routine: int = 1  # natural attacks with different numbers are alternatives


class ArmourKind(Row, frozen=True):
    ac: int = 9
    slows: int = 0
    material: Literal["none", "leather", "mail", "plate"] = "none"
    bonus: int = 0  # a magic one's


class ItemKind(Row, frozen=True):
    use: Literal["", "shield", "potion", "scroll", "device", "ammunition"] = ""
    heals: str = "0"
    quiver: int = 0  # how many come with the weapon
    portable: bool = True


class ClassKind(Row, frozen=True):
    base_number: ByLevel = ((0, 19),)
    damage_bonus: ByLevel = ((0, 0),)
    hit_die: int = 8
    last_die_level: int = 99
    hp_after: int = 0
    saves: tuple[Hazard, ...] = ()
    skills: tuple[Skill, ...] = ()
    shields: bool = True
    spell_slots: tuple[tuple[int, ...], ...] = ()  # by level from 1, then by spell level

    def slots(self, level: int) -> dict[int, int]:
        """How many spells one of this level may prepare, by spell level."""
        by_level = self.spell_slots[:level]
        return dict(enumerate(by_level[-1] if by_level else (), 1))


class SpeciesKind(Row, frozen=True):
    move: int = 30  # in place of the usual 30'
    saves: int = 0
    missiles: int = 0  # to hit
    smaller_dice: bool = False  # hit dice
    immune: tuple[str, ...] = ()  # afflictions, and spells' effects
    heavy_weapons: bool = True
    barred: tuple[str, ...] = ()  # other weapons that are too big for it

    def hit_die(self, sides: int) -> int:
        """The sides of its hit die, given those of its class's."""
        return max(sides - 2, min(sides, 4)) if self.smaller_dice else sides

    def can_use(self, weapon: WeaponKind) -> bool:
        too_heavy = weapon.weight == "heavy" and not self.heavy_weapons
        return not (too_heavy or arm(weapon.id).plain in self.barred)


class Enchantment(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a spell does to its subject for the rest of the battle."""

    ac: int = 0  # by how much it is better
    saves: int = 0
    to_hit: int = 0
    damage: int = 0
    damage_times: int = 1
    pace: Literal["", "double", "half"] = ""  # of movement and attacks
    decoys: str = ""  # dice
    missile_proof: bool = False
    fly: int = 0


class SpellKind(Row, frozen=True):
    summary: str = ""
    effect: Literal[
        "heal", "calm", "bless", "hold", "missiles", "sleep", "ward", "blast", "shock",
        "invisibility", "web", "afflict", "enchant", "dispel",
    ] = "blast"  # fmt: skip
    levels: dict[str, int] = {}  # by class; none for an inborn power
    range: int = 0  # 0: self, 5: touch
    ranges: tuple[int, ...] = ()
    shape: Literal["", "burst", "cone", "line", "sheet"] = ""
    length: int = 0  # a burst's radius
    width: int = 0
    dice: str = "0"
    dice_per_level: bool = False
    plus_level: bool = False
    element: Element = ""
    save_halves: bool = False
    save_negates: bool = False  # for darts and touches, this takes the place of the hit roll
    classed_saves: bool = False  # only the four classes of character get that save
    hazard: Hazard = "spell"
    in_contact: bool = False
    targets: int = 1
    counts: tuple[str, ...] = ()  # sleep: how many of 1, 2, 3... hit dice
    ac: tuple[int, ...] = ()  # ward: against missiles, then the rest
    inflicts: tuple[str, ...] = ()  # afflict: as an attack's
    harms: tuple[Trait, ...] = ()  # afflict: if any, only these
    spares: tuple[Trait, ...] = ()  # afflict: and none of these
    at_will: bool = False  # as an inborn power, it is never used up
    # enchant: whom. Friends or foes are those in its shape, or without one those in range.
    on: Literal["caster", "friend", "foe", "friends", "foes"] = "friend"
    gives: Enchantment = Enchantment()


class Manoeuvre(Row, frozen=True):
    summary: str = ""
    check: Ability = "str"
    preposterous: bool = False  # the check is on d100
    wastes_turn: bool = False  # a failed check costs the move too
    targets: Literal["one", "all"] = "one"
    range: int = 5
    range_from_above: int = 0  # if different
    needs: str = ""  # an item lying within arm's reach, which is used up
    hit_roll: bool = False
    damage: str = ""  # dice, "weapon" or none
    resist: Ability | None = None  # the target's check to avoid the effects
    effects: tuple[Literal["prone", "pushed", "disarmed"], ...] = ()
    against_large: bool = True
    against_riders: bool = True


class Creature(Row, frozen=True):
    """A figure's make and kit. Its defaults are those of a unit that names no creature."""

    class_: str = field(default="fighter", name="class")
    level: int = 1
    str_: int = field(default=10, name="str")
    dex: int | None = None  # 10, or 3d6 for a monster
    con: int = 10
    int_: int = field(default=10, name="int")
    wis: int = 10
    cha: int = 10
    hp: str = ""  # by class and level if empty
    armour: str = "none"
    ac: int = 9
    shield: bool = False
    move: int = 30
    weapon: str = ""
    carries: tuple[str, ...] = ()  # ids; also "scroll:sleep" and "wand:web:5"
    ammunition: int | None = None  # a full quiver if absent
    attacks: tuple[WeaponKind, ...] = ()  # natural ones
    mount: str = ""
    barding: bool = False
    spells: tuple[str, ...] = ()  # one entry a casting
    powers: tuple[str, ...] = ()  # likewise
    skills: tuple[Skill, ...] = ()
    morale: str = "hero"  # a word of the morale table, a number or dice
    traits: tuple[Trait, ...] = ("humanoid",)
    regenerates: int = 0
    scarred_by: tuple[Element, ...] = ()
    immune: tuple[str, ...] = ()  # elements, kinds of weapon, afflictions and spells' effects
    magic_saves: int = 0
    look: str = ""  # the miniature's body, if not its own
    picture: str = ""
    resists: tuple[str, ...] = ()  # elements and kinds of weapon that do it half damage
    fly: int = 0
    swim: int = 0
    climb: int = 0
    species: str = HUMAN
    shield_bonus: int = 0
    tactics: str = ""  # a line on how to fight it
    final: bool = False  # its `ac` and `move` allow for its kit already, as a stat line's do


class MoraleKind(Row, frozen=True):
    dice: str = ""  # none: never checks


class Content(Struct, frozen=True):
    weapons: dict[str, WeaponKind]
    armour: dict[str, ArmourKind]
    items: dict[str, ItemKind]
    classes: dict[str, ClassKind]
    spells: dict[str, SpellKind]
    manoeuvres: dict[str, Manoeuvre]
    morale: dict[str, MoraleKind]
    creatures: dict[str, Creature]
    species: dict[str, SpeciesKind] = field(
        default_factory=lambda: {HUMAN: SpeciesKind(HUMAN, "Human")}
    )

    def __post_init__(self) -> None:
        force_setattr(self, "weapons", Deriving(self.weapons, _special_weapon))
        force_setattr(self, "armour", Deriving(self.armour, _magic_armour))
        force_setattr(self, "items", Deriving(self.items, _magic_shield))
        force_setattr(self, "classes", Deriving(self.classes, _two_classes))


def _special_weapon(weapons: Mapping[str, WeaponKind], name: str) -> WeaponKind | None:
    made = arm(name)
    row = weapons.get(made.plain)
    if not row or row.weaponless or row.missile == "flask":
        return None
    title = made.named(uncapitalised(row.title) if made.silver else row.title)
    return replace(
        row, id=name, title=capitalised(title), aliases=(),
        bonus=row.bonus + made.bonus, silver=row.silver or made.silver,
    )  # fmt: skip


def _magic_armour(armour: Mapping[str, ArmourKind], name: str) -> ArmourKind | None:
    made = arm(name)
    if made.silver or made.plain in ("none", "barding") or not (row := armour.get(made.plain)):
        return None
    return replace(row, id=name, title=made.named(row.title), bonus=row.bonus + made.bonus)


def _magic_shield(items: Mapping[str, ItemKind], name: str) -> ItemKind | None:
    made = arm(name)
    if made.silver or not (row := items.get(made.plain)) or row.use != "shield":
        return None
    return replace(row, id=name, title=made.named(row.title))


def _two_classes(classes: Mapping[str, ClassKind], name: str) -> ClassKind | None:
    """The better numbers of the two, the mean of their hit dice, and what either may do."""
    names = classes_in(name)
    if len(names) != 2 or len(set(names) & classes.keys() - {"monster"}) != 2:
        return None
    one, other = (classes[each] for each in names)
    levels = range(1, max(len(one.spell_slots), len(other.spell_slots)) + 1)
    both = ((one.slots(level).values(), other.slots(level).values()) for level in levels)
    return ClassKind(
        name,
        f"{one.title}/{uncapitalised(other.title)}",
        base_number=_best(min, one.base_number, other.base_number),
        damage_bonus=_best(max, one.damage_bonus, other.damage_bonus),
        hit_die=(one.hit_die + other.hit_die) // 2,
        last_die_level=(one.last_die_level + other.last_die_level) // 2,
        hp_after=(one.hp_after + other.hp_after) // 2,
        saves=tuple(dict.fromkeys(one.saves + other.saves)),
        skills=tuple(dict.fromkeys(one.skills + other.skills)),
        shields=one.shields or other.shields,
        spell_slots=tuple(tuple(map(sum, zip_longest(*each, fillvalue=0))) for each in both),
    )


def _best(better: Callable[[Iterable[int]], int], *tables: ByLevel) -> ByLevel:
    levels = sorted({level for table in tables for level, _ in table})
    return tuple((level, better(at_level(table, level) for table in tables)) for level in levels)
