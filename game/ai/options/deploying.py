"""Drawing up a side: the tough in front, long weapons behind them, bows and casters last."""

from itertools import combinations

from game.ai.context import Context, Option
from game.ai.objectives import WARD_STAKE
from game.ai.paths import nearest
from game.core.board import Square, distance
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import Figure, covering

_IN_TOUCH = 4  # squares from the nearest friend
_WORDS = (
    "in the front rank", "in the second rank, to strike past a friend", "behind the fighters"
)  # fmt: skip


def deploy(context: Context, decision: Decision) -> Option:
    """The plan does not depend on where friends stand, so each call carries on the same one."""
    if _well_posted(context, decision.side):
        return Option(0, PASS, "The line is well drawn up as it is.")
    for figure, square, rank in _plan(context, decision):
        command = Command("place", figure.id, square)
        if figure.at != square and not decision.refusal(command):
            return Option(1, command, f"Put {figure.name} {_WORDS[rank]}.")
    return Option(0, PASS, "The line is drawn up.")


def _rank(context: Context, figure: Figure) -> int:
    arms = context.valuation.arms(figure)
    ward = context.valuation.stakes.get(figure.name, 1) > WARD_STAKE
    return 2 if ward or arms.stands_off else int(arms.span > 1)


def _well_posted(context: Context, side: str) -> bool:
    """Whether all stand where the scenario put them, and each rank is behind the one before."""
    troops = [f for f in context.ask.friends(side) if not f.is_horse]
    foes = [foe for foe in context.ask.foes(side) if not foe.is_horse]
    starts = {unit.name: unit.at for unit in context.view.scenario.units}
    if any(figure.at != starts.get(figure.name) for figure in troops):
        return False
    bunched = (distance(a.at, b.at) <= 1 for a, b in combinations(troops, 2))
    if any(context.valuation.arms(foe).blasts for foe in foes) and any(bunched):
        return False
    field = context.distances.field(covering(foes))
    fighters = [figure for figure in troops if _rank(context, figure) < 2]
    front = field.steps(covering(fighters))
    behind = field.steps(covering([figure for figure in troops if _rank(context, figure) == 2]))
    together = all(any(0 < distance(a.at, b.at) <= _IN_TOUCH for b in troops) for a in fighters)
    return together and front is not None and (behind is None or front < behind)


def _plan(context: Context, decision: Decision) -> list[tuple[Figure, Square, int]]:
    grid, board, valuation = context.grid, context.board, context.valuation
    foes = [foe for foe in context.ask.foes(decision.side) if not foe.is_horse]
    troops = [f for f in context.ask.friends(decision.side) if not f.is_horse]
    ground = decision.destinations("place")
    field = context.distances.field(covering(foes))
    front = field.closest(ground) if foes else 0
    if not front:
        return []
    for figure in context.ask.friends(decision.side):
        if figure.size > 1 or (figure.is_horse and not figure.ridden):
            ground &= ~figure.mask
    troops = [figure for figure in troops if figure.size == 1]
    troops.sort(key=lambda figure: (_rank(context, figure), -valuation.worth(figure)))
    x, y = (round(sum(foe.at[axis] for foe in foes) / len(foes)) for axis in (0, 1))
    foe_centre = (x, y)
    centre = nearest(grid, front, foe_centre)
    start = field.steps(front) or 0
    depths = {s: steps - start for s in grid.squares(ground) if (steps := field.steps(grid.bit(s)))}
    ahead = field.within[max(start - 1, 0)]
    spread = any(valuation.arms(foe).blasts for foe in foes)
    screened = sum(_rank(context, figure) == 0 for figure in troops) > 1
    plan: list[tuple[Figure, Square, int]] = []

    def cost(square: Square, rank: int) -> float:
        crowd = sum(distance(square, taken) <= 2 for _, taken, _ in plan) if spread else 0
        blind = rank == 2 and not board.sees(square, foe_centre)
        aside = abs(square[0] - centre[0]) + abs(square[1] - centre[1])
        height = board.elevation_at(square) / 20
        ways_in = (context.around(grid.bit(square), 1) & ahead).bit_count() if rank == 0 else 0
        place = abs(depths[square] - rank) + 0.4 * aside - 0.3 * ways_in
        return place + 2 * crowd + blind - height

    for figure in troops[: len(depths)]:
        rank = _rank(context, figure)
        if rank == 1 and not screened:
            rank = 0
        square = min(depths, key=lambda square: cost(square, rank))
        plan.append((figure, square, rank))
        del depths[square]
    return plan
