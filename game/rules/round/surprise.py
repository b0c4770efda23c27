"""Sides caught off guard lose a round or two."""

from game.core.components import HasSurprise, Surprised
from game.core.events import Became, SideRolled
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World

ID = "surprise"
ROUNDS_LOST = {1: 1, 2: 2}  # by the d6


class Surprise(Rule):
    id = ID
    title = "Surprise"

    def battle_begins(self, world: World) -> None:
        asked, sides = world.scenario.rules.surprise, [side.id for side in world.scenario.sides]
        if asked == "none" or not sides:
            return
        if asked == "roll":
            rolls = {side: world.cup.roll("surprise", 1, 6) for side in sides}
            lost = {side: ROUNDS_LOST.get(roll, 0) for side, roll in rolls.items()}
            shared = min(lost.values())
            lost = {side: rounds - shared for side, rounds in lost.items()}
            for side, roll in rolls.items():
                world.emit(SideRolled(side, roll, lost[side], rule=ID))
        else:
            lost = {side: int(side != asked) for side in sides}
        longest = max(lost.values())
        for figure in world.figures.values():
            rounds = lost[figure.side]
            if rounds < longest:
                figure.put(HasSurprise(rounds + 1, longest))
            if rounds:
                figure.put(Surprised(rounds))
                if not figure.is_horse:
                    world.emit(Became("surprised", rule=ID, actor=figure.id))

    def round_ends(self, world: World) -> None:
        for figure in world.figures.values():
            if figure.surprised and figure.surprised.through <= world.round:
                figure.remove(Surprised)


def had_surprise(world: World, figure: Figure) -> bool:
    """Whether its side had surprise last round."""
    rounds = figure.has_surprise
    return rounds is not None and rounds.first <= world.round - 1 <= rounds.last
