"""Walls and windows between squares. The board's own geometry obeys them."""

from game.core.board import Board, Square
from game.core.commands import Refusal
from game.core.edges import edges_met
from game.core.rule import Rule

ID = "thin-walls"
THIN_WALLS = Rule.plain(ID, "Thin walls and windows", fixed=True)


def barrier_between(board: Board, a: Square, b: Square) -> Refusal | None:
    """Names what on an edge parts two neighbouring squares, if anything does."""
    met = [edge for edge in edges_met(a, b) if board.bars(edge)]
    if not met:
        return None
    edge = min(met, key=lambda each: each in board.doors)
    rule, thing = ("doors", "shut door") if edge in board.doors else (ID, board.edges[edge])
    corner = a[0] != b[0] and a[1] != b[1]
    return Refusal(rule, f"{'The end of a' if corner else 'A'} {thing} is in the way.")
