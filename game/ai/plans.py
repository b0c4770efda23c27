"""A side's plan: the posture that it takes, and each figure's role in it.

A plan follows from the position alone, so a loaded game makes the same one.
"""

from statistics import median
from typing import NamedTuple

from game.ai.context import Context
from game.ai.objectives import assignment_for
from game.core.figure import Figure, covering, squares_between


class Posture(NamedTuple):
    id: str
    words: str  # the plan, in a line
    urge: float  # how keen its figures are to get forward
    heed: float  # how much the blows that they would give and draw count beside that
    cohesion: float  # how much they mind being ahead of the line


HOLD = Posture("hold", "Hold this ground, and let them come.", 0.3, 1, 1)
SHOOT = Posture("shoot", "Shoot it out: we have the better of it.", 0, 1, 1)
APPROACH = Posture("approach", "Advance in line, and stop short of their charge.", 3, 1, 1)
ADVANCE = Posture("advance", "Advance in line, and close together.", 2, 1, 1)
MARCH = Posture("march", "Advance in line, and stop for nothing.", 6, 0.2, 1)
FLANK = Posture("flank", "Advance, and send the riders round at their shooters.", 2, 1, 1)
CHARGE = Posture("charge", "All in: the fight is joined.", 1, 1, 0)
GATHER = Posture("gather", "Gather at the gap, to storm it together.", 2, 0.5, 3)
STORM = Posture("storm", "Storm the gap, all at once.", 5, 0.5, 0)
RUSH = Posture("rush", "Close with them quickly, all at once.", 5, 0.5, 0)
FALL_BACK = Posture("fall back", "Fall back on the others, and form a line.", 0.5, 0.5, 8)
OBJECTIVE = Posture("objective", "Go for the objective.", 1, 0.6, 0.5)
HUNT = Posture("hunt", "Hunt the hidden, from where they were last seen.", 2, 1, 0)
MANOEUVRES = (HOLD, RUSH)  # what `hard` tries in place of the obvious one
_ADVANCES, _WAITS = (ADVANCE, APPROACH, FLANK, RUSH), (HOLD, SHOOT)

_OUTSHOT = 1.3  # times its own missiles, at which a side will not stand and be shot
_GALLING = 0.12  # of its hit points, lost in a round by the exchange, at which it breaks its line
_NEAR = 16  # squares from the foe within which a side thinks of waiting for it
_SCATTERED = 7  # squares by which the foremost is ahead of the line
_NARROW = 2  # squares across a gap
_BEHIND = 9  # squares behind a gap, within which the foe can close it
_HOST = 16  # figures, too many to wait on each other
BLOCK = 4  # spears or pikes, at the least, that fight as one body


class Plan(NamedTuple):
    posture: Posture
    line: float = 0  # how many squares the middle of its fighters is from the foe
    quarry: int = 0  # the mask that its riders make for
    joined: bool = False  # the two sides are at blows
    gap: int = 0  # a narrow place and what lies behind it, where nobody is to go yet


def plan_for(context: Context, side: str) -> Plan:
    view, ask = context.view, context.ask
    ours = [f for f in ask.friends(side) if f.ready and not f.is_horse]
    known = [f for f in ask.foes(side) if not f.is_horse]
    foes = [f for f in known if f.able and not f.fleeing]
    if not (ours and foes):
        return Plan(CHARGE if known and not view.hiding - {side} else HUNT)
    fighters = [f for f in ours if context.role(f) != "shooter"] or ours
    field = context.distances.field(covering(foes))
    gaps = [field.steps(f.mask) or min(squares_between(f, foe) for foe in foes) for f in fighters]
    plan = Plan(context.posture or _posture(context, ours, foes, gaps), median(gaps))
    plan = plan._replace(joined=min(gaps) <= 1)
    walkers = [f for f in fighters if ask.only_walks(f)]
    if plan.posture in (*_ADVANCES, *_WAITS) and len(walkers) > 2:
        plan = _at_a_gap(context, plan, walkers, foes)
    if plan.posture is FLANK:
        return plan._replace(quarry=covering(f for f in foes if context.role(f) == "shooter"))
    return plan


def _posture(context: Context, ours: list[Figure], foes: list[Figure], gaps: list[int]) -> Posture:
    assignments = [assignment_for(context.view, figure) for figure in ours[:3]]
    if any(each.pressed for each in assignments):
        return OBJECTIVE
    if min(gaps) <= 2:
        return CHARGE
    arms = context.valuation.arms
    mine, theirs = (
        sum(arms(f).missile + arms(f).magic / 4 for f in side if _has_a_mark(context, f, other))
        for side, other in ((ours, foes), (foes, ours))
    )
    waits = not any(each.haste for each in assignments)
    lurking = all(f.undetected and context.ask.rounds_to_lurk(f) <= 1 for f in ours)
    if lurking:
        return RUSH
    if not waits and (context.lateness or theirs > _OUTSHOT * mine or len(ours) >= _HOST):
        if mine > _OUTSHOT * theirs and context.lateness < context.weights.barrage:
            return SHOOT
        pikes = sum(arms(figure).receives and not figure.mount for figure in ours)
        if len(ours) >= _HOST or pikes >= max(BLOCK, len(ours) / 2):
            return MARCH
        if theirs - mine > _GALLING * sum(figure.health.hp for figure in ours):
            return RUSH
        riders = sum(bool(figure.mount) for figure in ours)
        shooters = any(context.role(foe) == "shooter" for foe in foes)
        return FLANK if shooters and 0 < riders <= len(ours) / 2 else ADVANCE
    if mine > _OUTSHOT * theirs:
        return SHOOT
    if median(gaps) - min(gaps) >= _SCATTERED and min(gaps) < _NEAR:
        return FALL_BACK
    return HOLD if waits or median(gaps) <= _NEAR else APPROACH


def _has_a_mark(context: Context, figure: Figure, foes: list[Figure]) -> bool:
    arms = context.valuation.arms(figure)
    reach = max(arms.shoots and arms.shoots + arms.pace, arms.casts)
    return arms.stands_off and any(squares_between(figure, foe) <= reach for foe in foes)


def _at_a_gap(context: Context, plan: Plan, fighters: list[Figure], foes: list[Figure]) -> Plan:
    """The plan for getting through a narrow place that the foe stands behind, if there is one."""
    theirs, ours = (context.distances.field(covering(side)) for side in (foes, fighters))
    total = theirs.steps(covering(fighters))
    if not total or total > _NEAR or ours.steps(covering(foes)) is None:
        return plan
    for steps in range(1, min(total, _BEHIND)):
        ring = theirs.within[steps] & ~theirs.within[steps - 1]
        gap = ring & ours.within[min(total - steps + 2, len(ours.within) - 1)]
        if gap.bit_count() <= _NARROW:
            kept_back = plan._replace(gap=theirs.within[steps])
            if plan.posture in _WAITS:
                return kept_back
            gathered = plan.line - steps <= 3 or context.lateness > 2 * context.weights.barrage
            return plan._replace(posture=STORM) if gathered else kept_back._replace(posture=GATHER)
    return plan
