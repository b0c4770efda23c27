"""`list`: the battles, lessons, rules, creatures, spells, weapons and saves that there are."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from game.cli.arguments import pick
from game.cli.output import show_json, show_table
from game.cli.streams import warn
from game.files.content.tables import player_content
from game.files.problems import Problem
from game.files.saves.store import list_saves
from game.files.scenarios.catalog import all_battles
from game.generator.points import price
from game.rules.book import RULES
from game.teaching.lessons.course import all_lessons


class Row(NamedTuple):
    id: str
    title: str
    note: str  # for the table
    json_keys: dict[str, object]  # for JSON


def _battles() -> Iterator[Row]:
    for battle in all_battles():
        json_keys = {"tagline": battle.tagline, "shipped": battle.shipped, "path": str(battle.path)}
        yield Row(battle.id, battle.title, battle.tagline, json_keys)


def _lessons() -> Iterator[Row]:
    unread: list[Problem] = []
    for lesson in all_lessons(unread):
        json_keys = {"rules": lesson.rules, "chapter": lesson.chapter, "puzzle": lesson.puzzle}
        yield Row(lesson.id, lesson.title, ", ".join(lesson.rules), json_keys)
    for problem in unread:
        warn(f"Warning: {problem}")


def _rules() -> Iterator[Row]:
    for rule in RULES:
        use = "always" if rule.fixed else "if turned on" if rule.optional else "unless turned off"
        yield Row(rule.id, rule.title, use, {"fixed": rule.fixed, "optional": rule.optional})


def _creatures() -> Iterator[Row]:
    content = player_content()
    for key, creature in content.creatures.items():
        kind = f"{content.classes[creature.class_].title} {creature.level}"
        points = price(content, creature)
        json_keys = {"class": creature.class_, "level": creature.level, "points": points}
        yield Row(key, creature.title, f"{kind}, {points} points", json_keys)


def _spells() -> Iterator[Row]:
    content = player_content()
    for key, spell in content.spells.items():
        levels = [f"{content.classes[name].title} {level}" for name, level in spell.levels.items()]
        json_keys = {
            name: getattr(spell, name) for name in ("levels", "range", "effect", "summary")
        }
        yield Row(key, spell.title, ", ".join(levels) or "Inborn", json_keys)


def _weapons() -> Iterator[Row]:
    for key, weapon in player_content().weapons.items():
        uses = [f"reach {weapon.reach}'"] if weapon.reach else []
        if weapon.ranges:
            uses.append(f"range {'/'.join(map(str, weapon.ranges))}'")
        names = ("damage", "size_rating", "weight", "hands", "reach", "ranges")
        json_keys = {name: getattr(weapon, name) for name in names}
        yield Row(key, weapon.title, ", ".join([weapon.damage or "none", *uses]), json_keys)


def _saves() -> Iterator[Row]:
    for save in list_saves():
        # Windows has no local time before 1970, nor on its first day except by way of UTC.
        when = datetime.fromtimestamp(max(save.time, 0), UTC).astimezone()
        state = save.damaged or save.stage
        json_keys = {
            "name": save.name,
            "path": str(save.path),
            "time": when.isoformat(timespec="seconds"),
            "round": save.round,
            "finished": save.finished,
            "winner": save.winner or None,
            "damaged": save.damaged or None,
        }
        yield Row(save.path.stem, save.title, f"{when:%Y-%m-%d %H:%M}  {state}", json_keys)


_LISTS: dict[str, tuple[Callable[[], Iterator[Row]], Sequence[str]]] = {
    "battles": (_battles, ("Battle", "Title", "About")),
    "lessons": (_lessons, ("Lesson", "Title", "Teaches")),
    "rules": (_rules, ("Rule", "Title", "In play")),
    "creatures": (_creatures, ("Creature", "Title", "Class, level and price")),
    "spells": (_spells, ("Spell", "Title", "Class and level")),
    "weapons": (_weapons, ("Weapon", "Title", "Damage and use")),
    "saves": (_saves, ("Save", "Battle", "Saved")),
}


def show_list(what: str, as_json: bool) -> None:
    singular = {name: name.removesuffix("s") for name in _LISTS}
    rows, headings = _LISTS[pick(what, _LISTS, "list", "", singular)]
    if as_json:
        show_json([{"id": row.id, "title": row.title} | row.json_keys for row in rows()])
    else:
        show_table(headings, (row[:3] for row in rows()))
