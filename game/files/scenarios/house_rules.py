"""A scenario's [rules], checked against the rulebook."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.scenario import HouseRules
from game.files.parsing import limits
from game.files.parsing.forms import choose, within
from game.files.parsing.report import Location
from game.files.parsing.words import match
from game.rules.book import RULES

_SEQUENCES = {"phases": "phases", "side-initiative": "sides"}


def check_rules(rules: HouseRules, sides: Sequence[str] | None, where: Location) -> HouseRules:
    """The same rules, spelt with ids. `sides` is None if they are not known."""
    within(rules.rounds, 1, limits.ROUNDS, where.at("rounds"))
    choices = ["none", "roll", *([rules.surprise] if sides is None else sides)]
    surprise = choose(rules.surprise or "none", choices, "surprise", where.at("surprise"))
    on, off = _rule_ids(rules.on, where.at("on")), _rule_ids(rules.off, where.at("off"))
    for rule in (rule for rule in on if rule in off):
        where.at("on").error(f"'{rule}' is both on and off: take it out of one list")
    return replace(rules, surprise=surprise or "none", on=on, off=off)


def _rule_ids(words: Sequence[str], where: Location) -> tuple[str, ...]:
    if not words:
        return ()
    book, titles = {rule.id: rule for rule in RULES}, {rule.title: rule.id for rule in RULES}
    found = []
    for index, word in enumerate(words):
        here = where.at(index)
        title = None if match(word, book) else match(word, titles)
        key = titles[title] if title else choose(word, book, "rule", here)
        if key in _SEQUENCES:
            sequence = next(s for r, s in _SEQUENCES.items() if (r == key) == (where.key == "on"))
            here.error(f"'{key}' is a sequence of play: write sequence = \"{sequence}\" instead")
        elif key and book[key].fixed and where.key == "off":
            here.error(f"'{key}' cannot be left out, since other rules rest on it: remove it")
        elif key:
            found.append(key)
    return tuple(dict.fromkeys(found))
