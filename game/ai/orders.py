"""What the scenario's objectives, a side's own and its foes', ask of each figure."""

from typing import NamedTuple

from game.core.figure import Figure, covering
from game.core.scenario import Objective
from game.systems.view import View

_MOST_STAKE = 4.0


class Orders(NamedTuple):
    goal: int = 0  # the mask to make for, if not the foe
    why: str = ""
    haste: float = 1.0  # how keen it is to get there; 0 waits for the foe
    prize: float = 0.0  # for ending a move on the goal, as a share of its worth
    pressed: bool = False  # time is against it, so it cannot wait for the foe to come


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


def orders_for(view: View, figure: Figure) -> Orders:
    objectives = _objectives(view)
    if not objectives:
        return Orders()
    mine = {o.kind for o in objectives if o.side == figure.side}
    theirs = {o.kind for o in objectives if o.side != figure.side}
    pressed = bool(theirs & {"survive", "escape"})
    waiting = ("survive" in mine or "hold" in theirs) and not pressed
    usual = Orders(haste=0 if waiting else 3 if pressed else 1, pressed=pressed)
    for kind, ask in _ASKS:
        for objective in objectives:
            if objective.kind == kind and (orders := ask(view, figure, objective, usual)):
                return orders
    return usual


def _escape(view: View, figure: Figure, objective: Objective, usual: Orders) -> Orders | None:
    area = _area(view, objective)
    if objective.side == figure.side:
        if objective.who in ("", figure.name):
            return Orders(area, "make for the way out", 16, 2, pressed=True)
        runner = _named(view, objective)
        return Orders(_beside(view, runner), f"keep close to {runner.name}", 2) if runner else None
    runners = [
        foe
        for foe in _fit(view, view.ask.foes(figure.side))
        if foe.side == objective.side and objective.who in ("", foe.name)
    ]
    if not runners:
        return Orders(area, "bar the way out")
    return usual._replace(goal=covering(runners), why="head off the escape")


def _hold(view: View, figure: Figure, objective: Objective, usual: Orders) -> Orders | None:
    area = _area(view, objective)
    others = [
        f for f in _fit(view, view.ask.friends(figure.side)) if f.mask & area and f is not figure
    ]
    held = any(f.mask & area for f in _fit(view, view.ask.foes(figure.side)))
    if objective.side == figure.side:
        prize = 0.02 if others else 0.1 if held else 0.4
        return Orders(area, "take the marked ground", max(usual.haste, 2), prize, pressed=True)
    if others and not held:
        return Orders(_widely(view, area), "guard the marked ground", 1)
    why = "keep the foe from holding the marked ground"
    if held and not others:
        return Orders(area, why, 8, 1, pressed=True)
    return Orders(area, why, 2, 0.02 if others else 0.05)


def _guard(view: View, figure: Figure, objective: Objective, usual: Orders) -> Orders | None:
    ward = _named(view, objective)
    if not ward or ward is figure:
        return None
    if ward.side != figure.side:
        return usual._replace(goal=ward.mask, why=f"make for {ward.name}", haste=usual.haste or 1)
    if usual.haste:
        return None
    return Orders(_beside(view, ward), f"guard {ward.name}", 3)


def _beside(view: View, figure: Figure) -> int:
    return view.board.grid.grown(figure.mask)


def _widely(view: View, area: int) -> int:
    return view.board.grid.flood(area, 3).reached


_ASKS = (("escape", _escape), ("hold", _hold), ("protect", _guard), ("fell", _guard))
