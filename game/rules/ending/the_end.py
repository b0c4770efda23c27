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
from game.rules.ending.powerless import can_harm, helpful_items
from game.rules.morale import groups
from game.rules.morale.fleeing import group_of, morale_check
from game.rules.rolls.damage import depart

ID = "the-end"
IDLE_ROUNDS = 3
NO_FOE = label(ID, "no-foe", "No foe is left to fight.")
_ALL_FALLEN = label(ID, "all-fallen", "Nobody is left standing.")
_TIME_UP = label(ID, "round-limit", "Round {number} is over, and nobody has won.")
_STAYED_HIDDEN = label(ID, "hidden", "{name} stayed hidden for three rounds, and left the field.")
BROKE_OFF = label(ID, "broke-off", "{name} had nothing that could hurt the foe, and broke off.")
_DEADLOCK = label(ID, "deadlock", "Nobody has anything that can hurt the foe.")
_CONCEDED = label(ID, "conceded", "{name} conceded.")
CONCEDED = State("conceded", "", log=("concedes", "concede"), caption="Concedes", tone="plain")
WITHDREW = State(
    "withdrew", "", log=("quits the field", "quit the field"), caption="Withdraws", tone="plain"
)


def in_the_fight(figure: Figure) -> bool:
    """Able, or merely webbed. It asks no position: a side's view has none for hidden foes."""
    return not (figure.gone or figure.is_horse or "fighting" in figure.prevented)


def finish(world: World, winner: str, how: str, why: Note) -> None:
    if not world.result:
        world.result = Result(winner, how, why)
        world.stack.clear()
        world.emit(Ended(world.result, rule=why.rule))


def sides_left(world: World) -> list[str]:
    left = {figure.side for figure in world.figures.values() if in_the_fight(figure)}
    return [side.id for side in world.scenario.sides if side.id in left]


def powerless(world: World, side: str, *, scavenging: bool = True) -> bool:
    """Whether it can neither harm any foe, nor hope to win in some other way.

    With `scavenging`, a weapon on the ground counts as its own.
    """
    fighting = [figure for figure in world.figures.values() if in_the_fight(figure)]
    foes = [figure for figure in fighting if figure.side != side]
    ours = [figure for figure in fighting if figure.side == side]
    if any(foe.undetected for foe in foes):  # whatever he is: the answer must not tell
        return False
    if any(can_harm(world, figure, foe) for foe in foes for figure in ours):
        return False
    aims = world.scenario.objectives if world.uses("objectives") else ()
    if any(aim.side == side and aim.kind in ("hold", "escape", "survive") for aim in aims):
        return False
    if any(foe.fleeing or not foe.position or _wavers(world, foe) for foe in foes):
        return False
    return not (scavenging and helpful_items(world, foes))


def _wavers(world: World, figure: Figure) -> bool:
    found = group_of(world, figure) if world.uses(groups.ID) and groups.may_break(figure) else None
    if not found or not (cause := groups.cause_to_check(world, found[1])):
        return False
    return morale_check(world, found[1], cause).chance < 1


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
        why = BROKE_OFF if powerless(world, figure.side, scavenging=False) else _CONCEDED
        concede(world, [figure.side], "conceded", why.of(world.scenario.side_titles[figure.side]))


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
            names = listed([world.scenario.side_titles[side] for side in idle])
            concede(world, idle, "last-standing", _STAYED_HIDDEN.of(names))
        if all(powerless(world, side) for side in sides_left(world)):
            finish(world, "", "round-limit", _DEADLOCK)
        if world.round >= world.scenario.rules.rounds:
            finish(world, "", "round-limit", _TIME_UP.of(number=world.round))
