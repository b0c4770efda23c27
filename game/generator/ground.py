"""A battlefield from a layout: its plan is varied, bent and turned, and then furnished."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import dist, pi, sin
from typing import NamedTuple, TypeVar

from game.core.board import FEET, Square
from game.core.scenario import Area, Battlefield
from game.files.parsing.report import Report
from game.files.scenarios.edge_keys import with_written_edges
from game.files.tiled.writer import paint_terrains
from game.generator.draws import Draws
from game.generator.tables import Layout, Piece, legend, pieces

T = TypeVar("T")
Rows = list[list[T]]

FIRST, SECOND, PRIZE = "<", ">", "X"  # the signs of each side's front, and of the ground to hold
_BUILT = ("bridge", "stone_wall", "vault_wall", "timber_wall", "cottage", "flagstones", "cobbles")
_SOFT = ("grass", "meadow", "leaves", "dirt", "cave_floor")  # what a piece may be laid on
_STRAY = 2  # squares by which a piece may miss its mark
_ASIDE = 3  # and by which a side's front may
_WORKS = 3  # squares before a side's front


class Ground(NamedTuple):
    field: Battlefield
    fronts: tuple[Square, Square]  # the middle of the western side's first rank, and the eastern's
    prize: Area
    mirrored: bool  # the plan's second side is in the west


def lay_out(layout: Layout, draws: Draws, works: Sequence[str] = ("", "")) -> Ground:
    """`works` is the kind of piece to lay before each side's line, if any."""
    signs, heights = _rows(layout.plan), _heights(layout.heights, layout.plan)
    for letters, *choices in layout.variants:
        meant = dict(zip(letters, draws.choice(choices), strict=True))
        signs = [[meant.get(sign, sign) for sign in row] for row in signs]
    meanings = legend() | layout.legend
    built = {s for s, words in meanings.items() if any(map("/".join(words).__contains__, _BUILT))}
    mirrored, flipped = bool(draws.below(2)), bool(draws.below(2))
    for most, backwards in ((layout.sway, mirrored), (layout.bend, flipped)):
        shifts = _shifts([not built.isdisjoint(row) for row in signs], most, draws)
        signs = _turned(_shifted(signs, shifts, backwards))
        heights = _turned(_shifted(heights, shifts, backwards))
    site = _Site(layout, draws, signs, heights)
    west, east = sorted(site.clear_near(site.marks[mark]) for mark in (FIRST, SECOND))
    x, y = site.marks[PRIZE]
    prize = (x - 1, y - 1, 3, 3)
    site.reserve(prize)
    for (x, y), way, kind in zip((west, east), (1, -1), works, strict=True):
        site.reserve((x - 1 - way, y - 2, 3, 5))
        if kind:
            site.add_piece(kind, (x + way * _WORKS, y), upright=True)
    site.furnish()
    field = site.field()
    if layout.edges:
        field = _with_edges(field, layout, draws, mirrored, flipped)
    return Ground(field, (west, east), prize, mirrored)


def _with_edges(
    field: Battlefield, layout: Layout, draws: Draws, mirrored: bool, flipped: bool
) -> Battlefield:
    """The field with the layout's walls and doors, turned as its plan has been."""
    report, width, height = Report(), len(field.terrain[0]), len(field.terrain)
    for keys in (layout.edges, *(draws.choice(each.one_of) for each in layout.edge_variants)):
        field = with_written_edges(field, keys, report.in_file(layout.title))
    report.raise_errors()
    return field.with_edges(
        {
            (
                width - x - (facing == "north") if mirrored else x,
                height - y - (facing == "west") if flipped else y,
                facing,
            ): kind
            for (x, y, facing), kind in field.edges
        }
    )


def _rows(plan: str) -> Rows[str]:
    return [list(row) for row in plan.split()]


def _heights(heights: str, plan: str) -> Rows[int]:
    if not heights:
        return [[0] * len(row) for row in _rows(plan)]
    return [[0 if sign == "." else int(sign) for sign in row] for row in _rows(heights)]


def _turned(rows: Rows[T]) -> Rows[T]:
    return [list(column) for column in zip(*rows, strict=True)]


def _shifts(rigid: Sequence[bool], most: int, draws: Draws) -> list[int]:
    """A gentle wave, which lies level wherever it would break something that is built."""
    start, waves, shifts = 2 * pi * draws.fraction(), 0.6 + 0.8 * draws.fraction(), list[int]()
    for index in range(len(rigid)):
        wanted = round(most * sin(start + 2 * pi * waves * index / len(rigid)))
        last = shifts[-1] if shifts else wanted
        level = index and (rigid[index] or rigid[index - 1])
        shifts.append(last if level else max(last - 1, min(wanted, last + 1)))
    return shifts


def _shifted(rows: Rows[T], shifts: Sequence[int], backwards: bool) -> Rows[T]:
    """Each row pushed along, its end square repeating to fill the gap."""
    return [
        [row[max(0, min(x - by, len(row) - 1))] for x in range(len(row))][:: -1 if backwards else 1]
        for row, by in zip(rows, shifts, strict=True)
    ]


class _Site:
    """The ground while it is being furnished."""

    def __init__(self, layout: Layout, draws: Draws, signs: Rows[str], heights: Rows[int]) -> None:
        self._layout, self._draws, self._legend = layout, draws, legend() | layout.legend
        self._width, self._height = len(signs[0]), len(signs)
        squares = [(x, y) for y in range(self._height) for x in range(self._width)]
        self._floors = dict.fromkeys(squares, layout.floor)
        self._heights = {(x, y): heights[y][x] for x, y in squares}
        self._things: dict[Square, str] = {}
        self._reserved: set[Square] = set()
        self._laid: list[Piece] = []
        self.marks: dict[str, Square] = {}
        for x, y in squares:
            sign = signs[y][x]
            if sign in (FIRST, SECOND, PRIZE, *layout.pieces):
                self.marks[sign], sign = (x, y), signs[y][x - 1]
            self._paint((x, y), sign)

    def reserve(self, area: Area) -> None:
        """Keeps all that is yet to be added off it."""
        left, top, width, height = area
        self._reserved.update(product(range(left, left + width), range(top, top + height)))

    def clear_near(self, at: Square) -> Square:
        """A square a little north or south of it, with open ground all round; or else itself."""
        terrains = paint_terrains()

        def clear(square: Square) -> bool:
            floor = self._floors.get(square)
            return bool(floor and terrains[floor] == "open" and square not in self._things)

        near = ((at[0], at[1] + dy) for dy in self._draws.shuffled(range(-_ASIDE, _ASIDE + 1)))
        return next((square for square in near if all(map(clear, _around(square)))), at)

    def furnish(self) -> None:
        layout, draws = self._layout, self._draws
        for sign in layout.patches:
            self._add_patch(sign)
        for sign, kind in layout.pieces.items():
            if sign in self.marks:
                self.add_piece(kind, self.marks[sign])
        if layout.fringe:
            self._add_fringe(layout.fringe)
        spots = iter(draws.shuffled(self._floors))
        for sign in layout.scatter:
            if lone := next((at for at in spots if all(map(self._bare, _around(at)))), None):
                self._paint(lone, sign)

    def add_piece(self, kind: str, at: Square, *, upright: bool = False) -> None:
        """Lays one of that kind about the square, if any fits. It prefers one not yet used."""
        draws = self._draws
        offered = draws.shuffled(piece for piece in pieces().values() if kind in piece.kinds)
        spots = draws.shuffled(product(range(-_STRAY, _STRAY + 1), repeat=2))
        spots.sort(key=lambda spot: max(*map(abs, spot), 1 - upright))
        for piece in sorted(offered, key=self._laid.__contains__):
            signs, heights = _rows(piece.plan), _heights(piece.heights, piece.plan)
            cells = [list(zip(*pair, strict=True)) for pair in zip(signs, heights, strict=True)]
            if piece.turns and not upright and draws.below(2):
                cells = _turned(cells)
            across, down = draws.choice((1, -1)), draws.choice((1, -1))
            cells = [row[::across] for row in cells[::down]]
            for dx, dy in spots:
                left, top = at[0] + dx - len(cells[0]) // 2, at[1] + dy - len(cells) // 2
                laid = {
                    (left + x, top + y): cell
                    for y, row in enumerate(cells)
                    for x, cell in enumerate(row)
                    if cell != (".", 0)
                }
                if all(map(self._bare, laid)) and (not piece.heights or self._level(list(laid))):
                    for square, (sign, rise) in laid.items():
                        self._paint(square, sign)
                        self._heights[square] += rise
                        self._reserved.update(_around(square))
                    self._laid.append(piece)
                    return

    def field(self) -> Battlefield:
        squares = [[(x, y) for x in range(self._width)] for y in range(self._height)]
        scenery = tuple(
            tuple(tuple(filter(None, (self._floors[at], self._things.get(at)))) for at in row)
            for row in squares
        )
        return Battlefield(
            tuple(tuple(paint_terrains()[words[-1]] for words in row) for row in scenery),
            tuple(tuple(self._heights[at] * FEET for at in row) for row in squares),
            scenery,
            light=self._draws.choice(self._layout.lights),
        )

    def _paint(self, at: Square, sign: str) -> None:
        floor, _, thing = self._draws.choice(self._legend[sign]).partition("/")
        self._floors[at] = floor or self._floors[at]
        if thing:
            self._things[at] = thing

    def _bare(self, at: Square) -> bool:
        return self._floors.get(at) in _SOFT and at not in self._things and at not in self._reserved

    def _level(self, squares: Sequence[Square]) -> bool:
        near = (other for at in squares for other in _around(at) if other in self._heights)
        return len({self._heights[at] for at in near}) == 1

    def _add_patch(self, sign: str) -> None:
        draws = self._draws
        x, y = draws.below(self._width), draws.below(self._height)
        blobs = [(x + draws.between(-3, 3), y + draws.between(-1, 1)) for _ in range(3)]
        for at, floor in self._floors.items():
            if floor == self._layout.floor and min(dist(at, blob) for blob in blobs) < 2.1:
                self._paint(at, sign)

    def _add_fringe(self, signs: str) -> None:
        draws, right, bottom = self._draws, self._width - 1, self._height - 1
        corners = {at: draws.between(2, 6) for at in product((0, right), (0, bottom))}
        for x, y in self._floors:
            depth = max(
                size - abs(x - cx) * 0.7 - abs(y - cy) for (cx, cy), size in corners.items()
            )
            chance = 0.85 if depth > 1 else 0.4 if depth > 0 else 0.13 * (y in (0, bottom))
            if self._bare((x, y)) and draws.fraction() < chance:
                self._paint((x, y), draws.choice(signs))


def _around(at: Square) -> Iterator[Square]:
    """The square and its eight neighbours."""
    return ((at[0] + dx, at[1] + dy) for dx, dy in product((-1, 0, 1), repeat=2))
