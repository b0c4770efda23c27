"""The battle in time: commands go in, are shown, and the screen follows a step behind."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Protocol

from game.core.commands import PASS, Command, Refused
from game.core.dice import RollWanted
from game.core.events import Event, PhaseBegan, RoundBegan
from game.core.figure import Figure
from game.core.world import Snapshot
from game.match.match import Match
from game.match.orders import Order
from game.systems.battle import Frame
from game.systems.retyping import Retyping
from game.systems.view import View
from game.ui.board import Playback
from game.ui.choices import Choices
from game.ui.coach import Coach
from game.ui.screens.battle.real_dice import DiceDialog
from game.ui.toolkit import Ui

_SLICE = 0.0025  # seconds of a frame for deciding; the rest is for drawing
_DEEP_SLICE = 0.007  # more, in a long thought, unless the board is being scrolled
_GRACE = 0.2
_HANDFUL = (None,) * 8  # rolls left to the game; a command is tried afresh for each handful
_FIRST_SLICE = 0.5  # the screen should open on the first real choice


class Onlooker(Protocol):
    """Something besides the battle screen that shows the battle."""

    def watch(self, frames: Sequence[Frame], then: Snapshot) -> None:
        """A command has been given."""

    def skip(self) -> None:
        """What is being shown is hurried to its end."""

    def jump(self) -> None:
        """The battle has gone back."""


class Flow:
    def __init__(self, match: Match, coach: Coach | None) -> None:
        self.match, self.battle, self.seats, self.coach = match, match.battle, match.seats, coach
        self.playback = Playback(self.battle.scenario, self.battle.snapshot(), match.seats.viewer)
        self.shown_events: list[Event] = self.battle.events  # what the screen has shown
        self.new_events: list[Event] = self.shown_events[:] if not self.battle.history else []
        self.version = 0  # counts the changes to what is shown
        self.choices: Choices | None = None  # while a person is being asked
        self.answered = 0  # counts the people's commands and orders
        self.curtain = ""  # the side that must take the screen
        self.missed: list[Event] = []  # by the person who is asked, while looking away
        self.paused = False
        self.judging = False  # play is held, and everything is shown
        self.onlooker: Onlooker | None = None
        self.shown_orders: dict[int, Order] = {}  # by figure; none ends before its cause is shown
        self.awaited = ""  # a side whose player is selecting figures: its next turn stops
        self.acting = ("", 0)  # the side and the figure whose command is being shown
        self.ready_at = 0.0  # a click meant to hurry an animation must not land as a command
        self.live = self.battle.view(match.seats.viewer)  # ahead of `view` during an animation
        self.animated = 0  # counts the commands that had something to show
        self.awaits_briefing = (
            False  # the computer's first blow waits until the field has been seen
        )
        # What somebody has missed: each command's first state and frames, by its place in history.
        self._film: dict[int, tuple[Snapshot, list[Frame]]] = {}
        self._rewatching = False
        self._opening = True
        self._then: Order | None = None  # kept while real dice are asked for
        self._decided = False  # something, in this frame
        self._thinking_frames = 0  # frames that one thought has taken
        self._rolls_the_rest = False  # of real dice, until a person is next asked

    @property
    def busy(self) -> bool:
        return self.playback.busy

    @property
    def under_way(self) -> bool:
        """Whether the battle is going on by itself."""
        return self.busy or (self._decided and not (self.choices or self.battle.result))

    @property
    def view(self) -> View:
        return self.playback.view if self.busy else self.live

    @property
    def held(self) -> bool:
        return bool(self.coach and self.coach.holding())

    @property
    def hides_odds(self) -> bool:
        return bool(self.coach and self.coach.hides_odds())

    @property
    def highlight(self) -> str:
        """The id of the button that the coach points out, if any."""
        return self.coach.highlight() if self.coach else ""

    @property
    def awaits_start(self) -> bool:
        return self.awaits_briefing and self.paused

    def begin(self) -> None:
        self.awaits_briefing = self.paused = False

    @property
    def active(self) -> Figure | None:
        """The figure whose turn is on the screen, if the viewer knows of it."""
        if self.choices and self.choices.deploying:
            return self.view.figure(self.choices.picked)
        return self.view.figure(self.choices.decision.actor if self.choices else self.acting[1])

    def update(self, ui: Ui, *, full: bool = False) -> None:
        """Advances the animation and the match. Call it once in each drawing pass.

        In a frame that is `full` of other work, a long thought waits for the next.
        """
        self._switch_viewer(None if self.judging else self.seats.viewer)
        was_busy = self.busy
        self.playback.update(ui)
        if was_busy:
            self.ready_at = ui.time + _GRACE
        self._note_played(changed=was_busy and not self.busy)
        until = time.perf_counter() + (_FIRST_SLICE if self._opening else _SLICE)
        self._thinking_frames = self._thinking_frames + 1 if self.match.thinking else 0
        if self._thinking_frames > 1 and not (ui.mouse_busy or ui.keys_down):
            until += _DEEP_SLICE
        # A frame that has spent its slice on the end of an animation leaves deciding to the next.
        tired = was_busy and ui.spent > _SLICE and not self._opening
        self._decided = tired = tired or (full and self.match.thinking)
        while not tired and self._step(ui):
            self._decided = True
            ui.keep_awake()
            if time.perf_counter() >= until:
                break
        self._opening = False
        if not self.busy:
            self._show_orders()
        decision = self.battle.decision
        if decision and self.match.thinking and not self.match.asking:
            self.acting = decision.side, decision.actor

    def _show_orders(self) -> None:
        self.shown_orders = {each: order for order in self.match.orders for each in order.figures}

    def _step(self, ui: Ui) -> bool:
        """Does one slice of the match. Returns whether there is more to do at once."""
        match, decision = self.match, self.battle.decision
        if self.busy or not decision or not ui.active or ui.app.stage.dialogs or self.curtain:
            return False
        if self.judging:
            return False
        if match.asking:
            if not self.choices:
                self._ask(ui)
                return False
            if match.thinking:
                match.think_of_hint()
            return match.thinking
        if (
            self.awaits_briefing
            and decision.side not in match.seats.people
            and self.live.phase != "setup"
        ):
            self.paused, self.acting = True, (decision.side, decision.actor)
        if self.paused or self.held:
            return False
        if decision.kind == "turn" and decision.side == self.awaited:
            match.reconsider(ask=True)
        elif command := match.next_command():
            self.play(ui, command)
        return True

    def _ask(self, ui: Ui) -> None:
        match, decision = self.match, self.battle.decision
        assert decision
        self._rolls_the_rest = False
        if self.awaits_briefing:
            self.begin()
        if match.needs_curtain:
            self.curtain = decision.side
        else:
            self.take_mouse(ui)
        ui.forget_refusals()

    def take_mouse(self, ui: Ui) -> None:
        """Turns the screen to the person who is asked, and tells him what he has missed."""
        decision, was_private = self.match.decision, self.seats.private
        self.match.hand_over()
        self._switch_viewer(self.seats.viewer)
        self.curtain, self.choices = "", Choices(decision, self.live)
        self.missed = self.seats.missed(decision.side)
        self.version += 1
        if was_private and not (self.seats.private or self.missed):
            ui.toast("Everybody may look.")

    def dismiss_missed(self) -> None:
        self.missed = []
        self.seats.away_since.pop(self.match.decision.side, None)

    def watch_missed(self) -> None:
        """Plays again, in this side's view, what happened while its player looked away."""
        since = self.seats.away_since[self.match.decision.side]
        film = [self._film[n] for n in sorted(self._film) if since <= n < len(self.battle.history)]
        self.playback.show(film[0][0])
        self.playback.add([f for _, frames in film for f in frames], self.battle.snapshot())
        self.choices, self.acting, self._rewatching = None, ("", 0), True

    def _switch_viewer(self, side: str | None) -> None:
        if side != self.live.side:
            self.live = self.battle.view(side)
            self.playback.side = side
            self._jump()

    def _jump(self) -> None:
        self.playback.show(self.battle.snapshot())
        self._rewatching = False
        self.shown_events, self.choices = self.battle.events, None
        self.version += 1

    def _note_played(self, *, changed: bool) -> None:
        played = self.playback.take()
        if not self._rewatching:
            self.shown_events += played
            self.new_events += played
        self._rewatching &= self.busy
        self.version += bool(played or changed)

    def skip(self) -> None:
        self.playback.skip()
        if self.onlooker:
            self.onlooker.skip()
        self._note_played(changed=True)

    def play(self, ui: Ui, command: Command, then: Order | None = None) -> None:
        """`then` is an order that goes with a person's command."""
        real = ui.app.settings.real_dice and not (self.coach or self._rolls_the_rest)
        self._then = then
        self._try(ui, command, [] if real else None)

    def _try(self, ui: Ui, command: Command, rolls: Sequence[int | None] | None) -> None:
        decision, battle = self.battle.decision, self.battle
        assert decision
        acting, before = (decision.side, decision.actor), battle.snapshot()
        try:
            events = self.match.apply(command, rolls, self._then)
        except Refused as refused:
            if not self.match.asking:
                raise  # it would only be given again, for ever
            ui.refuse(refused.refusal.reason)
            return
        except RollWanted as wanted:
            self._ask_for_roll(ui, command, rolls or (), wanted)
            return
        if self.onlooker:
            self.onlooker.watch(battle.frames, battle.snapshot())
        if self.seats.away_since:
            self._film[len(battle.history) - 1] = before, battle.frames
        else:
            self._film.clear()
        if self.choices:
            self.choices = None
            self.answered += 1
            ui.forget_refusals()
            self.version += 1
        if order := self.match.orders.of(decision.actor):
            self.shown_orders[decision.actor] = order
        if command.correction:
            self.acting = ("", 0)
        elif command != PASS:
            self.acting = acting
        elif events and decision.kind == "turn":
            self.acting = ("", 0)
        if not events:
            return
        if not self.busy:  # passes have no events, and the picture has yet to hear of them
            self.playback.view.show(before)
        self.playback.add(battle.frames, battle.snapshot())
        self.animated += 1
        headings = all(isinstance(event, PhaseBegan | RoundBegan) for event in events)
        if ui.app.settings.speed == "instant" or (self._opening and headings):
            self.skip()
        if error := self.match.save_error:
            ui.warn(f"The autosave failed, but the battle goes on. {error}")

    def _ask_for_roll(
        self, ui: Ui, command: Command, rolls: Sequence[int | None], wanted: RollWanted
    ) -> None:
        self.choices = None  # the battle has been put back, with a new Decision
        if command != PASS and (asked := self.battle.decision):
            self.acting = asked.side, asked.actor

        def then(*totals: int | None) -> None:
            self._try(ui, command, [*rolls, *totals])

        def rest() -> None:
            self._rolls_the_rest = True
            then(*_HANDFUL)

        def cancel() -> None:
            match, decision = self.match, self.battle.decision
            midway = decision and decision.kind != "turn" and not match.asking
            if match.retyping or (
                midway and match.person_acting and not match.why_no_undo(rewind=False)
            ):
                self.undo(ui)
            else:
                # A reaction that was answered unasked is not reopened with its roll known.
                match.reconsider(ask=match.asking or not midway)
                self.paused = not match.asking

        if self._rolls_the_rest:
            rest()
        elif not ui.app.settings.real_dice:  # after a retyped die
            then(*_HANDFUL)
        elif wanted.roller and not self.live.figure(wanted.roller):
            then(None)  # asking would give a hidden figure away
        else:
            judged = self.match.judged and not self.judging
            judge = partial(self.hold_for_judge, True) if judged else None
            ui.open(DiceDialog(wanted, self.battle, command, self.live, then, rest, cancel, judge))

    def set_habit(self, ui: Ui, name: str, value: object) -> None:
        """Changes a standing answer of the side at the mouse. A lone player's is a setting."""
        own = self.match.own_habits.setdefault(self.match.side_at_mouse, {})
        if len(self.seats.people) > 1:
            own[name] = value
        else:
            own.pop(name, None)
            ui.app.change(**{name: value})

    def toggle_stop(self, ui: Ui, phase: str) -> None:
        stops = self.match.habits().stop_phases
        if phase == "action":  # side initiative has the one phase, and any flag stops it
            stopping, stops = not stops, () if stops else ("movement",)
        else:
            stopping = phase not in stops
            stops = (*stops, phase) if stopping else tuple(p for p in stops if p != phase)
        self.set_habit(ui, "stop_phases", stops)
        if stopping:
            ui.toast(f"Your figures now stop in the {phase} phase whenever they can do anything.")
        else:
            ui.toast(f"The {phase} phase now stops you only for a choice worth making.")

    def give(self, *orders: Order) -> None:
        self.match.give(*orders)
        self._show_orders()
        self.answered += 1
        self.choices = None

    def withdraw(self, *figures: int) -> None:
        self.match.withdraw(*figures)
        self.shown_orders = {f: order for f, order in self.shown_orders.items() if f not in figures}
        self.version += 1

    def reconsider(self, *, ask: bool = False) -> None:
        self.match.reconsider(ask=ask)
        self.choices = None
        self.version += 1

    def undo(self, ui: Ui) -> None:
        try:
            self.match.undo()
        except Refused as refused:
            ui.refuse(refused.refusal.reason)
            return
        self._went_back()

    def _went_back(self) -> None:
        self.acting, self.new_events = ("", 0), []
        self._jump()
        if self.onlooker:
            self.onlooker.jump()

    def retype(self, ui: Ui, retyping: Retyping) -> None:
        self.match.retype(retyping)
        self._went_back()
        self._then = None
        self._try(ui, retyping.command, retyping.rolls)

    def hold_for_judge(self, held: bool) -> None:
        self.skip()
        self.judging, self.curtain = held, ""
        self.reconsider(ask=self.match.asking)
        self._switch_viewer(None if held else self.seats.viewer)
