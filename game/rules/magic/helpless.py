"""The sleeping, the held and the webbed."""

from collections.abc import Iterator
from typing import Self

from game.core.blow import Blow
from game.core.components import Condition
from game.core.facts import Fact, label
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.states import HELPLESS, State, Status
from game.core.world import Step, World
from game.rules.rolls.checks import ability_check
from game.rules.round.action_economy import spend
from game.rules.stealth.undetected import reveal

ID = "helpless"
LARGE_BREAKS_OUT_AFTER = 2  # rounds
EASY_PREY = 4
MEANS = f"The helpless do nothing, and melee attacks on them get +{EASY_PREY}."


_HELPLESS = label(ID, "helpless", "Target is helpless")
_AWAKE = State("awake", "", log=("wakes with a start", "wake with a start"), undoes=("asleep",))
_FREE = State("free", "", log=("tears free of the web", "tear free of the web"), undoes=("webbed",))


class Asleep(Condition, frozen=True):
    state = State(
        "asleep", ID, f"Helpless until hurt. {MEANS}", ("falls asleep", "fall asleep"),
        "Helpless until hurt.", pose="asleep", rank=10,
        prevents=(*HELPLESS, "acting", "fighting"), ended_by=("falling", "damage"),
        ending=_AWAKE.id, worth=-0.85, fitness=0.12,
    )  # fmt: skip


class Held(Condition, frozen=True):
    state = State(
        "held", ID, f"Helpless for the rest of the battle, even if healed. {MEANS}",
        ("is held fast", "are held fast"), "Helpless for the rest of the battle.", rank=9,
        prevents=(*HELPLESS, "acting", "fighting"), worth=-0.95, fitness=0.04, coating="ice",
    )  # fmt: skip


class Webbed(Condition, frozen=True):
    round: int = 0  # of its first struggle
    state = State(
        "webbed", ID, "", ("is caught in the web", "are caught in the web"),
        "Helpless until free.", rank=12, prevents=HELPLESS, worth=-0.4, coating="web",
    )  # fmt: skip

    @classmethod
    def given(cls, round_: int) -> tuple[Self, ...]:
        return (cls(round_),)


class WebHolds(Fact, frozen=True):
    until: int = 0  # the round in which a large creature tears free
    chance: float = 0.0  # of any other, each round

    @property
    def text(self) -> str:
        if self.until:
            return f"Helpless until it tears free in round {self.until}"
        return f"Helpless until it tears free: a STR check each round, {self.chance:.0%}"


def overcome(world: World, figure: Figure, condition: Condition, rule: str) -> None:
    """Gives it a condition in which it cannot stay hidden."""
    reveal(world, figure)
    world.become(figure, condition, rule)


def web_holds(world: World, figure: Figure, first_struggle: int) -> WebHolds:
    if figure.size > 1:
        return WebHolds(ID, until=first_struggle + LARGE_BREAKS_OUT_AFTER - 1)
    return WebHolds(ID, chance=ability_check(world, figure, "str").chance)


def is_undead(figure: Figure) -> bool:
    """The undead ignore sleep and hold."""
    return "undead" in figure.nature.traits


class Struggle(Step, frozen=True):
    actor: int

    def run(self, world: World) -> None:
        figure = world.figures[self.actor]
        webbed = figure.get(Webbed)
        if not webbed or not figure.present or "acting" in figure.prevented:
            return
        spend(world, figure, move=ID)
        if figure.size > 1:
            free = world.round - webbed.round + 1 >= LARGE_BREAKS_OUT_AFTER
        else:
            free = ability_check(world, figure, "str").roll(world, figure, ID)
        if free:
            world.become(figure, _FREE, ID)


class Helpless(Rule):
    id = ID
    title = "Helpless"
    blows = ("melee", "charge")
    fixed = True

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        if webbed := figure.get(Webbed):
            yield Status(Webbed.state, f"{web_holds(world, figure, webbed.round).text}. {MEANS}")

    def modify(self, blow: Blow) -> None:
        if blow.target.helpless:
            blow.to_hit(EASY_PREY, _HELPLESS)

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        return Struggle(figure.id) if figure.get(Webbed) and phase == "movement" else None
