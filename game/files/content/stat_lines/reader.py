"""A stat line as a creature, with what became of each part of it."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from game.core.content import Content, Creature
from game.files.content.attacks import singular
from game.files.content.rows import find_row
from game.files.content.stat_lines import numbers
from game.files.content.stat_lines.attacks import attacks
from game.files.content.stat_lines.blows import DICE, LISTS
from game.files.content.stat_lines.fields import (
    Field,
    cut,
    left_over,
    likely_system,
    tidied,
    trimmed,
)
from game.files.content.stat_lines.findings import Assumed, Converted, Finding, System, Unused
from game.files.parsing import limits
from game.files.parsing.words import as_id, as_title
from game.files.problems import bad

EXAMPLE = "AC 6, HD 1+1, #AT 1, D 1-8, MV 90' (30'), ML 8"
_ESSENTIAL = {"ac": 9, "level": 1, "move": 30}  # each as it is taken if the line lacks it
_OF_ITS_KIND = ("title", "look", "traits")
_READ_APART = ("ac", "hd", "hp", "attacks", "damage", "move", "morale")
_MEAN_HIT_DIE = 4.5


class StatLine(Struct, frozen=True):
    system: System
    findings: tuple[Finding, ...]
    title: str = ""
    count: int = 1  # how many the line speaks of

    @property
    def _given(self) -> dict[str, Any]:
        return {each.key: each.value for each in self.findings if isinstance(each, Converted)}

    @property
    def hit_points(self) -> tuple[str, ...]:
        """A number or dice for each figure in turn."""
        hp = self._given.get("hp", "")
        return hp if isinstance(hp, tuple) else (hp,)

    def fields(self, *, whole: bool) -> dict[str, Any]:
        """Those of a `Creature`. Unless `whole`, they amend one, which keeps its looks."""
        given = self._given
        fields: dict[str, Any] = {"class_": "monster", "final": True}
        if given.keys() & {"attacks", "weapon"}:
            fields |= {"attacks": (), "weapon": ""}
        if given.keys() & {"fly", "swim", "climb", "move"}:
            fields |= dict.fromkeys(("fly", "swim", "climb"), 0)
        fields |= given | {"hp": self.hit_points[0]}
        if not whole:
            return {key: value for key, value in fields.items() if key not in _OF_ITS_KIND}
        person = fields["class_"] != "monster"
        armed = any(fields.get(key) for key in ("weapon", "carries"))
        armed |= any(attack.id == "weapon" for attack in fields.get("attacks", ()))
        kind = {
            "title": self.title,
            "look": as_id(self.title),
            "traits": ("humanoid",) if person or armed else (),
            "morale": "hero" if person else "standard",
        }
        return kind | fields

    @property
    def creature(self) -> Creature:
        return Creature(**self.fields(whole=True))


def is_stat_line(text: str) -> bool:
    return not cut(tidied(text[: limits.STAT_LINE]))[1].keys().isdisjoint(("ac", "hd", "hp"))


def read_stat_line(line: str, system: System | None, content: Content, name: str = "") -> StatLine:
    """With no `system`, that which the line looks like. `name` serves if the line gives none.

    Raises BadInput if it is too long, or no stat line at all.
    """
    if len(line) > limits.STAT_LINE:
        limit = f"the limit is {limits.STAT_LINE:,} characters"
        raise bad("", "", f"the stat line is too long ({limit}): leave out the description")
    heading, fields = cut(tidied(line))
    if not is_stat_line(line):
        raise bad(
            "", "", f'this is no stat line, having neither AC nor HD: write one such as "{EXAMPLE}"'
        )
    system = system or likely_system(fields)
    findings: list[Finding] = []
    if "hd" not in fields:  # a character's class and level stand in its place
        findings, heading = numbers.rank(heading)
        if not findings and "ac" in fields:
            findings, rest = numbers.rank(fields["ac"].value)
            fields["ac"] = fields["ac"]._replace(value=rest)
    if several := DICE.match(heading):
        findings.append(Unused(several[0], "appearing"))
    title, count, rest = _heading(heading[several.end() if several else 0 :])
    title = singular(title) if several else title
    findings += [*left_over(rest), *_fields(fields, system, content)]
    hit_points = [each for each in findings if isinstance(each, Converted) and each.key == "hp"]
    findings = [each for each in findings if each not in hit_points[:-1]]  # a number beats dice
    findings += _lacking(findings)
    title = title or _heading(tidied(name))[0]
    findings += _lent(title, content)
    return StatLine(system, tuple(dict.fromkeys(findings)), title, count)


def _heading(text: str) -> tuple[str, int, str]:
    """The name and the number in "3 Cave Bears" or "Cave Bears (3)", and whatever else there is."""
    text = text.replace("*", "")
    found = re.search(r"^(\d{1,3}) (?=[^\W\d])|\( ?(\d{1,3}) ?\)|\bx ?(\d{1,3})$", text)
    count = int(next(filter(None, found.groups()))) if found else 1
    text = trimmed(text.replace(found[0], " ", 1) if found else text).strip("- ")
    name = re.match(r"[^\W\d_][^():;.]*", text)
    if not name or len(name[0]) > limits.NAME_LENGTH - 8:
        return "", count, text
    title = trimmed(name[0])
    return as_title(singular(title) if count > 1 else title), count, text[name.end() :]


def _fields(fields: dict[str, Field], system: System, content: Content) -> Iterator[Finding]:
    if "ac" in fields:
        yield from numbers.armour_class(fields["ac"], system)
    if "hd" in fields:
        yield from numbers.hit_dice(fields["hd"])
    if "hp" in fields:
        yield from numbers.hit_points(fields["hp"])
    if fields.keys() & {"attacks", "damage"}:
        yield from attacks(fields.get("attacks"), fields.get("damage"), content)
    if "move" in fields:
        yield from numbers.speeds(fields["move"], system)
    if "morale" in fields:
        yield from numbers.morale(fields["morale"], system, list(content.morale))
    for key, field in fields.items():
        yield from () if key in _READ_APART else numbers.unused(key, field)


def _lacking(findings: list[Finding]) -> list[Finding]:
    given = {each.key: each.value for each in findings if isinstance(each, Converted)}
    usual = dict(_ESSENTIAL)
    if hp := given.get("hp"):
        first = str(hp[0] if isinstance(hp, tuple) else hp)
        usual["level"] = min(round(int(first) / _MEAN_HIT_DIE), 99) if first.isdecimal() else 1
    return [Assumed("", key, value) for key, value in usual.items() if key not in given]


def _lent(title: str, content: Content) -> list[Finding]:
    """A stat line does not say that a skeleton is undead, but its name does."""
    words = [singular(word) for word in (title, *reversed(title.split()))]
    key = next(filter(None, (find_row(word, content.creatures) for word in words if word)), None)
    traits = content.creatures[key].traits if key else ()
    lent = tuple(trait for trait in traits if trait in LISTS["lent_traits"])
    return [Converted(title, "traits", lent)] if lent else []
