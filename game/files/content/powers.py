"""Checks what an attack or a spell inflicts, and what a creature is immune to or resists."""

import re
from typing import get_args

from game.core.content import DamageType, Element, WeaponGrade
from game.core.dice import dice
from game.core.inflictions import infliction
from game.files.parsing.forms import choose
from game.files.parsing.report import Location
from game.files.parsing.words import match_key, one_line, quoted
from game.rules.book import RULES
from game.rules.monsters.affliction import Affliction

AFFLICTIONS = {rule.id: rule for rule in RULES if isinstance(rule, Affliction)}
DAMAGES = (*filter(None, get_args(Element)), *get_args(WeaponGrade), *get_args(DamageType))
CONDITIONS = (*AFFLICTIONS, "sleep", "hold", "web")  # the last three are spells' effects
_MOST_BONUS = 20
_MOST_AMOUNT = 200


def check_inflicts(entries: tuple[str, ...], where: Location) -> tuple[str, ...]:
    """The entries in their usual spelling."""
    found: dict[str, str] = {}
    for text in entries:
        if entry := _entry(text, where):
            name = infliction(entry).id
            if found.setdefault(name, entry) != entry:
                where.error(f"'{name}' is named twice, with different particulars: keep one")
    return tuple(found.values())


def _entry(text: str, where: Location) -> str:
    plain = one_line(re.sub(r"[():.]", " ", text[:100].lower().replace("−", "-")))
    try:
        read = infliction(plain)
    except ValueError:
        examples = '"poison", "poison +2", "drain 2" or "grab 1d4"'
        where.error(f"{quoted(text)} must be a power and its particulars, as in {examples}")
        return ""
    if (name := choose(read.id, AFFLICTIONS, "power", where)) is None:
        return ""
    power = AFFLICTIONS[name]
    example = power.example or f"{name} +2"
    usual = f'write "{name}" or "{example}"'
    if any(value and key not in (*power.takes, "id") for key, value in read._asdict().items()):
        where.error(f"{quoted(text)} says more than '{name}' takes: {usual}")
    elif abs(read.bonus) > _MOST_BONUS:
        where.error(f"{quoted(text)}: make the save's bonus from -{_MOST_BONUS} to +{_MOST_BONUS}")
    elif read.amount and not 1 <= dice(read.amount).most <= _MOST_AMOUNT:
        where.error(f"{quoted(text)}: make the amount from 1 to {_MOST_AMOUNT}")
    elif name == "drain" and read.amount and dice(read.amount).number:
        where.error(f"{quoted(text)}: give the levels as a number, and not as dice: {usual}")
    return str(read._replace(id=name))


def check_threats(
    entries: tuple[str, ...], choices: tuple[str, ...], kind: str, where: Location
) -> tuple[str, ...]:
    """The entries of `immune` or `resists`, as ids."""
    named = (choose(e, choices, kind, where) for e in entries if match_key(e) not in ("", "none"))
    return tuple(dict.fromkeys(filter(None, named)))
