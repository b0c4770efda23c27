"""The column beside the board: a figure's card, the sums, the log, and a rule card."""

import math
from collections.abc import Callable, Sequence

from pygame import Rect

from game.core.commands import PASS, Command, Refusal
from game.match.pace import Habits
from game.teaching.wording import TITLES
from game.ui.choices import Choices
from game.ui.panels.aims import objective_spans
from game.ui.panels.card import SMALLEST, Card
from game.ui.panels.danger import choice_rows, danger_rows
from game.ui.panels.forecast import explanation_rows, preview_rows, refusal_rows, threat_rows
from game.ui.panels.log import LogPanel
from game.ui.panels.sheet import Gap, Remark, Row, draw_sheet, sheet_height
from game.ui.screens.battle.board_input import BoardInput
from game.ui.screens.battle.flow import Flow
from game.ui.screens.battle.foresight import Foresight
from game.ui.screens.battle.rule_cards import RuleCards
from game.ui.toolkit import Ui, cut_bottom, cut_top, inset, theme

_GAP = 7
_STRIDE = 6  # a shorter movement has no direction to speak of
_FEW_FOES, _MOST_FOES = 2, 5  # named in a square's danger, below other rows and alone
_LAST_LINES = 72  # the height of the log's newest
_LEAST_LOG = 130
_GOOD_LOG = 190  # the card's list gives way to this much
_DWELL = 0.2  # seconds at rest, after which the mouse is no longer on its way to a link


class _MouseApproach:
    """Tells whether the mouse is in the sidebar or heading for it."""

    def __init__(self) -> None:
        self.goal = Rect()
        self._from = (0, 0)
        self._until = 0.0

    def under_way(self, ui: Ui) -> bool:
        across, down = ui.mouse[0] - self._from[0], ui.mouse[1] - self._from[1]
        if math.hypot(across, down) >= _STRIDE:
            self._from = ui.mouse
            self._until = ui.time + _DWELL if across > abs(down) / 3 else 0.0
        return self.goal.collidepoint(ui.mouse) or ui.time < self._until


def _kick_follows(choices: Choices, command: Command, habits: Habits) -> bool:
    """Whether the rider's blow lets the horse kick unasked, where ending the turn would not."""
    view, rider = choices.view, choices.decision.figure
    horse, action = rider.horse, choices.decision.action(command.action)
    if not horse or rider.spent.move or habits.extra_attack != "auto":
        return False
    if isinstance(action, Refusal) or not action.uses_attack or choices.preview(command).route:
        return False
    waiting = horse in view.order(None)
    return waiting and not view.rehearse(horse, "melee").bar("attack")


def _forecast_rows(choices: Choices, command: Command, habits: Habits) -> list[Row]:
    preview = choices.preview(command)
    rows = preview_rows(preview, choices.view)
    if preview.risks and command.action in choices.walks:
        careful = Command("withdraw", square=command.square)
        if not (choices.decision.refusal(careful) or choices.preview(careful).risks):
            rows.insert(1, Remark("Withdraw (W) gets here safely.", "", theme.GOOD, "hint"))
    if _kick_follows(choices, command, habits):
        text = "The horse will kick too, and then cannot move this round."
        rows.insert(1, Remark(text, "mounted", theme.BAD, "warning"))
    return rows


class Sidebar:
    def __init__(self, flow: Flow, foresight: Foresight) -> None:
        self.flow, self._foresight = flow, foresight
        self.log = LogPanel()
        self.rule_cards = RuleCards()
        self._figure = 0  # looked at, in place of the active one
        self._rows: Sequence[Row] = ()
        self._subject: object = None
        self._approach = _MouseApproach()
        self._version = -1
        self._card: Card | None = None
        self._shown = 0
        self._stale = self._tells_danger = False
        self._hint: object = None
        self._answered = 0
        self._habits = Habits()
        self.lit: Sequence[int] = ()  # those whom the card's line under the mouse speaks of

    def back_out(self) -> bool:
        found = self.log.explanation is not None
        self.log.select(None)
        self._forget()
        return found

    def _forget(self) -> None:
        self._figure, self._rows, self._subject, self._tells_danger = 0, (), None, False

    def follow(
        self, ui: Ui, board_input: BoardInput, offered: Command | None, looked_at: int
    ) -> None:
        """Chooses what to show. `offered` is a command whose button is under the mouse."""
        flow, choices = self.flow, self.flow.choices
        self._habits = flow.match.habits()
        if self._version != flow.version:
            self._version, self._stale = flow.version, True
            self._forget()
            self.log.show(flow.shown_events, flow.view)
            if choices or not self.log.selected:
                self.back_out()
            if not flow.coach and ui.app.settings.rule_cards:
                self.rule_cards.notice(flow.new_events, flow.view)
            flow.new_events.clear()
        if self._answered != flow.answered:  # or what comes of it would be out of sight
            self._answered = flow.answered
            self.log.to_end()
        if flow.match.hint is not self._hint:
            self._hint = flow.match.hint
            self.back_out()
        if self._approach.under_way(ui) and (self._rows or self._figure):
            return
        if offered == PASS:
            self._forget()
        elif offered and choices:
            self._take(offered, 0, lambda: _forecast_rows(choices, offered, self._habits))
        elif looked_at:
            self._take(looked_at, looked_at, tuple)
        elif board_input.square and not board_input.idle:
            under = flow.view.figure(board_input.figure)
            trodden = under and under.down and board_input.intent and not board_input.intent.refusal
            # A fallen friend's card says that he can be healed. A dead foe's would be in the way.
            figure = 0 if trodden and under and under.side != flow.view.side else board_input.figure
            subject = board_input.intent, board_input.figure, self._foresight.danger, self._choice
            self._take(subject, figure, lambda: self._with_danger(self._meaning(board_input)))
        else:
            self._forget()

    def _take(self, subject: object, figure: int, rows: Callable[[], Sequence[Row]]) -> None:
        if subject != self._subject:
            self._tells_danger = False
            self._subject, self._figure, self._rows = subject, figure, rows()

    @property
    def _choice(self) -> list[Row]:
        choice = self._foresight.choice
        return choice_rows(choice, self.flow.view) if choice else []

    def _with_danger(self, rows: Sequence[Row]) -> Sequence[Row]:
        """The rows, and then the danger in the square pointed at, if that is known."""
        danger, me, choices = self._foresight.danger, self.flow.active, self.flow.choices
        if not (danger and me and choices):
            return rows
        self._tells_danger = True
        # One who cannot walk yet is choosing whether to use the attack, wherever the mouse lies.
        rows = rows or (() if choices.walks else self._choice)
        if not rows:
            return danger_rows(danger, me, choices.view, _MOST_FOES)
        return [*rows, Gap(), *danger_rows(danger, me, choices.view, _FEW_FOES)]

    def _meaning(self, board_input: BoardInput) -> Sequence[Row]:
        intent, choices = board_input.intent, self.flow.choices
        if not intent or not choices or intent.command == PASS:
            return ()
        if refusal := intent.refusal:
            aimed = board_input.figure or (choices.armed and choices.armed.aim == "square")
            aimed = aimed or refusal.rule == "doors" or intent.command.target in choices.view.doors
            return refusal_rows(TITLES.get(refusal.rule, "Not now"), refusal) if aimed else ()
        preview = choices.preview(intent.command)
        # A plain walk says all it needs to on the board, and leaves the log in view.
        plain = not (preview.risks or preview.forecasts or preview.area or board_input.aiming)
        quiet = choices.deploying or (plain and intent.command.action == "move")
        rows = [] if quiet else _forecast_rows(choices, intent.command, self._habits)
        if blocked := intent.foe and choices.blocked_charge(board_input.figure):
            rows.insert(1, Remark(f"Cannot charge. {blocked.reason}", blocked.rule))
        return rows

    def _resting(self) -> Sequence[Row]:
        """The rows to show while the mouse is on nothing."""
        choices, hint = self.flow.choices, self.flow.match.hint
        if self.log.explanation:
            return explanation_rows(self.log.explanation)
        if not choices or self.flow.hides_odds:
            return ()
        if hint:
            title, *rows = _forecast_rows(choices, hint.command, self._habits)
            plan = [Remark(f"The plan is “{hint.plan}”", colour=theme.TEXT, icon="flag")]
            why = Remark(hint.why, colour=theme.GOLD, icon="hint")
            return [title, *plan * bool(hint.plan), why, Gap(), *rows]
        if choices.threat:
            landed = choices.decision.kind == "shield-sacrifice"
            return threat_rows(choices.threat, choices.view, landed=landed)
        blow = choices.offered_blow
        return preview_rows(blow, choices.view) if blow else self._choice

    def draw(self, ui: Ui, rect: Rect, planned: Sequence[Row] = ()) -> None:
        """`planned` is the forecast of an order to several figures, which is shown with no card."""
        ui.panel(rect.inflate(2, 4).move(1, 0), theme.BAR)
        room, self._approach.goal = inset(rect, 8), rect
        rows = planned or (() if self.flow.hides_odds else self._rows) or self._resting()
        card, self.lit = None if planned else self._current_card(), ()
        least_card = SMALLEST + _GAP if card else 0
        # An explanation belongs with its line of the log, so there the card gives way.
        if self.log.explanation and not self._rows:
            card, least_card = None, _LEAST_LOG + 40
        sums = sheet_height(ui, rows, room.w) if rows else 0
        # What came of the last click stays in view, though the mouse is still on its target.
        news = self.log.last_roll_height(ui, room.w) if self._rows else 0
        news += 2 * _GAP * bool(news)
        if card and sums > room.h - least_card - news:  # a forecast's last lines are its damage
            card, least_card = None, 0
        sums = min(sums, room.h - least_card)
        lesson = self.rule_cards.height(ui, room.w)
        # Danger or the round's choice is nearly always up, and must not shut out every rule card.
        standing = self._tells_danger or (rows and not self._rows and rows == self._choice)
        if lesson and standing and room.h - sums - least_card - lesson < _LAST_LINES:
            card, least_card = None, 0
        if room.h - sums - least_card - lesson < (_LAST_LINES if standing else _LEAST_LOG):
            lesson = 0
        if card:
            spare = room.h - sums - lesson - _GOOD_LOG - 3 * _GAP
            if self._figure and card.height > spare:  # it is pointed at, and cannot be scrolled
                spare, lesson = room.h - sums - max(news, 2 * _GAP), 0
                spare = min(spare, card.height)
            self.lit = card.draw(ui, cut_top(room, card.height_within(spare), _GAP))
        if rows:
            draw_sheet(ui, cut_top(room, sums, _GAP), rows)
        if lesson:
            self.rule_cards.draw(ui, cut_bottom(room, lesson, _GAP))
        if room.h >= (news - 2 * _GAP if news else 50):
            squeezed = bool(news) and room.h < _GOOD_LOG
            self._draw_log(ui, room, pinned=squeezed and not room.collidepoint(ui.mouse))

    def _current_card(self) -> Card | None:
        view = self.flow.view
        figure = view.figure(self._figure) or self.flow.active or view.figure(self._shown)
        if not figure:
            return None
        if self._stale or figure.id != self._shown:
            self._card, self._shown, self._stale = Card(figure, view), figure.id, False
        return self._card

    def _draw_log(self, ui: Ui, room: Rect, *, pinned: bool) -> None:
        scenario = self.flow.battle.scenario
        story = (scenario.briefing or scenario.tagline).strip()
        if story and not self.flow.coach and all(line.heading for line in self.log.lines):
            ui.heading(cut_top(room, 30, 4), "Briefing", 15)
            with ui.scroll(inset(room, 4, 0), "briefing") as column:
                ui.flow(column, story, 14, theme.DIM)
                ui.flow(column, objective_spans(self.flow.view), 14)
            return
        if room.h > 150:
            ui.heading(cut_top(room, 30, 2), "Chronicle", 15)
        if pinned and self.log.draw_last_roll(ui, room):
            return
        if self.log.draw(ui, room, self.flow.match.reasons):
            self._forget()
