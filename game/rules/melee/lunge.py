"""One free step into a fight."""

from game.core.board import Square
from game.core.commands import Refusal
from game.core.figure import Figure, squares_between
from game.core.rule import Rule
from game.core.world import World
from game.rules.ground.contact import contacts
from game.rules.ground.squares import gait_of, obstacles
from game.rules.melee.reach import OUT_OF_REACH
from game.rules.movement.move import cannot_set_off

ID = "lunge"
SPAN = 2  # squares to the target: the step, and then the blow
_NOT_UP = Refusal(ID, "Out of reach, and only one who is standing or mounted may lunge.")
_IN_CONTACT = Refusal(ID, "Out of reach, and one who is in contact with a foe may not lunge.")
LUNGE = Rule.plain(ID, "Lunge")


def never_lunges(world: World, figure: Figure) -> Refusal | None:
    if world.by_sides or not world.uses(ID):
        return OUT_OF_REACH
    return _NOT_UP if figure.prone or figure.is_horse else None


def cannot_lunge(world: World, figure: Figure) -> Refusal | None:
    if refusal := never_lunges(world, figure):
        return refusal
    return _IN_CONTACT if contacts(world, figure) else cannot_set_off(world, figure)


def lunge_squares(world: World, figure: Figure, target: Figure) -> list[Square]:
    """Where one 5' step would put it next to the target, the straightest first."""
    if squares_between(figure, target) > SPAN or cannot_lunge(world, figure):
        return []
    board, gait = world.board, gait_of(world, figure)
    steps = gait.step(board.grid.bit(figure.at), easy_only=True) & ~obstacles(world, figure)[1]
    squares = [
        square
        for square in board.grid.squares(steps)
        if board.adjacent(square, target.at, figure.size, target.size)
    ]
    return sorted(squares, key=lambda square: detour(figure.at, square, target.at))


def detour(start: Square, via: Square, end: Square) -> int:
    return sum((a - b) ** 2 + (c - b) ** 2 for a, b, c in zip(start, via, end, strict=True))
