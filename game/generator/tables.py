"""The shapes of the data under assets/generator, and that data."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, TypeVar

from msgspec import Struct

from game.files.parsing.words import match, one_line
from game.files.paths import ASSETS, asset
from game.files.problems import bad, unknown

T = TypeVar("T")
Row = dict[str, Any]  # the keys of a table of a scenario file
# What each sign of a plan may stand for: "floor", "/thing", "floor/thing", or "" for no change.
Legend = dict[str, tuple[str, ...]]


class Table(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True): ...


class Piece(Table, frozen=True):
    """A small plan, set down on bare ground."""

    kinds: tuple[str, ...]
    plan: str
    heights: str = ""
    turns: bool = True  # it may be laid on its side


class EdgeVariant(Table, frozen=True):
    one_of: tuple[Row, ...]  # to lay over a layout's `edges`


class Layout(Table, frozen=True):
    title: str
    question: str  # what the ground asks of a player
    names: tuple[str, ...]
    plan: str
    heights: str = ""
    floor: str = "grass"
    lights: tuple[Literal["day", "dusk", "night", "indoor"], ...] = ("day", "day", "dusk")
    legend: Legend = {}
    variants: tuple[tuple[str, ...], ...] = ()  # some signs, and then each thing that they may be
    pieces: dict[str, str] = {}  # the kind of piece that goes at each of these signs
    sway: int = 0  # the most squares by which a row is pushed sideways
    bend: int = 0  # and a column up or down
    patches: str = ""  # a sign for each patch of other soil
    fringe: str = ""  # the signs that gather at the corners and edges
    scatter: str = ""  # a sign for each thing that stands alone
    # Thin walls, windows and doors, by a scenario's keys. A plan with any may not sway or bend.
    edges: Row = {}
    edge_variants: tuple[EdgeVariant, ...] = ()


class Band(Table, frozen=True):
    """Each leader and troop is a [[unit]], which may also say `often`, `most` and `up_to`."""

    title: str
    name: str  # of the side, with {leader} for its leader's
    names: tuple[str, ...]
    leaders: tuple[Row, ...]
    troops: tuple[Row, ...]
    story: str = ""
    haunts: tuple[str, ...] = ()  # the layouts in which it is met; all if none
    numbers: float = 1.0  # how many figures it fields, beside other bands
    silver: bool = False  # it is met only by those who have silver or better


class Aim(Table, frozen=True):
    """An objective: rows of [[objective]], with words in place of squares and names."""

    title: str
    story: str
    rows: tuple[Row, ...] = ()
    often: int = 1
    race: bool = False  # swift foes would be past before a blow was struck, so they are left out


class Twist(Table, frozen=True):
    title: str
    story: str
    side: Literal["blue", "red"] = "red"  # which the rest is about
    surprise: bool = False
    gives: Row = {}  # to each of its figures
    champion: bool = False  # its leader takes a larger part of the points
    detached: Row = {}  # given to a third of its figures, who stand apart on a flank
    piece: str = ""  # the kind that is laid before its line
    items: tuple[str, ...] = ()  # that lie on the prize


@cache
def layouts() -> dict[str, Layout]:
    paths = sorted((ASSETS / "generator" / "layouts").glob("*.toml"))
    return {path.stem: asset(f"generator/layouts/{path.name}", Layout) for path in paths}


@cache
def legend() -> Legend:
    return asset("generator/pieces.toml", Legend, "legend")


@cache
def pieces() -> dict[str, Piece]:
    return asset("generator/pieces.toml", dict[str, Piece], "piece")


@cache
def bands() -> dict[str, Band]:
    return asset("generator/bands.toml", dict[str, Band], "band")


@cache
def companies() -> dict[str, Band]:
    """The bands that a player may be given."""
    return asset("generator/bands.toml", dict[str, Band], "company")


@cache
def objectives() -> dict[str, Aim]:
    return asset("generator/objectives.toml", dict[str, Aim], "objective")


@cache
def twists() -> dict[str, Twist]:
    return asset("generator/objectives.toml", dict[str, Twist], "twist")


def id_in(table: Mapping[str, object], word: str, kind: str) -> str:
    """The id that a word names. Raises BadInput."""
    if found := match(word, table):
        return found
    raise bad("", "", unknown(kind, one_line(word), table))
