"""Saves, ability checks and skills: the rolls that are not attacks."""

from collections.abc import Iterator
from functools import lru_cache
from typing import ClassVar

from game.core.content import Ability, Hazard, Skill, at_level
from game.core.dice import RollWanted, chances, dice
from game.core.events import Checked
from game.core.facts import Fact, Note, label
from game.core.figure import Figure
from game.core.forecast import Modifier, modifier
from game.core.rule import Rule
from game.core.world import World

SAVE_NUMBER = 17
SAVE_LEVEL_CAP = 11
CLASS_SAVE_BONUS = 2
SKILL_NUMBER = 3
SKILL_DIE = ((1, 6), (5, 8), (9, 10), (13, 12), (17, 20))
_LEVEL = label("saves", "level", "Level or hit dice")
_RESISTS_MAGIC = label("saves", "resists-magic", "Resists magic")


class Test(Fact, frozen=True):
    """What a roll that is no attack is made for."""

    purpose: ClassVar[str]  # as the dice are staged


class Save(Test, frozen=True):
    hazards: tuple[Hazard, ...] = ()
    purpose, words = "save", "Save"


class AbilityCheck(Test, frozen=True):
    ability: Ability
    resisting: bool = False  # a manoeuvre, as its target
    purpose = "check"

    @property
    def text(self) -> str:
        return f"{self.ability.upper()} check"


class SkillRoll(Test, frozen=True):
    skill: Skill
    purpose = "skill"

    @property
    def text(self) -> str:
        return self.skill.replace("_", " ").capitalize()


class Check(Fact, frozen=True):
    """A roll that is yet to be made, so that a preview can give its chance."""

    test: Note
    dice: str
    need: int
    under: bool
    modifiers: tuple[Modifier, ...] = ()

    def passes(self, roll: int) -> bool:
        return roll <= self.need if self.under else roll >= self.need

    @property
    def chance(self) -> float:
        return _chance(self.dice, self.need, self.under)

    @property
    def text(self) -> str:
        how = "or less" if self.under else "or more"
        return f"{self.test.text}: {self.need} {how} on {self.dice} ({self.chance:.0%})"

    def roll(self, world: World, figure: Figure, rule: str) -> bool:
        """Rolls and reports it, for the rule that called for it. Returns whether it passed."""
        return self.passes(self.total(world, figure, rule))

    def total(self, world: World, figure: Figure, rule: str) -> int:
        """The same, but returns what the dice showed."""
        assert isinstance(self.test, Test)
        try:
            roll = world.dice.total(self.test.purpose, dice(self.dice), figure.id)
        except RollWanted as wanted:
            wanted.check = self
            raise
        checked = Checked(
            self.test, self.dice, roll, self.need, self.under, self.passes(roll), self.modifiers,
            rule=rule, actor=figure.id,
        )  # fmt: skip
        for each in world.book.by_hook["checked"]:
            each.checked(world, checked)
        world.emit(checked)
        return roll


@lru_cache(maxsize=1024)
def _chance(rolled: str, need: int, under: bool) -> float:
    totals = chances(dice(rolled)).items()
    return round(sum(p for roll, p in totals if (roll <= need if under else roll >= need)), 9)


class Unless(Fact, frozen=True):
    """Something that befalls a figure who fails a roll."""

    outcome: Note
    check: Check

    @property
    def gist(self) -> str:
        roll = "save" if isinstance(self.check.test, Save) else "check"
        return f"{self.outcome.text} on a failed {roll}"

    @property
    def text(self) -> str:
        return f"{self.gist}. {self.check.text}"


def unless(check: Check, outcome: Note) -> Unless:
    return Unless(outcome.rule, outcome, check)


def check_of(event: Checked) -> Check:
    return Check(event.note.rule, event.note, event.dice, event.need, event.under, event.modifiers)


def check_for(
    world: World, figure: Figure, test: Test, die: str, number: int, *others: Modifier, under: bool
) -> Check:
    """The roll against this number, with every rule's modifiers."""
    aids = (each for rule in world.book.by_hook["aids"] for each in rule.aids(world, figure, test))
    modifiers = (*aids, *others)
    bonus = sum(each.value for each in modifiers)
    return Check(test.rule, test, die, number + (bonus if under else -bonus), under, modifiers)


def save(world: World, figure: Figure, hazards: tuple[Hazard, ...], *others: Modifier) -> Check:
    test = Save(Saves.id, hazards)
    return check_for(world, figure, test, "d20", SAVE_NUMBER, *others, under=False)


def ability_check(
    world: World, figure: Figure, ability: Ability, die: str = "d20", *, resisting: bool = False
) -> Check:
    test = AbilityCheck(ABILITY_CHECKS.id, ability, resisting)
    return check_for(world, figure, test, die, figure.nature.abilities[ability], under=True)


def skill_roll(world: World, figure: Figure, skill: Skill) -> Check:
    die = f"d{at_level(SKILL_DIE, figure.nature.level)}"
    return check_for(world, figure, SkillRoll(SKILLS.id, skill), die, SKILL_NUMBER, under=False)


class ClassSave(Fact, frozen=True):
    title: str
    hazard: Hazard
    words = "{title} against {hazard}"


class Saves(Rule):
    id = "saves"
    title = "Saving throws"
    fixed = True

    def aids(self, world: World, figure: Figure, test: Note) -> Iterator[Modifier]:
        if not isinstance(test, Save):
            return
        nature, class_ = figure.nature, world.content.classes[figure.nature.class_]
        yield modifier(min(nature.level, SAVE_LEVEL_CAP), _LEVEL)
        if guarded := next((hazard for hazard in test.hazards if hazard in class_.saves), None):
            yield modifier(CLASS_SAVE_BONUS, ClassSave(self.id, class_.title, guarded))
        if nature.magic_saves and {"spell", "device"} & set(test.hazards):
            yield modifier(nature.magic_saves, _RESISTS_MAGIC)


ABILITY_CHECKS = Rule.plain("ability-checks", "Ability checks", fixed=True)
SKILLS = Rule.plain("skills", "Skills", fixed=True)
