"""The weights of the `normal` player, set by playing it against itself and against `easy`."""

from msgspec import Struct


class Temper(Struct, frozen=True):
    fear: float = 0.8  # a blow taken, against a blow struck
    crowd: float = 0.2  # how much a foe counts who has as good a target elsewhere
    late_charge: float = 0.4  # a foe's charge that cannot come until next round
    own_charge: float = 0.4  # a charge of its own, next round
    lunge: float = 0.8  # a foe in lunging distance may move off
    follow: float = 0.8  # next round's blow, against one now
    focus: float = 0.15  # for each friend who is on the same foe
    urge: float = 0.03  # a square's advance, in blows
    patience: int = 3  # rounds of waiting for the foe to come
    huddle: float = 0.02  # for each square from its nearest friends, in blows
    height: float = 0.08
    arrows: float = 0.5  # being shot at, which is hard to avoid
    keep: float = 0.8  # an attack kept for later in the round
    shield: float = 0.3  # the share of its worth that a hit must threaten
    parry: float = 1.0
    flinch: float = 0.8  # a blow met while charging
