"""What rules have to say, as typed data. Words are found only when a fact is shown."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import asdict

from game.core.naming import snake

LABELS: dict[tuple[str, str], str] = {}


class Note:
    """Anything that a rule says. Fields are declared with this type, and hold a `Fact`."""

    __slots__ = ()
    rule: str

    @property
    def text(self) -> str:
        """The words for it, in English."""
        raise NotImplementedError


class Fact(Note, Struct, frozen=True, tag_field="fact", tag=snake, omit_defaults=True):
    """A subclass adds fields, and either sets `words`, a format of them, or overrides `text`."""

    rule: str
    words: ClassVar[str]

    @property
    def text(self) -> str:
        return self.words.format(**asdict(self))


class Label(Fact, frozen=True):
    """A fact with no more particulars than a name and a number. `label` declares one."""

    key: str
    name: str = ""
    number: int = 0

    def of(self, name: str = "", number: int = 0) -> "Label":
        return Label(self.rule, self.key, name, number)

    @property
    def text(self) -> str:
        # A save may come from a release with labels that this one has dropped.
        words = LABELS.get((self.rule, self.key)) or self.key.replace("-", " ").capitalize()
        return words.format(name=self.name, number=self.number)


def label(rule: str, key: str, words: str) -> Label:
    """Declares a label, whose words may use {name} and {number}. Saves keep only its key."""
    if LABELS.setdefault((rule, key), words) != words:
        raise ValueError(f"the rule '{rule}' has other words for '{key}' already: use a new key")
    return Label(rule, key)


class Quoted(Fact, frozen=True):
    """Text that is data already: a title or summary from the tables, or a format 1 sentence."""

    quote: str
    words = "{quote}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """Such as "run, charge or parry"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if words[1:] else "".join(words)


def substance(value: object) -> object:
    """Events, steps or components without their notes and commentary: what a replay must repeat."""
    if isinstance(value, Note):
        return None
    if isinstance(value, Struct):
        left_out = getattr(value, "commentary", ())
        kept = [getattr(value, name) for name in value.__struct_fields__ if name not in left_out]
        return type(value), substance(kept)
    return [substance(each) for each in value] if isinstance(value, list | tuple) else value
