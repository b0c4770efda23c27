"""The squares in which a figure could strike, charge, shoot or breathe on somebody."""

from game.core.board import FEET, footprint
from game.core.decision import Decision
from game.core.figure import Figure
from game.rules.ground.squares import block_around, seen
from game.rules.magic.spells import sources
from game.rules.melee.reach import best_weapon, reaches, span
from game.rules.movement.charge import ChargeAction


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
    spells = [source.spell for source in sources(world, figure).values() if figure.able]
    feet = max((spell.length for spell in spells if spell.shape == "cone"), default=0)
    board, own = world.board, footprint(figure.at, figure.size)
    near = block_around(world, figure, feet // FEET) & board.grid.standing(1) & ~figure.mask
    return sum(
        board.grid.bit(square)
        for square in board.grid.squares(near)
        if any(not board.walled_off(mouth, square) for mouth in own)
    )


def shooting_range(decision: Decision) -> int:
    world, figure = decision.world, decision.figure
    if not (figure.able and figure.wields and figure.wields.ranges):
        return 0
    in_range = block_around(world, figure, figure.wields.ranges[-1] // FEET)
    return seen(world, figure, in_range & world.board.grid.standing(1) & ~figure.mask)
