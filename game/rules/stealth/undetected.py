"""Being unknown to the other side, and the ways in which that ends."""

from collections.abc import Sequence

from game.core.board import Square
from game.core.components import INVISIBILITY, Undetected
from game.core.events import Became, Damaged
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast
from game.core.rule import Interruption, Rule
from game.core.steps import Step
from game.core.world import World
from game.rules.ground.squares import sees

ID = "undetected"
# The ways of moving that do not give away one who is merely hidden.
_QUIET = ("move-silently", "lunge")


def conceal(world: World, figure: Figure, how: str, rule: str) -> None:
    """A rider and his horse are concealed together."""
    figure = figure.rider or figure
    known = not figure.undetected
    since = figure.undetected.since if figure.undetected else world.round + 1
    figure.put(Undetected(how, since))
    if horse := figure.horse:
        share_concealment(figure, horse)
    state = "invisible" if how == INVISIBILITY else "hidden"
    world.emit(Became(state, rule=rule, actor=figure.id), public=known)


def share_concealment(rider: Figure, horse: Figure) -> None:
    if rider.undetected:
        horse.put(rider.undetected)
    else:
        horse.remove(Undetected)


def reveal(world: World, figure: Figure) -> None:
    figure = figure.rider or figure
    if figure.undetected:
        figure.remove(Undetected)
        if horse := figure.horse:
            share_concealment(figure, horse)
        world.emit(Became("revealed", rule=ID, actor=figure.id))


def slips_away(figure: Figure, how: str) -> bool:
    """Whether it is undetected, and would stay so on a move of this kind."""
    return figure.invisible or bool(figure.undetected and how in _QUIET)


def watched(world: World, figure: Figure) -> bool:
    """Whether any foe that its side knows of could see it."""
    return any(
        foe.able and not foe.is_horse and sees(world, foe, figure)
        for foe in world.foes(figure.side)
    )


class Discover(Step, frozen=True):
    hider: int

    def run(self, world: World) -> None:
        reveal(world, world.figures[self.hider])


class BeingUndetected(Rule):
    id = ID
    title = "Undetected"
    fixed = True

    def rolled(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> None:
        reveal(world, world.figures[attack.attacker])

    def hurt(self, world: World, figure: Figure, damaged: Damaged) -> None:
        reveal(world, figure)

    def sets_off(self, world: World, mover: Figure, how: str) -> None:
        if not slips_away(mover, how):
            reveal(world, mover)

    def interrupts(
        self, world: World, mover: Figure, route: Sequence[Square], how: str
    ) -> Interruption | None:
        hiders = [
            figure
            for figure in world.figures.values()
            if figure.undetected and figure.side != mover.side and figure.present
        ]
        grid = world.board.grid
        for place, square in enumerate(route[1:] if hiders else ()):
            body = grid.block(*square, mover.size, mover.size)
            if found := [Discover(hider.id) for hider in hiders if hider.mask & body]:
                return Interruption(place, tuple(found), halts=True)
        return None
