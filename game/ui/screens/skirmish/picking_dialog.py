"""The dialog in which two people draft their armies."""

from collections.abc import Callable

from msgspec.structs import replace
from pygame import Rect

from game.core.scenario import Scenario
from game.generator.picking import Picking, draw_pool
from game.teaching.tables import talents
from game.ui.art import miniature
from game.ui.board import look_of
from game.ui.editing import forms
from game.ui.editing.draft import Draft, blank_field, view_of
from game.ui.panels.line_up import side_title
from game.ui.panels.links import livery_of
from game.ui.toolkit import Ui, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_ACROSS, _CARD = 3, 62


class PickingDialog:
    """`then` is called once the armies have been taken."""

    def __init__(self, draft: Draft, budget: int, then: Callable[[], object]) -> None:
        self._draft, self._budget, self._then = draft, budget, then
        self._sides = draft.scenario.sides
        self._deal()

    def _deal(self) -> None:
        content, seed = self._draft.scenario.content, self._draft.new_seed()
        self.picking = Picking(draw_pool(content, self._budget, seed), self._budget, seed % 2)
        self._views = []  # of the whole pool, in each side's colours
        for side in self._sides:
            units = tuple(replace(each.named, side=side.id) for each in self.picking.pool)
            self._views.append(
                view_of(Scenario("", blank_field(2, 2), content, self._sides, units))
            )

    def frame(self, ui: Ui) -> None:
        picking, scenario = self.picking, self._draft.scenario
        body = ui.modal("Draft: pick in turn", 940, 500)
        foot, turn = cut_bottom(body, 38, 8), picking.turn
        for player, spot in enumerate(columns(cut_top(body, 48, 8), 2, 12)):
            self._army(ui, spot, player, player == turn)
        for place, spot in enumerate(forms.cells(body, len(picking.pool), _ACROSS, _CARD)):
            self._card(ui, spot, place, turn)
        why = None if turn is None else "Pick until neither side can afford any more."
        if ui.button(
            cut_right(foot, 170, 10), "Take them", primary=True, key="enter", disabled=why
        ):
            armies = {s.id: [r.named for r in picking.army(n)] for n, s in enumerate(self._sides)}
            with forms.refusing(ui):
                self._draft.replace_armies(armies)
                ui.close(self)
                self._then()
        if ui.button(cut_right(foot, 110, 10), "Cancel") or ui.back():
            ui.close(self)
        why = None if picking.taken else "Nobody has picked yet."
        if ui.button(cut_left(foot, 130, 10), "Put back", key="ctrl+z", disabled=why):
            picking.undo()
        why = "The picking has begun." if picking.taken else None
        if ui.button(cut_left(foot, 130, 14), "New pool", disabled=why):
            self._deal()
        if turn is None:
            ui.text(foot, "Neither side can afford any more.", 16, theme.GOLD, "italic")
        else:
            side = self._sides[turn]
            words = f"{side.title}, click a figure."
            ui.text(foot, words, 16, livery_of(scenario, side.id).text, "bold")

    def _army(self, ui: Ui, rect: Rect, player: int, to_pick: bool) -> None:
        side, picking = self._sides[player], self.picking
        livery, left = livery_of(self._draft.scenario, side.id), picking.left(player)
        ui.box(rect, theme.SELECTED if to_pick else theme.WELL)
        room = inset(rect, 10, 9)
        bar = inset(cut_right(room, 200, 8), 0, 4)
        ui.bar(bar, left / picking.budget, f"{left} points left", livery.colour)
        side_title(ui, room, side.title, livery)

    def _card(self, ui: Ui, rect: Rect, place: int, turn: int | None) -> None:
        picking = self.picking
        recruit, taker = picking.pool[place], picking.taken.get(place)
        view = self._views[(turn or 0) if taker is None else taker]
        figure, why = view.figures[place], None
        if taker is not None:
            why = f"{self._sides[taker].name or self._sides[taker].id} has it."
        elif turn is None or not picking.may_take(turn, place):
            why = "It costs more than is left."
        tip = "\n".join(filter(None, (talents(recruit.unit, view), recruit.unit.tactics)))
        if ui.button(rect, "", name=f"Pick {place + 1}", tip=tip, disabled=why):
            picking.pick(place)
        colour: theme.Colour = theme.FAINT if why else theme.TEXT
        if taker is not None:
            livery = livery_of(self._draft.scenario, self._sides[taker].id)
            ui.fill(inset(rect, 1), livery.colour, 70)
            colour = livery.text
        room = inset(rect, 6, 2)
        niche = cut_left(room, 58, 6)
        if ui.drawing:
            look = look_of(figure, view)
            sprite = miniature(look, ui.pixels(24 if look.large else 42))
            ui.image(niche, sprite.surface, alpha=90 if why and taker is None else 255)
        room = inset(room, 0, 8)
        top = cut_top(room, 23)
        ui.text(
            cut_right(top, 40, 4),
            str(recruit.points),
            17,
            colour if why else theme.GOLD,
            "bold",
            "right",
        )
        ui.text(top, recruit.name, 16, colour, "bold")
        facts = f"{figure.health.hp} hp, {forms.summary_of(figure, view)}"
        ui.text(room, facts, 13, theme.FAINT if why and taker is None else theme.DIM)
