"""Standing orders on the screen: their marks, their menus, and why a figure is not asked."""

from functools import partial
from typing import get_args

from pygame import Rect

from game.core.figure import Figure
from game.match.orders import Advance, Order, PassPhase, PlayForMe
from game.match.orders.play_for_me import Span
from game.match.pace import why_skipped
from game.ui.art import icon
from game.ui.board import Aim, Badge, Marks
from game.ui.choices import Choices
from game.ui.coach import PASS_PHASE
from game.ui.screens.battle.flow import Flow
from game.ui.screens.battle.header import point_out
from game.ui.toolkit import Item, Ui, cut_right, rows

FOR_ME_KEY = "j"
_BADGE = "#12907a"
_PASS_TIP = (
    "Skips all your figures in this phase, but those that have an order of their own. "
    "It breaks off at anything new."
)
_ADVANCE_TIP = (
    "All your figures that have no order walk towards the foe, round after round, until one can "
    "attack or turn undead, would come within a charge, is wounded or sees somebody new. Press it "
    "again to go on: after a halt for a charge, they all go on for the rest of the phase."
)
_FOR_ME_TIP = "The computer plays your figures as the hints would, until you press Halt."
_SPANS: dict[Span, tuple[str, str]] = {
    "phase": ("This phase", "Breaks off at a wound or a new foe. J does this too."),
    "round": ("This round", "The answers to a foe's blows stay yours."),
    "battle": ("The whole battle", "Every choice, until you press Halt."),
}
_KEEP = "A figure keeps at its foe, walks on if it is sent far, and stays put if it is skipped."
_ONCE = "Every figure is asked in every round."


def side_buttons(ui: Ui, room: Rect, flow: Flow, choices: Choices, disabled: str | None) -> None:
    """Draws the orders that go to a whole side."""
    match, view, side = flow.match, choices.view, choices.decision.side
    first, second, *third = rows(room, 2 if flow.coach else 3, 2)
    small = partial(ui.button, face="bold", size=13, disabled=disabled)

    def play_for_me(span: Span) -> None:
        flow.give(PlayForMe.begin(view, [f for f in view.figures if f.side == side], span))

    if small(first, "Pass phase", key="p", tip=_PASS_TIP):
        flow.give(PassPhase.begin(view, match.unordered(side)))
    point_out(ui, flow, first, PASS_PHASE)
    if small(second, "Advance", key="a", tip=_ADVANCE_TIP):
        flow.give(Advance.begin(view, match.unordered(side), match.halt))
    if third and small(third[0], "Play for me", tip=_FOR_ME_TIP):
        spans = ((span, *_SPANS[span]) for span in get_args(Span))
        ui.menu([Item(label, partial(play_for_me, s), note=n) for s, label, n in spans], third[0])
    elif third and ui.key(FOR_ME_KEY):
        play_for_me("phase")


def list_button(ui: Ui, line: Rect, flow: Flow, choices: Choices) -> None:
    """Draws the button that lists the side's orders, each to be withdrawn by a click."""
    match, view = flow.match, choices.view
    ordered = [
        (figure, order)
        for figure in view.figures
        if figure.side == choices.decision.side and not figure.ridden
        if (order := match.orders.of(figure.id))
    ]
    spot, label = cut_right(line, 78, 6), f"Orders: {len(ordered)}" if ordered else "Orders"
    tip = "Withdraw an order, or have every figure asked in every round."
    if not ui.button(spot, label, name="Orders", face="bold", size=13, tip=tip):
        return
    keep = match.habits().keep_attacking

    def switch() -> None:
        flow.set_habit(ui, "keep_attacking", not keep)
        flow.withdraw(*(figure.id for figure, order in ordered if keep and order.implied))

    items = [
        Item(
            f"Turn standing orders {'off' if keep else 'on'}", switch, note=_ONCE if keep else _KEEP
        )
    ]
    if len(ordered) > 1:
        items.append(Item("Withdraw all", partial(flow.withdraw, *(f.id for f, _ in ordered))))
    items += [
        Item(
            f"Withdraw: {figure.name} {order.words(figure, view)}",
            partial(flow.withdraw, figure.id),
            icon=icon(order.icon, ui.pixels(22)) if order.icon else None,
        )
        for figure, order in ordered
    ]
    ui.menu(items, spot)


def shown_order(flow: Flow, figure: Figure | None) -> Order | None:
    """Its order, if whoever has the mouse may know of it."""
    if not figure or (figure.side != flow.seats.viewer and flow.seats.have_secrets):
        return None
    return flow.shown_orders.get((figure.rider or figure).id)


def mark_orders(marks: Marks, flow: Flow, pointed: Figure | None) -> None:
    """Marks each figure that has an order, and shows where that of the one pointed at leads."""
    shared = not flow.seats.have_secrets
    for entity, each in flow.shown_orders.items():
        figure = flow.view.figure(entity)
        if (
            each.icon
            and figure
            and not figure.ridden
            and (shared or figure.side == flow.seats.viewer)
        ):
            marks.orders[entity] = Badge(each.icon, _BADGE)
    if pointed and (order := shown_order(flow, pointed)):
        rider = (pointed.rider or pointed).id
        if flow.view.figure(target := order.target_of(rider)):
            marks.aims.append(Aim(rider, target, arc=order.icon == "shoot"))
        elif goal := order.goal_of(rider):
            marks.aims.append(Aim(rider, goal, arc=False))


def standing_of(flow: Flow, figure: Figure) -> str:
    """Why one of a person's figures is not the one being asked."""
    view, figure = flow.view, figure.rider or figure
    if order := shown_order(flow, figure):
        return f"{figure.name} {order.words(figure, view)}."
    turn = view.rehearse(figure, view.phase)
    if not figure.ready and (refusal := turn.bar("move")):
        return refusal.reason
    if why := why_skipped(turn, view, flow.match.habits(figure.side)):
        return why.text
    waits = figure.id in view.ask.waiting()
    return f"{figure.name}'s turn in this phase {'is still to come' if waits else 'is over'}."
