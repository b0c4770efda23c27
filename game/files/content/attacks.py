"""Natural attacks as a monster's description gives them: "2 claws 1d4", "claw/bite 1d3/1d6"."""

import re

from game.files.parsing.report import Location
from game.files.parsing.words import one_line, quoted

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: count for count, word in enumerate((*_NUMBERS, "eleven", "twelve"), 1)} | {
    "both": 2, "twin": 2, "pair of": 2, "a pair of": 2, "twice": 2, "thrice": 3
}  # fmt: skip
_COUNT = rf"[0-9]{{1,3}}|{'|'.join(_COUNTS)}"
# A plus sign separates two attacks only if a name follows it: not in "1d6 + 1".
_SEPARATOR = re.compile(r"[/;&]|\band\b|\+(?= ?(?:[0-9]+ ?)?[^\W\d_]{2}| ?[0-9]+ ?[x×] ?[^\W\d])")
_DAMAGE = re.compile(
    r"(?:^|[ ×]|(?<=[0-9]x))(?P<dice>(?:(?:[0-9]+ ?)?d ?)?[0-9]+(?: ?[-+−] ?[0-9]+)?)"
    r"(?: [x×] ?(?P<count>[0-9]{1,3}))?$"
)
_NAME = re.compile(
    rf"(?:(?P<before>{_COUNT})(?: ?[x×] |×|(?<=[0-9])x| )(?!handed|headed))?(?P<name>[^\W\d_]\D*?)"
    rf"(?:(?: x ?| ?× ?| )(?P<after>{_COUNT})(?: ?[x×]| times)?)?"
)
_IRREGULAR = {
    "hooves": "hoof", "teeth": "tooth", "feet": "foot", "knives": "knife", "wolves": "wolf",
    "elves": "elf", "dwarves": "dwarf", "thieves": "thief", "men": "man",
}  # fmt: skip
_LONGEST = 200


def read_attacks(text: str, where: Location) -> list[dict[str, str]]:
    """A table with an `id` and `damage` for each attack. If the text is unclear, an error."""
    runs: list[tuple[list[list[str]], list[str]]] = []  # some names, then their damage
    plain = re.sub(r"[():]|\beach\b", " ", text[:_LONGEST].lower())
    for part in map(one_line, _SEPARATOR.split(plain)):
        damage = _DAMAGE.search(part)
        name = _NAME.fullmatch(label := (part[: damage.start()] if damage else part).strip())
        if len(text) > _LONGEST or (not name and (label or not runs)):
            return _unclear(text, where)
        if name:
            if not runs or runs[-1][1]:
                runs.append(([], []))
            count = name["before"] or name["after"] or (damage and damage["count"]) or "1"
            runs[-1][0].append(_repeated(name["name"], _COUNTS.get(count) or int(count)))
        if damage:
            runs[-1][1].append(damage["dice"])
    found = []
    for groups, dice in runs:
        names = [name for group in groups for name in group]
        if len(names) == 1 and dice:  # "claws 1d3/1d3"
            names = _repeated(names[0], len(dice))
        elif len(dice) == 1:
            dice = dice * len(names)
        elif len(dice) == len(groups):  # "2 claws/bite 1d3/1d6"
            dice = [each for each, group in zip(dice, groups, strict=True) for _ in group]
        if len(dice) != len(names) or not all(groups):
            return _unclear(text, where)
        found += [{"id": name, "damage": each} for name, each in zip(names, dice, strict=True)]
    return found


def _repeated(name: str, count: int) -> list[str]:
    """The name `count` times, in the singular if there are several."""
    return [singular(name) if count > 1 else name] * count


def singular(name: str) -> str:
    for plural, one in _IRREGULAR.items():
        if name.lower().endswith(plural):
            return name[: len(name) - len(plural) + 1] + one[1:]
    return re.sub(r"(?<=ch|sh|ss)es$|(?<![sui])s$", "", re.sub(r"(?<=[pml])ies$", "y", name))


def _unclear(text: str, where: Location) -> list[dict[str, str]]:
    examples = '"bite 1d6", "2 claws 1d4" or "claw/claw/bite 1d3/1d3/1d6"'
    where.error(f"{quoted(text)} must give each attack a name and its damage, as in {examples}")
    return []
