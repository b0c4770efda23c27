"""Free play: standing orders for either side, and the odds of a plan."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.ai.levels import player_for
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.dice import DiceState, derive
from game.core.events import Event
from game.core.scenario import Scenario
from game.core.world import Snapshot
from game.systems.battle import Battle
from game.teaching.lessons.commands import first_obeyed, obeys
from game.teaching.lessons.goals import is_met
from game.teaching.lessons.model import Plan, Step


def with_honest_dice(snapshot: Snapshot, seed: int) -> Snapshot:
    return replace(snapshot, dice=DiceState(derive(seed, 1)))


def foes_command(step: Step, battle: Battle, decision: Decision) -> Command:
    command = first_obeyed(step.foe, decision)
    if command or not step.level:
        return command or PASS
    player = player_for(step.level, battle.seed, battle.world.dice.rolled)
    return player.choose(decision, battle.view(decision.side)).command


def idea_behind(command: Command, step: Step, decision: Decision) -> Plan | None:
    signs = ((plan, sign) for plan in step.plans for sign in plan.signs)
    return next((plan for plan, sign in signs if obeys(command, sign, decision)), None)


def outcome(step: Step, battle: Battle, side: str, events: Sequence[Event]) -> bool | None:
    """Whether free play has been won, or None while it goes on."""
    if all(is_met(goal, battle, side, events) for goal in step.goals):
        return True
    return None if battle.decision else False


def trials(
    step: Step, plan: Plan, side: str, scenario: Scenario, start: Snapshot
) -> Iterator[bool]:
    """Whether the plan wins, with one set of honest dice after another, for ever."""
    battle = Battle(scenario, record=False, start=start)
    while True:
        battle.seed += 1
        battle.load(with_honest_dice(start, battle.seed))
        events: list[Event] = []
        while (won := outcome(step, battle, side, events)) is None:
            decision = battle.decision
            assert decision
            if decision.side == side:
                events += battle.apply(first_obeyed(plan.orders, decision) or PASS)
            else:
                events += battle.apply(foes_command(step, battle, decision))
        yield won
