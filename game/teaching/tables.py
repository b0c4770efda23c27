"""The rulebook's tables, made from the same data that battles use."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import get_args

from msgspec import Struct, convert
from msgspec.structs import replace

from game.core.content import ByLevel, Content, Creature, Hazard, Manoeuvre, SpellKind, WeaponKind
from game.core.english import capitalised
from game.core.figure import Figure
from game.core.scenario import Battlefield, Scenario, Side
from game.files.content.tables import is_own
from game.files.content.units import make_unit
from game.rules.characters import species
from game.systems.muster import muster
from game.systems.view import View
from game.teaching.rulebook import FRONT_MATTER
from game.teaching.wording import counted, number, signed, thing

FAMILIES = (
    "Your creatures", "People", "Armed folk and giants", "Beasts and monsters", "Undead", "Horses",
)  # fmt: skip


class Entry(Struct, frozen=True):
    id: str
    cells: tuple[str, ...]  # its name first, and its notes last


class Table(Struct, frozen=True):
    id: str
    title: str
    note: str
    columns: tuple[str, ...]
    entries: tuple[Entry, ...]


def bestiary(content: Content) -> View:
    """One of each creature, in the table's order from entity 1, for the engine to size up."""
    units = tuple(
        replace(make_unit(content, {"creature": name}), side="blue", name=name)
        for name in content.creatures
    )
    field = Battlefield((("open",) * 2,) * 2, ((0, 0),) * 2)
    return View(muster(Scenario("", field, content, (Side("blue"),), units), 0), None)


def family(kind: Creature) -> str:
    """The one of `FAMILIES` under which a creature is listed."""
    own, people, folk, beasts, undead, horses = FAMILIES
    if is_own(kind):
        return own
    if kind.class_ != "monster":
        return people
    if "horse" in kind.traits:
        return horses
    return undead if "undead" in kind.traits else folk if kind.weapon else beasts


def table(name: str, content: Content) -> Table:
    entries = tuple(_ENTRIES[name](content))
    return convert(FRONT_MATTER["tables"][name] | {"id": name, "entries": entries}, Table)


def find_tables(query: str, tables: Iterable[Table]) -> list[Table]:
    """Those that have every word of the query in their title or in one entry's name."""
    wanted = query.casefold().split()
    return [
        each
        for each in tables
        if any(
            all(word in name.casefold() for word in wanted)
            for name in (each.title, *(entry.cells[0] for entry in each.entries))
        )
    ]


def _joined(*parts: object) -> str:
    """As a sentence, leaving out whatever is empty, false or 0."""
    return capitalised(", ".join(str(part) for part in parts if part))


def _ranges(feet: Iterable[int]) -> str:
    return "/".join(map(str, feet))


def _weapons(content: Content) -> Iterable[Entry]:
    for weapon in sorted(content.weapons.values(), key=lambda each: each.size_rating):
        if weapon.reach:
            notes = _joined(
                *weapon.types,
                weapon.fast_draw and "fast draw",
                weapon.receives_charge and "receives a charge",
                weapon.dismounts and "unhorses",
                weapon.missile and "can be thrown",
                weapon.hands_mounted == 1 and "one hand on horseback",
                weapon.foot_only and "on foot only",
                weapon.large_only and "for large creatures",
                *(f"also called {alias.replace('_', ' ')}" for alias in weapon.aliases),
            )
            rating, hands, reach = str(weapon.size_rating), str(weapon.hands), f"{weapon.reach}'"
            cells = (rating, weapon.damage, weapon.weight.capitalize(), hands, reach, notes)
            yield Entry(weapon.id, (weapon.title, *cells))


def _missiles(content: Content) -> Iterable[Entry]:
    for weapon in sorted(content.weapons.values(), key=lambda each: each.missile):
        if weapon.missile:
            quiver = content.items.get(weapon.ammunition)
            notes = _joined(
                quiver and counted(quiver.quiver, "shot"),
                weapon.reload and f"{counted(weapon.reload, 'step')} to reload",
                weapon.element and f"{weapon.element} damage",
                weapon.lingers and "burns again next round",
                weapon.harms and f"harms only: {' or '.join(weapon.harms)}",
                weapon.large_only and "for large creatures",
            )
            cells = (weapon.missile.capitalize(), weapon.damage, _ranges(weapon.ranges), notes)
            yield Entry(weapon.id, (weapon.title, *cells))


def _armour(content: Content) -> Iterable[Entry]:
    for worn in content.armour.values():
        slows = f"{signed(-worn.slows)}'" if worn.slows else "Full"
        yield Entry(worn.id, (worn.title, number(worn.ac), slows))


def _by_level(rows: ByLevel, shown: Callable[[int], str]) -> str:
    spans = [f"{a}–{b - 1}" if b - a > 1 else str(a) for (a, _), (b, _) in pairwise(rows)]
    spans.append(f"{rows[-1][0]}+")
    # No-break spaces keep each level with its number.
    return ", ".join(
        f"{shown(value)}\u00a0at\u00a0{s}" for s, (_, value) in zip(spans, rows, strict=True)
    )


def _classes(content: Content) -> Iterable[Entry]:
    for kind in content.classes.values():
        slots = [(level, each) for level, each in enumerate(kind.spell_slots, 1) if any(each)]
        hazards = "anything" if set(kind.saves) == set(get_args(Hazard)) else ", ".join(kind.saves)
        notes = (
            len(kind.damage_bonus) > 1 and f"Damage bonus: {_by_level(kind.damage_bonus, signed)}",
            kind.hp_after
            and f"Past level {kind.last_die_level}, +{kind.hp_after} hit points a level",
            kind.saves and f"Saves better against {hazards}",
            kind.skills and f"Skills: {', '.join(kind.skills).replace('_', ' ')}",
            not kind.shields and "No shields",
            slots and "Spells: " + ", ".join(f"{_ranges(s)}\u00a0at\u00a0{n}" for n, s in slots),
        )
        base, said = _by_level(kind.base_number, str), " ".join(f"{n}." for n in notes if n)
        yield Entry(kind.id, (kind.title, f"d{kind.hit_die}", base, said))


def _species(content: Content) -> Iterable[Entry]:
    for kind in content.species.values():
        notes = "; ".join(species.in_words(kind, content))
        yield Entry(kind.id, (kind.title, f"{kind.move}'", _joined(notes)))


def _spell(spell: SpellKind, content: Content) -> Entry:
    levels = [f"{content.classes[name].title} {level}" for name, level in spell.levels.items()]
    reach = {0: "Self", 5: "Touch"}.get(spell.range, f"{spell.range}'")
    return Entry(spell.id, (spell.title, _joined(*levels) or "Inborn", reach, spell.summary))


def _manoeuvre(trick: Manoeuvre) -> Entry:
    check = f"{trick.check.upper()} on {'d100' if trick.preposterous else 'd20'}"
    effects = " and ".join(trick.effects)
    then = _joined(
        trick.hit_roll
        and ("roll to hit every foe in contact" if trick.targets == "all" else "roll to hit"),
        trick.damage and f"{trick.damage} damage",
        f"{effects} on a failed {trick.resist.upper()} check" if trick.resist else effects,
    )
    return Entry(trick.id, (trick.title, check, f"{trick.range}'", then))


def _natural(attacks: Sequence[WeaponKind], view: View) -> Iterable[str]:
    for attack, count in Counter(attacks).items():
        effects = " and ".join(p.in_words(terms) for p, terms in view.ask.afflictions(attack))
        parts = (
            attack.routine != attacks[0].routine and "or",
            count > 1 and f"{count} ×",
            attack.id,
            attack.damage,
            effects and f"({effects})",
        )
        yield " ".join(part for part in parts if part)


def _listed(verb: str, threats: Sequence[str]) -> str:
    return f"{verb} {' / '.join(threats).replace('_', ' ')}" if threats else ""


def talents(kind: Creature, view: View) -> str:
    """A creature's kit, attacks and powers, in a line."""
    arms = dict.fromkeys(thing(name, view) for name in (kind.weapon, *kind.carries) if name)
    worn = view.content.armour[kind.armour].title.lower()
    magic = dict.fromkeys(thing(name, view) for name in (*kind.spells, *kind.powers))
    return _joined(
        kind.armour != "none" and worn,
        kind.shield and "shield",
        *arms,
        *_natural(kind.attacks, view),
        *magic,
        kind.mount and f"rides a {view.content.creatures[kind.mount].title.lower()}",
        *(trait for trait in kind.traits if trait in ("undead", "large", "rampage")),
        "fights_ridden" in kind.traits and "kicks while ridden",
        kind.fly and f"flies {kind.fly}'",
        kind.swim and f"swims {kind.swim}'",
        kind.climb and f"climbs {kind.climb}'",
        _listed("immune to", kind.immune),
        _listed("half damage from", kind.resists),
        kind.regenerates and f"regenerates {kind.regenerates}",
        kind.magic_saves and f"{signed(kind.magic_saves)} to save against magic",
        *(skill.replace("_", " ") for skill in kind.skills),
    )


def on_foot(figure: Figure, view: View) -> str:
    """Its move, without what flying, swimming or climbing would add."""
    return f"{sum(p.value for p in view.move(figure) if p.rule != 'movement-modes')}'"


def _creatures(content: Content) -> Iterable[Entry]:
    view = bestiary(content)
    for figure, kind in zip(view.figures, content.creatures.values(), strict=False):
        level = f"{content.classes[kind.class_].title} {kind.level}"
        if kind.class_ == "monster":
            level = f"{kind.level or 'Under 1'} HD"
        ac = number(sum(part.value for part in view.armour_class(figure)))
        move = on_foot(figure, view)
        morale = "–" if figure.is_horse else kind.morale.capitalize()
        yield Entry(kind.id, (kind.title, level, ac, move, morale, talents(kind, view)))


_ENTRIES: dict[str, Callable[[Content], Iterable[Entry]]] = {
    "weapons": _weapons,
    "missiles": _missiles,
    "armour": _armour,
    "classes": _classes,
    "species": _species,
    "spells": lambda content: (_spell(spell, content) for spell in content.spells.values()),
    "manoeuvres": lambda content: map(_manoeuvre, content.manoeuvres.values()),
    "creatures": _creatures,
    "morale": lambda content: (
        Entry(grade.id, (grade.title or grade.id.capitalize(), grade.dice or "Never checks"))
        for grade in content.morale.values()
    ),
}
TABLES: dict[str, str] = {name: each["title"] for name, each in FRONT_MATTER["tables"].items()}
