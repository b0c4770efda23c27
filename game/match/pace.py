"""Which of a person's decisions are answered unasked, so that only a real choice stops play."""

from msgspec import Struct

from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.facts import Note, label
from game.core.figure import Figure
from game.core.scenario import PHASES
from game.rules.ending.objectives import in_area
from game.rules.round.side_initiative import TURN_BEGUN
from game.systems.view import View

# The habit that answers each kind of reaction.
HABIT_OF = {
    "parry": "parry",
    "meet-charge": "meet_charge",
    "shield-sacrifice": "shield_sacrifice",
    "extra-attack": "extra_attack",
}

_DOOMED = 2 / 3  # the chance to fall at which a shield is not worth keeping for a later hit
_TO_BE_ASKED = "Click the phase, at the top, to be asked."
_SPENT = label("orders", "spent", "{name} is skipped: there is nothing left to do this round.")
_IDLE = label("orders", "idle", "{name} is skipped: there is nothing to do in this phase.")
_MINOR = label(
    "orders", "minor", f"{{name}} is skipped: only minor things could be done. {_TO_BE_ASKED}"
)
_LOCKED_IN = label(
    "orders", "locked-in",
    f"{{name}} is skipped, having struck: to leave would draw a free attack. {_TO_BE_ASKED}",
)  # fmt: skip


class Habits(Struct, frozen=True):
    """Each standing answer is auto, always, ask or never."""

    stop_phases: tuple[str, ...] = ()
    parry: str = "auto"
    meet_charge: str = "auto"
    shield_sacrifice: str = "auto"
    extra_attack: str = "auto"
    keep_attacking: bool = True  # a blow or a shot is an order to keep at that foe


def flagged(phase: str, habits: Habits) -> bool:
    """Whether the phase is set to stop. Side initiative has one phase, which any flag stops."""
    return phase in habits.stop_phases or (phase == "action" and bool(habits.stop_phases))


def standing_answer(decision: Decision, view: View, habits: Habits) -> Command | None:
    """What the player would say anyway. None if the player must be asked."""
    if decision.kind == "begin":
        return PASS
    if decision.kind == "turn":
        return _turn(decision, view, habits)
    if decision.kind not in HABIT_OF:
        return None
    answer = getattr(habits, HABIT_OF[decision.kind])
    if answer in ("ask", "never"):
        return PASS if answer == "never" else None
    options = _answers(decision)
    if not options:
        return None
    if answer == "always":
        return options[0]
    if decision.kind == "parry":
        return None if _could_fell(decision, view) and not _will_strike(decision, view) else PASS
    if decision.kind == "shield-sacrifice":
        if decision.threat and decision.threat.fells(decision.figure.health.hp) >= _DOOMED:
            return options[0]
        return None if _could_fell(decision, view) else PASS
    if decision.kind == "meet-charge" and must_get_away(decision.figure, view):
        return None  # the blow would use the attack that a withdrawal or a run needs
    if decision.rule == "free-attack":
        held = decision.figure.wields
        if options[0].item and held and held.missile:
            return PASS  # the bow is worth more than one blow
        if _has_all_to_come(decision.figure, view):
            return None  # the blow would bar a run, a charge or a withdrawal
    if options[0].item or options[0].action == "throw":
        return None  # something would have to be dropped or spent
    # A monster's later natural attacks come with the foe of its first at their head.
    carries_on = decision.rule == "action-economy"
    return options[0] if carries_on or len(_opponents(options, view)) == 1 else None


def why_skipped(decision: Decision, view: View, habits: Habits) -> Note | None:
    """Why a turn is not worth a stop, or None if it is."""
    figure = decision.figure
    anything = any(not (action.incidental or action.free) for action in decision.open_actions)
    if anything and flagged(view.phase, habits):
        return None
    if decision.worthwhile:
        return _LOCKED_IN.of(figure.name) if _locked_in(decision, view) else None
    spent = figure.spent.attack and figure.spent.move
    return (_MINOR if anything else _SPENT if spent else _IDLE).of(figure.name)


def _turn(decision: Decision, view: View, habits: Habits) -> Command | None:
    if why_skipped(decision, view, habits):
        return PASS
    figure = decision.figure
    if not figure.is_horse or habits.extra_attack == "ask" or flagged(view.phase, habits):
        return None
    # A horse that kicks cannot move, so it kicks only when its rider has chosen to stay and fight.
    rider = figure.rider
    if habits.extra_attack == "auto" and rider and rider.ready and not rider.spent.attack:
        return None if rider in _yet_to_act(view) else PASS
    return PASS if habits.extra_attack == "never" else next(iter(_answers(decision)), PASS)


def _locked_in(decision: Decision, view: View) -> bool:
    """It has struck, could only walk off under a free attack, and has no reason to."""
    figure = decision.figure
    if not (figure.spent.attack and view.pinned(figure) and view.ask.is_armed(figure)):
        return False
    wants_room = figure.mount or view.ask.spells(figure)
    if wants_room or 2 * figure.health.hp <= figure.health.most:
        return False
    own = {friend.name for friend in view.figures if friend.side == figure.side}
    for objective, *_ in view.objectives():
        elsewhere = objective.kind == "hold" and not in_area(figure, objective)
        guards = objective.who in own  # whether its side must protect him, or the foe fell him
        if elsewhere or guards or objective.kind == "escape":
            return False
    worth = filter(decision.is_worthwhile, decision.open_actions)
    return all(action.id == "move" for action in worth)


def _answers(decision: Decision) -> list[Command]:
    """The likeliest first, and plain damage before any other intent."""
    actions = [a for a in decision.open_actions if not (a.free or a.id in ("pass", "switch"))]
    options = [command for action in actions for command in decision.options(action.id)]
    return sorted(options, key=lambda command: bool(command.intent))


def _opponents(options: list[Command], view: View) -> set[int]:
    """Rider and horse are one."""
    targets = (view.figure(command.target) for command in options)
    return {(target.rider or target).id for target in targets if target}


def _could_fell(decision: Decision, view: View) -> bool:
    threat = decision.threat
    if not threat:
        return False
    return bool(threat.disabling) or threat.most_damage >= decision.figure.health.hp


def must_get_away(figure: Figure, view: View) -> bool:
    """Whether it has yet to move, and the battle turns on its escape or its life."""
    return figure in _yet_to_act(view) and any(
        objective.side == figure.side
        and objective.kind in ("escape", "protect")
        and objective.who in ("", figure.name)
        for objective, *_ in view.objectives()
    )


def _has_all_to_come(figure: Figure, view: View) -> bool:
    """Whether it has spent nothing, and its turn to move is still ahead."""
    spent = figure.spent
    side_waits = view.phase == "action" and TURN_BEGUN not in spent.marks
    ahead = side_waits or figure.id in view.ask.waiting()
    return ahead and not (spent.attack or spent.move or spent.extras)


def _yet_to_act(view: View) -> list[Figure]:
    return view.order(None)


def _will_strike(decision: Decision, view: View) -> bool:
    """Whether parrying would cost the figure a blow that it could still strike this round."""
    figure, threat, phase = decision.figure, decision.threat, view.phase
    if phase == "movement":
        if threat and threat.kind == "charge":
            return view.uses("meet-charge")
        return figure in _yet_to_act(view) and not view.rehearse(figure, phase).bar("charge")
    if phase == "melee" and figure not in _yet_to_act(view):
        return False
    if phase in PHASES[: PHASES.index("melee")]:
        return True
    return not view.rehearse(figure, "melee").bar("attack")
