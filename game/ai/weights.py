"""The computer's weights: those of the plan and of blows. `evaluation.py` has the rest."""

import tomllib
from functools import cache
from importlib.resources import files

from msgspec import Struct

# How much there is of each thing that makes an option or a position good or bad.
Terms = dict[str, float]


class Weights(Struct, frozen=True):
    """`tools/tune_weights.py` measures what a change to any of these is worth."""

    urge: float = 0.025  # a square's advance, in blows
    straggle: float = 0.06  # a square ahead of the line, in blows
    joining: float = 1.5  # times the urge, once the fight is joined
    waste: float = 0.035  # a square moved that brings it no nearer, in blows
    wide: float = 0.08  # a square out to the flank, in blows
    stir: float = 0.07  # leaving its square, in blows
    ranks: float = 0.6  # the same, for one in the ranks while the side waits for the foe
    height: float = 0.3  # being above the nearest foe, in blows
    patience: float = 2.5  # rounds of waiting for the foe to come
    impatience: float = 0.2  # a foe in reach, in blows, for each round of stand-off after that
    barrage: float = 2  # further rounds for which it stands off, if it outshoots the foe
    keep: float = 0.55  # an attack kept for later in the round
    flight: float = 0.1  # of the blows that a withdrawal would escape
    thrift: float = 1.7  # a weapon thrown or dropped
    spells: float = 0.025  # a caster's threat, by the strength of his best spell
    might: float = 0.6  # the power of its damage a round
    mail: float = 0.37  # the power of the attacks that it takes to hit it
    grit: float = 0.0  # hit points' worth of merely being on its feet
    horse: float = 1.6  # times its damage, if it rides
    steed: float = 0.8  # a ridden horse, in its rider's worth
    unhorsed: float = 0.6  # what a rider loses by a fall from a horse that lives
    powers: float = 1.0  # how much the worth of its powers counts
    sorcery: float = 0.24  # the power of its best spell's potency
    rout: float = 0.0  # the share that it loses by being sure to fail a morale check
    shield: float = 0.46  # of its bearer's worth, if it is kept for a worse blow
    parry: float = 0.7  # the blows that it turns, beside the attack that it costs
    # What the likely harm of an attack is multiplied by, and what each trait of its target adds
    blow: float = 1.05
    forestalls: float = 0.4
    on_shield: float = 0.15
    on_engaged: float = 0.12
    on_shooter: float = 0.4  # and as much less, if contact has silenced him
    on_stout: float = -0.1
    on_wounded: float = 0.2
    on_sure: float = 0.8
    on_guard: float = -0.25
    on_broken: float = -0.3
    # The attack's other terms
    fells: float = 0.25
    breaks: float = 1.1
    interrupts: float = 0.35
    lunge_met: float = -0.4
    met: float = -0.6
    parting: float = -1.4
    # Finer points, which `normal` overlooks
    saddle: float = 0.0  # the share of a rider's worth that wanes with his horse's hit points
    mainstay: float = 0.0  # what it counts that a figure's fall would shake its comrades
    flasks: float = 1.0  # the threat of a flask, which is thrown once, beside a bow's
    cure: float = 1.0  # hit points healed, which are soon lost again
    regrowth: float = 1.0  # times its worth, if it regenerates
    on_regenerating: float = 0.0  # added to `blow`, for a wound that will close
    evaluation: str = "evaluation"  # the file of the network that goes with these
    # How much trouble it takes
    reorders: bool = True  # under side initiative, it chooses which figure acts next
    sidesteps: bool = False  # under side initiative, one who could attack thinks of moving first
    nearest: int = 8  # how many of each side it weighs, so that a big battle costs little more
    sampled: int = 12  # squares of each sort that it weighs, out of perhaps hundreds
    breadth: int = 1  # how many good moves it traces
    margin: float = 0.0  # of the mean figure's worth: a move further behind the best is not traced
    hasty: bool = False  # it gives no reasons, and weighs like blows and routes only once
    elbow_room: int = 2  # squares within which another foe makes one in a melee think of moving
    outmatched: float = 4  # times its own blows, at which it looks for a way out
    leisure: int = 4  # squares within which a foe makes an archer weigh a move against his shot


# `hard`'s, in its own choices and in its play-outs.
# Its evaluation errs less between squares, so the plan need hold it back less.
SHREWD = Weights(
    saddle=0.4, mainstay=1, flasks=0.35, cure=0.7, regrowth=1.3, on_regenerating=-0.4,
    evaluation="shrewd", straggle=0.035, waste=0.02, wide=0.04, stir=0.04, parry=0.35,
)  # fmt: skip
# For judging a position: fitted to who went on to win. `normal` plays no better by them.
APPRAISING = Weights(grit=1.5, horse=2.5, rout=0.8, might=0.62, sorcery=0.22)


@cache
def fitted(name: str) -> dict[str, Terms]:
    """One of the tables that the scripts in `tools` write beside this module."""
    return tomllib.loads(files("game.ai").joinpath(f"{name}.toml").read_text(encoding="utf-8"))
