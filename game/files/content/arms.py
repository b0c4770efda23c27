"""Reads the names of derived rows: "sword +1", "silver dagger", "fighter/magic-user"."""

import re
from collections.abc import Mapping

from game.core.content import Content, Row
from game.core.derived import Arm
from game.files.content.rows import BONUSES, find_row, resolve_id
from game.files.parsing.report import Location
from game.files.parsing.words import one_line, quoted

_BONUS = re.compile(r"^\(?([-+] ?[0-9]{1,9})\)? ?|[ _,]*\(?([-+] ?[0-9]{1,9})\)?$")
_SILVER = re.compile(r"^silver(?:ed)?[ _-]|[ _]?\(silver(?:ed)?\)")


def read_arm(text: str) -> Arm:
    """Its `plain` is as it was typed, in lower case."""
    name, bonus = one_line(re.sub("[−–]", "-", text[:200].lower())), 0
    if found := _BONUS.search(name):
        name, bonus = _BONUS.sub("", name, 1), int((found[1] or found[2]).replace(" ", ""))
    plain, silver = _SILVER.subn("", name, 1)
    return Arm(plain, bonus, bool(silver))


def resolve_arm(text: str, kind: str, where: Location, *tables: Mapping[str, Row]) -> str:
    """The id of a row of these tables, or else of a magic or silver one of them."""
    rows = {key: row for table in tables for key, row in table.items()}
    if text in rows:
        return text
    made = read_arm(text)
    if find_row(text, rows) or made.plain == one_line(text.lower()):
        return resolve_id(text, rows, kind, where)
    if made.silver and (own := find_row(made._replace(bonus=0).id, rows)):
        made = Arm(own, made.bonus)  # a player's own "Silver dagger"
    made = made._replace(plain=resolve_id(made.plain, rows, kind, where))
    if not BONUSES[0] <= made.bonus <= BONUSES[1]:
        where.error(f"{quoted(text)}: make the bonus from {BONUSES[0]} to +{BONUSES[1]}")
    elif made.plain in rows and not any(made.id in table for table in tables):
        how = (
            "silver: only a weapon can"
            if made.silver
            else "magic: only a weapon, armour or a shield can"
        )
        where.error(f"{quoted(text)}: '{made.plain}' cannot be {how}")
    return made.id


def resolve_class(text: str, content: Content, where: Location) -> str:
    if "/" not in text or find_row(text, content.classes):
        return resolve_id(text, content.classes, "class", where)
    names = [
        resolve_id(name.strip(), content.classes, "class", where) for name in text.split("/", 2)
    ]
    if (both := "/".join(names)) not in content.classes and all(
        n in content.classes for n in names
    ):
        where.error(
            f"{quoted(text)} must be two different classes, neither of them a monster,"
            ' as in "fighter/magic_user"'
        )
    return both
