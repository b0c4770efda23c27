"""Set-ups that load and start, but in which a side can never fight."""

from collections.abc import Iterator

from game.core.board import FEET, Board, WalledBoard
from game.core.content import Content
from game.core.scenario import Scenario, Unit
from game.files.parsing.words import quoted

_MOST_STEPS = 3000  # a longer maze is taken to lead somewhere, so that loading stays quick


def stalemates(scenario: Scenario) -> Iterator[str]:
    """A warning for each side that has only horses, or that is cut off from every foe."""
    fighters = [unit for unit in scenario.units if "horse" not in unit.traits]
    sides = list(dict.fromkeys(unit.side for unit in fighters))
    for side in dict.fromkeys(unit.side for unit in scenario.units if unit.side not in sides):
        yield f"the side {quoted(side)} cannot fight: it has only horses, so give one a rider"
    if len(sides) < 2:
        return
    if all(unit.waiting for unit in fighters):
        yield "every unit waits, so nothing may ever happen: take 'waiting' off one side's"
    board = scenario.field.board
    if any("animal" not in unit.traits for unit in fighters):
        board = board.with_shut(frozenset())
    for side in sides[:1] if len(sides) == 2 else sides:
        if not _cut_off(side, fighters, scenario, board):
            continue
        shooting = any(
            _strikes_from_afar(unit, scenario.content) or _crosses(unit, scenario.content)
            for unit in fighters
        )
        if not shooting or _cut_off(side, fighters, scenario, _only_walls(board)):
            cause = "walls" if shooting else "walls, deep water or cliffs"
            yield f"the side {quoted(side)} cannot fight: {cause} part it from every foe"


def _cut_off(side: str, fighters: list[Unit], scenario: Scenario, board: Board) -> bool:
    """Whether no route over `board` joins the side's starting squares to a foe's."""
    grid, starts = board.grid, {True: 0, False: 0}
    for unit in fighters:
        starts[unit.side == side] |= grid.bit(unit.at)
    for other in scenario.sides:
        if other.deploy:
            starts[other.id == side] |= grid.block(*other.deploy) & grid.standing(1)
    ours, theirs = starts[True], starts[False]
    for _ in range(_MOST_STEPS):
        if ours & theirs:
            break
        if (grown := grid.grown(ours)) == ours:
            return True
        ours, theirs = theirs, grown  # by turns, so that the smaller region ends the search
    return False


def _only_walls(board: Board) -> Board:
    """The board as a missile meets it: level, and with nothing in the way but walls."""
    terrain = [["wall" if word == "wall" else "open" for word in row] for row in board.terrain]
    level = [[0] * board.width] * board.height
    solid = (edge for edge, kind in board.edges.items() if kind != "window" and board.bars(edge))
    return WalledBoard(terrain, level, dict.fromkeys(solid, "wall"))


def _strikes_from_afar(unit: Unit, content: Content) -> bool:
    weapons = [content.weapons.get(key) for key in (unit.weapon, *unit.carries)]
    has_magic = unit.spells or unit.powers or any(":" in thing for thing in unit.carries)
    return bool(has_magic) or any(
        weapon and (weapon.missile or weapon.reach > FEET) for weapon in (*weapons, *unit.attacks)
    )


def _crosses(unit: Unit, content: Content) -> bool:
    """Whether it may get over what stops a walker."""
    mover = content.creatures.get(unit.mount, unit)
    return bool(mover.fly or mover.swim or mover.climb)
