"""A scenario's [rules]."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.scenario import HouseRules
from game.files import limits
from game.files.forms import choose, convert, within
from game.files.spots import Spot
from game.files.words import as_id


def read_rules(value: object, sides: Sequence[str] | None, spot: Spot) -> HouseRules:
    rules = convert(value, HouseRules, spot) or HouseRules()
    within(rules.rounds, 1, limits.ROUNDS, spot.at("rounds"))
    choices = ["none", "roll", *([rules.surprise] if sides is None else sides)]
    surprise = choose(rules.surprise or "none", choices, "surprise", spot.at("surprise"))
    on, off = (tuple(as_id(w).replace("_", "-") for w in words) for words in (rules.on, rules.off))
    return replace(rules, surprise=surprise or "none", on=on, off=off)
