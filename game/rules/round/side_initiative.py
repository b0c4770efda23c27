"""The other turn sequence: whole sides act in turn, in an order rolled each round."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import ClassVar

from game.core.action import Action, Pass
from game.core.commands import Command, Refusal
from game.core.events import Noted, SideRolled, SidesBegan
from game.core.facts import label
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.steps import Question
from game.core.world import Step, World
from game.rules.round.action_economy import mark
from game.rules.round.phases import Turn, compelled, pending_turns
from game.rules.round.surprise import Surprised

ID = "side-initiative"
TURN_BEGUN = "turn"
Order = tuple[tuple[str, ...], ...]  # sides that tied share a place


OFFERED = label(ID, "offered", "First go is offered to the other side.")
REFUSED = label(ID, "refused", "The offer is refused, so the sides roll again.")


class SwitchAction(Action):
    id = "switch"
    rule = ID
    title = "Another figure"
    summary = "Friends act in any order, and this figure keeps what it has not spent."
    aim = "figure"
    incidental = for_horses = True
    nothing = "No friend can go first: they have finished, or the sides tied and act by DEX."

    def suits(self, world: World, figure: Figure) -> bool:
        return world.by_sides

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return [Command(self.id, turn.actor) for _, turn in pending_turns(world)]

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        for _, turn in pending_turns(world):
            if turn.actor == command.target != figure.id and turn.together and turn.stands(world):
                return None
        return Refusal(ID, "That figure cannot act now.")

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        place = next(at for at, turn in pending_turns(world) if turn.actor == command.target)
        world.push(world.stack.pop(place))


SIDE_INITIATIVE = Rule.plain(ID, "Side initiative", SwitchAction(), fixed=True)


def _deciding_figure(world: World, side: str) -> int:
    return min(world.friends(side), key=lambda figure: (figure.is_horse, not figure.ready)).id


def _go(world: World, order: Order) -> None:
    world.push(*(SidesAct(sides) for sides in order))


class RollInitiative(Step, frozen=True):
    may_offer: bool = True

    def run(self, world: World) -> None:
        sides = [
            side.id
            for side in world.scenario.sides
            if any(not figure.get(Surprised) for figure in world.friends(side.id))
        ]
        if len(sides) < 2:
            _go(world, (tuple(sides),))
            return
        rolls = {side: world.dice.roll("initiative", 1, 6) for side in sides}
        for side, roll in rolls.items():
            world.emit(SideRolled(side, roll, rule=ID))
        sides.sort(key=lambda side: -rolls[side])
        order = tuple(tuple(tied) for _, tied in groupby(sides, rolls.get))
        # A side of which only stray horses are left has nobody to ask.
        manned = all(not all(f.is_horse for f in world.friends(side)) for side in sides[:2])
        if self.may_offer and manned and len(order[0]) == 1 and len(order[1]) == 1:
            world.push(FirstGo(_deciding_figure(world, sides[0]), order))
        else:
            _go(world, order)


class _Choice(Action):
    rule = ID

    def __init__(self, name: str, title: str, summary: str) -> None:
        self.id, self.title, self.summary = name, title, summary


class FirstGo(Question, frozen=True):
    order: Order

    kind: ClassVar[str] = "initiative"
    decline: ClassVar[Pass] = Pass("Go first")

    def rule(self) -> str:
        return ID

    def prompt(self, world: World) -> str:
        return "Your side has won the initiative. Go first, or offer first go to the foe?"

    def answers(self, world: World) -> Sequence[Action]:
        why = "See their moves before making yours. If they refuse, both roll again."
        return (_Choice("offer", "Offer first go", why),)

    def actions(self, world: World) -> Sequence[Action]:
        return self.answers(world)

    def answer(self, world: World, action: Action, command: Command) -> None:
        world.stack.pop()
        if action is self.decline or not world.friends(self.order[1][0]):
            _go(world, self.order)
        else:
            world.emit(Noted(OFFERED, rule=ID))
            world.push(OfferedFirstGo(_deciding_figure(world, self.order[1][0]), self.order))


class OfferedFirstGo(FirstGo, frozen=True):
    decline: ClassVar[Pass] = Pass("Refuse")

    def prompt(self, world: World) -> str:
        return "The foe offers you first go. Take it, or refuse and both roll again?"

    def answers(self, world: World) -> Sequence[Action]:
        return (_Choice("accept", "Go first", "Your side acts, then theirs."),)

    def answer(self, world: World, action: Action, command: Command) -> None:
        world.stack.pop()
        if action is self.decline:
            world.emit(Noted(REFUSED, rule=ID))
            world.push(RollInitiative(may_offer=False))
        else:
            first, second, *rest = self.order
            _go(world, (second, first, *rest))


class SidesAct(Step, frozen=True):
    sides: tuple[str, ...]

    def run(self, world: World) -> None:
        figures = [figure for side in self.sides for figure in world.friends(side)]
        figures.sort(key=lambda figure: figure.quickness.rank)
        world.phase = "action"
        world.emit(SidesBegan(self.sides, rule=ID))
        if len(self.sides) == 1:
            world.push(
                *(TurnBegins(figure.id) for figure in figures),
                *(Turn(figure.id, together=True) for figure in figures),
            )
        else:
            world.push(*(step for f in figures for step in (TurnBegins(f.id), Turn(f.id))))


class TurnBegins(Step, frozen=True):
    actor: int

    def run(self, world: World) -> None:
        figure = world.figures[self.actor]
        mark(world, figure, TURN_BEGUN)
        world.push(*compelled(world, figure, "melee"), *compelled(world, figure, "movement"))
