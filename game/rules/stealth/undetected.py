"""Being unknown to the other side, and the ways in which that ends."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.action import Action
from game.core.board import Square
from game.core.commands import Preview
from game.core.components import Undetected
from game.core.events import Became, Damaged
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast
from game.core.rule import Interruption, Rule
from game.core.states import State
from game.core.world import Step, World
from game.rules.ground.squares import on_the_ground, sees

ID = "undetected"
# The ways of moving that do not give away one who is merely hidden.
_QUIET = ("move-silently", "lunge")


REVEALED = State(
    "revealed", "", log=("is revealed", "are revealed"), caption="Revealed!", tone="unseen",
    undoes=("hidden", "invisible"), spray="smoke",
)  # fmt: skip


def conceal(world: World, figure: Figure, how: str, rule: str) -> None:
    """A rider and his horse are concealed together."""
    figure = figure.rider or figure
    was = figure.undetected
    undetected = replace(was, rule=how) if was else Undetected(how, world.round + 1, figure.at)
    world.put(figure.id, undetected)
    if horse := figure.horse:
        share_concealment(world, figure, horse)
    world.emit(Became(undetected.state.id, rule=rule, actor=figure.id), public=not was)


def share_concealment(world: World, rider: Figure, horse: Figure) -> None:
    if rider.undetected:
        world.put(horse.id, rider.undetected)
    else:
        world.remove(horse.id, Undetected)


def reveal(world: World, figure: Figure) -> None:
    figure = figure.rider or figure
    if figure.undetected:
        world.remove(figure.id, Undetected)
        if horse := figure.horse:
            share_concealment(world, figure, horse)
        world.become(figure, REVEALED, ID)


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

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        heard = preview.route and preview.chance == 1 and not slips_away(figure, action.rule)
        seen = action.noticed or preview.attack or heard
        return replace(preview, reveals=True) if figure.undetected and seen else preview

    def acts(self, world: World, figure: Figure, action: Action) -> None:
        if action.noticed:
            reveal(world, figure)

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
        hiders = [figure for figure in world.unknown_to(mover.side) if figure.present]
        grid = world.board.grid
        met = on_the_ground(world, mover, route)[1:] if hiders else ()
        for place, square in enumerate(met, len(route) - 1 - len(met)):
            body = grid.block(*square, mover.size, mover.size)
            if found := [Discover(hider.id) for hider in hiders if hider.mask & body]:
                return Interruption(place, tuple(found), halts=True)
        return None
