"""The rules for holding ground, square by square as their pages state them."""

from fractions import Fraction
from itertools import pairwise, product
from math import ceil, floor

from game.core.board import distance, footprint
from tests.engine.test_routes import step_cost


def between(at, to, size, foes):
    """Whether both squares that the step cuts the corners of hold foes."""
    swept = {*footprint((at[0], to[1]), size), *footprint((to[0], at[1]), size)}
    corners = swept - {*footprint(at, size), *footprint(to, size)}
    return bool(corners) and corners <= foes


def lanes_between(start, end):
    """One for each way of settling the ties."""
    steps, half = distance(start, end), Fraction(1, 2)

    def nearest(axis, step):
        exact = start[axis] + Fraction(step * (end[axis] - start[axis]), steps)
        return {floor(exact + half), ceil(exact - half)}

    return product(*(list(product(nearest(0, n), nearest(1, n))) for n in range(steps + 1)))


def is_open(view, charger, lane):
    """As far as the view's side knows."""
    others = [f for f in view.figures if f.present and f not in (charger, charger.horse)]
    taken = {square for f in others for square in footprint(f.at, f.size)}
    able = [f for f in others if f.side != charger.side and f.able and view.uses("closed-ranks")]
    foes = {square for f in able for square in footprint(f.at, f.size)}
    return all(
        distance(at, to) == 1
        and step_cost(view.board, at, to, charger.size) == 1
        and not taken & set(footprint(to, charger.size))
        and not between(at, to, charger.size, foes)
        for at, to in pairwise(lane)
    )


def charge_ends(view, charger, at, size=1):
    """The squares that it could charge to, against a target of that size there."""
    board, steps = view.board, distance(charger.at, at, charger.size, size) - 1
    return {
        end
        for end in board.grid.squares(board.grid.standing(charger.size))
        if distance(charger.at, end) == steps and distance(end, at, charger.size, size) == 1
        if board.adjacent(end, at, charger.size, size)
        if any(is_open(view, charger, lane) for lane in lanes_between(charger.at, end))
    }
