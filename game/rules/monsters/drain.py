"""A touch that takes levels."""

from typing import Self

from msgspec.structs import replace

from game.core.components import Condition, Down, Health
from game.core.events import Noted
from game.core.facts import Fact, label
from game.core.figure import Figure
from game.core.forecast import Effect
from game.core.inflictions import Infliction
from game.core.states import State, Status
from game.rules.monsters.affliction import Affliction, Exposure
from game.rules.rolls.checks import unless
from game.rules.rolls.damage import fall

ID = "drain"
_LAST = label(ID, "last", "Has no level left, and falls")
Down.state.caused_by(ID, name="drained dry")


def _levels(count: int) -> str:
    return "a level" if count == 1 else f"{count} levels"


class Drained(Condition, frozen=True):
    levels: int = 0  # lost in all
    state = State(
        "drained", ID, log=("is drained of life", "are drained of life"), caption="Drained!",
        spray="smoke", rank=40, ended_by=(), worth=-0.4,
    )  # fmt: skip

    @property
    def status(self) -> Status:
        text = f"Has lost {_levels(self.levels)}. Base number, saves and hit points have followed."
        return Status(self.state, text, f"of {_levels(self.levels)}")

    @classmethod
    def given(cls, round_: int) -> tuple[Self, ...]:
        return ()


class Dwindles(Fact, frozen=True):
    """What a figure is left with."""

    level: int
    most: int  # hit points
    name: str = ""  # once it has happened

    @property
    def text(self) -> str:
        left = f"level {self.level} and {self.most} hit points at most"
        return f"{self.name} is left with {left}." if self.name else f"Drops to {left}"


def _left(figure: Figure, terms: Infliction) -> Dwindles:
    """Each level takes an equal share of its hit points with it."""
    level = figure.nature.level
    left = max(level - int(terms.amount or 1), 0)
    return Dwindles(ID, left, max(figure.health.most * max(left, 1) // max(level, 1), 1))


class Drain(Affliction):
    id = ID
    title = "Level drain"
    condition = Drained()
    hazard = "draining"
    verb = "drains"
    takes = ("amount", "bonus")
    example = "drain 2"

    def in_words(self, terms: Infliction) -> str:
        levels = f"drains {_levels(int(terms.amount or 1))}"
        return f"{levels} (save {terms.bonus:+})" if terms.bonus else levels

    def adds_nothing(self, exposure: Exposure) -> bool:
        return False

    def foresee(self, exposure: Exposure) -> Effect:
        check, left = self.save(exposure), _left(exposure.victim, exposure.terms)
        outcome, state = (left, Drained.state) if left.level else (_LAST, Down.state)
        health = exposure.victim.health
        lost = min(health.most - left.most, health.hp - 1) if left.level else 0
        return Effect(exposure.victim.id, unless(check, outcome), 1 - check.chance, lost, state.id)

    def afflict(self, exposure: Exposure) -> None:
        world, victim = exposure.world, exposure.victim
        left, health, nature = _left(victim, exposure.terms), victim.health, victim.nature
        hp = max(health.hp - (health.most - left.most), 1)
        world.put(victim.id, replace(nature, level=left.level))
        world.put(victim.id, Health(hp, left.most, min(health.scars, left.most - hp)))
        before = (victim.get(Drained) or Drained()).levels
        world.become(victim, Drained(before + max(nature.level - left.level, 1)), ID)
        if left.level:
            world.emit(Noted(replace(left, name=victim.name), rule=ID, actor=victim.id))
        else:
            fall(world, victim, exposure.source.id)
