"""What a preview leaves out, found by trying the command on a copy of the battle."""

from typing import NamedTuple

from game.core.commands import PASS, Command, Preview, Refused
from game.core.decision import Decision
from game.core.forecast import Forecast
from game.systems.battle import imagine
from game.systems.view import View


class Foresight(NamedTuple):
    seen: bool = False  # it is sure to reveal a figure that is undetected
    unarmed: bool = False  # it throws away the weapon in hand, and none takes its place
    escapes: bool = False  # it ends with the figure away, as an objective asks
    parried: Forecast | None = None  # the blow, should its target choose to parry


def foresee(view: View, decision: Decision, command: Command, preview: Preview) -> Foresight:
    me = decision.figure
    strikes = any(blow.attacker == me.id for blow in preview.forecasts)
    flees = preview.route and any(each.kind == "escape" for each in view.scenario.objectives)
    if preview.chance < 1 or not (me.undetected or strikes or flees):
        return Foresight()
    trial = imagine(view, 0)
    try:
        trial.apply(command)
    except Refused:
        return Foresight()
    after = trial.view().figure(me.id)
    seen = bool(me.undetected and after and not after.undetected)
    unarmed = bool(command.action == "throw" and me.wields and after and not after.wields)
    escapes = bool(flees and after and not (after.position or after.down))
    while trial.decision and trial.decision.kind == "meet-charge":
        trial.apply(PASS)
    asked, parried = trial.decision, None
    if asked and asked.kind == "parry" and asked.threat and asked.threat.attacker == me.id:
        parry = next(asked.options("parry"), None)
        parried = next(iter(asked.preview(parry).forecasts), None) if parry else None
    return Foresight(seen, unarmed, escapes, parried)
