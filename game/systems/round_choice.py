"""What a figure's one attack of the round could be used for now, and what it could be kept for."""

from typing import NamedTuple

from game.core.action import Action
from game.core.decision import Decision
from game.core.figure import squares_between
from game.core.scenario import PHASES
from game.rules.defence.parry import may_parry
from game.rules.movement.meet_charge import ID as MEET_CHARGE
from game.rules.round.phases import Turn
from game.systems.danger import Dangers, Work
from game.systems.view import View


class Use(NamedTuple):
    """An action that would be open, and the figures that it could be aimed at."""

    action: Action
    targets: tuple[int, ...]


class RoundChoice(NamedTuple):
    """All as things stand: nobody is supposed to move first."""

    now: tuple[Action, ...]  # those that would use the attack at this turn
    left: tuple[Action, ...]  # what the move could still be used for, after the first of them
    later: tuple[Use, ...]  # what the attack could be kept for, in its own turns
    meets: tuple[int, ...]  # the foes whose charge it could meet
    parries: tuple[int, ...]  # and those whose blow it could parry


def round_choice(decision: Decision, view: View) -> Work[RoundChoice | None]:
    """None if this turn cannot use the attack, or there is nothing to keep it for."""
    figure = decision.figure
    pointless = "" if view.contacts(figure) else "withdraw"
    now = tuple(a for a in _worthwhile(decision) if a.uses_attack and a.id != pointless)
    if decision.kind != "turn" or figure.is_horse or not now:
        return None
    yield
    world = view.copy_of_world()
    phases = () if world.by_sides else PHASES[PHASES.index(view.phase) + 1 :]

    def turn(phase: str) -> Decision:
        world.phase = phase
        return Decision(world, Turn(figure.id))

    later: dict[str, Use] = {}
    for phase in phases:
        yield
        for action in _worthwhile(coming := turn(phase)):
            if action.uses_attack and action not in now and action.id != pointless:
                yield
                later.setdefault(action.id, Use(action, _targets(coming, action)))
    attacks = yield from Dangers(view, figure, this_round=True).attacks(figure.at)
    meets = (
        attack.foe
        for attack in attacks
        if any(r.figure == figure.id and r.rule == MEET_CHARGE for r in attack.preview.risks)
    )
    parries = (
        attack.foe
        for attack in attacks
        if (blow := attack.preview.attack) and may_parry(world, blow)
    )
    choice = RoundChoice(
        now, (), tuple(later.values()), tuple(dict.fromkeys(meets)), tuple(dict.fromkeys(parries))
    )
    if not (choice.later or choice.meets or choice.parries):
        return None
    yield
    turn(view.phase).answer(now[0], next(decision.options(now[0].id)))
    left = _worthwhile(turn(view.phase if world.by_sides else "movement"))
    return choice._replace(left=tuple(action for action in left if action.uses_move))


def _worthwhile(decision: Decision) -> list[Action]:
    return list(filter(decision.is_worthwhile, decision.open_actions))


def _targets(decision: Decision, action: Action) -> tuple[int, ...]:
    """The nearest first. A rider stands for his horse."""
    world, me = decision.world, decision.figure
    commands = decision.options(action.id) if action.aim == "figure" else ()
    figures = {world.figures[command.target] for command in commands if command.target}
    found = {figure.rider or figure for figure in figures}
    return tuple(f.id for f in sorted(found, key=lambda f: (squares_between(me, f), f.id)))
