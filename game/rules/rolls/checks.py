"""Saves, ability checks and skills: the rolls that are not attacks."""

from msgspec import Struct

from game.core.content import Ability, Hazard, Skill, at_level
from game.core.dice import chances, dice
from game.core.events import Checked
from game.core.figure import Figure
from game.core.forecast import Modifier
from game.core.rule import Rule
from game.core.world import World

SAVE_NUMBER = 17
SAVE_LEVEL_CAP = 11
CLASS_SAVE_BONUS = 2
SKILL_NUMBER = 3
SKILL_DIE = ((1, 6), (5, 8), (9, 10), (13, 12), (17, 20))


class Saves(Rule):
    id = "saves"
    title = "Saving throws"
    fixed = True


class AbilityChecks(Rule):
    id = "ability-checks"
    title = "Ability checks"
    fixed = True


class Skills(Rule):
    id = "skills"
    title = "Skills"
    fixed = True


class Check(Struct, frozen=True):
    """A roll that is yet to be made, so that a preview can give its chance."""

    purpose: str
    what: str
    dice: str
    need: int
    under: bool
    modifiers: tuple[Modifier, ...] = ()

    def passes(self, roll: int) -> bool:
        return roll <= self.need if self.under else roll >= self.need

    @property
    def chance(self) -> float:
        totals = chances(dice(self.dice))
        return round(sum(chance for roll, chance in totals.items() if self.passes(roll)), 9)

    def __str__(self) -> str:
        how = "or less" if self.under else "or more"
        return f"{self.what}: {self.need} {how} on {self.dice} ({self.chance:.0%})"

    def roll(self, world: World, figure: Figure, rule: str) -> bool:
        return self.passes(self.cast(world, figure, rule))

    def cast(self, world: World, figure: Figure, rule: str) -> int:
        roll = world.cup.total(self.purpose, dice(self.dice), figure.id)
        passed = self.passes(roll)
        world.emit(
            Checked(
                self.what, self.dice, roll, self.need, self.under, passed, self.modifiers,
                rule=rule, actor=figure.id,
            )
        )  # fmt: skip
        return roll


def save(world: World, figure: Figure, hazards: tuple[Hazard, ...], *others: Modifier) -> Check:
    nature = figure.nature
    class_ = world.content.classes[nature.class_]
    modifiers = [Modifier("saves", min(nature.level, SAVE_LEVEL_CAP), "Level or hit dice")]
    if guarded := next((hazard for hazard in hazards if hazard in class_.saves), None):
        modifiers.append(Modifier("saves", CLASS_SAVE_BONUS, f"{class_.title} against {guarded}"))
    if nature.magic_saves and ("spell" in hazards or "device" in hazards):
        modifiers.append(Modifier("saves", nature.magic_saves, "Resists magic"))
    modifiers += others
    need = SAVE_NUMBER - sum(modifier.value for modifier in modifiers)
    return Check("save", "Save", "d20", need, False, tuple(modifiers))


def ability_check(figure: Figure, ability: Ability, *, preposterous: bool = False) -> Check:
    die = "d100" if preposterous else "d20"
    return Check("check", f"{ability.upper()} check", die, figure.nature.abilities[ability], True)


def skill_roll(figure: Figure, skill: Skill) -> Check:
    die = f"d{at_level(SKILL_DIE, figure.nature.level)}"
    return Check("skill", skill.replace("_", " ").capitalize(), die, SKILL_NUMBER, False)
