"""What a player may say to a battle, and what he is told before he says it."""

from msgspec import Struct

from game.core.board import Square
from game.core.content import Manoeuvre
from game.core.forecast import Forecast, Note


class Command(Struct, frozen=True, omit_defaults=True):
    """An answer to the current decision, on behalf of its actor."""

    action: str
    target: int = 0  # a figure, or an item on the ground
    square: Square | None = None  # a lunge or charge without one takes the best
    item: str = ""  # a weapon to draw, a spell, a scroll or device, a manoeuvre
    intent: str = ""  # "unhorse"; or "attack" or "move", for what an action is paid with
    others: tuple[int, ...] = ()  # a spell's further targets
    manoeuvre: Manoeuvre | None = None  # one that the judge has just made up


PASS = Command("pass")


class Refusal(Struct, frozen=True):
    rule: str
    reason: str


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return f"{self.refusal.reason} ({self.refusal.rule})"


class Risk(Struct, frozen=True):
    rule: str
    figure: int  # the foe who strikes, or the friend who may be hit
    square: Square
    text: str
    forecast: Forecast | None = None


class Effect(Struct, frozen=True):
    """What something other than an attack roll is likely to do to one figure."""

    figure: int
    text: str
    chance: float = 1.0
    damage: float = 0.0  # the mean, saves allowed for; negative heals
    state: str = ""  # as in the Became event


class Preview(Struct, frozen=True):
    """What a command would do. Making one rolls nothing."""

    title: str
    route: tuple[Square, ...] = ()
    feet: int = 0
    forecasts: tuple[Forecast, ...] = ()
    chance: float = 1.0  # of the check that must be passed first
    area: tuple[Square, ...] = ()
    effects: tuple[Effect, ...] = ()
    risks: tuple[Risk, ...] = ()
    notes: tuple[Note, ...] = ()
