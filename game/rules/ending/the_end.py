"""When a side has lost, and when the battle is drawn."""

from game.core.action import Action
from game.core.commands import CONCEDE, Command, Refusal
from game.core.events import Ended, Result
from game.core.facts import Note, label, listed
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.states import State
from game.core.steps import Question
from game.core.world import World
from game.rules.rolls.damage import depart

ID = "the-end"
IDLE_ROUNDS = 3
NO_FOE = label(ID, "no-foe", "No foe is left to fight.")
_ALL_FALLEN = label(ID, "all-fallen", "Nobody is left standing.")
_TIME_UP = label(ID, "round-limit", "Round {number} is over, and nobody has won.")
_STAYED_HIDDEN = label(ID, "hidden", "{name} stayed hidden for three rounds, and left the field.")
_CONCEDED = label(ID, "conceded", "{name} conceded.")
CONCEDED = State("conceded", "", log=("concedes", "concede"), caption="Concedes", tone="plain")
WITHDREW = State(
    "withdrew", "", log=("quits the field", "quit the field"), caption="Withdraws", tone="plain"
)


def in_the_fight(figure: Figure) -> bool:
    """Able, or merely webbed. It asks no position: a side's view has none for hidden foes."""
    return not (figure.gone or figure.is_horse or "fighting" in figure.prevented)


def side_name(world: World, side: str) -> str:
    return next(each.name or each.id for each in world.scenario.sides if each.id == side)


def finish(world: World, winner: str, how: str, why: Note) -> None:
    if not world.result:
        world.result = Result(winner, how, why)
        world.stack.clear()
        world.emit(Ended(world.result, rule=why.rule))


def sides_left(world: World) -> list[str]:
    left = {figure.side for figure in world.figures.values() if in_the_fight(figure)}
    return [side.id for side in world.scenario.sides if side.id in left]


def concede(world: World, losers: list[str], how: str, why: Note) -> None:
    """These sides have lost with figures still standing. If others fight on, they withdraw."""
    others = [side for side in sides_left(world) if side not in losers]
    if len(others) < 2:
        finish(world, others[0] if others else "", how, why)
        return
    for figure in world.figures.values():
        if figure.side in losers and (figure.present or figure.arriving) and not figure.is_horse:
            depart(world, figure, WITHDREW, why.rule)


class Concede(Action):
    id = CONCEDE.action
    rule = ID
    title = "Concede"
    summary = "The whole side gives up the field, and loses."
    any_time = True

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        """If others are to fight on, nobody may vanish from under a blow that is falling."""
        asked = world.stack[-1]
        if len(sides_left(world)) > 2 and isinstance(asked, Question) and asked.kind != "turn":
            return Refusal(ID, "While two other sides remain, a side concedes in one of its turns.")
        return None

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        world.become(figure, CONCEDED, ID)
        concede(world, [figure.side], "conceded", _CONCEDED.of(side_name(world, figure.side)))


class TheEnd(Rule):
    id = ID
    title = "The end of a battle"
    fixed = True
    actions = (Concede(),)

    def judge(self, world: World) -> None:
        left = sides_left(world)
        if len(left) == 1:
            finish(world, left[0], "last-standing", NO_FOE)
        elif not left:
            finish(world, "", "all-fallen", _ALL_FALLEN)

    def round_ends(self, world: World) -> None:
        self.judge(world)
        active = {
            figure.side
            for figure in world.figures.values()
            if in_the_fight(figure)
            and not (figure.undetected and world.round - figure.undetected.since + 1 >= IDLE_ROUNDS)
        }
        if idle := [side for side in sides_left(world) if side not in active]:
            names = listed([side_name(world, side) for side in idle])
            concede(world, idle, "last-standing", _STAYED_HIDDEN.of(names))
        if world.round >= world.scenario.rules.rounds:
            finish(world, "", "round-limit", _TIME_UP.of(number=world.round))
