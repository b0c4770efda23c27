"""The rulebook: a page for each rule, read from assets/rulebook."""

import re
import tomllib
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from game.core.board import Square
from game.core.corrections import Correction
from game.core.scenario import Scenario, holding_ground
from game.files.paths import ASSETS, asset
from game.files.problems import bad, unknown
from game.files.scenarios.reader import scenario_from
from game.teaching.wording import TITLES, Word, Words, plain, words

FOLDER = ASSETS / "rulebook"

Origin = Literal["source", "background", "ruling"]
FRONT_MATTER = asset("rulebook.toml", dict[str, Any])
CREDIT: str = FRONT_MATTER["credit"]
ORIGINS: dict[Origin, str] = FRONT_MATTER["origins"]
CHAPTERS: dict[str, str] = FRONT_MATTER["chapters"]
LINK = re.compile(r"\[([^]]+)\]\(([a-z-]+)\)")


class Statement(Struct, frozen=True, array_like=True):
    """One sentence or two of a rule, and where it comes from."""

    origin: Origin
    text: str  # "[words](rule-id)" is a link

    @property
    def words(self) -> Words:
        parts = LINK.split(self.text)
        found: list[str | Word] = [parts[0]]
        for text, rule, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            found += [Word(text, rule=rule), after]
        return words(*found)


OPENING = Statement("ruling", FRONT_MATTER["opening"])


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """One thing that a diagram shows. It sets one of the first five fields."""

    preview: str = ""  # an action: its odds, or why it is refused
    range: str = ""  # the squares open to a way of moving; or "charge", "shoot", "sight"
    order: bool = False  # who acts when, in this phase
    play: str = ""  # an action, done at the first chance; everyone else passes
    wait: int = 0  # everyone passes until this round, and `phase` if that is given
    phase: str = ""
    who: str = ""
    target: str = ""  # a figure's name, the id of something on the ground, or "door 1"
    square: Square | None = None
    item: str = ""
    intent: str = ""
    correction: Correction | None = None  # to play as the judge
    label: str = ""  # tells a preview from the others, if its action and target do not


class Page(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    chapter: str
    order: int
    summary: str
    statements: tuple[Statement, ...]
    see: tuple[str, ...]
    search: str  # other words that people use for it
    setting: str  # what the position is, in a line
    try_it: str
    show: tuple[Step, ...]
    position: dict[str, Any]  # as in a scenario file
    tables: tuple[str, ...] = ()
    dice: dict[str, tuple[int, ...]] = {}  # staged for the diagram alone

    def scenario(self) -> Scenario:
        """The position, ready to play."""
        heading = {"title": self.title, "tagline": self.try_it, "briefing": self.try_it}
        file = str(FOLDER / f"{self.id}.toml")
        return holding_ground(scenario_from(heading | self.position, file))


@cache
def page(rule_id: str) -> Page:
    """A rule's page. Raises BadInput if there is no such rule, or its file is faulty."""
    if rule_id not in TITLES:
        raise bad("", "", unknown("rule", rule_id, TITLES))
    path = FOLDER / f"{rule_id}.toml"
    try:
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        return msgspec.convert(data | {"id": rule_id, "title": TITLES[rule_id]}, Page)
    except (OSError, ValueError) as error:
        raise bad(path, "", str(error)) from error


def pages() -> list[Page]:
    """Every page, in the book's order."""
    chapters = list(CHAPTERS)
    return sorted(map(page, TITLES), key=lambda each: (chapters.index(each.chapter), each.order))


def search(query: str) -> list[Page]:
    """The pages in which every word of the query starts some word, the best match first."""
    wanted = _terms(query)
    scored = []
    for each in pages():
        weighted = _index(each.id)
        scores = [
            sum(weight for weight, terms in weighted if any(t.startswith(word) for t in terms))
            for word in wanted
        ]
        if all(scores):
            exact = wanted in (_terms(each.title), _terms(each.id))
            scored.append((not exact, -sum(scores), each))
    return [each for *_, each in sorted(scored, key=lambda found: found[:2])]


def _terms(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold().replace("_", " "))


@cache
def _index(rule_id: str) -> tuple[tuple[int, frozenset[str]], ...]:
    """A page's words, with how much a match among them counts."""
    found = page(rule_id)
    body = " ".join(plain(statement.words) for statement in found.statements)
    weighted = ((8, f"{found.title} {found.id}"), (4, found.search), (2, found.summary), (1, body))
    return tuple((weight, frozenset(_terms(text))) for weight, text in weighted)
