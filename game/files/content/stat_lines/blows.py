"""One attack, or one entry of damage, as a stat line words it."""

import re

from msgspec import Struct

from game.core.dice import Dice, spanning
from game.files.content.attacks import singular
from game.files.content.stat_lines.findings import WORDS
from game.files.parsing import limits
from game.files.paths import asset

_EFFECTS = asset(WORDS, dict[str, str], "effects")
_LETTERS = asset(WORDS, dict[str, str], "blow_letters")
LISTS = asset(WORDS, dict[str, list[str]], "lists")
_PLUS = r"(?: ?([-+]) ?(\d\d?)(?![\d%]|d\d|-\d| ?(?:points?|pts?|x|levels?)\b))?"
DICE = re.compile(rf"(?<![a-z\d])(?:(\d{{0,2}})d(\d{{1,3}})|(\d\d?)-(\d{{1,3}}))(?!\d){_PLUS}")
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8}


class Blow(Struct):
    source: str
    count: int = 0  # if it says
    name: str = ""
    worded: str = ""  # the name as it was printed
    dice: str = ""
    inflicts: list[str] = []
    extra: list[str] = []  # what was not understood
    to_all: bool = False  # it says "all" or "each"

    @property
    def struck(self) -> bool:
        """Whether it is a blow at all, and not a breath, a spell or the like."""
        return set(self.name.split()).isdisjoint(LISTS["no_blow"])


def split(text: str, separator: str) -> list[str]:
    """Cuts it at each match that is outside brackets."""
    parts, start = [], 0
    for found in re.finditer(separator, text):
        before = text[: found.start()]
        if before.count("(") <= before.count(")"):
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


def dice_of(found: re.Match[str]) -> str:
    """Those that a match of DICE means, or "" if it can mean none."""
    number, sides, low, high, sign, plus = found.groups()
    rolled = Dice(int(number or 1), int(sides)) if sides else spanning(int(low), int(high))
    if not rolled or not 0 < rolled.number * rolled.sides <= limits.DAMAGE:
        return ""
    return str(rolled._replace(plus=rolled.plus + (int(sign + plus) if plus else 0)))


def read_blow(source: str, *, damage: bool, lettered: bool = False) -> Blow:
    """`damage` says that it is from that field, where a bare number is hit points, not a count."""
    blow, text = Blow(source), source.lower()
    blow.to_all = bool(re.search(r"\b(?:all|each)\b", text))
    if lettered and (code := re.match(r"(\d?) ?([a-z]) ", text)):
        name = (
            "gaze" if code[2] == "g" and not DICE.search(text) else _LETTERS.get(code[2], "attack")
        )
        text = f"{code[1] or 1} x {name} {text[code.end() :]}"
    text = _effects(blow, text)
    if (found := DICE.search(text)) and (dice := dice_of(found)):
        blow.dice, text = dice, f"{text[: found.start()]} : {text[found.end() :]}"
    elif found := re.search(
        r"^(\d\d?)(?= ?$| ?\+| (?:points?|pts?|hp)\b)" if damage else r"\((\d\d?)(?: ?hp)?\)", text
    ):
        blow.dice, text = str(int(found[1]) or ""), text.replace(found[0], ":", 1)
    for word, number in _COUNTS.items():
        text = re.sub(rf"^{word}\b", str(number), text)
    if found := re.search(r"^(\d\d?)(?:$|(?= )|x)|\bx ?(\d\d?)\b", text):
        blow.count, text = int(found[1] or found[2]), text.replace(found[0], " ", 1)
    if blow.dice:  # "or by weapon" offers a choice that the dice have already made
        text = re.sub(r"\bor (?:by |as )?weapon(?: type)?(?: ?[-+] ?\d)?", "", text)
    _name(blow, text)
    return blow


def _effects(blow: Blow, text: str) -> str:
    for effect, pattern in _EFFECTS.items():
        if found := re.search(rf"\b(?:save (?:vs\.?|or) )?(?:{pattern})(?!\w)", text):
            text = text.replace(found[0], " ", 1)
            if effect == "drain" and (levels := re.search(r"\(?([1-9]) levels?\)?", text)):
                if levels[1] != "1":
                    effect += f" {levels[1]}"
                text = text.replace(levels[0], " ")
            blow.inflicts.append(effect)
    return text


def _name(blow: Blow, text: str) -> None:
    """The first few plain words are its name. Any others were not understood."""
    bonus = r"\+ ?\d+ ?(?:$|\))"  # which keeps its sign
    for part in re.split(rf"[()@:]|(?!{bonus})\+", re.sub(f"(?={bonus})", ":", text)):
        words = [word for word in part.replace("*", " ").split() if word not in LISTS["filler"]]
        plain = len(words) <= 3 and all(re.fullmatch(r"[a-z'-]{2,18}", word) for word in words)
        if words and plain and not blow.name:
            blow.name, blow.worded = singular(" ".join(words)), " ".join(words)
        elif words and singular(" ".join(words)) != blow.name:
            blow.extra.append(part.strip())
