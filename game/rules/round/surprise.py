"""Sides caught off guard lose a round or two."""

from typing import Self

from game.core.components import Component, Condition
from game.core.events import SideRolled
from game.core.rule import Rule
from game.core.states import State
from game.core.world import World
from game.rules.ground.contact import contacts
from game.rules.round.action_economy import mark

ID = "surprise"
ROUNDS_LOST = {1: 1, 2: 2}  # by the d6
PRESSING = "pressing"  # marks one who had surprise last round, and began this one in contact


class Surprised(Condition, frozen=True):
    through: int = 0  # the last round that it loses
    state = State(
        "surprised", ID, "Does nothing this round.",
        ("is caught off guard", "are caught off guard"),
        caption="Surprised!", icon="surprise", rank=22, prevents=("choosing", "acting"),
        ended_by=(), wholesale=True,
    )  # fmt: skip

    def expired(self, round_ending: int) -> bool:
        return self.through <= round_ending

    @classmethod
    def given(cls, round_: int) -> tuple[Self, ...]:
        return (cls(round_),)


class HasSurprise(Component, frozen=True):
    first: int
    last: int


class Surprise(Rule):
    id = ID
    title = "Surprise"

    def battle_begins(self, world: World) -> None:
        asked, sides = world.scenario.rules.surprise, [side.id for side in world.scenario.sides]
        if asked == "none" or not sides:
            return
        if asked == "roll":
            rolls = {side: world.dice.roll("surprise", 1, 6) for side in sides}
            lost = {side: ROUNDS_LOST.get(roll, 0) for side, roll in rolls.items()}
            shared = min(lost.values())
            lost = {side: rounds - shared for side, rounds in lost.items()}
            for side, roll in rolls.items():
                world.emit(SideRolled(side, roll, lost[side], rule=ID))
        else:
            lost = {side: int(side != asked) for side in sides}
        longest = max(lost.values())
        for figure in (each for each in world.figures.values() if each.position):
            rounds = lost[figure.side]
            if rounds < longest:
                world.put(figure.id, HasSurprise(rounds + 1, longest))
            if rounds and figure.is_horse:
                world.put(figure.id, Surprised(rounds))
            elif rounds:
                world.become(figure, Surprised(rounds), ID)

    def round_begins(self, world: World) -> None:
        for figure, rounds in world.figures_with(HasSurprise):
            if rounds.first <= world.round - 1 <= rounds.last and contacts(world, figure):
                mark(world, figure, PRESSING)
