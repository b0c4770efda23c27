"""The computer's weights: those of the plan and of blows. `evaluation.py` has the rest."""

import tomllib
from functools import cache
from importlib.resources import files

from msgspec import Struct

# How much there is of each thing that makes an option or a position good or bad.
Terms = dict[str, float]


class Weights(Struct, frozen=True):
    urge: float = 0.03  # a square's advance, in blows
    straggle: float = 0.06  # a square ahead of the line, in blows
    joining: float = 2  # times the urge, once the fight is joined
    waste: float = 0.05  # a square moved that brings it no nearer, in blows
    wide: float = 0.1  # a square out to the flank, in blows
    stir: float = 0.05  # leaving its square, in blows
    ranks: float = 0.6  # the same, for one in the ranks while the side waits for the foe
    height: float = 0.3  # being above the nearest foe, in blows
    patience: float = 2.5  # rounds of waiting for the foe to come
    impatience: float = (
        0.2  # having a foe in reach, in blows, for each round of stand-off after that
    )
    barrage: float = 2  # further rounds for which it stands off, if it outshoots the foe
    keep: float = 0.8  # an attack kept for later in the round
    flight: float = 0.2  # of the blows that a withdrawal would escape
    thrift: float = 1.3  # a weapon thrown or dropped
    spells: float = 0.02  # a caster's threat, by the strength of his best spell
    might: float = 0.62  # the power of its damage a round
    mail: float = 0.37  # the power of the attacks that it takes to hit it
    grit: float = 0.0  # hit points' worth of merely being on its feet
    horse: float = 2.0  # times its damage, if it rides
    powers: float = 1.0  # how much the worth of its powers counts
    sorcery: float = 0.22  # the power of its best spell's potency
    rout: float = 0.0  # the share that it loses by being sure to fail a morale check
    shield: float = 0.42  # of its bearer's worth, if it is kept for a worse blow
    parry: float = 0.8  # the blows that it turns, beside the attack that it costs
    # What a blow is worth beyond its damage, for each of its terms
    fells: float = 0.1
    forestalls: float = 0.25
    on_shield: float = 0.3
    on_engaged: float = 0.08
    on_shooter: float = 0.25  # and as much less, if contact has silenced him
    on_rider: float = 0.4
    on_stout: float = -0.1
    on_broken: float = -0.3
    on_horse: float = 0.15
    breaks: float = 0.8
    lunges: float = -0.17
    lunge_met: float = -0.4
    met: float = -0.6
    parting: float = -1.4
    blow: float = 1.1
    nearest: int = 8  # how many of each side it weighs, so that a big battle costs little more
    sampled: int = 12  # squares of each sort that it weighs, out of perhaps hundreds
    breadth: int = 1  # how many good moves it traces


# For judging a position: fitted to who went on to win. `normal` plays no better by them.
APPRAISING = Weights(grit=1.5, horse=2.5, rout=0.8)


@cache
def fitted(name: str) -> dict[str, Terms]:
    """One of the tables that the scripts in `tools` write beside this module."""
    return tomllib.loads(files("game.ai").joinpath(f"{name}.toml").read_text(encoding="utf-8"))
