"""What happened, as data. Figures are named by entity id, and 0 is nobody."""

from typing import Literal

from msgspec import Struct

from game.core.board import Square
from game.core.corrections import Correction
from game.core.edges import Edge
from game.core.facts import Note
from game.core.forecast import Forecast, Modifier
from game.core.naming import snake


class Result(Struct, frozen=True):
    winner: str  # a side's id, or empty for a draw
    how: str  # last-standing, round-limit, all-fallen, or the kind of objective
    note: Note

    @property
    def text(self) -> str:
        return self.note.text


class Event(Struct, kw_only=True, tag_field="event", tag=snake, omit_defaults=True):
    rule: str = ""
    actor: int = 0
    target: int = 0
    # The world fills these in.
    round: int = 0
    phase: str = ""
    secret: str = ""  # the only side that may know of it


class RoundBegan(Event):
    pass


class PhaseBegan(Event):
    pass


class SidesBegan(Event):
    """Under side initiative. Several sides act together when they tied."""

    sides: tuple[str, ...]


class SideRolled(Event):
    """For surprise or initiative."""

    side: str
    roll: int
    rounds_lost: int = 0


class Moved(Event):
    route: tuple[Square, ...]  # from the square that it left
    feet: int  # what it cost


class ChargeBegan(Event):
    pass


class AttackRolled(Event, tag="attack"):
    roll: int
    hit: bool  # of the intended target
    forecast: Forecast
    strayed_to: int = 0


class ShieldBroken(Event):
    """The actor gave it up against the target's blow."""


class Damaged(Event):
    """amount = max(rolled + modifiers, 1) x the multiplier, less a save or a resistance."""

    dice: str
    rolled: int
    modifiers: tuple[Modifier, ...] = ()
    multiplier: Modifier | None = None
    halved: bool = False
    element: str = ""
    resisted: Modifier | None = None
    amount: int = 0
    hp: int = 0  # that are left


class Healed(Event):
    amount: int
    hp: int
    dice: str = ""


class Fell(Event):
    """The target is down, by the actor's hand."""


class Checked(Event):
    """A save, ability check, skill roll, morale check or turning."""

    note: Note  # what is tested
    dice: str
    roll: int
    need: int  # on the dice alone, after the modifiers
    under: bool  # whether the roll had to be at most `need`, and not at least
    passed: bool
    modifiers: tuple[Modifier, ...] = ()


class Became(Event):
    """The actor came into a state. `core.states.state_of` gives all that is known of it."""

    state: str


class Handled(Event):
    """The actor did something with an item."""

    verb: Literal[
        "drew", "dropped", "reached for", "picked up", "readied", "reloaded", "loaded", "drank"
    ]
    item: str


class DoorWorked(Event):
    """It has no actor if he is undetected."""

    verb: Literal["opened", "shut", "held", "released", "forced"]
    edge: Edge
    feet: int = 0  # of the move


class Cast(Event):
    spell: str
    source: str  # spell, power, or the id of the scroll or device
    squares: tuple[Square, ...] = ()


class Improvised(Event):
    manoeuvre: str
    title: str


class Noted(Event):
    """Anything else that a rule has to report."""

    note: Note


class Corrected(Event):
    """The judge changed something. The target is the figure that it concerns, if any."""

    correction: Correction
    hp_before: int = 0  # of one whose hit points were set


class Ended(Event):
    result: Result
