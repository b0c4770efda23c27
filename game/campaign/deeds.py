"""What a figure has done and suffered, as typed facts. Their names are part of the save format."""

from msgspec import Struct

from game.core.content import Ability
from game.core.facts import listed
from game.core.naming import snake


def with_article(title: str) -> str:
    return f"{'an' if title.lower().startswith(tuple('aeiou')) else 'a'} {title.lower()}"


class Foe(Struct, frozen=True, omit_defaults=True):
    name: str  # its own, or else its kind's
    named: bool = False

    @property
    def text(self) -> str:
        return self.name if self.named else with_article(self.name)


class Deed(Struct, frozen=True, tag_field="deed", tag=snake, omit_defaults=True):
    battle: int  # from 1: the one in which it happened, or that came next

    @property
    def text(self) -> str:
        raise NotImplementedError


class Joined(Deed, frozen=True):
    hired: bool = False

    @property
    def text(self) -> str:
        if self.battle == 1:
            return "Was there at the beginning."
        return "Signed on for pay." if self.hired else "Joined, and asked for no pay."


class Slew(Deed, frozen=True):
    """A named foe, or one of a much higher level."""

    foe: Foe

    @property
    def text(self) -> str:
        return f"Brought down {self.foe.text}."


class FelledMany(Deed, frozen=True):
    foes: int

    @property
    def text(self) -> str:
        return f"Felled {self.foes} foes in one fight."


class StoodAlone(Deed, frozen=True):
    @property
    def text(self) -> str:
        return "Was the last one standing, and won."


class LostShield(Deed, frozen=True):
    foe: Foe

    @property
    def text(self) -> str:
        return f"Gave up a shield to {self.foe.text}, and walked away."


class Revived(Deed, frozen=True):
    friend: str

    @property
    def text(self) -> str:
        return f"Brought {self.friend} back into the fight."


class Fell(Deed, frozen=True):
    foe: Foe | None = None
    lost: tuple[Ability, ...] = ()  # a point of each, for good
    died: bool = False

    @property
    def text(self) -> str:
        if self.died:
            return f"Was killed by {self.foe.text}." if self.foe else "Was killed."
        fell = f"Was struck down by {self.foe.text}" if self.foe else "Was struck down"
        if not self.lost:
            return f"{fell}, and got up again."
        return f"{fell}, and barely lived, at the price of {points_lost(self.lost)}."


class Rose(Deed, frozen=True):
    level: int

    @property
    def text(self) -> str:
        return f"Reached level {self.level}."


class Left(Deed, frozen=True):
    @property
    def text(self) -> str:
        return "Went home."


AnyDeed = Joined | Slew | FelledMany | StoodAlone | LostShield | Revived | Fell | Rose | Left


def points_lost(lost: tuple[Ability, ...]) -> str:
    """Such as "1 CON and 1 STR"."""
    return listed([f"{lost.count(each)} {each.upper()}" for each in dict.fromkeys(lost)])
