"""The squares in which a figure could strike, charge, shoot or breathe on somebody."""

from collections.abc import Iterator

from game.core.board import FEET, Square, distance, footprint
from game.core.content import SpellKind
from game.core.decision import Decision
from game.core.facts import Fact, Note
from game.core.figure import Figure
from game.core.world import World
from game.rules.ground.squares import block_around, seen
from game.rules.magic.spells import sources
from game.rules.melee.reach import best_weapon, reaches, span
from game.rules.movement.charge import ChargeAction


class InBreath(Fact, frozen=True):
    name: str
    spell: str

    @property
    def text(self) -> str:
        return f"Ends in range of {self.name}'s {self.spell.lower()}."


class InLongReach(Fact, frozen=True):
    names: tuple[str, ...]

    @property
    def text(self) -> str:
        more = f" and {len(self.names) - 1} more" if self.names[1:] else ""
        return f"Ends within the long reach of {self.names[0]}{more}."


def melee_range(decision: Decision) -> int:
    """The squares that it can strike from where it stands."""
    world, figure = decision.world, decision.figure
    grid, weapon = world.board.grid, best_weapon(world, figure)
    near = block_around(world, figure, span(world, weapon)) & grid.standing(1) & ~figure.mask
    somebody = Figure(0)
    return sum(
        grid.bit(square)
        for square in grid.squares(near if figure.able else 0)
        if reaches(world, figure, somebody, weapon, target_at=square)
    )


def charge_range(decision: Decision) -> int:
    action = decision.action("charge")
    return (
        action.threatens(decision.world, decision.figure) if isinstance(action, ChargeAction) else 0
    )


def breath_range(decision: Decision) -> int:
    """All that a cone could fill, whichever way it were pointed."""
    world, figure = decision.world, decision.figure
    return _breathed_on(world, figure, world.board.grid.standing(1))


def _longest_cone(world: World, figure: Figure) -> SpellKind | None:
    spells = (source.spell for source in sources(world, figure).values())
    return max((s for s in spells if s.shape == "cone"), key=lambda s: s.length, default=None)


def _breathed_on(world: World, figure: Figure, among: int) -> int:
    if not (figure.able and (cone := _longest_cone(world, figure))):
        return 0
    board, own = world.board, footprint(figure.at, figure.size)
    near = block_around(world, figure, cone.length // FEET) & among & ~figure.mask
    return sum(
        board.grid.bit(square)
        for square in board.grid.squares(near)
        if any(not board.walled_off(mouth, square) for mouth in own)
    )


def exposures(world: World, mover: Figure, square: Square) -> Iterator[Note]:
    """The long weapons and breaths that would reach it there, with no step taken by the foe."""
    ground, reaching = world.board.grid.block(*square, mover.size, mover.size), []
    for foe in world.foes(mover.side):
        if not foe.able or foe.fleeing or foe.is_horse:
            continue
        if (cone := _longest_cone(world, foe)) and _breathed_on(world, foe, ground):
            yield InBreath("casting", foe.name, cone.title)
        apart = distance(square, foe.at, mover.size, foe.size) > 1
        if apart and reaches(world, foe, mover, best_weapon(world, foe), target_at=square):
            reaching.append(foe.name)
    if reaching:
        yield InLongReach("reach", tuple(reaching))


def shooting_range(decision: Decision) -> int:
    world, figure = decision.world, decision.figure
    if not (figure.able and figure.wields and figure.wields.ranges):
        return 0
    in_range = block_around(world, figure, figure.wields.ranges[-1] // FEET)
    return seen(world, figure, in_range & world.board.grid.standing(1) & ~figure.mask)
