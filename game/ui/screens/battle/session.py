"""Who plays each side, who is looking, and what happens without anybody being asked."""

from collections.abc import Generator, Mapping, Sequence

from game.ai.levels import player_for
from game.ai.player import Choice, Player
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.events import Event
from game.match.pace import BrokenOff, Habits, Order, standing_answer
from game.systems.battle import Battle
from game.ui.screens.battle.bar_orders import PlayForMe
from game.ui.screens.battle.coach import Coach

HUMAN, USUAL_LEVEL = "human", "normal"
_Thinking = Generator[None, None, Choice]


def _own_turn(decision: Decision, habits: Habits) -> bool:
    """An answer to a foe's blow stays the person's, as does whatever they wish to be asked."""
    extra = decision.kind == "extra-attack" and habits.extra_attack != "ask"
    return decision.kind == "turn" or extra


class Session:
    def __init__(self, battle: Battle, players: Mapping[str, str], coach: Coach | None) -> None:
        self.battle, self.coach = battle, coach
        self.sides = [side.id for side in battle.scenario.sides]
        self.players = {side: players.get(side, HUMAN) for side in self.sides}
        self.orders: dict[str, Order] = {}
        self.eager: set[str] = set()  # the people who never offer the first go
        self.asking = False  # the decision is a person's, who has been stopped for it
        self.halt: BrokenOff | None = None  # why an order broke off
        self.hint: Choice | None = None
        self.reasons: dict[int, str] = {}  # the computer's, by the `id` of the event it caused
        self.seated = ""  # of several people, the one who last had the screen
        self._minds: dict[tuple[str, str], Player] = {}
        self._thinking: _Thinking | None = None
        self.why = ""  # the computer's reason for what is happening
        self.own_doing = False  # what is happening follows from a person's own command
        self._why, self._noted = "", False
        # The lengths of the history at which a person spoke. A save does not record passes.
        self._stops = [
            length
            for length, entry in enumerate(battle.history)
            if entry.side in self.people and entry.command != PASS
        ]

    @property
    def people(self) -> list[str]:
        return [side for side in self.sides if self.players[side] == HUMAN]

    @property
    def viewer(self) -> str | None:
        """Whose knowledge the screen shows. An onlooker sees everything."""
        people = self.people
        if len(people) < 2:
            return people[0] if people else None
        return self.seated if self.seated in people else ""

    @property
    def newcomer(self) -> str:
        """The person who must take the screen before deciding."""
        decision = self.battle.decision
        return decision.side if self.asking and decision and decision.side != self.viewer else ""

    @property
    def secrets(self) -> bool:
        """Whether one person knows of a figure that another does not."""
        return not self.battle.view("").hiding.isdisjoint(self.people)

    @property
    def thinking(self) -> bool:
        return self._thinking is not None

    def reconsider(self, *, ask: bool = False) -> None:
        """Forgets what was settled about this decision. With `ask`, a person is stopped for it."""
        decision = self.battle.decision
        self._thinking, self.hint, self.orders = None, None, {}
        self.asking = ask and decision is not None and decision.side in self.people

    def next_command(self, decision: Decision, habits: Habits) -> Command | None:
        """One slice of work. None if there is more to do, or if it is now `asking`."""
        coach, view = self.coach, self.battle.view(decision.side)
        if coach and not self._thinking:
            scripted = coach.answer(decision)
            if scripted and not decision.refusal(scripted):
                return scripted
        if decision.kind == "begin":
            return PASS
        if decision.side not in self.people:
            choice = self._think(decision, self.players[decision.side])
            if choice and decision.side not in view.hiding:
                self._why = f"The computer's reason: {choice.why}"
            return choice.command if choice else None
        if (
            decision.side in self.eager
            and decision.kind == "initiative"
            and not decision.bar("offer")
        ):
            return PASS
        command = None if self._thinking else self._ordered(decision)
        if isinstance(self.orders.get(decision.side), PlayForMe) and _own_turn(decision, habits):
            return self._for_them(decision, habits)
        if not (command or (coach and coach.stops(decision))):
            command = standing_answer(decision, view, habits)
        self.asking = command is None
        return command

    def _for_them(self, decision: Decision, habits: Habits) -> Command | None:
        """The hint, wherever the person would have been stopped."""
        view = self.battle.view(decision.side)
        stopped = self._thinking or self._stops[-1] == len(self.battle.history)
        if not stopped and (command := standing_answer(decision, view, habits)):
            return command
        choice = self._think(decision, USUAL_LEVEL)
        if choice and (decision.side not in view.hiding or len(self.people) == 1):
            self._why = f"Played for you: {choice.why}"
        return choice.command if choice else None

    def _ordered(self, decision: Decision) -> Command | None:
        order, view = self.orders.get(decision.side), self.battle.view(decision.side)
        if not order or decision.kind != "turn":
            return None
        try:
            return order.answer(decision, view)
        except BrokenOff as news:
            del self.orders[decision.side]
            self.halt = news.with_traceback(None)
            return None

    def give(self, order: Order) -> None:
        self._stops.append(len(self.battle.history))
        others = self.orders
        self.reconsider()
        self.orders, self.halt = others | {order.side: order}, None

    def ponder_hint(self, decision: Decision) -> None:
        """One slice: `hint` is set when it is no longer `thinking`."""
        self.hint = self._think(decision, USUAL_LEVEL)

    def _think(self, decision: Decision, level: str) -> Choice | None:
        if not self._thinking:
            key = (decision.side, level)
            if key not in self._minds:
                self._minds[key] = player_for(level, self.battle.seed, self.sides.index(key[0]))
            self._thinking = self._minds[key].think(decision, self.battle.view(decision.side))
        try:
            next(self._thinking)
        except StopIteration as done:
            self._thinking = None
            choice: Choice = done.value
            return choice
        return None

    def apply(self, command: Command, rolls: Sequence[int | None] | None = None) -> list[Event]:
        """Raises what `Battle.apply` does, having changed nothing."""
        battle, decision = self.battle, self.battle.decision
        assert decision
        length, action = len(battle.history), decision.action(command.action)
        events = battle.apply(command, rolls)
        if self.asking:
            self._stops.append(length)
            self.halt = None
        # A blow's events come only once its target has been asked about a parry.
        if command != PASS or decision.kind == "turn":
            self.why = self._why if command != PASS else ""
            self.own_doing, self._noted = self.asking, False
        if self.why and events and not self._noted:
            self.reasons[id(events[0])], self._noted = self.why, True
        # Whoever changes figure, or does something free, means to do more.
        carries_on = command.action == "switch" or getattr(action, "free", False)
        following = battle.decision
        self.asking = bool(
            self.asking and carries_on and following and following.side == decision.side
        )
        self._thinking, self.hint, self._why = None, None, ""
        now = battle.view("")
        self.orders = {side: order for side, order in self.orders.items() if not order.lapsed(now)}
        if self.coach:
            self.coach.applied(decision.side, command, events)
        return events

    def _last_stop(self) -> int | None:
        length = len(self.battle.history)
        return next((stop for stop in reversed(self._stops) if stop < length), None)

    @property
    def last_chooser(self) -> str:
        """The side whose choice Undo would take back."""
        stop = self._last_stop()
        return "" if stop is None else self.battle.history[stop].side

    def undo_bar(self, *, rewind: bool) -> str | None:
        """Why the last command cannot be taken back."""
        stop = self._last_stop()
        if stop is None or not self.people:
            return "There is nothing to undo."
        if self.last_chooser != self.viewer and self.secrets:
            return "The last choice was another player's, and somebody is hidden."
        if stop < self.battle.undo_floor and not rewind:
            return (
                "A die has been rolled since, or something has been revealed. "
                "Rewind, in the settings, lets Undo go back further."
            )
        return None

    def undo(self) -> None:
        """Back to the last stop. Raises Refused if an old save cannot be played again."""
        stop = self._last_stop()
        assert stop is not None
        self.battle.rewind(stop)
        self._stops = [each for each in self._stops if each < stop]
        kept = set(map(id, self.battle.events))
        self.reasons = {key: why for key, why in self.reasons.items() if key in kept}
        self.halt, self.why = None, ""
        self.reconsider(ask=True)
        if self.coach:
            self.coach.undone()
