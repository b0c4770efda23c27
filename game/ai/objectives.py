"""What the scenario's objectives, a side's own and its foes', ask of each figure."""

from typing import NamedTuple

from game.ai.barring import front_runners, is_barred, post_for
from game.core.board import distance
from game.core.figure import Figure, covering
from game.core.scenario import Objective
from game.systems.view import View

_MOST_STAKE = 4.0
WARD_STAKE = 2.0  # above it, most of the side's strength lies in the others
_STORMING = 0.3  # the caution of those who lose unless they attack
_CHASE = 3  # rounds from the way out at which a runner must be stopped at any cost
_GUARDS, _POST = 2, 3  # how many stay with a ward, of those who start within so many squares
_ALARM = 5  # squares from the ward's post at which a foe ends the wait
_LAST_WAIT = 12  # the round after which a ward comes out, so that the battle ends


class Assignment(NamedTuple):
    goal: int = 0  # the mask to make for, if not the foe
    why: str = ""
    haste: float = 1.0  # how keen it is to get there; 0 waits for the foe
    prize: float = 0.0  # for ending a move on the goal, as a share of its worth
    pressed: bool = False  # time is against it, so it cannot wait for the foe to come
    caution: float = 1.0  # how much the blows that it would draw count
    in_step: bool = False  # it has time to walk, and arrive with its friends
    hunting: bool = False  # its quarry will be gone before a queue has cleared


def stakes(view: View) -> dict[str, float]:
    """Those whose fall or escape ends the battle count for most of their side."""
    found = {}
    units = view.scenario.units
    for objective in _objectives(view):
        if who := next((unit for unit in units if unit.name == objective.who), None):
            levels = sum(unit.level + 1 for unit in units if unit.side == who.side)
            found[who.name] = min(levels / (who.level + 1), _MOST_STAKE)
    return found


def _objectives(view: View) -> tuple[Objective, ...]:
    return view.scenario.objectives if view.uses("objectives") else ()


def _area(view: View, objective: Objective) -> int:
    return view.board.grid.block(*objective.area) if objective.area else 0


def _fit(view: View, figures: list[Figure]) -> list[Figure]:
    return [f for f in figures if view.ask.holds_ground(f)]


def _named(view: View, objective: Objective) -> Figure | None:
    return next((f for f in view.figures if f.name == objective.who and f.present), None)


def assignment_for(view: View, figure: Figure) -> Assignment:
    objectives = _objectives(view)
    if not objectives:
        return Assignment()
    mine = {o.kind for o in objectives if o.side == figure.side}
    theirs = {o.kind for o in objectives if o.side != figure.side}
    pressed = bool(theirs & {"survive", "escape"})
    waiting = ("survive" in mine or "hold" in theirs) and not pressed
    usual = Assignment(haste=0 if waiting else 3 if pressed else 1, pressed=pressed)
    for kind, ask in _ASKS:
        for objective in objectives:
            if objective.kind == kind and (assignment := ask(view, figure, objective, usual)):
                return assignment
    return usual


def _escape(
    view: View, figure: Figure, objective: Objective, usual: Assignment
) -> Assignment | None:
    area = _area(view, objective)
    if objective.side == figure.side:
        if _too_few(view, objective) or is_barred(view, figure, area):
            return None
        if objective.who in ("", figure.name):
            return Assignment(area, "make for the way out", 16, 2, pressed=True)
        runner = _named(view, objective)
        return (
            Assignment(_beside(view, runner), f"keep close to {runner.name}", 2) if runner else None
        )
    runners = [
        foe
        for foe in _fit(view, view.ask.foes(figure.side))
        if foe.side == objective.side and objective.who in ("", foe.name)
    ]
    if not runners:
        return Assignment(area, "bar the way out")
    away = sum(f.escaped for f in view.everybody if f.side == objective.side and not f.is_horse)
    runners = front_runners(view, runners, area, objective.count - away)
    if post := post_for(view, figure, runners[-1], area):
        return Assignment(post, "bar the way", 16, 0.5, pressed=True)
    assignment = usual._replace(goal=covering(runners), why="head off the escape", hunting=True)
    if nearly := [runner for runner in runners if _nearly_away(view, runner, area)]:
        return assignment._replace(goal=covering(nearly), haste=20, caution=_STORMING)
    return assignment


def _too_few(view: View, objective: Objective) -> bool:
    """Whether all who are left getting away would not be enough, so that they had better fight."""
    ours = (f for f in view.everybody if f.side == objective.side and not f.is_horse)
    left = sum(f.escaped or not (f.down or f.prisoner or f.gone) for f in ours)
    return not objective.who and left < objective.count


def _nearly_away(view: View, runner: Figure, area: int) -> bool:
    (x, y), squares = runner.at, _CHASE * 2 * view.ask.pace(runner)
    side = 2 * squares + 1
    return bool(area & view.board.grid.block(x - squares, y - squares, side, side))


def _hold(view: View, figure: Figure, objective: Objective, usual: Assignment) -> Assignment | None:
    area = _area(view, objective)
    others = [
        f for f in _fit(view, view.ask.friends(figure.side)) if f.mask & area and f is not figure
    ]
    held = any(f.mask & area for f in _fit(view, view.ask.foes(figure.side)))
    if objective.side == figure.side:
        prize = 0.02 if others else 0.1 if held else 0.4
        why = "take the marked ground"
        if others and not held:
            return Assignment(area, why, max(usual.haste, 2), prize, pressed=True)
        # A friend on the ground gains nothing while a foe is on it too.
        defended = covering(_fit(view, view.ask.foes(figure.side))) & _widely(view, area)
        in_step = bool(defended) and not usual.pressed
        return Assignment(area, why, 4, prize, pressed=True, caution=_STORMING, in_step=in_step)
    if not held and figure.mask & area and _outlasts(view, figure.side):
        return Assignment(figure.mask, "hold the line", 1, 0.5)
    if others and not held:
        return Assignment(_widely(view, area), "guard the marked ground", 1)
    why = "keep the foe from holding the marked ground"
    if held and not others:
        return Assignment(area, why, 8, 1, pressed=True)
    return Assignment(area, why, 2, 0.02 if others else 0.05)


def _outlasts(view: View, side: str) -> bool:
    return any(o.kind == "survive" and o.side == side for o in _objectives(view))


def _guard(
    view: View, figure: Figure, objective: Objective, usual: Assignment
) -> Assignment | None:
    ward = _named(view, objective)
    if not ward:
        return None
    sheltering = ward.side == figure.side and usual.haste and not usual.pressed
    if sheltering and (assignment := _hang_back(view, figure, ward)):
        return assignment
    if ward is figure:
        return None
    if ward.side != figure.side:
        return usual._replace(goal=ward.mask, why=f"make for {ward.name}", haste=usual.haste or 1)
    if usual.haste:
        return None
    return Assignment(_beside(view, ward), f"guard {ward.name}", 3)


def _hang_back(view: View, figure: Figure, ward: Figure) -> Assignment | None:
    """One whose fall loses the battle lets the others fight it, until the foe comes for him."""
    if view.round > _LAST_WAIT or ward.health.hp < ward.health.most or view.contacts(figure):
        return None
    starts = {unit.name: unit.at for unit in view.scenario.units if unit.side == ward.side}
    post = starts.get(ward.name, ward.at)
    near = [name for name, at in starts.items() if distance(at, post) <= _POST]
    near.sort(key=lambda name: distance(starts[name], post))
    if figure.name not in near[: min(1 + _GUARDS, len(starts) // 2)]:
        return None
    foes = _fit(view, view.ask.foes(figure.side))
    if any(distance(foe.at, at) <= _ALARM for foe in foes for at in (post, ward.at)):
        return None
    if stakes(view).get(ward.name, 1) <= WARD_STAKE:
        return None
    why = "let the others fight first" if figure is ward else f"guard {ward.name}"
    return Assignment(view.board.grid.bit(starts[figure.name]), why, 3, 0.5)


def _beside(view: View, figure: Figure) -> int:
    return view.board.grid.grown(figure.mask)


def _widely(view: View, area: int) -> int:
    return view.board.grid.flood(area, 3).reached


_ASKS = (("escape", _escape), ("hold", _hold), ("protect", _guard), ("fell", _guard))
