"""Parses the orders, goals, highlights and marked-up text of a lesson file."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from game.core.board import Square
from game.core.scenario import PHASES, Scenario
from game.files.parsing.forms import choose
from game.files.parsing.report import Location
from game.files.parsing.words import match, match_key, one_line, quoted
from game.files.problems import unknown
from game.rules.book import RULES
from game.systems.battle import Battle
from game.teaching.lessons import facts
from game.teaching.lessons.commands import RISKY_INTENTS
from game.teaching.lessons.goals import STATES
from game.teaching.lessons.model import Deadline, Fact, Goal, Marks, Order, Phrase, Text
from game.teaching.wording import TITLES

RULE_IDS = tuple(TITLES)
# Switching figures spends nothing, so a standing order to do it would never end.
ACTIONS = (
    *dict.fromkeys(each.id for rule in RULES for each in rule.actions if each.id != "switch"),
    *("pass", "sacrifice_shield"),
)
_CLAUSES = ("to", "at", "from", "toward", "with", "as", "in", "round")
_SQUARE = re.compile(r"\[?([0-9]{1,4}),([0-9]{1,4})\]?")
_DEADLINE = re.compile(r"(?=.)(?P<phase>(?!round)[a-z]+)? ?(round (?P<round>[1-9][0-9]?))?")
_MARKUP = re.compile(
    r"\*(?P<bold>[^*{}\n]+)\*|\[(?P<words>[^\[\]]+)\]\((?P<rule>[^()]*)\)|\{(?P<fact>[^{}]*)\}"
)
_EXAMPLE = 'write who, then the action, as in "Aldric attack Orc" or "Aldric move to 4,3"'


class Parser:
    """Parses against the names and squares of one board, reporting mistakes to `where`."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.names = [figure.name for figure in Battle(scenario).world.figures.values()]

    def _words(self, written: str) -> list[str]:
        """Splits into words, keeping a figure's or an action's name as one."""
        loose = re.sub(r"\s*,\s*", ",", written).split()[:60]
        words: list[str] = []
        while loose:
            runs = ((n, " ".join(loose[:n])) for n in range(min(len(loose), 6), 0, -1))
            known = ((n, match(run, self.names) or match(run, ACTIONS)) for n, run in runs)
            length, word = next(((n, word) for n, word in known if word), (1, loose[0]))
            words.append(word)
            del loose[:length]
        return words

    def _name(self, word: str, where: Location) -> str:
        return choose(word, self.names, "figure", where) or ""

    def _square(self, word: str, where: Location) -> Square | None:
        found = _SQUARE.fullmatch(word)
        if not found:
            where.error(f"{quoted(word)} is not a square: write the column and row, as in 4,3")
        elif self.scenario.field.board.holds(square := (int(found[1]), int(found[2]))):
            return square
        else:
            where.error(f"the square {word} is off the board: count from 0,0 at the top left")
        return None

    def _item(self, word: str, where: Location) -> str:
        content = self.scenario.content
        things = (*content.weapons, *content.items, *content.spells, *content.manoeuvres)
        return ":".join(choose(part, things, "thing", where) or "" for part in word.split(":", 1))

    def order(self, written: str, where: Location, *, anybody: bool = False) -> Order:
        words = self._words(written)
        if len(words) < 2:
            where.error(f"{quoted(written)} is not an order: {_EXAMPLE}")
            return Order(written, "", "pass")
        who = "" if anybody and match_key(words[0]) == "anyone" else self._name(words[0], where)
        order = Order(one_line(written), who, choose(words[1], ACTIONS, "action", where) or "pass")
        for clause, word in _clauses(words[2:]):
            if not word:
                where.error(f"in {quoted(written)} nothing follows '{clause}': finish or remove it")
            else:
                order = self._with_clause(order, clause, word, where)
        return order

    def _with_clause(self, order: Order, clause: str, word: str, where: Location) -> Order:
        match clause:
            case "to" | "at" | "from":
                return replace(order, square=self._square(word, where))
            case "toward":
                return replace(order, toward=self._name(word, where))
            case "with":
                return replace(order, item=self._item(word, where))
            case "as":
                intents = (*RISKY_INTENTS, "attack", "move")
                return replace(order, intent=choose(word, intents, "way", where) or "")
            case "in":
                return replace(order, phase=choose(word, (*PHASES, "action"), "phase", where) or "")
            case "round" if re.fullmatch("[1-9][0-9]?", word):
                return replace(order, round=int(word))
            case "round":
                where.error(f"{quoted(word)} is not a round: give a number from 1 to 99")
                return order
        return replace(order, target=self._name(word, where))

    def goal(self, written: str, where: Location) -> Goal:
        words = self._words(written)
        negated = "not" in words
        words = [word for word in words if word not in ("not", "is")]
        if words == ["win"]:
            return Goal(written, negated=negated)
        if words[1:] and (words[0] in self.names or words[0] == "foe"):
            who = words[0] if words[0] in self.names else ""
            if len(words) == 3 and words[1] == "at":
                return Goal(written, who, square=self._square(words[2], where), negated=negated)
            state = choose(" ".join(words[1:]), STATES, "state", where) or "down"
            return Goal(written, who, state, negated=negated)
        value = words.pop() if words and re.fullmatch("[+-][0-9]{1,3}", words[-1]) else None
        rule = match(" ".join(words), RULE_IDS)
        if not rule:
            where.error(
                f'{quoted(written)} is not a goal: write "win", a figure and its state as in'
                ' "Orc down", or a rule\'s id as in "ganging-up +2"'
            )
        return Goal(written, rule=rule or "", value=int(value) if value else None, negated=negated)

    def deadline(self, written: str, where: Location) -> Deadline | None:
        found = _DEADLINE.fullmatch(one_line(written).lower())
        if not found:
            where.error(
                f'{quoted(written)} is not a time: write "melee", "round 2" or "melee round 2"'
            )
            return None
        phase = choose(found["phase"], PHASES, "phase", where) if found["phase"] else None
        return Deadline(int(found["round"] or 1), phase or PHASES[-1])

    def marks(self, written: tuple[str, ...], where: Location) -> Marks:
        figures, squares, actions = [], [], []
        for word in (word for each in written for word in self._words(each)):
            if word in self.names:
                figures.append(word)
            elif word in ACTIONS:
                actions.append(word)
            elif not word.lstrip("[")[:1].isdigit():
                where.error(unknown("figure or action", word, (*self.names, *ACTIONS)))
            elif square := self._square(word, where):
                squares.append(square)
        return Marks(tuple(figures), tuple(squares), tuple(actions))

    def text(self, written: str, where: Location) -> Text:
        """Parses marked-up text. Lines run on, and an empty line starts a paragraph."""
        written = "\n".join(map(one_line, re.split(r"\n\s*\n", written.strip())))
        if re.search("[{}]", _MARKUP.sub("", written)):
            where.error("a { or } has no partner: write a fact as in {need: Aldric attack Orc}")
        phrases, start = [], 0
        for found in _MARKUP.finditer(written):
            phrases += [Phrase(written[start : found.start()]), self._phrase(found, where)]
            start = found.end()
        phrases.append(Phrase(written[start:]))
        return tuple(phrase for phrase in phrases if phrase.text)

    def _phrase(self, found: re.Match[str], where: Location) -> Phrase:
        if found["bold"]:
            return Phrase(found["bold"], bold=True)
        if found["words"]:
            return Phrase(found["words"], rule=choose(found["rule"], RULE_IDS, "rule", where) or "")
        written, _, about = (part.strip() for part in found["fact"].partition(":"))
        fact = Fact(choose(written, (*facts.KINDS, *RULE_IDS), "fact", where) or "")
        if fact.kind in facts.FIGURE_FACTS:
            fact = replace(fact, name=self._name(about, where))
        elif fact.kind and fact.kind not in facts.PAST_FACTS:
            fact = replace(fact, orders=tuple(self.order(each, where) for each in about.split(";")))
        return Phrase(found[0], bold=True, fact=fact)


def _clauses(words: list[str]) -> Iterator[tuple[str, str]]:
    """Yields each keyword with the words after it. The target's keyword is empty."""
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
