"""The states that a figure can be in, or pass through. Each is declared once, by its rule."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.core.facts import Fact

# attacking: any attack. choosing: any command. acting: even what it is compelled to do.
# contact: counting as a foe at close quarters. defending: parries and shields.
# fighting: keeping its side in the battle. opposing: being a foe at all. healing: being healed.
# turns: its own turns, and nothing else.
Capacity = Literal[
    "attacking", "choosing", "acting", "contact", "defending", "fighting", "opposing", "healing",
    "turns",
]  # fmt: skip
HELPLESS: tuple[Capacity, ...] = ("choosing", "contact", "defending")

_GRAVE = -0.25

STATES: dict[tuple[str, str], "State"] = {}


class State(Struct, frozen=True):
    """All that the rules, the card, the board, the log and the computer know of one state."""

    id: str
    rule: str  # the one whose page explains it
    means: str = ""  # on the card
    log: tuple[str, str] = ("", "")  # what one figure does as it begins, and what several do
    aside: str = ""  # what the log adds
    caption: str = ""  # over the figure as it begins, if not its title
    icon: str = ""  # if not its id
    badge: bool = True  # whether the board shows it as well as the card
    tone: Literal["harm", "boon", "unseen", "chore", "power", "plain"] = "harm"
    sound: str = ""  # as it begins
    spray: Literal["", "dust", "smoke", "gold", "blue", "fire"] = ""  # likewise
    wholesale: bool = False  # it comes to many at once, so the board does not dwell on each
    pose: str = ""  # of the miniature
    coating: Literal["", "ice", "web"] = ""  # drawn over the miniature
    rank: int = 50  # the lowest is the most telling, and is listed first
    prevents: tuple[Capacity, ...] = ()
    refusal: tuple[str, str] = ("", "")  # the rule and the words, if not its own and its id
    ended_by: tuple[Literal["falling", "damage", "healing"], ...] = ("falling",)
    ending: str = ""  # the id of the state that is reported when damage ends it
    undoes: tuple[str, ...] = ()  # the ids of the states that it ends
    hides: tuple[str, ...] = ()  # and of those that the card leaves out beside it
    # For the computer: the share of a figure's worth that is gained, or lost, by coming into it,
    # and the share that is left to one who is in it and cannot choose.
    worth: float = 0.0
    fitness: float = 0.8
    name: str = ""  # if not its id
    cause: str = ""  # a rule that gives the state other words when it is the cause

    def __post_init__(self) -> None:
        STATES[self.id, self.cause] = self

    def caused_by(self, cause: str, **words: object) -> "State":
        """Declares other words for when that rule is the cause."""
        variant = STATES[self.id, cause] = replace(self, cause=cause, **words)
        return variant

    @property
    def title(self) -> str:
        return (self.name or self.id).capitalize()

    @property
    def disables(self) -> bool:
        """Whether it takes a figure out of the fight."""
        return "fighting" in self.prevents

    @property
    def fells(self) -> bool:
        """Whether one who is in it is down: it ends the fight without making anybody idle."""
        return self.disables and "choosing" not in self.prevents

    @property
    def grave(self) -> bool:
        """Whether a player should be warned of it, and asked before suffering it."""
        return self.disables or self.worth <= _GRAVE


def state_of(name: str, cause: str = "") -> State:
    """The state that an event or an effect names."""
    return STATES.get((name, cause)) or STATES.get((name, "")) or State(name, cause)


class Status(NamedTuple):
    """A state, with what it comes to for one figure now."""

    state: State
    text: str
    gist: str = ""  # what must be seen without asking for the text
    chance: float | None = None  # of the roll that it foretells
    figures: tuple[int, ...] = ()  # others whom it concerns

    @classmethod
    def of(cls, state: State) -> "Status":
        return cls(state, state.means)

    @property
    def id(self) -> str:
        return self.state.id

    @property
    def rule(self) -> str:
        return self.state.rule


class InState(Fact, frozen=True):
    """A state, as the outcome of something."""

    state: str

    @property
    def text(self) -> str:
        return state_of(self.state).title
