"""Reads and checks the keys that a creature's row and a unit share."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.core.content import HUMAN, Content, Creature, WeaponKind
from game.core.derived import Arm, classes_in
from game.core.dice import dice
from game.files.content.arms import read_arm, resolve_arm, resolve_class
from game.files.content.attacks import read_attacks
from game.files.content.powers import CONDITIONS, DAMAGES, check_threats
from game.files.content.rows import (
    ARMOUR_CLASSES,
    BONUSES,
    LEVELS,
    check_bounds,
    check_weapon,
    find_row,
    normal_dice,
    resolve_id,
)
from game.files.parsing import limits
from game.files.parsing.forms import convert, entries, read_fields, short_name, take_keys, within
from game.files.parsing.locating import find_file
from game.files.parsing.report import Location
from game.files.parsing.words import as_id, match, match_key, name_key, one_line, quoted
from game.files.pictures import read_picture
from game.files.problems import BadInput

C = TypeVar("C", bound=Creature)
Slot = tuple[str, int]  # a class, and a level of spell

TRAIT_KEYS = ("large", "undead", "animal")  # `large = true` is short for a change to `traits`
OTHER_KEYS = (*TRAIT_KEYS, "race")  # that are no fields
CHARGES = 5  # in a wand that does not say
_BOUNDS = dict.fromkeys(("str_", "dex", "con", "int_", "wis", "cha"), (1, 25)) | {
    "level": LEVELS,
    "ac": ARMOUR_CLASSES,
    **dict.fromkeys(("move", "fly", "swim", "climb"), (0, 300)),
    "ammunition": (0, 999),
    "regenerates": (0, 99),
    "magic_saves": (-20, 20),
    "shield_bonus": BONUSES,
}
_MORALE_ON_2D6 = range(2, 13)
_UNARMOURED = Creature().ac


class _SpellItem(Struct):
    id: str
    spell: str = ""
    charges: int | None = None


def figure_size(figure: Creature) -> int:
    return 2 if "large" in figure.traits else 1


def read_figure(
    table: Mapping[str, Any], kind: type[Creature], where: Location, keys: Collection[str]
) -> tuple[dict[str, Any], dict[str, bool]]:
    """The fields that a table gives, and the traits that it turns on or off by name."""
    special, rest = take_keys(table, ("carries", "attacks", "shield", *OTHER_KEYS), where)
    if "race" in special:
        if match("species", rest):
            where.at("race").error("'race' and 'species' are the same key: keep one")
        else:
            rest["species"] = special["race"]
    if "shield" in special:
        made = read_arm(shield) if isinstance(shield := special["shield"], str) else Arm("")
        magic = made.bonus and made.plain in ("", "shield") and not made.silver
        rest["shield"] = bool(magic) or shield
        if not match("shield_bonus", rest):
            rest["shield_bonus"] = made.bonus if magic else 0
    if "carries" in special:
        here = where.at("carries")
        things = entries(special["carries"], here, limits.KIT_LENGTH)
        rest["carries"] = [text for thing in things if (text := _carried_text(thing, here)) != ""]
    if "attacks" in special:
        here, attacks = where.at("attacks"), list[object]()
        for index, given in enumerate(entries(special["attacks"], here, limits.ATTACKS)):
            attacks += read_attacks(given, here.at(index)) if isinstance(given, str) else [given]
        rest["attacks"] = entries(attacks, here, limits.ATTACKS)
    fields = read_fields(rest, kind, where, keys)
    if fields.get("picture"):
        fields["picture"] = _picture(fields["picture"], where.at("picture"))
    trait_changes = {
        trait: bool(convert(special[trait], bool, where.at(trait)))
        for trait in TRAIT_KEYS
        if trait in special
    }
    return fields, trait_changes


def _picture(text: str, where: Location) -> str:
    if (path := find_file(text, "picture", where)) is None:
        return ""
    try:
        if warning := read_picture(path).warning:
            where.warn(warning)
    except BadInput as error:
        where.error(f"{quoted(text)}: {error.problems[0].message}")
    return str(path)


def _carried_text(thing: object, where: Location) -> object:
    """Turns { id = "wand", spell = "web" } into "wand:web". Anything else is left as it is."""
    if not isinstance(thing, Mapping):
        return thing
    if (held := convert(thing, _SpellItem, where)) is None:
        return ""
    return f"{held.id}:{held.spell}:{'' if held.charges is None else held.charges}".rstrip(":")


def with_traits(figure: C, trait_changes: Mapping[str, bool]) -> C:
    if not trait_changes:
        return figure
    kept = [trait for trait in figure.traits if trait_changes.get(trait, True)]
    added = [trait for trait, on in trait_changes.items() if on and trait not in kept]
    return replace(figure, traits=(*kept, *added))


def new_creature(fields: Mapping[str, Any], trait_changes: Mapping[str, bool]) -> Creature:
    """A row that copies no other. Its class, traits and morale are inferred if not given."""
    row = Creature(**fields)
    implied: dict[str, Any] = {}
    if row.attacks:
        implied["class_"] = "monster"
    if (row.attacks and not row.weapon) or any(trait_changes.values()):
        implied["traits"] = ()
    if match_key(fields.get("class_", implied.get("class_", ""))) == "monster":
        implied["morale"] = row.morale if "horse" in row.traits else "standard"
    return Creature(**(implied | dict(fields)))


def check_creature(figure: C, content: Content, where: Location) -> C:
    """Checks a figure. Returns it with every name as an id, and dice in the usual spelling."""
    check_bounds(figure, _BOUNDS, where)
    return replace(
        figure,
        class_=resolve_class(figure.class_, content, where.at("class")),
        species=resolve_id(
            figure.species or HUMAN, content.species, "species", where.at("species")
        ),
        armour=resolve_arm(figure.armour or "none", "armour", where.at("armour"), content.armour),
        weapon=_weapon(figure.weapon, content, where.at("weapon")),
        hp=figure.hp and _hit_points(figure.hp, where.at("hp")),
        morale=_morale(figure.morale, content, where.at("morale")),
        mount=_mount(figure, content, where.at("mount")),
        carries=tuple(
            check_thing(thing, content, where.at("carries", index))
            for index, thing in enumerate(figure.carries)
            if name_key(thing) not in ("none", "fist")
        ),
        attacks=tuple(
            _attack(attack, content, where.at("attacks", index))
            for index, attack in enumerate(figure.attacks)
        ),
        spells=_spells(figure.spells, content, where.at("spells")),
        powers=_spells(figure.powers, content, where.at("powers")),
        immune=check_threats(figure.immune, DAMAGES + CONDITIONS, "immunity", where.at("immune")),
        resists=check_threats(figure.resists, DAMAGES, "kind of damage", where.at("resists")),
        skills=tuple(dict.fromkeys(figure.skills)),
        traits=tuple(dict.fromkeys(figure.traits)),
        look=as_id(short_name(figure.look, where.at("look"))) if figure.look else "",
        tactics=_tactics(figure.tactics, where.at("tactics")),
    )


def _tactics(text: str, where: Location) -> str:
    if len(line := one_line(text)) > limits.TACTICS_LENGTH:
        where.error(f"'tactics' is too long: the limit is {limits.TACTICS_LENGTH} characters")
    return line


def _weapon(text: str, content: Content, where: Location) -> str:
    if name_key(text) in ("", "none", "fist", "fists", "unarmed"):
        return ""
    return resolve_arm(text, "weapon", where, content.weapons)


def _hit_points(text: str, where: Location) -> str:
    hp = normal_dice(text, where, None)
    if dice(hp).most < 1:
        where.error(f"'hp' is {hp}: a figure needs at least 1 hit point")
    return hp


def _morale(text: str, content: Content, where: Location) -> str:
    if re.match(r"[-+dD]?[0-9]", text) and text not in content.morale:
        return normal_dice(text, where)
    return resolve_id(text, content.morale, "morale", where)


def _mount(rider: Creature, content: Content, where: Location) -> str:
    if match_key(rider.mount) in ("", "none"):
        return ""
    horses = {key: row for key, row in content.creatures.items() if "horse" in row.traits}
    key = find_row(rider.mount, content.creatures)
    if key is None:
        return resolve_id(rider.mount, horses, "mount", where)
    if key not in horses:
        where.error(f"'{key}' cannot be ridden: a mount needs \"horse\" among its traits")
    elif "large" in horses[key].traits:
        where.error(f"'{key}' cannot be ridden: a mount shares one square, so cannot be large")
    if "large" in rider.traits or "horse" in rider.traits:
        where.error("a large creature or a horse cannot ride", in_a_file='set mount = "none"')
    return key


def check_thing(text: str, content: Content, where: Location) -> str:
    """Checks a thing to carry or find. Returns an id, "scroll:sleep" or "wand:web:5"."""
    name, *held = (part.strip() for part in text.split(":"))
    key = resolve_arm(name, "weapon or item", where, content.weapons, content.items)
    item = content.items.get(key)
    if item is None or item.use not in ("scroll", "device"):
        if held and (item or key in content.weapons):
            where.error(f"{quoted(text)}: only a scroll, wand or focus holds a spell")
        if item and not item.portable and where.key == "carries":
            where.error(f"'{key}' cannot be carried: put it on the ground with [[item]]")
        return key
    example = f"{key}:sleep" if item.use == "scroll" else f"{key}:sleep:{CHARGES}"
    if not held or not held[0] or len(held) > example.count(":"):
        where.error(f'{quoted(text)} must name the spell that it holds, as in "{example}"')
        return key
    spell = resolve_id(held[0], content.spells, "spell", where)
    if item.use == "scroll":
        return f"{key}:{spell}"
    charges = convert(held[1], int, where.at("charges")) if held[1:] else CHARGES
    within(charges or 0, 0, limits.CHARGES, where.at("charges"))
    return f"{key}:{spell}:{charges}"


def _attack(attack: WeaponKind, content: Content, where: Location) -> WeaponKind:
    name = as_id(short_name(attack.id or attack.title, where))
    if not name:
        where.error('an attack needs an id, as in { id = "bite", damage = "1d6" }')
    if attack.missile:
        where.error("a natural attack cannot be a missile: give the creature a weapon or a power")
        return attack
    # Checked without its id, which may be "fist" though it is not the table's fist.
    return replace(check_weapon(replace(attack, id=""), content, where), id=name)


def _spells(spells: tuple[str, ...], content: Content, where: Location) -> tuple[str, ...]:
    return tuple(
        resolve_id(spell, content.spells, "spell", where.at(index))
        for index, spell in enumerate(entries(spells, where, limits.KIT_LENGTH))
        if match_key(spell) != "none"
    )


def warn_of_kit(figure: Creature, content: Content, where: Location) -> None:
    """Warns of what the referee may allow, but probably did not mean."""
    if figure.ac > _UNARMOURED:
        where.at("ac").warn(f"AC {figure.ac} is worse than no armour: here a lower AC is better")
    weapon = content.weapons.get(figure.weapon)
    if weapon and weapon.large_only and figure_size(figure) == 1:
        where.at("weapon").warn(f"'{weapon.id}' is for large creatures only")
    if weapon and weapon.foot_only and figure.mount:
        where.at("weapon").warn(f"'{weapon.id}' cannot be used from the saddle")
    species = content.species.get(figure.species)
    if weapon and species and not species.can_use(weapon):
        where.at("weapon").warn(f"'{weapon.id}' is too big for any {species.title.lower()} to use")
    if (kind := content.classes.get(figure.class_)) is None:
        return
    who = f"a level {figure.level} {kind.title.lower()}"
    if figure.shield and not kind.shields:
        where.at("shield").warn(f"a {kind.title.lower()} may not use a shield")
    spells = [content.spells[key] for key in figure.spells if key in content.spells]
    classes = classes_in(kind.id)
    for key in dict.fromkeys(s.id for s in spells if not s.levels.keys() & classes):
        where.at("spells").warn(f"'{key}' is not a spell for {who}: inborn ones go in 'powers'")
    slots = spell_slots(figure, content)
    known = Counter(filter(None, slots_taken(figure, content)))
    for (class_, level), count in sorted(known.items()):
        if count > (room := slots[class_, level]):
            which = f"{content.classes[class_].title.lower()} " if len(classes) > 1 else ""
            fits = f"{who} has room for {room} of its level {level} {which}spells"
            where.at("spells").warn(f"{fits}, not {count}")


def spell_slots(figure: Creature, content: Content) -> Counter[Slot]:
    """How many spells it may prepare, for each of its classes and each level of spell."""
    return Counter(
        {
            (class_, tier): count
            for class_ in classes_in(figure.class_)
            for tier, count in content.classes[class_].slots(figure.level).items()
        }
    )


def slots_taken(figure: Creature, content: Content) -> list[Slot | None]:
    """The slot of each of its spells, full or not. None for a spell of another class."""
    room, classes = spell_slots(figure, content), classes_in(figure.class_)
    options = [
        [(name, spell.levels[name]) for name in classes if spell and name in spell.levels]
        for spell in map(content.spells.get, figure.spells)
    ]
    taken: list[Slot | None] = [None] * len(options)
    # A spell that both classes have takes whatever the others leave.
    for index in sorted(range(len(options)), key=lambda index: len(options[index])):
        if options[index]:
            taken[index] = slot = max(options[index], key=room.__getitem__)
            room[slot] -= 1
    return taken


def warn_of_numbers(
    figure: Creature, given: Collection[str], content: Content, where: Location
) -> None:
    """Warns of a given `ac` or `morale` that may be copied from a game where it means more."""
    if "morale" in given and figure.morale in map(str, _MORALE_ON_2D6):
        grades = ", ".join(content.morale)
        where.at("morale").warn(
            f"morale {figure.morale} is checked on a d20 here, not on 2d6, so it will often fail:"
            f" if that is not meant, give a higher number or one of {grades}"
        )
    worn, changes = content.armour.get(figure.armour), {}
    if worn and worn.material != "none" and worn.ac < figure.ac:
        changes['armour = "none"'] = f"its {worn.title.lower()} (AC {worn.ac}) counts instead"
    if figure.shield and "shield" not in given:
        changes["shield = false"] = "its shield improves it"
    if "ac" in given and changes and not figure.final:
        where.at("ac").warn(
            f"'ac' is natural armour, not the final AC: {' and '.join(changes.values())}."
            f" For exactly AC {figure.ac}, set {' and '.join(changes)}"
        )
