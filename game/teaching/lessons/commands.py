"""Turns a lesson's orders into the engine's commands, and recognises them when given."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from game.ai.levels import player_for
from game.core.board import Square, distance
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import Figure
from game.rules.gear import kit
from game.systems.battle import Battle
from game.teaching.lessons.model import Order, Step

RISKY_INTENTS = ("unhorse", "quick")  # intents that an order has only if it says so
STRIKE = Order("anyone attack", "", "attack")
LOOK_AHEAD = 2  # rounds that may go by before an order's time comes


def named(battle: Battle, name: str) -> Figure:
    return next(figure for figure in battle.world.figures.values() if figure.name == name)


def is_due(order: Order, decision: Decision) -> bool:
    """Whether the order's figure, phase, round and kind are those of the decision."""
    world = decision.world
    return (
        order.who in ("", decision.figure.name)
        and order.phase in ("", world.phase)
        and order.round in (0, world.round)
        and order.kind in ("", decision.kind)
    )


def obeys(command: Command, order: Order, decision: Decision) -> bool:
    """Whether giving the command at this decision carries out the order."""
    if command.action != order.action or not is_due(order, decision):
        return False
    if order.toward:
        return command.square in nearest_squares(order, decision)
    return order.square in (None, command.square) and _matches(command, order, decision)


def _matches(command: Command, order: Order, decision: Decision) -> bool:
    """In everything but the square."""
    world, item = decision.world, command.item
    if command.action == "pick_up":
        item = next((it.id for key, _, it in kit.loose_items(world) if key == command.target), "")
    elif command.action == "throw" and not item and decision.figure.wields:
        item = decision.figure.wields.id
    return (
        order.item in ("", item)
        and (not order.target or order.target == _target_of(command, decision))
        and (
            command.intent == order.intent or not (order.intent or command.intent in RISKY_INTENTS)
        )
    )


def _target_of(command: Command, decision: Decision) -> str:
    """The name of its target or, for an answer to a blow, of whoever strikes that."""
    threat = None if command.target else decision.threat
    target = decision.world.figures.get(threat.attacker if threat else command.target)
    return target.name if target else ""


def nearest_squares(order: Order, decision: Decision) -> list[Square]:
    """The move's destinations that are nearest, on foot, to the figure it heads toward."""
    world, ends = decision.world, decision.destinations(order.action)
    mark = next(figure for figure in world.figures.values() if figure.name == order.toward)
    if not ends or not mark.present or mark.undetected:
        return []
    grid = world.board.grid
    here = decision.figure.mask
    ring = grid.flood(mark.mask, goal=ends | here).rings[-1]
    squares = [] if ring & here else grid.squares(ring & ends)
    return sorted(squares, key=lambda square: abs(square[1] - mark.at[1]))


def _candidates(order: Order, decision: Decision) -> Iterator[Command]:
    if order.toward:
        yield from (
            Command(order.action, square=square) for square in nearest_squares(order, decision)
        )
        return
    options: Iterable[Command] = decision.options(order.action)
    if order.action in ("attack", "shoot", "second_shot", "throw", "charge") and not order.target:
        figures, at = decision.world.figures, decision.figure.at
        options = sorted(options, key=lambda each: distance(at, figures[each.target].at))
    for command in options:
        if _matches(command, order, decision):
            yield replace(command, square=order.square) if order.square else command


def command_for(order: Order, decision: Decision) -> Command | None:
    """A legal command that carries out the order at this decision, if there is one."""
    if not is_due(order, decision):
        return None
    return next((c for c in _candidates(order, decision) if not decision.refusal(c)), None)


def first_obeyed(orders: Iterable[Order], decision: Decision) -> Command | None:
    return next(filter(None, (command_for(order, decision) for order in orders)), None)


def foes_command(step: Step, battle: Battle, decision: Decision) -> Command:
    command = first_obeyed(step.foe, decision)
    if command or not step.level:
        return command or PASS
    player = player_for(step.level, battle.seed, battle.world.dice.rolled)
    return player.choose(decision, battle.view(decision.side)).command


def order_of(command: Command, decision: Decision) -> Order:
    """The order to do the same at the same moment, in a battle whose dice fall otherwise."""
    world = decision.world
    return Order(
        command.action, decision.figure.name, command.action, _target_of(command, decision),
        command.square, "", command.item, command.intent, world.phase, world.round, decision.kind,
    )  # fmt: skip


def decisions_ahead(battle: Battle, last_round: int) -> Iterator[tuple[Battle, Decision]]:
    """Yields a copy of the battle at each decision. It passes unless the caller acts."""
    twin = Battle(battle.scenario, battle.seed, record=False, start=battle.snapshot())
    while (decision := twin.decision) and twin.world.round <= last_round:
        yield twin, decision
        if twin.decision is decision:
            twin.apply(PASS)


def last_round_for(battle: Battle, order: Order) -> int:
    return order.round or battle.world.round + LOOK_AHEAD


def is_still_to_come(orders: Sequence[Order], battle: Battle) -> bool:
    """Whether the first chance to give any of the orders is at a later decision."""
    ahead = decisions_ahead(battle, last_round_for(battle, orders[0]))
    for waited, (_, decision) in enumerate(ahead):
        timed = (order for order in orders if order.phase and is_due(order, decision))
        if first_obeyed(orders, decision) or any(timed):
            return waited > 0
    return False
