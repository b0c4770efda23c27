"""What the reader makes of each part of a stat line."""

from typing import ClassVar, Literal

from msgspec import Struct

from game.core.content import WeaponKind
from game.core.facts import listed
from game.files.paths import asset

System = Literal["bx", "ose", "bfrpg", "blueholme"]
WORDS = "words/stat_lines.toml"
SYSTEMS = asset(WORDS, dict[System, str], "systems")
_UNUSED = asset(WORDS, dict[str, str], "unused")


class Finding(Struct, frozen=True):
    source: str  # the part of the line, or "" if it is about something that the line lacks

    doubtful: ClassVar[bool] = False  # so the referee should look at it

    @property
    def text(self) -> str:
        """What became of the source."""
        raise NotImplementedError


class Converted(Finding, frozen=True):
    """It has given one of a creature's keys."""

    key: str
    value: int | str | tuple[str, ...] | tuple[WeaponKind, ...]

    @property
    def text(self) -> str:
        match self.key, self.value:
            case "ac", value:
                return f"AC {value}"
            case "level", value:
                return f"level {value}"
            case "hp", tuple(several):
                return f"{listed(list(map(str, several)))} hit points, in turn"
            case "hp", value:
                return "1 hit point" if value == "1" else f"{value} hit points"
            case "morale", value:
                return "never checks morale" if value == "hero" else _morale(str(value))
            case "move" | "fly" | "swim" | "climb", feet:
                return f"{self.key} {feet}'"
            case "attacks", tuple(blows):
                return _routines([each for each in blows if isinstance(each, WeaponKind)])
        values = self.value if isinstance(self.value, tuple) else (self.value,)
        words = listed([str(each).replace("_", " ") for each in values])
        lead = {"immune": "unharmed by ", "weapon": "in hand: ", "carries": "carries: "}
        return lead.get(self.key, "") + words


class Assumed(Converted, frozen=True):
    """The line lacks it, or may mean something else."""

    doubtful = True

    @property
    def text(self) -> str:
        return f"taken as {super().text}"


class Unused(Finding, frozen=True):
    """It is understood, and these rules have no use for it."""

    field: str

    @property
    def text(self) -> str:
        return _UNUSED[self.field]


class NotUnderstood(Finding, frozen=True):
    doubtful = True

    @property
    def text(self) -> str:
        return "not understood, and left out"


def _morale(value: str) -> str:
    return f"morale {value} on a d20" if value.isdecimal() else f"{value} morale"


def _routines(blows: list[WeaponKind]) -> str:
    routines: dict[int, list[str]] = {}
    for blow in dict.fromkeys(blows):
        times = f"{blows.count(blow)} × " if blows.count(blow) > 1 else ""
        does = " + ".join(filter(None, (blow.damage, *blow.inflicts)))
        routines.setdefault(blow.routine, []).append(f"{times}{blow.id.replace('_', ' ')} {does}")
    return "; or ".join(", ".join(routine) for routine in routines.values())
