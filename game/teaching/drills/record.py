"""What a learner knows, kept in his profile, and which drill should come next."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.files.problems import BadInput
from game.files.profiles import Profile
from game.files.records import read_record, write_record
from game.teaching.drills.maker import MOST_RULES, drilled_rules, make_drill
from game.teaching.drills.model import Drill

FORMAT = 1
PASS_MARK = 17  # of the test's twenty
# How soon a rule comes back, by the number of right answers running: first in questions, and once
# it is known in days. A question that is due is due on the next day too.
QUESTIONS_UNTIL = (3, 8, 20)
DAYS_UNTIL = (1, 3, 7, 21, 60)
KNOWN = len(QUESTIONS_UNTIL)
_FIRST = ("to-hit", "damage", "action-economy", "phases", "strike-order", "charge", "parry")

Count = Annotated[int, Meta(ge=0, le=10**9)]
Grasp = Literal["new", "missed", "learning", "known"]


class RuleRecord(Struct, frozen=True, forbid_unknown_fields=True):
    asked: Count = 0
    right: Count = 0
    streak: Count = 0
    last_question: Count = 0  # when the streak last changed
    last_day: Count = 0
    missed: str = ""  # the ingredient to come back

    @property
    def grasp(self) -> Grasp:
        if not self.asked:
            return "new"
        return "known" if self.streak >= KNOWN else "learning" if self.streak else "missed"


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """A day is a date's ordinal."""

    format: Annotated[int, Meta(ge=1)] = FORMAT
    answered: Count = 0
    rules: dict[str, RuleRecord] = {}
    tests: tuple[Count, ...] = ()  # the score of each

    def of(self, rule: str) -> RuleRecord:
        return self.rules.get(rule, RuleRecord())

    def is_due(self, rule: str, today: int) -> bool:
        kept = self.of(rule)
        days = abs(today - kept.last_day)  # a clock that was once wrong must not hide it for years
        if kept.streak >= KNOWN:
            return days >= DAYS_UNTIL[min(kept.streak - KNOWN, len(DAYS_UNTIL) - 1)]
        waited = self.answered - kept.last_question
        return bool(kept.asked and (days or waited >= QUESTIONS_UNTIL[kept.streak]))

    def after(self, drill: Drill, right: bool, today: int) -> "Record":
        """A right answer lengthens a streak only if its rule was due, so cramming proves nothing.

        A wrong one ends the streak of the rule that was asked, and shortens those of the others.
        """
        rules = dict(self.rules)
        for rule in drill.rules:
            kept, chief = self.of(rule), rule == drill.rules[0]
            if not right or not kept.streak or self.is_due(rule, today):
                streak = kept.streak + 1 if right else 0 if chief else max(kept.streak - 1, 0)
                kept = replace(kept, streak=streak, last_question=self.answered + 1, last_day=today)
            missed = kept.missed if not chief else "" if right else drill.setup.ingredient.id
            rules[rule] = replace(
                kept, asked=kept.asked + 1, right=kept.right + right, missed=missed
            )
        return replace(self, answered=self.answered + 1, rules=rules)

    def having(self, grasp: Grasp, rules: Iterable[str]) -> list[str]:
        return [rule for rule in rules if self.of(rule).grasp == grasp]


def next_rule(record: Record, today: int, rng: Random) -> str:
    """The least known of those that are due; else a new one; else any, the less known likelier."""
    rules = list(dict.fromkeys((*_FIRST, *drilled_rules())))
    if due := [rule for rule in rules if record.is_due(rule, today)]:
        return min(due, key=lambda rule: (record.of(rule).streak, record.of(rule).last_question))
    if new := record.having("new", rules):
        return new[0]
    return rng.choices(rules, [1 / (1 + record.of(rule).streak) ** 2 for rule in rules])[0]


def next_drill(record: Record, today: int, rng: Random, rule: str = "", run: int = 0) -> Drill:
    """One more rule is stacked for each right answer running, from those that have been got right.

    `rule` is one that the learner has chosen, and `run` his right answers to it so far.
    """
    rule = rule or next_rule(record, today, rng)
    kept = record.of(rule)
    met = [each for each, other in record.rules.items() if other.streak]
    size = min(max(kept.streak, run // 2) + 1, MOST_RULES)
    return make_drill(rule, size, rng, among=met, case=kept.missed)


class Learner:
    """A profile's record. If its file cannot be used, the record lasts as long as this does."""

    def __init__(self, profile: Profile) -> None:
        self.name, self._path = profile.name, profile.folder / "drills.json"
        self.record = Record()
        self.notice = ""  # for the learner, of a file that could not be used
        self._stored = True
        self._read()

    def note_answer(self, drill: Drill, right: bool, today: int) -> None:
        self._read()  # another window may have added to it
        self._keep(self.record.after(drill, right, today))

    def note_test(self, score: int) -> None:
        self._read()
        self._keep(replace(self.record, tests=(*self.record.tests, score)))

    def _read(self) -> None:
        try:
            if self._stored:
                record, notice = read_record(self._path, Record, FORMAT)
                self.record, self.notice = record or self.record, notice or self.notice
        except BadInput as error:
            self._stored, self.notice = False, str(error)

    def _keep(self, record: Record) -> None:
        self.record = record
        try:
            if self._stored:
                write_record(self._path, record)
        except BadInput as error:
            self._stored, self.notice = False, str(error)
