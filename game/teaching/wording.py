"""Words that know which figure, side or rule they name."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec import Struct

from game.core.components import Nature
from game.core.content import HUMAN, Content, Creature
from game.core.english import uncapitalised, with_article
from game.core.forecast import Modifier
from game.core.scenario import Goal
from game.rules.book import RULES
from game.systems.view import View

TITLES = {rule.id: rule.title for rule in RULES}
_MOST_NAMED = 3


class Word(Struct, frozen=True):
    """A run of text, with its own spaces: a line is its words joined with nothing between."""

    text: str
    figure: int = 0
    rule: str = ""
    side: str = ""  # of the figure, or the side that is named


Words = tuple[Word, ...]
Part = str | Word | Words


def words(*parts: Part) -> Words:
    found: list[Word] = []
    for part in parts:
        if isinstance(part, tuple):
            found += part
        elif part:
            found.append(Word(part) if isinstance(part, str) else part)
    return tuple(found)


def sentences(*parts: Part) -> Words:
    """With a space between each that is not empty and the next."""
    return words(*(each for part in parts if part for each in (" ", part)))[1:]


class _Said(Protocol):
    @property
    def text(self) -> str: ...


def plain(said: Iterable[_Said]) -> str:
    return "".join(word.text for word in said)


def linked(text: str, rule: str) -> Word:
    return Word(text, rule=rule if rule in TITLES else "")


def named(figure: int, view: View) -> Word:
    return Word(view.name(figure), figure, side=view.side_of(figure)) if figure else Word("Nobody")


def side_named(side: str, view: View) -> Word:
    return Word(view.scenario.side_titles.get(side, side), side=side)


def listed(names: Sequence[Word]) -> Words:
    """Such as "Hob, Mog and 3 more"."""
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], Word(f"{len(names) - _MOST_NAMED + 1} more")]
    if len(names) == 1:
        return (names[0],)
    return words(*(part for name in names[:-1] for part in (", ", name)), " and ", names[-1])[1:]


def number(value: int) -> str:
    return str(value).replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def after_label(modifier: Modifier) -> str:
    """Its value, kept apart from a label that ends in a number, as "DEX 15" does."""
    value = signed(modifier.value)
    return f" ({value})" if modifier.label.rstrip("'")[-1:].isdigit() else f" {value}"


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def thing(name: str, view: View) -> str:
    """The title of a weapon, item, spell or natural attack, for the middle of a sentence."""
    content, kind = view.content, name.partition(":")[0]
    for table in (content.weapons, content.items, content.spells, content.manoeuvres):
        if kind in table:
            return uncapitalised(table[kind].title)
    return kind.replace("_", " ")


def rank(nature: Nature | Creature, content: Content) -> str:
    """Such as "Cleric 3" or "Dwarf fighter/thief 2"."""
    title = content.classes[nature.class_].title
    if nature.species != HUMAN:
        title = f"{content.species[nature.species].title} {uncapitalised(title)}"
    return f"{title} {nature.level}"


def a_thing(name: str, view: View) -> str:
    return with_article(thing(name, view))


def goal_in_words(goal: Goal) -> str:
    return {
        "quick": f"Win by round {goal.round}",
        "losses": f"Win losing {f'at most {goal.most}' if goal.most else 'nobody'}",
        "standing": f"Win with {goal.who} standing",
        "unhurt": f"Win with {goal.who} unhurt",
        "fell": f"Fell {goal.who}, and win",
    }[goal.kind]
