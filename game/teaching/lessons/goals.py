"""Whether a step has come out as its lesson says."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from game.core.events import AttackRolled, Checked, Damaged, Event
from game.core.figure import Figure
from game.core.forecast import Forecast, Modifier
from game.core.scenario import PHASES
from game.rules.melee.dismount_attack import Stunned
from game.rules.movement.stand_and_mount import Fumbled
from game.systems.battle import Battle
from game.teaching.lessons.commands import named
from game.teaching.lessons.model import Deadline, Goal, Step

STATES: dict[str, Callable[[Figure], object]] = {
    "down": lambda figure: figure.down,
    "hurt": lambda figure: figure.health.hp < figure.health.most,
    "prone": lambda figure: figure.prone,
    "stunned": lambda figure: figure.get(Stunned),
    "fumbled": lambda figure: figure.get(Fumbled),
    "helpless": lambda figure: figure.helpless,
    "fleeing": lambda figure: figure.fleeing,
    "hidden": lambda figure: figure.undetected,
    "mounted": lambda figure: figure.mount,
    "armed": lambda figure: figure.weapon,
    "shielded": lambda figure: figure.shield,
}


def modifiers_of(forecast: Forecast) -> tuple[Modifier, ...]:
    multiplier = (forecast.multiplier,) if forecast.multiplier else ()
    return (*forecast.modifiers, *forecast.doublings, *forecast.damage_modifiers, *multiplier)


def applied(events: Iterable[Event]) -> Iterator[tuple[str, int | None]]:
    """Each rule that had a hand in these events, with its value if it was a modifier."""
    for event in events:
        yield event.rule, None
        modifiers: Sequence[Modifier] = ()
        if isinstance(event, AttackRolled):
            yield from (("to-hit", None), (event.forecast.kind, None))
            modifiers = modifiers_of(event.forecast)
        elif isinstance(event, Damaged):
            yield "damage", None
        elif isinstance(event, Checked):
            modifiers = event.modifiers
        yield from ((modifier.rule, modifier.value) for modifier in modifiers)


def _is_so(figure: Figure, goal: Goal) -> bool:
    if goal.square:
        return figure.present and figure.at == goal.square
    return bool(STATES[goal.state](figure))


def is_met(goal: Goal, battle: Battle, side: str, events: Sequence[Event]) -> bool:
    """Whether the goal holds, given the battle now and the `events` of the step."""
    if goal.state or goal.square:
        foes = (figure for figure in battle.world.figures.values() if figure.side != side)
        holds = any(
            _is_so(each, goal) for each in ([named(battle, goal.who)] if goal.who else foes)
        )
    elif goal.rule:
        holds = any(
            rule == goal.rule and goal.value in (None, value) for rule, value in applied(events)
        )
    else:
        holds = bool(battle.result and battle.result.winner == side)
    return holds != goal.negated


def outcome(step: Step, battle: Battle, side: str, events: Sequence[Event]) -> bool | None:
    """Whether free play has been won, or None while it goes on."""
    if not all(is_met(goal, battle, side, events) for goal in step.kept):
        return False
    if step.goals and all(is_met(goal, battle, side, events) for goal in step.goals):
        return True
    if battle.decision and not (step.until and _is_past(step.until, battle)):
        return None
    return not step.goals


def _is_past(deadline: Deadline, battle: Battle) -> bool:
    world = battle.world
    later = PHASES[PHASES.index(deadline.phase) + 1 :]
    return world.round > deadline.round or (world.round == deadline.round and world.phase in later)
