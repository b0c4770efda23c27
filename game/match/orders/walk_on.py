"""The order to go on walking, round after round, towards a far square or foe."""

from typing import ClassVar

from game.core.board import Square
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import Figure, squares_between
from game.match.orders.advance import could_charge, nearest_ends, step_towards
from game.match.orders.keep_at import KeepAt, is_vital, reaching
from game.match.orders.order import (
    CLOSED,
    COULD_CHARGE,
    FALLEN,
    OPENING,
    UNSAFE,
    WITHIN_CHARGE,
    BrokenOff,
    Order,
    Reply,
    Watch,
    news,
)
from game.match.orders.stay_put import MOVING, fight_goes_on
from game.match.pace import Habits, flagged
from game.match.squads import formation
from game.match.squads.targets import shoots
from game.rules.ending.objectives import in_area
from game.systems.view import View

_ARRIVING = news("walk-arriving", "{name}'s next move could reach {other}.")
_NO_WAY = news("walk-no-way", "{name} can get no nearer.")
_GOOD_GROUND = news("walk-good-ground", "{name} would give up good ground.")


class WalkOn(Order, frozen=True, kw_only=True):
    """One figure's. With neither a `goal` nor a `target`, it makes for the nearest foe."""

    goal: Square | None = None
    target: int = 0
    watch: Watch
    braved: frozenset[int]  # the foes who could charge the last square that the player chose
    choices: frozenset[str]  # the actions that he passed over

    icon: ClassVar[str] = "move"
    implied: ClassVar[bool] = True
    idle: ClassVar[bool] = True

    @classmethod
    def begin(
        cls, decision: Decision, view: View, first: Square, to: Figure | Square | None = None
    ) -> "WalkOn":
        """`first` is where the move that goes with the order ends."""
        figure = decision.figure
        return cls(
            figures=(figure.id,),
            goal=None if isinstance(to, Figure) else to,
            target=to.id if isinstance(to, Figure) else 0,
            watch=Watch.of(view, [figure.id]),
            braved=frozenset(foe.id for foe in could_charge(view, _foes(figure, view), first)),
            choices=frozenset(_choices(decision)),
        )

    @staticmethod
    def follows(decision: Decision, command: Command, view: View) -> bool:
        """Whether the command implies it: all the way that a fighter can go at the nearest foe."""
        figure, square = decision.figure, command.square
        if not (square and command.action == "move" and closes_in(figure, view)):
            return False
        if view.ask.spells(figure) or is_vital(figure.id, view) or view.contacts(figure):
            return False
        foe = _nearest_foe(figure, view)
        if not foe or reaching(figure, view, square) or _on_marked_ground(figure, square, view):
            return False
        straight = nearest_ends(decision, view, foe.mask) & view.board.grid.bit(square)
        return bool(straight and decision.bar("charge"))

    def words(self, figure: Figure, view: View) -> str:
        if self.goal:
            return "walks on to the marked square"
        return f"walks on towards {view.name(self.target) if self.target else 'the nearest foe'}"

    def target_of(self, figure: int) -> int:
        return self.target

    def goal_of(self, figure: int) -> Square | None:
        return self.goal

    def covers(self, decision: Decision, habits: Habits) -> bool:
        phase, figure = decision.world.phase, decision.figure
        concerns = not self.goal if phase == "melee" else phase in MOVING and not figure.spent.move
        return concerns and not flagged(phase, habits) and super().covers(decision, habits)

    def holds(self, view: View) -> bool:
        figure = view.figure(self.figures[0])
        if not (figure and figure.able) or figure.fleeing or figure.at == self.goal:
            return False
        if not self.target:
            return not self.goal or view.board.holds(self.goal)
        foe = view.figure(self.target)
        if foe and foe.fallen:
            raise BrokenOff(FALLEN.about(foe.name))
        return bool(foe and foe.present)

    def answer(self, decision: Decision, view: View) -> Reply:
        figure = decision.figure
        if view.phase == "melee":
            return self._meeting(decision, view)
        self.watch.check(view)
        if foes := view.contacts(figure):
            raise BrokenOff(CLOSED.about(figure.name, foes[0].name))
        for action, title in _choices(decision).items():
            if action == "charge" and action not in self.choices:
                charge = next(decision.options(action))
                raise BrokenOff(COULD_CHARGE.about(figure.name, view.name(charge.target)))
            if action not in self.choices:
                raise BrokenOff(OPENING.about(figure.name, title.lower()))
        if decision.bar("move") and not decision.worthwhile:
            return Reply(PASS)
        to = self.goal or view.figure(self.target) or _nearest_foe(figure, view)
        square = to and next_square(decision, view, to)
        # Behind a press of friends it waits for room.
        if not square and (self.goal or not fight_goes_on(view)):
            raise BrokenOff(_NO_WAY.about(figure.name))
        at, foe = square or figure.at, view.figure(self.target)
        arrives = foe and reaching(figure, view, at) == [foe] and view.ask.reaches(figure, foe, at)
        if not arrives:
            self._mind_the_square(figure, at, view)
        command = Command("move", square=square) if square else PASS
        for risk in decision.preview(command).risks:
            raise BrokenOff(UNSAFE.about(figure.name, detail=risk.note))
        onward = KeepAt.begin(figure, foe, view, "attack", at) if foe and arrives else None
        return Reply(command, onward)

    def _meeting(self, decision: Decision, view: View) -> Reply:
        """Unhurt, it strikes a lone foe who has come to it, if he is one that it was making for."""
        figure = decision.figure
        foes, unhurt = view.contacts(figure), figure.health.hp >= self.watch.hp.get(figure.id, 0)
        if not (unhurt and len(foes) == 1 and reaching(figure, view, figure.at) == foes):
            return Reply(None)
        blow = Command("attack", foes[0].id)
        if self.target not in (0, blow.target) or decision.refusal(blow):
            return Reply(None)
        if decision.outcome(blow).forecasts[0].futile or set(_choices(decision)) != {"attack"}:
            return Reply(None)
        return Reply(blow, KeepAt.following(decision, blow, view))

    def _mind_the_square(self, figure: Figure, square: Square, view: View) -> None:
        for foe in reaching(figure, view, square):
            raise BrokenOff(_ARRIVING.about(figure.name, foe.name))
        unbraved = [foe for foe in _foes(figure, view) if foe.id not in self.braved]
        for foe in could_charge(view, unbraved, square):
            raise BrokenOff(WITHIN_CHARGE.about(figure.name, foe.name))
        if not (self.goal or self.target) and _gives_up_ground(figure, square, view):
            raise BrokenOff(_GOOD_GROUND.about(figure.name))


def closes_in(figure: Figure, view: View) -> bool:
    """Whether it fights by getting to a foe, and not from afar."""
    return view.ask.is_armed(figure) and not (shoots(figure) or figure.is_horse)


def next_square(decision: Decision, view: View, to: Figure | Square) -> Square | None:
    """Where this round's move towards a foe or a square ends, if any move gets nearer."""
    if isinstance(to, Figure):
        return step_towards(decision, view, to.mask, to.at)
    ends, goal = decision.destinations("move"), view.board.grid.bit(to)
    return formation.step_towards(decision.figure, goal, ends, view) if ends else None


def _choices(decision: Decision) -> dict[str, str]:
    """The title of each action that is worth a stop, besides the ways of walking."""
    return {
        action.id: action.title
        for action in decision.open_actions
        if not (action.uses_move and action.aim == "square") and decision.is_worthwhile(action)
    }


def _foes(figure: Figure, view: View) -> list[Figure]:
    return [foe for foe in view.ask.foes(figure.side) if foe.able and not foe.is_horse]


def _nearest_foe(figure: Figure, view: View) -> Figure | None:
    """The fleeing are let go while any other is known."""
    foes = _foes(figure, view)
    return min(foes, key=lambda f: (bool(f.fleeing), squares_between(figure, f)), default=None)


def _on_marked_ground(figure: Figure, square: Square, view: View) -> bool:
    return any(in_area(figure, objective, square) for objective in view.scenario.objectives)


def _gives_up_ground(figure: Figure, square: Square, view: View) -> bool:
    """Whether the step leaves a height, cover or marked ground, where the player may want it."""
    board = view.board
    descends = board.elevation_at(square) < board.elevation_at(figure.at)
    uncovers = board.terrain_at(figure.at) == "cover" != board.terrain_at(square)
    marked = _on_marked_ground(figure, figure.at, view)
    return descends or uncovers or (marked and not _on_marked_ground(figure, square, view))
