"""One battle's page: its map, its story, its armies, and who plays each."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.core.scenario import Goal, HouseRules, Objective, Scenario, Side
from game.files.problems import BadInput, Problem
from game.files.scenarios.reader import load_scenario, require_playable
from game.match.seats import HUMAN, USUAL_LEVEL
from game.rules.ending.objectives import in_words
from game.systems.muster import muster
from game.systems.view import View
from game.teaching.wording import TITLES, counted, goal_in_words
from game.ui.art import emblem, icon
from game.ui.board import look_of
from game.ui.editing.forms import summary_of
from game.ui.editing.house_rules import SEQUENCES, HouseRulesDialog
from game.ui.panels.aims import denial
from game.ui.panels.controls import choose_player, draw_map
from game.ui.panels.line_up import LineUp, Troop, side_title, troops_of
from game.ui.panels.links import livery_of, open_rule
from game.ui.toolkit import Span, Ui, centred, columns, cut_left, cut_right, cut_top, inset, theme

_PAD, _GAP = 10, 10
_BELOW = 200  # kept for the armies, before the map takes its share of the height
_SLACK = 60  # the most that a card is stretched to fill the page
_CARD = 88  # of a side's card: all but the line-up and the aims
_PLAYERS = (
    "Random moves at whim. Easy rushes in. Normal plays as a good player does. Hard looks ahead."
)


class Briefing:
    """A battle's page, read at once. `scenario` is None if its file has `problems`."""

    def __init__(self, source: Path | Scenario) -> None:
        self.path = source if isinstance(source, Path) else Path()
        self.scenario: Scenario | None = None
        self.problems: tuple[Problem, ...] = ()
        self.file_rules = HouseRules()  # `scenario` has those that the player has chosen
        self.warnings: list[str] = []
        self.players: dict[str, str] = {}
        self.met: Mapping[Goal, str] = {}  # each with the strongest level that it was met against
        self._armies: dict[str, list[Troop]] = {}
        try:
            scenario = load_scenario(source, self.warnings) if isinstance(source, Path) else source
            require_playable(scenario, self.path)
        except BadInput as error:
            self.problems = error.problems
            self.warnings = [w for w in self.warnings if self.problems[0].message not in w]
            return
        self.scenario, self.file_rules = scenario, scenario.rules
        view = View(muster(scenario, 0), None)
        for side in scenario.sides:
            figures = [f for f in view.figures if f.side == side.id and not f.ridden]
            self._armies[side.id] = troops_of(
                (look_of(f, view), "", f"{f.name}: {summary_of(f, view)}") for f in figures
            )
        self.seat(1)

    @property
    def title(self) -> str:
        return self.scenario.title if self.scenario else ""

    @property
    def level(self) -> str:
        """The level of the first side that the computer plays, or "" if it plays none."""
        return next((level for level in self.players.values() if level != HUMAN), "")

    def seat(self, people: int, level: str = USUAL_LEVEL) -> None:
        """Gives the first sides to people, and the others to the computer."""
        for index, side in enumerate(self._armies):
            self.players[side] = HUMAN if index < people else level

    def swap(self) -> None:
        """Moves each player on to the next side."""
        *others, last = self.players.values()
        self.players = dict(zip(self.players, (last, *others), strict=True))

    def frame(self, ui: Ui, room: Rect) -> None:
        with ui.scroll(room, "briefing") as column:
            top = column.y
            if self.problems:
                ui.subheading(cut_top(column, 30, 4), "This battle needs mending", 19, theme.BAD)
                ui.flow(column, "Mend the file, save it, and press Reload.", 15, theme.DIM, gap=14)
            for problem in self.problems:
                where = ": ".join(part for part in (Path(problem.file).name, problem.place) if part)
                _remark(ui, column, "cross", where, problem.message)
            for warning in self.warnings:
                _remark(ui, column, "warning", "", warning.removeprefix(f"{self.path}: "))
            if scenario := self.scenario:
                self._story(ui, column, scenario, room.h)
                across = 2 if len(scenario.sides) in (2, 4) else 3
                for first in range(0, len(scenario.sides), across):
                    cut_top(column, _GAP)
                    spare = room.h - (column.y - top) if len(scenario.sides) <= across else 0
                    self._sides(ui, column, scenario.sides[first:][:across], across, spare)

    def _story(self, ui: Ui, column: Rect, scenario: Scenario, height: int) -> None:
        words, board = column.copy(), scenario.field.board
        wide = column.w * (0.6 if column.w > 900 else 0.5)
        most = Rect(0, 0, wide, max(200, height - _BELOW - column.w // 32))
        frame = Rect(0, 0, board.width, board.height).fit(most)
        frame.size = max(frame.w, 60), max(frame.h, 60)
        frame.topleft = cut_left(words, frame.w, 16).topleft
        ui.box(frame, theme.WELL_LIT)
        draw_map(ui, inset(frame, 2), scenario)
        _marked_ground(ui, Rect(0, 0, board.width, board.height).fit(inset(frame, 2)), scenario)
        roomy = words.w > 340 and height > 540
        ui.flow(words, scenario.title, 26 if roomy else 21, theme.GOLD, "title", gap=0)
        if scenario.tagline:
            ui.flow(words, scenario.tagline, 15 if roomy else 14, theme.DIM, "italic", gap=2)
        ui.divider(cut_top(words, 12, 4), diamond=True)
        if scenario.briefing:
            ui.flow(words, scenario.briefing.strip(), 16 if roomy else 14, gap=6)
        if roomy:
            cut_top(words, 6)
            ui.subheading(cut_top(words, 22, 2), "Field and rules")
        figures = counted(sum(not unit.late for unit in scenario.units), "figure")
        facts = [Span(f"{board.width} by {board.height} squares, {figures}. ")]
        open_rule(ui, ui.flow(words, facts + _house_rules(scenario), 14, theme.DIM, gap=0))
        cut_top(words, 6)
        self._rule_controls(ui, cut_top(words, 28), scenario)
        cut_top(column, max(frame.h, words.y - column.y))

    def _rule_controls(self, ui: Ui, row: Rect, scenario: Scenario) -> None:
        house, row.w = scenario.rules, min(row.w, 380)
        if ui.button(cut_right(row, 104, 6), "House rules…", size=13, face="bold"):
            ui.open(HouseRulesDialog(scenario, self.file_rules, self._use_rules))
        sequence = ui.choice(row, SEQUENCES, house.sequence)
        if sequence != house.sequence:
            self._use_rules(replace(house, sequence=sequence))

    def _use_rules(self, house: HouseRules) -> None:
        assert self.scenario
        self.scenario = replace(self.scenario, rules=house)

    def _sides(self, ui: Ui, column: Rect, sides: Sequence[Side], across: int, height: int) -> None:
        """Draws a row of the sides' cards, with figures as large as `height` allows."""
        scenario = self.scenario
        assert scenario
        wide = columns(column, across, _GAP)[0].w - 2 * _PAD
        aims = {side.id: _aims(scenario, side) + _goals(scenario, side, self.met) for side in sides}
        fixed = _CARD + max(ui.measure(aim, wide, 14) for aim in aims.values())
        line_up = LineUp((self._armies[side.id] for side in sides), wide, height - fixed)
        tall = max(fixed + line_up.height, min(height, fixed + line_up.height + _SLACK))
        for side, card in zip(sides, columns(cut_top(column, tall), across, _GAP), strict=False):
            ui.box(card, theme.WELL)
            body, name = inset(card, _PAD, 8), side.title
            side_title(ui, cut_top(body, 30), name, livery_of(scenario, side.id))
            ranks = cut_top(body, tall - fixed, 6)
            line_up.draw(ui, centred(ranks, ranks.w, line_up.height), self._armies[side.id])
            seat = cut_top(body, 30, 5)
            if seat.w > 250:
                ui.text(cut_left(seat, 72), "Played by", 14, theme.DIM)
            level = self.players[side.id]
            self.players[side.id] = choose_player(ui, seat, f"Player of {name}", level, _PLAYERS)
            ui.paragraph(body, aims[side.id], 14)


def _objectives(scenario: Scenario) -> tuple[Objective, ...]:
    return () if "objectives" in scenario.rules.off else scenario.objectives


def _marked_ground(ui: Ui, whole: Rect, scenario: Scenario) -> None:
    square = whole.w / scenario.field.board.width
    for objective in _objectives(scenario):
        if objective.area:
            livery = livery_of(scenario, objective.side)
            spot = Rect([round(length * square) for length in objective.area]).move(whole.topleft)
            ui.fill(spot, livery.colour, 25)
            if ui.drawing:
                pygame.draw.rect(ui.surface, livery.text, ui.px(spot), ui.pixels(2))
            badge = Rect(0, 0, 18, 18).move_to(center=spot.midtop).clamp(whole)
            ui.image(badge, emblem(livery, ui.pixels(18)))
            ui.tooltip(spot, in_words(objective), at_once=True)


def _remark(ui: Ui, column: Rect, sign: str, where: str, message: str) -> None:
    words = [Span(where and f"{where}\n", theme.GOLD), Span(message)]
    row = cut_top(column, max(22, ui.measure(words, column.w - 30)), 10)
    ui.image(cut_top(cut_left(row, 22, 8), 22), icon(sign, ui.pixels(20)))
    ui.paragraph(row, words)


def _aims(scenario: Scenario, side: Side) -> list[Span]:
    objectives = _objectives(scenario)
    own = [o for o in objectives if o.side == side.id]
    if len(scenario.sides) == 2:  # what loses the battle for one side wins it for the other
        own += [replace(o, kind="fell") for o in objectives if o.kind == "protect" and o not in own]
    ways = list(dict.fromkeys(in_words(o) for o in own if o.kind != "protect"))
    ways.append("Be the last side standing")
    aim = ", or ".join([ways[0], *(way[0].lower() + way[1:] for way in ways[1:])]) + "."
    duties = "".join(f" {in_words(o)}." for o in own if o.kind == "protect")
    if not any(o.side == side.id for o in objectives):
        duties += "".join(f" {denial(o)}." for o in objectives if o.kind != "protect")
    deploys = " This side deploys before the fight." if side.deploy else ""
    return [Span("To win: ", theme.GOLD, bold=True), Span(aim + duties + deploys)]


def _goals(scenario: Scenario, side: Side, met: Mapping[Goal, str]) -> list[Span]:
    spans = []
    for goal in (each for each in scenario.goals if each.side == side.id):
        spans += [Span("\nHarder goal: ", theme.GOLD, bold=True), Span(f"{goal_in_words(goal)}.")]
        if goal in met:
            spans.append(Span(f" Met against {met[goal]}.", theme.GOOD, bold=True))
    return spans


def _house_rules(scenario: Scenario) -> list[Span]:
    rules = scenario.rules
    by_sides = Span("Side initiative", link="side-initiative")
    spans = [Span("Six phases a round", link="phases") if rules.sequence == "phases" else by_sides]
    if rules.surprise != "none":
        names = scenario.side_titles
        how = " is rolled" if rules.surprise == "roll" else f" is with {names[rules.surprise]}"
        spans += [Span(". "), Span("Surprise", link="surprise"), Span(how)]
    lasting = (goal.rounds for goal in _objectives(scenario) if goal.kind == "survive")
    if len(scenario.sides) > 2 or all(rounds > rules.rounds for rounds in lasting):
        spans.append(Span(f". A draw after {counted(rules.rounds, 'round')}"))
    for lead, ids in ((". House rules added: ", rules.on), (". Left out: ", rules.off)):
        for index, rule in enumerate(ids):
            spans += [Span(", " if index else lead), Span(TITLES[rule], link=rule)]
    return [*spans, Span("." if rules.on or rules.off else ". The rules as written.")]
