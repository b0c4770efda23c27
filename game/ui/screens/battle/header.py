"""Above the board: the round, the phases, the tools, the order of acting and the objectives."""

import math
from collections import Counter
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.core.scenario import Goal
from game.rules.ending.the_end import in_the_fight
from game.systems.goals import Prospect
from game.systems.view import View
from game.teaching.wording import goal_in_words, side_named
from game.ui import navigation
from game.ui.art import emblem, icon
from game.ui.panels.aims import foremost_aims, objective_spans
from game.ui.panels.goals import OUTLOOKS, own_goals, star
from game.ui.panels.links import livery_of
from game.ui.panels.track import phase_track, round_title
from game.ui.screens.battle.flow import Flow
from game.ui.screens.battle.turn_order import Upcoming
from game.ui.toolkit import Ui, centred, columns, cut_left, cut_right, cut_top, inset, theme

HEIGHT, RIBBON = 52, 42
_TALLY = 44  # the width of a side's head count
_STAR = 24


def point_out(ui: Ui, flow: Flow, rect: Rect, button: str) -> None:
    """Draws a pulsing frame round a button, if it is the one that a lesson speaks of."""
    if ui.drawing and button == flow.highlight:
        glow = pygame.Color(theme.GOLD).lerp("#ffffff", 0.5 + 0.5 * math.sin(ui.time * 5))
        frame = ui.px(rect.inflate(6, 6))
        pygame.draw.rect(ui.surface, glow, frame, ui.pixels(3), ui.pixels(8))


def _tally(ui: Ui, room: Rect, view: View) -> None:
    heads = Counter(f.side for f in view.figures if in_the_fight(f) and not f.fleeing)
    for side in view.scenario.sides:
        spot, livery = cut_left(room, _TALLY), livery_of(view.scenario, side.id)
        name = side_named(side.id, view).text
        ui.tooltip(spot, f"{name}: {heads[side.id]} known to be still fighting.")
        ui.image(cut_left(spot, 16, 3), emblem(livery, ui.pixels(15)))
        ui.text(spot, str(heads[side.id]), 14, livery.text, "bold")


def _in_brief(prospect: Prospect) -> str:
    goal, outlook, lost = prospect
    words = goal_in_words(goal)
    if outlook in ("missed", "met"):
        return f"{words}: {outlook}"
    return f"{words} ({lost} lost)" if lost else words


class Header:
    def __init__(
        self,
        flow: Flow,
        menu: Callable[[], None],
        briefing: Callable[[], None],
        judge: Callable[[], None],
    ) -> None:
        self.flow, self.menu, self.briefing, self.judge = flow, menu, briefing, judge
        self.looked_at = 0  # the figure whose portrait is under the mouse
        self.sought = 0  # and whose portrait was clicked
        self._held: dict[int, int] = {}  # rounds, by the objective's place
        self._within_reach: set[Goal] = set()  # when last drawn
        self._plans: dict[str, str] = {}  # the toast that last announced one, by side
        self._upcoming = Upcoming(flow)

    def top(self, ui: Ui, rect: Rect, tools: int) -> None:
        flow, view = self.flow, self.flow.view
        ui.panel(rect.inflate(4, 2).move(0, -1), theme.BAR)
        room = inset(rect, 8, 0)
        self._tools(ui, inset(cut_right(room, tools - 16, 14), 0, 10))
        round_title(ui, cut_left(room, 144 if rect.w < 1200 else 184, 14).move(4, 0), view)
        stops = flow.match.habits().stop_phases
        sides = view.scenario.rules.sequence == "sides"
        flagged = (("action",) if stops else ()) if sides else stops
        phase = phase_track(ui, inset(room, 0, 9), view, flagged if flow.seats.people else None)
        if phase and flow.seats.people and (phase == "action" or not sides):
            flow.toggle_stop(ui, phase)

    def _tools(self, ui: Ui, room: Rect) -> None:
        flow, match = self.flow, self.flow.match
        names = ("rules", "undo", "hint", *(["judge"] if match.judged else []), "menu")
        spots = dict(zip(names, columns(room, len(names), 4), strict=True))
        button = partial(ui.button, size=13, face="bold" if match.judged else None)

        def tool(name: str, key: str, tip: str, why: str | None = None) -> bool:
            pressed = button(spots[name], name.title(), key=key, tip=tip, disabled=why)
            point_out(ui, flow, spots[name], name)
            return pressed

        if tool("rules", "f1", "The rulebook."):
            ui.app.push(navigation.Rulebook())
        why = match.why_no_undo(rewind=ui.app.settings.rewind)
        tip = "Goes back to your last choice."
        if match.last_chooser not in ("", match.seats.viewer):
            tip = f"Takes back the last choice of {side_named(match.last_chooser, flow.view).text}."
        if tool("undo", "ctrl+z", tip, why):
            flow.undo(ui)
        asked = flow.choices and not flow.held
        why = None if asked else "There is nothing for you to decide just now."
        # The tip would lie over the card while the hint is being read.
        tip = "" if match.hint else "What a good player would do, and why."
        if tool("hint", "h", tip, why) and flow.choices:
            if match.hint:
                match.hint = None
            else:
                match.think_of_hint()
        tip = "Holds play, shows everything, and lets you correct it."
        if match.judged and tool("judge", "ctrl+j", tip):
            self.judge()
        if tool("menu", "f10", "Save, players, briefing, settings, leave."):
            self.menu()

    def ribbon(self, ui: Ui, rect: Rect) -> Rect:
        """Draws the turn order and the objectives. Returns the room left for two buttons."""
        view = self.flow.view
        ui.panel(rect.inflate(4, 1).move(-1, 0), theme.BAR)
        room = inset(rect, 10, 1)
        buttons = 100 if rect.w > 900 else 64
        spare = centred(cut_right(room, buttons, 10), buttons, 28).move(3, 0)
        aims, goals = foremost_aims(view), own_goals(view) if view.side else []
        needs = [ui.text_width(a.words, 13) + 34 + 58 * (a.goal > 1) for a in aims] or [190]
        if goals and len(aims) < 2:
            needs.append(ui.text_width(_in_brief(goals[0]), 13) + 34)
        stars = _STAR * len(goals[len(aims) < 2 :])
        wide = min(360, rect.w * 5 // 12, max(needs)) + stars
        self._objectives(ui, cut_right(room, wide, 8), view, goals)
        if not self.flow.coach and room.w - _TALLY * len(view.scenario.sides) > 360:
            _tally(ui, cut_right(room, _TALLY * len(view.scenario.sides), 4), view)
        self.looked_at = self.sought = 0
        over = self.flow.battle.result and not self.flow.busy
        if self.flow.hides_odds:
            ui.text(room, "The turn order is hidden until you answer.", 13, theme.DIM, "italic")
        elif view.phase != "setup" and not over:
            self.looked_at, clicked = self._upcoming.draw(ui, room)
            self.sought = self.looked_at if clicked else 0
        return spare

    def _announce(self, ui: Ui, view: View) -> None:
        """Toasts a change in the rounds that ground has been held, which no event tells."""
        for place, (objective, _, done, goal) in enumerate(view.objectives()):
            before = self._held.get(place, done)
            if objective.kind == "hold" and before != done < goal:
                how = "is held," if done else "is no longer held, and the count is back to"
                name = side_named(objective.side, view).text
                ui.toast(f"{name}: the marked ground {how} {done} of {goal} rounds.", theme.GOLD)
            self._held[place] = done

    def _announce_plans(self, ui: Ui, view: View) -> None:
        """Toasts a computer's new plan, in place of its last."""
        for side, plan in self.flow.match.plans.items():
            words, told = f"{side_named(side, view).text}: “{plan}”", self._plans.get(side)
            if words != told and side not in self.flow.seats.people:
                self._plans[side] = words
                ui.toasts = [toast for toast in ui.toasts if toast.text != told]
                ui.toast(words, theme.GOLD)

    def _objectives(self, ui: Ui, rect: Rect, view: View, goals: list[Prospect]) -> None:
        found = foremost_aims(view)
        self._announce(ui, view)
        self._announce_plans(ui, view)
        for harder, outlook, _ in goals:
            if outlook != "missed":
                self._within_reach.add(harder)
            elif harder in self._within_reach and not self.flow.battle.result:
                self._within_reach.remove(harder)
                ui.toast(f"The harder goal is missed: “{goal_in_words(harder)}”.", theme.GOLD)
        if self.flow.coach and not found:  # a lesson sets its own goal
            return
        pointer = ui.clickable(rect, "Objectives", key="b", tip=objective_spans(view))
        if pointer.clicked:
            self.briefing()
        colour = theme.GOLD if pointer.hovered else theme.TEXT
        written = goals[: len(found) < 2]  # there are two rows; any other goal is a star alone
        for each in goals[len(written) :]:
            star(ui, cut_right(rect, _STAR).move(3, 0), each.outlook, 18)
        room = centred(rect, rect.w, 18 * (max(1, len(found)) + len(written)))
        if not found:
            row = cut_top(room, 18)
            words = ui.text(row, "The last side standing wins", 13, colour, align="right")
            ui.image(Rect(words.x - 22, row.y, 18, row.h), icon("flag", ui.pixels(16)))
        for side, text, done, goal in found:
            row = cut_top(room, 18)
            if goal > 1:
                ui.bar(inset(cut_right(row, 52, 6), 0, 1), done / goal, f"{done}/{goal}", "#a87c2c")
            words = ui.text(inset(row, 10, 0).move(10, 0), text, 13, colour, align="right")
            badge = emblem(livery_of(view.scenario, side), ui.pixels(15))
            ui.image(Rect(words.x - 20, row.y, 16, row.h), badge)
        for each in written:
            row, shade = inset(room, 10, 0).move(10, 0), OUTLOOKS[each.outlook][1]
            words = ui.text(row, _in_brief(each), 13, shade, align="right")
            star(ui, Rect(words.x - 20, room.y, 16, room.h), each.outlook, 15)
