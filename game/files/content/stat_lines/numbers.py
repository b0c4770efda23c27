"""A stat line's armour class, hit dice, speeds and morale, in this game's terms."""

import re
from collections.abc import Iterator

from game.core.board import FEET
from game.core.content import HUMAN
from game.core.dice import Dice, chances
from game.files.content.rows import ARMOUR_CLASSES, LEVELS
from game.files.content.stat_lines.fields import Field, left_over, trimmed
from game.files.content.stat_lines.findings import (
    WORDS,
    Assumed,
    Converted,
    Finding,
    NotUnderstood,
    System,
    Unused,
)
from game.files.paths import asset

_MODES = asset(WORDS, dict[str, tuple[str, ...]], "modes")
_MODE_LETTERS = asset(WORDS, dict[str, str], "mode_letters")
_CLASSES = asset(WORDS, dict[str, tuple[str, str]], "classes")
_RANK = re.compile(rf"(?<![\w-])({'|'.join(_CLASSES)}):? ?([1-9]\d?)(?![\w-])", re.I | re.A)
_FASTEST = 300
_NEVER_CHECKS = 12
# Basic Fantasy's marks for what it takes to hit.
_NEEDS = {
    r"\(s\)|†": ("plain_weapons",),
    r"\(m\)|‡": ("plain_weapons", "silver_weapons"),
}
# What a field that is not needed may be made of: brackets, figures, names, and a few words.
_TOKEN = (
    r"\([^)]*\)|\[[^]]*\]|[\w/+:,-]*\d[\w/+:,-]*|[A-Z][A-Za-z/:-]*,?"
    r"|[+x]|each|ea|none|nil|any|varies|lawful|neutral|chaotic"
)
_SPEED = re.compile(
    r"(?:(?P<first>\d{1,4}) ?(?P<mark>'|\"|ft\b\.?|feet\b)? ?)?"
    r"(?:\( ?(?P<second>\d{1,4}) ?(?:'|ft\.?)? ?\))?(?<=[\d'\")t. ])"
)


def armour_class(field: Field, system: System) -> Iterator[Finding]:
    found = re.match(r"([-+]?) ?(\d{1,2})\b ?(?:\[ ?\d+ ?\])?", field.value)
    ac = int(found[1] + found[2]) if found else None
    if ac is not None and system == "bfrpg":
        ac = 20 - ac
    if not found or ac is None or not ARMOUR_CLASSES[0] <= ac <= ARMOUR_CLASSES[1]:
        yield NotUnderstood(str(field))
        return
    yield Converted(f"{field.label} {found[0].strip()}", "ac", ac)
    rest = field.value[found.end() :]
    for pattern, immune in _NEEDS.items():
        if mark := re.search(pattern, rest, re.IGNORECASE):
            yield Converted(mark[0], "immune", immune)
            rest = rest.replace(mark[0], "")
    if system == "bfrpg" and (bare := re.match(r" ?\(\d+\)", rest)):
        yield Unused(bare[0].strip(), "unarmoured")
        rest = rest[bare.end() :]
    yield from left_over(rest)


def rank(text: str) -> tuple[list[Finding], str]:
    """A character's class and level, such as "F2" or "Cleric 3", and the text without them."""
    if not (found := _RANK.search(text)):
        return [], text
    class_, species = _CLASSES[found[1].lower()]
    findings: list[Finding] = [Converted(found[0], "class_", class_)]
    if species != HUMAN:
        findings.append(Converted(found[0], "species", species))
    findings += [Converted(found[0], "level", int(found[2]))]
    return findings, trimmed(text.replace(found[0], "", 1))


def hit_dice(field: Field) -> Iterator[Finding]:
    text = one = field.value.lower().replace("*", "")
    points = r" ?(?:hp|hit points?)\b"
    kind, dice = Converted, None
    if found := re.match(r"1/([248])\b", text):
        level, dice = 0, Dice(1, 8 // int(found[1]))
    elif found := re.match(rf"([1-9]\d?){points}", text):
        level, dice = int(found[1]) // 5, Dice(0, 0, int(found[1]))
    elif found := re.match(
        rf"(\d\d?)(?:-(\d\d?)(?=d))?d([1-9]\d?)(?: ?([-+]) ?(\d\d?))?(?:{points})?", text
    ):
        number, sides = max(int(found[1]), 1), int(found[3])
        level = 0 if number == 1 and sides < 8 else number
        kind, dice = Assumed if found[2] else kind, Dice(number, sides, _signed(found[4], found[5]))
    elif found := re.match(r"(\d\d?)(?: ?([-+]) ?(\d\d?))?(?![\d/])", text):
        level, plus = int(found[1]), _signed(found[2], found[3])
        if -plus > level:  # "3-7" is a span of sizes
            kind, plus = Assumed, 0
        dice = Dice(level or 1, 8 if level else 4, plus)
    if not (found and dice and level <= LEVELS[1] and dice.most > 0):
        yield NotUnderstood(str(field))
        return
    rest = one[found.end() :]
    source = f"{field.label} {found[0]}"
    yield kind(source, "level", level)
    yield Converted(source, "hp", str(dice))
    if given := re.search(rf"\( ?(?:hp:? ?([\d, ]+?)|([\d, ]+?){points})(?: each)? ?\)", rest):
        yield from hit_points(Field("hp", given[1] or given[2]))
        rest = rest.replace(given[0], "")
    if bonus := re.match(r" ?\( ?\+ ?\d+ ?\)", rest):
        yield Unused(bonus[0].strip(), "to_hit")
        rest = rest[bonus.end() :]
    yield from left_over(rest)


def _signed(sign: str | None, digits: str | None) -> int:
    return int(f"{sign}{digits}") if digits else 0


def hit_points(field: Field) -> Iterator[Finding]:
    one = r"[1-9]\d{0,2}(?![\d-]|d\d)"
    found = re.match(rf"{one}(?:(?: ?[,/] ?| )(?:and )?{one})*(?: (?:each|ea)\b)?", field.value)
    if not found:
        yield NotUnderstood(str(field))
        return
    each = tuple(re.findall(r"\d+", found[0]))
    yield Converted(f"{field.label} {found[0]}", "hp", each if each[1:] else each[0])
    yield from left_over(field.value[found.end() :])


def speeds(field: Field, system: System) -> Iterator[Finding]:
    """A way of moving may be named before its speed, or after it."""
    given: set[str] = set()
    for part in re.split(r"[/,;](?![^(]*\))", re.sub(r"\((?=[A-Za-z]+ \d)", "/", field.value)):
        found = [each for each in _SPEED.finditer(part) if each["first"] or each["second"]]
        ends = [0, *(each.end() for each in found)]
        words = [trimmed(part[end : each.start()]) for end, each in zip(ends, found, strict=False)]
        sources = [trimmed(part[end : each.end()]) for end, each in zip(ends, found, strict=False)]
        after = trimmed(part[ends[-1] :])
        if found and not words[-1] and (given or _mode(after)) and after:
            words[-1], sources[-1], after = after, f"{sources[-1]} {after}", ""
        for word, source, speed in zip(words, sources, found, strict=True):
            mode = _mode(word) if word else "move"
            if re.fullmatch(r"(?i)unarm\w*", word):
                yield Unused(source, "unarmoured")
            elif not mode or mode in given:
                yield NotUnderstood(source)
            else:
                yield from _speed(
                    f"{field.label} {source}" if not given else source, mode, speed, system
                )
                given.add(mode)
        yield from left_over(after)
    if given and "move" not in given:
        yield Converted(str(field), "move", 0)


def _mode(words: str) -> str:
    word = re.sub(r"^(?:or|on|when|while|if) ", "", words.lower().strip("()"))
    by_start = (mode for mode, starts in _MODES.items() if word.startswith(starts))
    return _MODE_LETTERS.get(word) or next(by_start, "") if " " not in word else ""


def _speed(source: str, mode: str, speed: re.Match[str], system: System) -> Iterator[Finding]:
    first, second = (int(each) if each else None for each in (speed["first"], speed["second"]))
    kind, feet = Converted, float(first or 0)
    if speed["mark"] == '"':  # inches, each of which is 10' a turn
        feet = feet * 10 / 3
    elif second is not None and (first is None or system in ("bx", "ose")):
        feet = second
    elif system in ("bx", "ose") and feet:
        # It does not say whether this is for a turn, or for a round, which is a third of that.
        kind, feet = Assumed, feet / 3 if feet >= 60 and not feet % 30 else feet
    if system != "blueholme":
        feet *= 3 / 4
    squares = max(int(feet / FEET + 0.5), bool(feet))
    if squares * FEET > _FASTEST:
        kind, squares = Assumed, _FASTEST // FEET
    yield kind(source, mode, squares * FEET)
    if first is not None and second is not None and system not in ("bx", "ose"):
        yield (
            Unused(f"({second}')", "turning")
            if system == "bfrpg"
            else NotUnderstood(f"({second}')")
        )


def morale(field: Field, system: System, grades: list[str]) -> Iterator[Finding]:
    found = re.match(rf"[1-9]\d?\b|n/?a\b|{'|'.join(map(re.escape, grades))}", field.value.lower())
    number = int(found[0]) if found and found[0].isdecimal() else None
    if not found or (number and system != "blueholme" and not 2 <= number <= _NEVER_CHECKS):
        yield NotUnderstood(str(field))
        return
    value = found[0] if found[0] in grades or number else "hero"
    if number and system != "blueholme":
        holds = sum(chance for total, chance in chances(Dice(2, 6)).items() if total <= number)
        value = "hero" if number == _NEVER_CHECKS else str(round(20 * holds))
    yield Converted(f"{field.label} {found[0]}", "morale", value)
    yield from left_over(field.value[found.end() :])


def unused(key: str, field: Field) -> Iterator[Finding]:
    """Words that run on after such a field are not passed over with it."""
    found = re.match(rf"(?:(?:{_TOKEN})(?: |$|(?=[.;(]))){{0,8}}", field.value)
    assert found
    yield Unused(f"{field.label} {trimmed(found[0])}", key)
    yield from left_over(field.value[found.end() :])
