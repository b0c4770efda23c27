"""Reads the little languages of a lesson file: orders, goals, marks and text."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from game.core.board import Square
from game.core.scenario import PHASES, Scenario
from game.files.parsing.forms import choose
from game.files.parsing.spots import Spot
from game.files.parsing.words import bare, match, one_line, shown
from game.files.problems import unknown
from game.rules.book import RULES
from game.systems.battle import Battle
from game.teaching.lessons import facts
from game.teaching.lessons.commands import GAMBLES
from game.teaching.lessons.goals import STATES
from game.teaching.lessons.model import Fact, Goal, Marks, Order, Phrase, Text
from game.teaching.wording import TITLES

RULE_IDS = tuple(TITLES)
# Switching figures spends nothing, so a standing order to do it would never end.
ACTIONS = (
    *dict.fromkeys(each.id for rule in RULES for each in rule.actions if each.id != "switch"),
    *("pass", "sacrifice_shield"),
)
_CLAUSES = ("to", "at", "from", "toward", "with", "as", "in", "round")
_SQUARE = re.compile(r"\[?([0-9]{1,4}),([0-9]{1,4})\]?")
_MARKUP = re.compile(
    r"\*(?P<bold>[^*{}\n]+)\*|\[(?P<words>[^\[\]]+)\]\((?P<rule>[^()]*)\)|\{(?P<fact>[^{}]*)\}"
)
_EXAMPLE = 'write who, then the action, as in "Aldric attack Orc" or "Aldric move to 4,3"'


class Wording:
    """Knows the names on one board."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.names = [figure.name for figure in Battle(scenario).world.figures.values()]

    def _words(self, written: str) -> list[str]:
        """A name is one word, however many spaces it has."""
        loose = re.sub(r"\s*,\s*", ",", written).split()[:60]
        words: list[str] = []
        while loose:
            runs = ((n, " ".join(loose[:n])) for n in range(min(len(loose), 6), 0, -1))
            known = ((n, match(run, self.names) or match(run, ACTIONS)) for n, run in runs)
            length, word = next(((n, word) for n, word in known if word), (1, loose[0]))
            words.append(word)
            del loose[:length]
        return words

    def _name(self, word: str, spot: Spot) -> str:
        return choose(word, self.names, "figure", spot) or ""

    def _square(self, word: str, spot: Spot) -> Square | None:
        found = _SQUARE.fullmatch(word)
        if not found:
            spot.fault(f"{shown(word)} is not a square: write the column and row, as in 4,3")
        elif self.scenario.field.board.holds(square := (int(found[1]), int(found[2]))):
            return square
        else:
            spot.fault(f"the square {word} is off the board: count from 0,0 at the top left")
        return None

    def _item(self, word: str, spot: Spot) -> str:
        content = self.scenario.content
        things = (*content.weapons, *content.items, *content.spells, *content.manoeuvres)
        return ":".join(choose(part, things, "thing", spot) or "" for part in word.split(":", 1))

    def order(self, written: str, spot: Spot, *, anybody: bool = False) -> Order:
        words = self._words(written)
        if len(words) < 2:
            spot.fault(f"{shown(written)} is not an order: {_EXAMPLE}")
            return Order(written, "", "pass")
        who = "" if anybody and bare(words[0]) == "anyone" else self._name(words[0], spot)
        order = Order(one_line(written), who, choose(words[1], ACTIONS, "action", spot) or "pass")
        for clause, word in _clauses(words[2:]):
            if not word:
                spot.fault(f"in {shown(written)} nothing follows '{clause}': finish or remove it")
            else:
                order = self._with_clause(order, clause, word, spot)
        return order

    def _with_clause(self, order: Order, clause: str, word: str, spot: Spot) -> Order:
        match clause:
            case "to" | "at" | "from":
                return replace(order, square=self._square(word, spot))
            case "toward":
                return replace(order, toward=self._name(word, spot))
            case "with":
                return replace(order, item=self._item(word, spot))
            case "as":
                intents = (*GAMBLES, "attack", "move")
                return replace(order, intent=choose(word, intents, "way", spot) or "")
            case "in":
                return replace(order, phase=choose(word, (*PHASES, "action"), "phase", spot) or "")
            case "round" if re.fullmatch("[1-9][0-9]?", word):
                return replace(order, round=int(word))
            case "round":
                spot.fault(f"{shown(word)} is not a round: give a number from 1 to 99")
                return order
        return replace(order, target=self._name(word, spot))

    def goal(self, written: str, spot: Spot) -> Goal:
        words = self._words(written)
        negated = "not" in words
        words = [word for word in words if word not in ("not", "is")]
        if words == ["win"]:
            return Goal(written, negated=negated)
        if len(words) == 2 and words[0] in self.names:
            state = choose(words[1], STATES, "state", spot) or "down"
            return Goal(written, words[0], state, negated=negated)
        value = words.pop() if words and re.fullmatch("[+-][0-9]{1,3}", words[-1]) else None
        rule = match(" ".join(words), RULE_IDS)
        if not rule:
            spot.fault(
                f'{shown(written)} is not a goal: write "win", a figure and its state as in'
                ' "Orc down", or a rule\'s id as in "ganging-up +2"'
            )
        return Goal(written, rule=rule or "", value=int(value) if value else None, negated=negated)

    def marks(self, written: tuple[str, ...], spot: Spot) -> Marks:
        figures, squares, actions = [], [], []
        for word in (word for each in written for word in self._words(each)):
            if word in self.names:
                figures.append(word)
            elif word in ACTIONS:
                actions.append(word)
            elif not word.lstrip("[")[:1].isdigit():
                spot.fault(unknown("figure or action", word, (*self.names, *ACTIONS)))
            elif square := self._square(word, spot):
                squares.append(square)
        return Marks(tuple(figures), tuple(squares), tuple(actions))

    def text(self, written: str, spot: Spot) -> Text:
        """Lines run on, and an empty line starts a paragraph."""
        written = "\n".join(map(one_line, re.split(r"\n\s*\n", written.strip())))
        if re.search("[{}]", _MARKUP.sub("", written)):
            spot.fault("a { or } has no partner: write a fact as in {need: Aldric attack Orc}")
        phrases, start = [], 0
        for found in _MARKUP.finditer(written):
            phrases += [Phrase(written[start : found.start()]), self._phrase(found, spot)]
            start = found.end()
        phrases.append(Phrase(written[start:]))
        return tuple(phrase for phrase in phrases if phrase.text)

    def _phrase(self, found: re.Match[str], spot: Spot) -> Phrase:
        if found["bold"]:
            return Phrase(found["bold"], bold=True)
        if found["words"]:
            return Phrase(found["words"], rule=choose(found["rule"], RULE_IDS, "rule", spot) or "")
        written, _, about = (part.strip() for part in found["fact"].partition(":"))
        fact = Fact(choose(written, (*facts.KINDS, *RULE_IDS), "fact", spot) or "")
        if fact.kind in facts.OF_A_FIGURE:
            fact = replace(fact, name=self._name(about, spot))
        elif fact.kind and fact.kind not in facts.OF_THE_PAST:
            fact = replace(fact, orders=tuple(self.order(each, spot) for each in about.split(";")))
        return Phrase(found[0], bold=True, fact=fact)


def _clauses(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each keyword with what follows it. The target follows none."""
    clause, rest = "", list[str]()
    for word in words:
        if word.lower() not in _CLAUSES:
            rest.append(word)
            continue
        if rest or (clause and (clause, word.lower()) != ("in", "round")):
            yield clause, " ".join(rest)
        clause, rest = word.lower(), []
    if clause or rest:
        yield clause, " ".join(rest)
