"""The weights of the `normal` player, set by playing it against itself and against `easy`."""

from msgspec import Struct


class Weights(Struct, frozen=True):
    fear: float = 0.8  # a blow taken, against a blow struck
    crowd: float = 0.1  # how much a foe counts who has as good a target elsewhere
    late_charge: float = 0.5  # a foe's charge that cannot come until next round
    own_charge: float = 0.4  # a charge of its own, next round
    lunge: float = 0.85  # a blow that needs a lunge, which contact would prevent
    stays: float = 0.5  # a foe in reach who has yet to move
    follow: float = 0.75  # next round's blow, against one now
    focus: float = 0.12  # for each friend who is on the same foe
    urge: float = 0.03  # a square's advance, in blows
    patience: float = 2.5  # rounds of waiting for the foe to come
    huddle: float = 0.015  # for each square from its nearest friends, in blows
    height: float = 0.08
    arrows: float = 0.5  # being shot at, which is hard to avoid
    keep: float = 0.8  # an attack kept for later in the round
    shield: float = 0.34  # the share of its worth that a hit must threaten
    parry: float = 0.85
    flinch: float = 0.75  # a blow met while charging
    parting: float = 1.2  # a free attack
    pin: float = 0.42  # what a foe in contact can no longer do to the others
    receive: float = 0.75  # its own blow, in meeting a charge
    seize: float = 1.0  # the blow at the end of its own charge
    inertia: float = 0.04  # the least gain worth a move, in blows
    stung: float = 0.45  # the nerve that it finds on being outshot
    flight: float = 0.2  # of the blows that a withdrawal would escape
    thrift: float = 1.3  # a weapon thrown or dropped
    spells: float = 0.03  # a caster's threat, by the strength of his best spell
    might: float = 0.5  # the power of its damage a round
    mail: float = 0.5  # the power of the attacks that it takes to hit it
    grit: float = 0.0  # hit points' worth of merely being on its feet
    horse: float = 1.3  # times its damage, if it rides
    powers: float = 0.0  # how much the worth of its powers counts
    sorcery: float = 0.0  # the power of its best spell's potency
    rout: float = 0.0  # the share that it loses by being sure to fail a morale check
    breadth: int = 1  # how many good moves it traces


# For judging a position: fitted to who went on to win. `normal` plays no better by them.
APPRAISING = Weights(might=0.62, mail=0.37, grit=1.5, horse=2.5, powers=1, sorcery=0.22, rout=0.8)
