"""What a player may say to a battle, and what he is told before he says it."""

from msgspec import Struct

from game.core.board import Square
from game.core.content import Manoeuvre
from game.core.corrections import Correction, Several
from game.core.facts import Note
from game.core.forecast import Attack, Effect, Forecast


class Command(Struct, frozen=True, omit_defaults=True):
    """An answer to the current decision, on behalf of its actor."""

    action: str
    target: int = 0  # a figure, an item on the ground, or a door
    square: Square | None = None  # a lunge or charge without one takes the best
    item: str = ""  # a weapon to draw, a spell, a scroll or device, a manoeuvre
    intent: str = ""  # "unhorse"; or "attack" or "move", for what an action is paid with
    others: tuple[int, ...] = ()  # a spell's further targets
    manoeuvre: Manoeuvre | None = None  # one that the judge has just made up
    correction: Correction | Several | None = None


PASS = Command("pass")
CONCEDE = Command("concede")
CORRECT = "correct"


def correct(*corrections: Correction) -> Command:
    """The judge's command that makes these corrections."""
    return Command(CORRECT, correction=Several(corrections) if corrections[1:] else corrections[0])


class Refusal(Struct, frozen=True):
    rule: str
    reason: str
    lane: tuple[Square, ...] = ()  # the straight way that a charge would have to take
    blocked: Square | None = None  # the square of it that stops the charge


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return f"{self.refusal.reason} ({self.refusal.rule})"


class Risk(Struct, frozen=True):
    note: Note
    figure: int  # the foe who strikes, or the friend who may be hit
    square: Square
    forecast: Forecast | None = None

    @property
    def rule(self) -> str:
        return self.note.rule

    @property
    def text(self) -> str:
        return self.note.text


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
    attack: Attack | None = None  # the first that it makes
    costs: tuple[Note, ...] = ()  # what it gives up that a player might not expect
    first: Note | None = None  # the check that must be passed first
    reveals: bool = False  # it is sure to give away a figure that is undetected
    disarms: bool = False  # it leaves no weapon in hand
    escapes: bool = False  # it ends with the figure away, as an objective asks
    parried: Forecast | None = None  # the blow, should its target choose to parry
