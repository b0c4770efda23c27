"""One learner's way through one lesson."""

import copy
from typing import Literal

from msgspec.structs import replace

from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.dice import DiceState, derive
from game.core.events import Event
from game.core.world import Snapshot
from game.files.parsing.words import match
from game.systems.battle import Battle
from game.teaching.lessons import commands
from game.teaching.lessons.commands import command_for, first_obeyed, named, obeys
from game.teaching.lessons.facts import impossible, with_facts
from game.teaching.lessons.goals import is_met, outcome
from game.teaching.lessons.model import Lesson, Order, Plan, Step, Text, Unplayable
from game.teaching.wording import plain

Stage = Literal[
    "talk",  # these wait for `proceed`
    "answered",
    "ready",  # the foe is about to act
    "done",  # there is a last look at the board
    "won",
    "broken",  # the lesson itself is at fault
    "question",  # waits for `answer`
    "scripted",  # these wait for commands
    "free",
    "off-script",  # these wait for `retry`
    "lost",
    "finished",
]


def with_honest_dice(snapshot: Snapshot, seed: int) -> Snapshot:
    return replace(snapshot, dice=DiceState(derive(seed, 1)))


def _moment(battle: Battle) -> tuple[int, str]:
    return battle.world.round, battle.world.phase


class Run:
    """While `playing`, give the battle `automatic()` if there is one, and else the learner's
    command: by `play`, or directly and then `played`.
    `jumps` rises whenever the battle jumps or is replaced.
    """

    battle: Battle
    stage: Stage

    def __init__(self, lesson: Lesson, seed: int = 0, *, film: bool = False) -> None:
        """`seed` is for free play. Everywhere else the dice are the same each time."""
        self.lesson, self.seed, self.film = lesson, seed, film
        self.jumps = 0
        self._beginnings: tuple[Run, ...] = ()  # this run as each step so far began
        self._enter(0)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def at_last_step(self) -> bool:
        return self.index + 1 == len(self.lesson.steps)

    @property
    def playing(self) -> bool:
        return self.stage in ("scripted", "free")

    @property
    def orders(self) -> tuple[Order, ...]:
        """What is left of this step's script."""
        return self.step.script[self._obeyed :]

    @property
    def order(self) -> Order | None:
        return next(iter(self.orders), None)

    @property
    def events(self) -> list[Event]:
        """The events of this step so far."""
        return [
            event for entry in self.battle.history[self._first_entry :] for event in entry.events
        ]

    def _enter(self, index: int) -> None:
        self.index = index
        step = self.step
        if step.board:
            staged = replace(step.board, dice=step.board.dice | step.dice)
            self._set_battle(Battle(staged, film=self.film))
        elif step.dice:
            self.battle.stage(step.dice)
        self._obeyed, self._left_script_at, self._first_entry = 0, 0, len(self.battle.history)
        self._slipped_in = _moment(self.battle)
        self._on_script, self._goals_met, self._round = True, False, 0
        self.chosen = self.right = self.problem = ""
        self.provoked = ""  # the rule by which a foe answered a command off the script
        self.idea: Plan | None = None
        self._learners_orders: tuple[Order, ...] = ()
        self.say: Text = step.say
        self.hint: Text = ()
        self.why: Text = ()
        if step.plans:
            self.start = self.battle.snapshot()
            self._start_free_play()
        try:
            texts = (step.say, step.hint, () if step.script else step.why)
            self.say, self.hint, self.why = (with_facts(text, self.battle) for text in texts)
            self.stage = self._first_stage()
        except Unplayable as error:
            self._mark_broken(error)
        self._beginnings += (copy.copy(self),)

    def _first_stage(self) -> Stage:
        step = self.step
        if step.choices:
            answer = plain(with_facts(step.answer, self.battle))
            self.right = answer if answer in step.choices else match(answer, step.choices) or ""
            if not self.right:
                raise Unplayable(f"the answer is {answer}, which is not among the choices")
            return "question"
        if self.order:
            self._check_ahead(self.order)
            return "scripted" if self._is_learners(self.order) else "ready"
        if step.plans and not self.battle.decision:
            raise Unplayable("the battle is already over")
        return "free" if step.plans else "talk"

    def _set_battle(self, battle: Battle) -> None:
        self.battle = battle
        self._earlier: dict[int, Run] = {}
        self.jumps += 1

    def _start_free_play(self) -> None:
        seed = derive(self.seed, self.jumps)
        start = with_honest_dice(self.start, seed)
        self._set_battle(Battle(self.battle.scenario, seed, film=self.film, start=start))
        self._first_entry, self.idea, self._learners_orders = 0, None, ()

    def _mark_broken(self, error: Unplayable) -> None:
        self.stage, self.problem = "broken", f"step {self.index + 1}: {error}".strip()

    def _is_learners(self, order: Order) -> bool:
        return named(self.battle, order.who).side == self.lesson.side

    def _check_ahead(self, order: Order) -> None:
        ahead = commands.decisions_ahead(self.battle, commands.last_round_for(self.battle, order))
        if not any(command_for(order, decision) for _, decision in ahead):
            raise impossible(order, self.battle)

    def _later_order(self) -> Order | None:
        """The first order of the next scripted step, if that is on this board."""
        for step in self.lesson.steps[self.index + 1 :]:
            if step.board or step.script:
                return None if step.board else step.script[0]
        return None

    def proceed(self) -> None:
        if self.stage == "ready":
            self.stage = "scripted"
        elif self.at_last_step:
            self.stage = "finished"
        else:
            self._enter(self.index + 1)

    def step_back(self) -> None:
        """Goes to the beginning of the step before, with the battle as it was then."""
        *earlier, _ = self._beginnings
        vars(self).update(vars(earlier[-1]), jumps=self.jumps + 1, _beginnings=tuple(earlier))
        if self.step.plans:
            self._start_free_play()
        else:
            self.battle.rewind(self._first_entry)

    def skip_to(self, index: int) -> None:
        """Plays the solution up to the beginning of a later step, if there is such a step."""
        while self.index < index < len(self.lesson.steps):
            if self.stage == "lost":
                self.proceed()
            else:
                self.solve_one()

    def answer(self, choice: str) -> None:
        self.chosen, self.stage = choice, "answered"

    def retry(self) -> None:
        """Takes back the command that left the script, or starts free play again."""
        if self.step.plans:
            self._start_free_play()
            self.stage = "free"
        else:
            self.battle.rewind(self._left_script_at)
            self.undone()
            self.jumps += 1

    def undone(self) -> None:
        """Follows an undo: restores this run as it was at the battle's present history."""
        earlier, jumps = self._earlier[len(self.battle.history)], self.jumps
        vars(self).update(vars(earlier), jumps=jumps)

    def automatic(self) -> Command | None:
        """The command to play without asking: the foe's, or a pass while the script waits.

        Off the script, the foes strike every blow that the rules give them.
        """
        decision, order = self.battle.decision, self.order
        if not decision or not self.playing:
            return None
        if self.stage == "free":
            theirs = decision.side != self.lesson.side
            return commands.foes_command(self.step, self.battle, decision) if theirs else None
        if not self._on_script:
            return self._foes_blow(decision) or PASS
        command = command_for(order, decision) if order else None
        if not order or not command:
            return PASS
        return None if self._is_learners(order) else command

    def _foes_blow(self, decision: Decision) -> Command | None:
        """The blow that a foe can strike at this decision, within the phase of the slip."""
        if decision.side == self.lesson.side or _moment(self.battle) != self._slipped_in:
            return None
        return command_for(commands.STRIKE, decision)

    def solution(self) -> Command:
        """What the learner should do at this decision."""
        decision, step = self.battle.decision, self.step
        assert decision
        orders = step.plans[0].orders if step.plans else filter(None, [self.order])
        return first_obeyed(orders, decision) or PASS

    def play(self, command: Command) -> list[Event]:
        events = self.battle.apply(command)
        self.played()
        return events

    def played(self) -> None:
        """Updates the stage after the battle has been given a command."""
        length, command = len(self.battle.history) - 1, self.battle.history[-1].command
        self._earlier[length] = copy.copy(self)
        before = self.battle.copy()
        before.rewind(length)
        decision, order = before.decision, self.order
        assert decision
        if self.stage == "free":
            if decision.side == self.lesson.side:
                # Passing when his idea offers nothing to do is no part of the learner's plan.
                idle = self.idea and not first_obeyed(self.idea.orders, decision)
                if not (idle and command == PASS):
                    self._learners_orders += (commands.order_of(command, decision),)
                signs = ((plan, sign) for plan in self.step.plans for sign in plan.signs)
                ideas = (plan for plan, sign in signs if obeys(command, sign, decision))
                self.idea = self.idea or next(ideas, None)
        elif self._on_script and order and (meant := command_for(order, decision)):
            if command == meant or (obeys(command, order, decision) and self._still_holds()):
                self._obeyed += 1
                self._round = before.world.round
            else:
                self._on_script, self._left_script_at = False, length
                self._slipped_in = _moment(before)
        elif not self._on_script and command != PASS and decision.kind != "turn":
            self.provoked = self.provoked or decision.rule
        self._update_stage()

    def _still_holds(self) -> bool:
        """Whether the lesson can still be solved after a variation on its order."""
        trial = copy.copy(self)
        trial.battle, trial.film, trial._earlier = self.battle.copy(), False, {}
        trial._obeyed += 1
        trial._round = self.battle.world.round
        trial._update_stage()
        while trial.stage not in ("finished", "broken", "free") and trial.jumps == self.jumps:
            trial.solve_one()
        return trial.stage != "broken"

    def _update_stage(self) -> None:
        decision = self.battle.decision
        settled = not decision or decision.kind == "turn"
        try:
            if self.stage == "free":
                won = outcome(self.step, self.battle, self.lesson.side, self.events)
                self.stage = "free" if won is None else "won" if won else "lost"
            elif not self._on_script:
                answered = settled and not (decision and self._foes_blow(decision))
                self.stage = "off-script" if answered else "scripted"
            elif self.order:
                self._check_ahead(self.order)
            elif (settled or self._is_next(self._later_order())) and self._goals_reached():
                self._finish_step()
        except Unplayable as error:
            self._mark_broken(error)

    def _goals_reached(self) -> bool:
        """Whether the goals are met. Raises Unplayable if the round ends without them."""
        battle, side = self.battle, self.lesson.side
        unmet = [] if self._goals_met else self.step.goals
        unmet = [goal for goal in unmet if not is_met(goal, battle, side, self.events)]
        if unmet and (not battle.decision or battle.world.round > self._round):
            raise Unplayable(f"the goal '{unmet[0].written}' was not reached")
        self._goals_met = not unmet
        return self._goals_met

    def _finish_step(self) -> None:
        following = self.lesson.steps[self.index + 1 : self.index + 2]
        carries_on = bool(following) and not following[0].board
        if carries_on and self._is_early(following[0]):
            return
        if carries_on and not self.step.why:
            self.proceed()
        else:
            self.why, self.stage = with_facts(self.step.why, self.battle), "done"

    def _is_early(self, step: Step) -> bool:
        """Whether the step speaks of a later moment, to which the battle must run on."""
        if self._is_next(self._later_order()):
            return False
        asked = [order for each in step.answer if each.fact for order in each.fact.orders]
        orders = asked or step.script[:1]
        return bool(orders) and commands.is_still_to_come(orders, self.battle)

    def _is_next(self, order: Order | None) -> bool:
        return bool(order and self.battle.decision and command_for(order, self.battle.decision))

    def solve_one(self) -> None:
        """Does the next thing that a learner who makes no mistakes would."""
        if self.playing:
            self.play(self.automatic() or self.solution())
        elif self.stage == "question":
            self.answer(self.right)
        elif self.stage in ("off-script", "lost"):
            self.retry()
        else:
            self.proceed()

    def own_plan(self) -> Plan:
        """The learner's free play as standing orders, completed by the plan it resembles."""
        actions = tuple(order for order in self._learners_orders if order.action != PASS.action)
        passes = tuple(order for order in self._learners_orders if order.action == PASS.action)
        repeated = tuple(replace(order, round=0) for order in actions if not order.square)
        rest = self.idea.orders if self.idea else repeated
        return Plan("As you played it", (*actions, *passes, *rest))
