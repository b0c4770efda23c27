"""When a side has lost, and when the battle is drawn."""

from game.core.events import Ended, Result
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.rolls.damage import depart

ID = "the-end"
IDLE_ROUNDS = 3
NO_FOE = "No foe is left to fight."


def in_the_fight(figure: Figure) -> bool:
    """Able, or merely webbed. It asks no position: a side's view has none for hidden foes."""
    out = figure.down or figure.gone or figure.asleep or figure.held or figure.surrendered
    return not (out or figure.is_horse)


def side_name(world: World, side: str) -> str:
    return next(each.name or each.id for each in world.scenario.sides if each.id == side)


def finish(world: World, winner: str, how: str, text: str, rule: str = ID) -> None:
    if not world.result:
        world.result = Result(winner, how, text)
        world.stack.clear()
        world.emit(Ended(world.result, rule=rule))


def sides_left(world: World) -> list[str]:
    left = {figure.side for figure in world.figures.values() if in_the_fight(figure)}
    return [side.id for side in world.scenario.sides if side.id in left]


def concede(world: World, losers: list[str], how: str, text: str, rule: str) -> None:
    """These sides have lost with figures still standing. If others fight on, they withdraw."""
    others = [side for side in sides_left(world) if side not in losers]
    if len(others) < 2:
        finish(world, others[0] if others else "", how, text, rule)
        return
    for figure in world.figures.values():
        if figure.side in losers and figure.present and not figure.is_horse:
            depart(world, figure, "withdrew", rule)


class TheEnd(Rule):
    id = ID
    title = "The end of a battle"
    fixed = True

    def judge(self, world: World) -> None:
        left = sides_left(world)
        if len(left) == 1:
            finish(world, left[0], "last-standing", NO_FOE)
        elif not left:
            finish(world, "", "all-fallen", "Nobody is left standing.")

    def round_ends(self, world: World) -> None:
        self.judge(world)
        active = {
            figure.side
            for figure in world.figures.values()
            if in_the_fight(figure)
            and not (figure.undetected and world.round - figure.undetected.since + 1 >= IDLE_ROUNDS)
        }
        if idle := [side for side in sides_left(world) if side not in active]:
            text = (
                f"{side_name(world, idle[0])} stayed hidden for three rounds, and left the field."
            )
            concede(world, idle, "last-standing", text, ID)
        if world.round >= world.scenario.rules.rounds:
            finish(world, "", "round-limit", f"Round {world.round} is over, and nobody has won.")
