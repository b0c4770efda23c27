"""A quick battle's choices, and the code by which people share them."""

import re
import secrets
from collections.abc import Mapping
from functools import cache

from msgspec import Struct
from msgspec.structs import asdict

from game.files.parsing.words import match
from game.files.paths import asset
from game.files.problems import bad, unknown
from game.generator import tables
from game.generator.battles import NO_TWIST, Request

SEED_DIGITS = 15


class Difficulty(Struct, frozen=True, forbid_unknown_fields=True):
    points: float  # the foe's, as a share of the player's
    level: str


@cache
def sizes() -> dict[str, int]:
    return asset("generator/quick.toml", dict[str, int], "size")


@cache
def difficulties() -> dict[str, Difficulty]:
    return asset("generator/quick.toml", dict[str, Difficulty], "difficulty")


def new_seed() -> int:
    """One that is short enough to read out."""
    return 100_000 + secrets.randbelow(900_000)


class Choices(Struct, frozen=True):
    """What is empty is left to the seed."""

    seed: int
    size: str = "medium"
    difficulty: str = "fair"
    layout: str = ""
    band: str = ""
    objective: str = ""
    twist: str = ""

    @property
    def code(self) -> str:
        """The seed, and a word for each choice that is not the usual one."""
        usual = asdict(Choices(-1))
        return " ".join(str(now) for key, now in asdict(self).items() if now != usual[key])

    @property
    def request(self) -> Request:
        points = sizes()[self.size]
        return Request(
            seed=self.seed,
            points=round(points * difficulties()[self.difficulty].points),
            own_points=points,
            layout=self.layout,
            band=self.band,
            objective=self.objective,
            twist=self.twist,
        )


def options() -> dict[str, Mapping[str, str]]:
    """For each choice but the seed, the title of each thing that it may be."""
    return {
        "size": {key: key.title() for key in sizes()},
        "difficulty": {key: key.title() for key in difficulties()},
        "layout": {key: row.title for key, row in tables.layouts().items()},
        "band": {key: row.title for key, row in tables.bands().items()},
        "objective": {key: row.title for key, row in tables.objectives().items()},
        "twist": {NO_TWIST: "None"} | {key: row.title for key, row in tables.twists().items()},
    }


def read_code(code: str) -> Choices:
    """Raises BadInput. Case, order, punctuation and a leading "Seed" do not matter."""
    words = [word for word in re.findall(r"\w+", code) if word.lower() != "seed"]
    numbers = [word for word in words if word.isdecimal()]
    if len(numbers) != 1 or len(numbers[0]) > SEED_DIGITS:
        raise bad("", "", f"a seed has one number, of up to {SEED_DIGITS} digits")
    choice_of = {key: choice for choice, keys in options().items() for key in keys}
    chosen = {}
    for word in (word for word in words if word not in numbers):
        if not (key := match(word, choice_of)):
            raise bad("", "", unknown("word", word, choice_of))
        chosen[choice_of[key]] = key
    return Choices(int(numbers[0]), **chosen)
