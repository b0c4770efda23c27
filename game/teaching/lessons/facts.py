"""The numbers and answers in a lesson's text, asked of the engine."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from game.core.board import FEET
from game.core.commands import PASS, Command, Preview, Refusal
from game.core.events import AttackRolled, Cast, Checked, Damaged, Event
from game.core.figure import Figure, squares_between
from game.core.forecast import Forecast, Modifier
from game.systems.battle import Battle
from game.systems.view import View
from game.teaching.lessons import commands
from game.teaching.lessons.commands import command_for, decisions_ahead, named
from game.teaching.lessons.model import Fact, Order, Text, Unplayable
from game.teaching.wording import percent

E = TypeVar("E", bound=Event)


def _total(parts: Iterable[Modifier]) -> int:
    return sum(part.value for part in parts)


def _signed(parts: Iterable[Modifier]) -> str:
    return f"{total:+d}" if (total := _total(parts)) else "0"


def _ranges(figure: Figure) -> str:
    if not (figure.wields and figure.wields.ranges):
        raise Unplayable(f"{figure.name} holds no missile weapon, so has no ranges")
    return " / ".join(f"{feet}'" for feet in figure.wields.ranges)


FIGURE_FACTS: dict[str, Callable[[View, Figure], object]] = {
    "ac": lambda view, figure: _total(view.armour_class(figure)),
    "base": lambda view, figure: view.base_number(figure),
    "move": lambda view, figure: f"{_total(view.move(figure))}'",
    "hp": lambda view, figure: figure.health.hp,
    "level": lambda view, figure: figure.nature.level,
    "dex": lambda view, figure: figure.nature.abilities["dex"],
    "str": lambda view, figure: figure.nature.abilities["str"],
    "cha": lambda view, figure: figure.nature.abilities["cha"],
    "ranges": lambda view, figure: _ranges(figure),
    "sr": lambda view, figure: figure.wields.size_rating if figure.wields else 0,
}
ATTACK_FACTS: dict[str, Callable[[Forecast], object]] = {
    "need": lambda forecast: forecast.need,
    "plain": lambda forecast: forecast.base - forecast.ac,
    "chance": lambda forecast: percent(forecast.chance),
    "modifier": lambda forecast: _signed(forecast.modifiers),
    "damage": lambda forecast: (
        f"({forecast.damage}) × {forecast.times}" if forecast.times > 1 else forecast.damage
    ),
    "dice": lambda forecast: forecast.weapon_dice,
    "extra": lambda forecast: _signed(forecast.damage_modifiers),
    "earns": lambda forecast: forecast.earns_from or "Never",
}
ORDER_FACTS = (*ATTACK_FACTS, "can", "feet", "apart", "check", "save")
PAST_FACTS: dict[str, Callable[[Battle], object]] = {
    "roll": lambda battle: _latest(battle, AttackRolled).roll,
    "dealt": lambda battle: _latest(battle, Damaged).amount,
    "checked": lambda battle: _latest(battle, Checked).roll,
    "needed": lambda battle: _latest(battle, Checked).need,
}
KINDS = (*FIGURE_FACTS, *ORDER_FACTS, *PAST_FACTS, "first", "which")


def with_facts(text: Text, battle: Battle) -> Text:
    """The text with each fact's value filled in. Raises Unplayable if one has none."""
    return tuple(
        replace(phrase, text=str(_value(phrase.fact, battle)), fact=None) if phrase.fact else phrase
        for phrase in text
    )


def _value(fact: Fact, battle: Battle) -> object:
    if fact.kind in FIGURE_FACTS:
        return FIGURE_FACTS[fact.kind](battle.view(), named(battle, fact.name))
    if fact.kind in PAST_FACTS:
        return PAST_FACTS[fact.kind](battle)
    if fact.kind == "first":
        return battle.view().name(_foreseen(fact.orders, battle, AttackRolled, Cast).actor)
    if fact.kind == "which":
        return _which(fact.orders, battle)
    order = fact.orders[0]
    if fact.kind == "save":
        return _foreseen(fact.orders, battle, Checked).need
    if fact.kind == "apart" and order.target:
        return f"{FEET * squares_between(named(battle, order.who), named(battle, order.target))}'"
    if fact.kind == "apart":
        raise Unplayable(f"'{order.written}' names no target to be apart from")
    if fact.kind == "can":
        return "No" if refusal_of(order, battle) else "Yes"
    preview = preview_of(order, battle)
    if fact.kind == "feet":
        return f"{preview.feet}'"
    if fact.kind == "check":
        return percent(preview.chance)
    if not preview.forecasts:
        raise Unplayable(f"'{order.written}' makes no attack roll, so it has no {fact.kind}")
    forecast = preview.forecasts[0]
    if fact.kind in ATTACK_FACTS:
        return ATTACK_FACTS[fact.kind](forecast)
    return _signed(modifier for modifier in forecast.modifiers if modifier.rule == fact.kind)


def _latest(battle: Battle, kind: type[E]) -> E:
    for event in reversed(battle.events):
        if isinstance(event, kind):
            return event
    raise Unplayable("the text speaks of a roll that has not been made yet")


def preview_of(order: Order, battle: Battle) -> Preview:
    """The order's preview at the first chance to give it, if everyone passes till then."""
    for _, decision in decisions_ahead(battle, commands.last_round_for(battle, order)):
        if command := command_for(order, decision):
            return decision.preview(command)
    raise impossible(order, battle)


def impossible(order: Order, battle: Battle) -> Unplayable:
    refusal = refusal_of(order, battle)
    return Unplayable(f"'{order.written}' cannot be done. {refusal.reason if refusal else ''}")


def refusal_of(order: Order, battle: Battle) -> Refusal | None:
    """Why the order cannot be obeyed in this round, or in the one that it names."""
    figure, view = named(battle, order.who), battle.view()
    target = named(battle, order.target).id if order.target else 0
    command = Command(order.action, target, order.square, order.item, order.intent)
    refusals = []
    for twin, decision in decisions_ahead(battle, order.round or view.round):
        if command_for(order, decision):
            return None
        if commands.is_due(order, decision):
            refusals.append(decision.refusal(command))
        elif order.round in (0, twin.world.round) and order.phase == twin.world.phase:
            refusals.append(twin.view().rehearse(figure, order.phase).refusal(command))
    if not refusals:
        refusals.append(view.rehearse(figure, order.phase or view.phase).refusal(command))
    clearest = sorted(filter(None, refusals), key=lambda refusal: refusal.rule == "phases")
    return clearest[0] if clearest else Refusal("phases", f"{order.who} has no turn for it.")


def _foreseen(orders: tuple[Order, ...], battle: Battle, *kinds: type[E]) -> E:
    """The first event of these kinds, if each gave his order as soon as he could."""
    for twin, decision in decisions_ahead(battle, battle.world.round + commands.LOOK_AHEAD):
        for event in twin.apply(commands.first_obeyed(orders, decision) or PASS):
            if isinstance(event, kinds):
                return event
    raise Unplayable(f"nobody would roll: '{orders[0].written}' cannot be done, or asks no roll")


def _which(orders: tuple[Order, ...], battle: Battle) -> str:
    """The target of the only order that can be obeyed."""
    possible = [order for order in orders if not refusal_of(order, battle)]
    if len(possible) != 1:
        raise Unplayable(f"just one of the orders should be possible, and {len(possible)} are")
    return possible[0].target or possible[0].who
