"""The numbers and answers in a lesson's text, asked of the engine."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from game.core.commands import Command, Preview, Refusal
from game.core.events import AttackRolled, Cast, Checked, Damaged, Event
from game.core.figure import Figure
from game.core.forecast import Forecast, Modifier
from game.systems.battle import Battle
from game.systems.view import View
from game.teaching.lessons.commands import (
    LOOK_AHEAD,
    command_for,
    decisions_ahead,
    first_obeyed,
    horizon,
    is_due,
    named,
)
from game.teaching.lessons.model import Fact, Order, Text, Unplayable
from game.teaching.wording import percent

E = TypeVar("E", bound=Event)


def _total(parts: Iterable[Modifier]) -> int:
    return sum(part.value for part in parts)


def _signed(parts: Iterable[Modifier]) -> str:
    return f"{total:+d}" if (total := _total(parts)) else "0"


OF_A_FIGURE: dict[str, Callable[[View, Figure], object]] = {
    "ac": lambda view, figure: _total(view.armour_class(figure)),
    "base": lambda view, figure: view.base_number(figure),
    "move": lambda view, figure: f"{_total(view.move(figure))}'",
    "hp": lambda view, figure: figure.health.hp,
    "level": lambda view, figure: figure.nature.level,
    "dex": lambda view, figure: figure.nature.abilities["dex"],
    "str": lambda view, figure: figure.nature.abilities["str"],
    "cha": lambda view, figure: figure.nature.abilities["cha"],
    "sr": lambda view, figure: figure.wields.size_rating if figure.wields else 0,
}
OF_A_BLOW: dict[str, Callable[[Forecast], object]] = {
    "need": lambda blow: blow.need,
    "plain": lambda blow: blow.base - blow.ac,
    "chance": lambda blow: percent(blow.chance),
    "modifier": lambda blow: _signed(blow.modifiers),
    "damage": lambda blow: f"({blow.damage}) × {blow.times}" if blow.times > 1 else blow.damage,
    "dice": lambda blow: blow.weapon_dice,
    "extra": lambda blow: _signed(blow.damage_modifiers),
    "earns": lambda blow: blow.earns_from or "Never",
}
OF_AN_ORDER = (*OF_A_BLOW, "can", "feet", "check")
OF_THE_PAST: dict[str, Callable[[Battle], object]] = {
    "roll": lambda battle: _latest(battle, AttackRolled).roll,
    "dealt": lambda battle: _latest(battle, Damaged).amount,
    "checked": lambda battle: _latest(battle, Checked).roll,
    "needed": lambda battle: _latest(battle, Checked).need,
}
KINDS = (*OF_A_FIGURE, *OF_AN_ORDER, *OF_THE_PAST, "first")


def told(text: Text, battle: Battle) -> Text:
    """With each fact worked out. Raises Unplayable if one cannot be."""
    return tuple(
        replace(phrase, text=str(_value(phrase.fact, battle)), fact=None) if phrase.fact else phrase
        for phrase in text
    )


def _value(fact: Fact, battle: Battle) -> object:
    if fact.kind in OF_A_FIGURE:
        return OF_A_FIGURE[fact.kind](battle.view(), named(battle, fact.name))
    if fact.kind in OF_THE_PAST:
        return OF_THE_PAST[fact.kind](battle)
    if fact.kind == "first":
        return _first(fact.orders, battle)
    order = fact.orders[0]
    if fact.kind == "can":
        return "No" if refusal_of(order, battle) else "Yes"
    preview = preview_of(order, battle)
    if fact.kind == "feet":
        return f"{preview.feet}'"
    if fact.kind == "check":
        return percent(preview.chance)
    if not preview.forecasts:
        raise Unplayable(f"'{order.written}' makes no attack roll, so it has no {fact.kind}")
    blow = preview.forecasts[0]
    if fact.kind in OF_A_BLOW:
        return OF_A_BLOW[fact.kind](blow)
    return _signed(modifier for modifier in blow.modifiers if modifier.rule == fact.kind)


def _latest(battle: Battle, kind: type[E]) -> E:
    for event in reversed(battle.events):
        if isinstance(event, kind):
            return event
    raise Unplayable("the text speaks of a roll that has not been made yet")


def preview_of(order: Order, battle: Battle) -> Preview:
    """At the first chance to give the order, if nobody does anything until then."""
    for _, decision in decisions_ahead(battle, horizon(battle, order)):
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
        if is_due(order, decision):
            refusals.append(decision.refusal(command))
        elif order.round in (0, twin.world.round) and order.phase == twin.world.phase:
            refusals.append(twin.view().rehearse(figure, order.phase).refusal(command))
    if not refusals:
        refusals.append(view.rehearse(figure, order.phase or view.phase).refusal(command))
    telling = sorted(filter(None, refusals), key=lambda refusal: refusal.rule == "phases")
    return telling[0] if telling else Refusal("phases", f"{order.who} has no turn for it.")


def _first(orders: tuple[Order, ...], battle: Battle) -> str:
    """Who would roll to hit or cast first, if each gave his order as soon as he could."""
    for twin, decision in decisions_ahead(battle, battle.world.round + LOOK_AHEAD):
        seen = twin.apply(first_obeyed(orders, decision) or Command("pass"))
        for event in seen:
            if isinstance(event, AttackRolled | Cast):
                return twin.view().name(event.actor)
    raise Unplayable(f"nobody would strike: '{orders[0].written}' cannot be done")
