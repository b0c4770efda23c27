"""A battle with its players: who is asked what, what is answered unasked, undo and the autosave.

match = Match(Battle(scenario, seed), {"red": "normal"})
while match.battle.decision:
    if match.asking:
        match.apply(ask_the_person(match.battle.decision))
    elif command := match.next_command():
        match.apply(command)
"""

from collections.abc import Generator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.ai.levels import player_for
from game.ai.player import Choice, Player
from game.core.board import Square
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.events import Event
from game.core.facts import Note
from game.core.figure import Figure
from game.files.problems import BadInput
from game.files.saves.format import Standing
from game.files.saves.store import autosave, write_save
from game.files.settings import Settings
from game.files.victories import note_victory
from game.match.orders import KeepAt, Order, PlayForMe, StayPut, Strike, WalkOn
from game.match.orders.order import Reply
from game.match.orders.standing import Orders
from game.match.pace import Habits, must_get_away, standing_answer
from game.match.script import Script
from game.match.seats import USUAL_LEVEL, Seats
from game.match.victories import victory_in
from game.rules.judging.judge import Judge
from game.systems.battle import Battle, PlayedCommand
from game.systems.retyping import Retyping


class Match:
    def __init__(
        self, battle: Battle, players: Mapping[str, str], script: Script | None = None
    ) -> None:
        self.battle, self.script = battle, script
        self.seats = Seats(battle, players)
        self.settings, self._has_settings = Settings(), False
        self.own_habits: dict[str, dict[str, Any]] = {}  # departures from the settings, by side
        self.orders = Orders(battle)
        self.always_first: set[str] = set()  # the people who never offer the first go
        self.own_screen = False  # the players watch another, so no curtain is needed
        self.asking = False  # the decision is a person's, who has been stopped for it
        self.hint: Choice | None = None
        self.reason = ""  # the computer's, for what is happening now
        self.reasons: dict[int, str] = {}  # its earlier ones, by the `id` of the event each caused
        self.person_acting = False  # what is happening follows from a person's own command
        self.save_error: BadInput | None = None  # of what the last command had saved
        self.plans: dict[str, str] = {}  # by side: the computer's, renewed once a round at most
        self._plans_told: dict[str, tuple[int, bool]] = {}  # the round, and whether at blows
        self.save_to: Path | None = None  # a campaign's file, in place of an autosave
        self._computers: dict[tuple[str, str], Player] = {}  # by side and level
        self._thought: Generator[None, None, Choice] | None = None
        self._next_reason, self._reason_kept = "", False
        self._held_still: list[int] = []  # lengths of the history at which a real choice was passed
        # The lengths of the history at which a person chose. A save does not tell of their passes.
        self._stops = [
            length
            for length, entry in enumerate(battle.history)
            if entry.command.correction
            or (entry.side in self.seats.people and entry.command != PASS)
        ]
        # What a retyped die took back, and the stops among that, by the place in the history.
        self._retyped: dict[int, tuple[list[PlayedCommand], list[int]]] = {}

    @property
    def decision(self) -> Decision:
        """The battle's, which must not be over."""
        assert self.battle.decision
        return self.battle.decision

    @property
    def judged(self) -> bool:
        return self.battle.world.uses(Judge.id)

    @property
    def needs_curtain(self) -> bool:
        """Whether the others must look away before the person who is asked takes the mouse."""
        shared = self.settings.curtain and not (self.script or self.own_screen)
        return shared and self.seats.needs_curtain(self.decision)

    def hand_over(self) -> None:
        """Turns the screen to the person who is asked, once any curtain has been passed."""
        self.seats.hand_over(self.decision, curtained=self.needs_curtain)

    @property
    def halt(self) -> Note | None:
        """Why the figure whose turn is being asked about is not following its order."""
        if not (self.asking and self.decision.kind == "turn"):
            return None
        figure = self.decision.figure
        return self.orders.halt_of((figure.rider or figure).id)

    @property
    def thinking(self) -> bool:
        """Whether the computer is part of the way through a choice or a hint."""
        return self._thought is not None

    @property
    def side_at_mouse(self) -> str:
        asked = self.decision.side if self.asking else ""
        return asked or self.seats.viewer or next(iter(self.seats.people), "")

    def use_settings(self, settings: Settings) -> None:
        """A standing answer that has changed in the settings replaces every side's own."""
        for own in self.own_habits.values() if self._has_settings else ():
            for name in [n for n in own if getattr(settings, n) != getattr(self.settings, n)]:
                del own[name]
        if self._has_settings and self.settings.keep_attacking > settings.keep_attacking:
            self.withdraw(*(each for o in self.orders if o.implied for each in o.figures))
        self.settings, self._has_settings = settings, True

    @property
    def standing(self) -> Mapping[str, Standing]:
        """Each side's orders and own standing answers, as a save keeps them."""
        ordered = self.asking and self.orders.of(self.decision.actor)
        sides = {
            side: Standing(
                **self.own_habits.get(side, {}),
                always_first=side in self.always_first,
                orders=self.orders.saved(side),
                asked=bool(ordered) and self.decision.side == side,
            )
            for side in self.seats.players
        }
        return {side: own for side, own in sides.items() if own != Standing()}

    @standing.setter
    def standing(self, sides: Mapping[str, Standing]) -> None:
        self.always_first = {side for side, own in sides.items() if own.always_first}
        for side, own in sides.items():
            answers = ((name, getattr(own, name, None)) for name in Habits.__struct_fields__)
            self.own_habits[side] = {name: value for name, value in answers if value is not None}
            self.orders.load(side, own.orders)
        self.reconsider(ask=any(own.asked for own in sides.values()))

    def habits(self, side: str = "") -> Habits:
        """The stops and standing answers of a side or, without one, of whoever has the mouse."""
        usual = Habits(*(getattr(self.settings, name) for name in Habits.__struct_fields__))
        return replace(usual, **self.own_habits.get(side or self.side_at_mouse, {}))

    def next_command(self) -> Command | None:
        """Does one slice of deciding. None means that there is more, or that it is now `asking`."""
        decision, script, side = self.decision, self.script, self.decision.side
        if script and not self.thinking:
            scripted = script.answer(decision)
            if scripted and not decision.refusal(scripted):
                return scripted
        if decision.kind == "begin":
            return PASS
        if side not in self.seats.people:
            return self._computers_command(self.seats.players[side], "The computer's reason")
        if (
            side in self.always_first
            and decision.kind == "initiative"
            and not decision.bar("offer")
        ):
            return PASS
        habits, view = self.habits(side), self.battle.view(side)
        command, _, news = Reply(None) if self.thinking else self.orders.answer(decision, habits)
        if isinstance(order := self.orders.covering(decision, habits), PlayForMe):
            stopped = self.thinking or self._stops[-1:] == [len(self.battle.history)]
            if order.span == "phase" and not stopped:
                command = standing_answer(decision, view, habits)
            return command or self._computers_command(USUAL_LEVEL, "Played for you")
        if not (command or news or (script and script.stops(decision))):
            command = standing_answer(decision, view, habits)
        self.asking = command is None
        return command

    def _computers_command(self, level: str, preface: str) -> Command | None:
        side = self.decision.side
        if not (choice := self._think(level)):
            return None
        view = self.battle.view(side)
        if side not in view.hiding or self.seats.people == [side]:
            self._next_reason = f"{preface}: {choice.why}"
            now = view.round, any(map(view.contacts, view.ask.friends(side)))
            news = choice.plan and choice.plan != self.plans.get(side) and choice.command != PASS
            if news and self._plans_told.get(side) != now:
                self.plans[side], self._plans_told[side] = choice.plan, now
        else:
            self.plans.pop(side, None)
        return choice.command

    def _think(self, level: str) -> Choice | None:
        """Does one slice of the computer's thinking, and returns its choice after the last."""
        side = self.decision.side
        if not self._thought:
            if (side, level) not in self._computers:
                seat = list(self.seats.players).index(side)
                self._computers[side, level] = player_for(level, self.battle.seed, seat)
            computer = self._computers[side, level]
            self._thought = computer.think(self.decision, self.battle.view(side))
        try:
            next(self._thought)
        except StopIteration as done:
            self._thought = None
            choice: Choice = done.value
            plan = choice.plan or self._computers[side, level].plan(
                self.decision, self.battle.view(side)
            )
            return choice._replace(plan=plan)
        return None

    def think_of_hint(self) -> None:
        """Does one slice of it. `hint` is set once the match is no longer `thinking`."""
        self.hint = self._think(USUAL_LEVEL)

    def give(self, *orders: Order) -> None:
        """A person's, who is being asked. One undo takes them all back."""
        self._stops.append(len(self.battle.history))
        self.orders.remember(len(self.battle.history))
        self.seats.away_since.pop(self.decision.side, None)
        self.orders.add(*orders)
        self.asking = not any(self.decision.actor in order.figures for order in orders)
        self.hint, self._thought = None, None

    def withdraw(self, *figures: int) -> None:
        """Calls off their orders, at any time."""
        self.orders.withdraw(*figures)
        if self.battle.decision and self.decision.actor in figures and not self.asking:
            self._thought = None

    def unordered(self, side: str) -> list[Figure]:
        """Those of a side whom an order to all concerns: the one asked, and any with no task."""
        return [
            figure
            for figure in self.battle.view(side).figures
            if figure.side == side
            if figure.id == self.decision.actor or self._idle((figure.rider or figure).id)
        ]

    def _idle(self, figure: int) -> bool:
        order = self.orders.of(figure)
        return not order or order.idle

    def order_to_strike(self, foe: Figure, at: Square | None) -> Order:
        """For the figure that is asked: to attack at its next chance, having moved to `at`."""
        figure, view = self.decision.figure, self.battle.view(self.decision.side)
        if view.phase != "action":
            return KeepAt.begin(figure, foe, view, "attack", at)
        keep = self.habits(figure.side).keep_attacking
        return Strike(figures=(figure.id,), target=foe.id, round=view.round, keep=keep)

    def _implied_order(self, command: Command) -> Order | None:
        """What a person's command stands for in later rounds.

        A blow struck by a standing answer counts too, for a figure that has no other task.
        """
        decision, side = self.decision, self.decision.side
        if self.script or side not in self.seats.people or not self.habits(side).keep_attacking:
            return None
        idle, view = self._idle(decision.actor), self.battle.view(side)
        if command == PASS:
            return StayPut.following(decision, command, view) if self.asking and idle else None
        own = self.asking if decision.kind == "turn" else idle or self.asking
        if not own or decision.rule == "free-attack" or decision.refusal(command):
            return None
        if decision.kind == "meet-charge" and must_get_away(decision.figure, view):
            return None  # an order to keep at the foe would pass over its move
        if command.action == "reload" and idle:
            return KeepAt.begin(decision.figure, None, view, "shoot")
        if command.square and WalkOn.follows(decision, command, view):
            return WalkOn.begin(decision, view, command.square)
        return KeepAt.following(decision, command, view)

    def reconsider(self, *, ask: bool = False) -> None:
        """Drops all thinking. With `ask`, a person whose decision it is gets asked."""
        decision = self.battle.decision
        self._thought, self.hint = None, None
        lost = (o for o in self.orders if self.orders.side_of(o) not in self.seats.people)
        self.orders.withdraw(*(figure for order in lost for figure in order.figures))
        self.asking = ask and decision is not None and decision.side in self.seats.people

    def apply(
        self, command: Command, rolls: Sequence[int | None] | None = None, then: Order | None = None
    ) -> list[Event]:
        """Raises what `Battle.apply` does, having changed nothing. Saves when a round ends.

        `then` is an order that a person gives along with the command.
        """
        if command.correction:
            return self._correct(command, rolls)
        battle, decision = self.battle, self.decision
        length, action = len(battle.history), decision.action(command.action)
        old_round = battle.world.round
        # To hold still when there was a choice tells as much of a plan as to move.
        held_still = command == PASS and self._could_be_scouted() and decision.worthwhile
        # Whoever changes figure, or does something free, means to do more.
        carries_on = command.action == "switch" or getattr(action, "free", False)
        says_so = self.asking and decision.kind == "turn" and not carries_on
        overruled = says_so and self.orders.overruled(decision, command)
        then = then or self._implied_order(command)
        events = battle.apply(command, rolls)
        if held_still:
            self._held_still.append(length)
        self.seats.note_command(decision.side if self.asking else "")
        if self.asking:
            self._stops.append(length)
            self.orders.remember(length)
        if says_so:
            self.orders.chosen(decision.actor, overruled=overruled)
        if then:
            self.orders.add(then)
        # A blow's events come only once its target has been asked about a parry.
        if command != PASS or decision.kind == "turn":
            self.reason = self._next_reason if command != PASS else ""
            self.person_acting, self._reason_kept = self.asking, False
        if self.reason and events and not self._reason_kept:
            self.reasons[id(events[0])], self._reason_kept = self.reason, True
        self.asking &= bool(carries_on and battle.decision and self.decision.side == decision.side)
        self._thought, self.hint, self._next_reason, self.save_error = None, None, "", None
        self.orders.review()
        if self.script:
            self.script.applied(decision.side, command, events)
        self._save_if_due(old_round)
        return events

    def _save_if_due(self, old_round: int) -> None:
        battle = self.battle
        if battle.result or battle.world.round != old_round:
            try:
                self.autosave()
                helped = any(isinstance(order, PlayForMe) for order in self.orders)
                if not (self.script or helped) and (victory := victory_in(battle, self.seats)):
                    note_victory(victory)
            except BadInput as error:
                self.save_error = error

    def _correct(self, command: Command, rolls: Sequence[int | None] | None) -> list[Event]:
        """The judge's, whoever is deciding. A question that still stands is asked afresh."""
        battle, asked = self.battle, self.decision.question
        length, old_round = len(battle.history), battle.world.round
        events = battle.apply(command, rolls)
        self._stops.append(length)
        self.orders.remember(length)
        self._computers.clear()  # they may keep what they have worked out about a figure
        self.reason, self.save_error = "", None
        self.orders.review()
        self.reconsider(
            ask=self.asking and bool(battle.decision) and self.decision.question == asked
        )
        if self.script:
            self.script.applied("", command, events)
        self._save_if_due(old_round)
        return events

    @property
    def retyping(self) -> bool:
        """Whether a command has been taken back to retype a die, and is yet to be given again."""
        return len(self.battle.history) - 1 in self._retyped

    def retype(self, retyping: Retyping) -> None:
        """Goes back, and gives the note. Its command is for the caller to give, with its rolls."""
        place = retyping.place
        taken_back = self.battle.history[place:], [s for s in self._stops if s >= place]
        self.orders.remember(place)
        self._go_back(place)
        self.asking = False
        self.apply(retyping.note)
        self._retyped[place] = taken_back

    def autosave(self) -> None:
        """Raises BadInput."""
        if self.save_to:
            write_save(self.save_to, self.battle, self.seats.players, "", self.standing)
        elif not self.script:
            autosave(self.battle, self.seats.players, self.standing)

    def _last_stop(self) -> int | None:
        length = len(self.battle.history)
        return next((stop for stop in reversed(self._stops) if stop < length), None)

    @property
    def last_chooser(self) -> str:
        """The side whose choice Undo would take back."""
        stop = self._last_stop()
        return "" if stop is None else self.battle.history[stop].side

    def why_no_undo(self, *, rewind: bool) -> str | None:
        """Why the last choice cannot be taken back, or None if it can."""
        stop = self._last_stop()
        if stop is None or not (self.seats.people or self.judged):
            return "There is nothing to undo."
        if self.judged:
            return None
        if self.last_chooser != self.seats.viewer and self.seats.have_secrets:
            return "The last choice was another player's, and somebody is hidden."
        further = "Rewind, in the settings, lets Undo go back further."
        if not rewind and stop < self.battle.undo_floor:
            return f"A die has been rolled since, or something has been revealed. {further}"
        if not (rewind or self.script) and self._answered_since(stop):  # a script is no secret
            return f"The other side has acted since. {further}"
        return None

    def _answered_since(self, stop: int) -> bool:
        """Whether another side has acted since that choice, and so shown something of its plan."""
        first, *later = self.battle.history[stop:]
        moved = any(each.side != first.side and each.command != PASS for each in later)
        return moved or any(length > stop for length in self._held_still[-1:])

    def _could_be_scouted(self) -> bool:
        """Whether this is a computer's decision, and a person could still undo past it."""
        stop = self._last_stop()
        if stop is None or self.decision.side in self.seats.people:
            return False
        return stop >= self.battle.undo_floor and not self._answered_since(stop)

    def undo(self) -> None:
        """Goes back to the last choice. Raises Refused if an old save cannot be played again."""
        stop = self._last_stop()
        assert stop is not None
        played, stops = self._retyped.pop(stop, ([], []))
        self._go_back(stop)
        for entry in played:
            self.battle.apply(entry.command, entry.rolls)
        self._stops += stops
        self.reconsider(ask=not played)
        if self.script:
            self.script.undone()

    def _go_back(self, stop: int) -> None:
        if any(entry.command.correction for entry in self.battle.history[stop:]):
            self._computers.clear()
        self.battle.rewind(stop)
        self._stops = [each for each in self._stops if each < stop]
        self._held_still = [each for each in self._held_still if each < stop]
        self.seats.away_since = {s: n for s, n in self.seats.away_since.items() if n < stop}
        kept = set(map(id, self.battle.events))
        self.reasons = {key: why for key, why in self.reasons.items() if key in kept}
        self.reason = ""
        self.orders.restore()
        self._retyped = {place: old for place, old in self._retyped.items() if place < stop}
