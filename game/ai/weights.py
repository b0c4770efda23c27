"""The computer's weights: a few set by hand, and the rest fitted to self-play."""

import tomllib
from functools import cache
from importlib.resources import files

from msgspec import Struct

# How much an option has of each thing that may make it good or bad, in shares of figures' worth.
Terms = dict[str, float]


class Weights(Struct, frozen=True):
    crowd: float = 0.1  # how much a foe counts who has as good a target elsewhere
    late_charge: float = 0.5  # a foe's charge that cannot come until next round
    stays: float = 0.5  # a foe in reach who has yet to move
    focus: float = 0.12  # for each friend who is on the same foe
    urge: float = 0.03  # a square's advance, in blows
    straggle: float = 0.03  # a square ahead of the line, in blows
    stir: float = 0.15  # leaving its square while the side waits for the foe, in blows
    patience: float = 2.5  # rounds of waiting for the foe to come
    barrage: float = 2  # further rounds for which it stands off, if it outshoots the foe
    arrows: float = 0.5  # being shot at, which is hard to avoid
    keep: float = 0.8  # an attack kept for later in the round
    flight: float = 0.2  # of the blows that a withdrawal would escape
    thrift: float = 1.3  # a weapon thrown or dropped
    spells: float = 0.03  # a caster's threat, by the strength of his best spell
    might: float = 0.62  # the power of its damage a round
    mail: float = 0.37  # the power of the attacks that it takes to hit it
    grit: float = 0.0  # hit points' worth of merely being on its feet
    horse: float = 2.0  # times its damage, if it rides
    powers: float = 1.0  # how much the worth of its powers counts
    sorcery: float = 0.22  # the power of its best spell's potency
    rout: float = 0.0  # the share that it loses by being sure to fail a morale check
    breadth: int = 1  # how many good moves it traces


# For judging a position: fitted to who went on to win. `normal` plays no better by them.
APPRAISING = Weights(grit=1.5, horse=2.5, rout=0.8)


@cache
def fitted(name: str) -> dict[str, Terms]:
    """One of the tables that the scripts in `tools` write beside this module."""
    return tomllib.loads(files("game.ai").joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def term_weights(table: dict[str, Terms], role: str, by_sides: bool) -> Terms:
    """What each term counts for: the common weight, plus what the role and the sequence add."""
    parts = [table["all"], table.get(role, {}), table.get("sides", {}) if by_sides else {}]
    return {term: sum(part.get(term, 0) for part in parts) for term in table["all"]}
