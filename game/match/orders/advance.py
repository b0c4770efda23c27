"""The order to walk towards the foe."""

from typing import ClassVar

from msgspec.structs import replace

from game.core.board import FEET, Square, distance
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.facts import Note
from game.core.figure import Figure, covering
from game.match.orders.order import (
    COULD_CHARGE,
    UNSAFE,
    WITHIN_CHARGE,
    BrokenOff,
    News,
    Order,
    Reply,
    Watch,
    mind_openings,
    news,
)
from game.systems.view import View

_UNDEAD = news("undead", "{name} can turn undead.")
_NO_FOE = news("no-foe", "There is no foe to advance on.")


class Advance(Order, frozen=True, kw_only=True):
    """Each walks towards the nearest foe, round after round, keeping the attack.

    The fleeing are let go while any other foe is known. One who has shot or cast this round is
    near enough.
    """

    watch: Watch
    last_step: int  # the round in which somebody last moved
    wary: bool = True  # if not, its next turn overrules a halt, and is not checked
    bold_in: tuple[int, str] | None = None  # a phase in which no charge by either side halts it
    braved: frozenset[int] = frozenset()  # the foes whose charge the player has seen coming

    icon: ClassVar[str] = "move"

    @classmethod
    def begin(cls, view: View, figures: list[Figure], halt: Note | None = None) -> "Advance":
        """Given straight after a halt, it goes on in spite of that."""
        ids = tuple(figure.id for figure in figures)
        bold = isinstance(halt, News) and halt.key in (COULD_CHARGE.key, WITHIN_CHARGE.key)
        return cls(
            figures=ids,
            watch=Watch.of(view, ids),
            last_step=view.round,
            wary=not halt,
            bold_in=(view.round, view.phase) if bold else None,
        )

    def words(self, figure: Figure, view: View) -> str:
        return "advances on the nearest foe"

    def answer(self, decision: Decision, view: View) -> Reply:
        self.watch.check(view)
        figure, onward = decision.figure, replace(self, wary=True)
        foes = [f for f in view.figures if f.side != view.side and f.able and not f.is_horse]
        fighting = [foe for foe in foes if not foe.fleeing]
        foes = fighting or foes
        bold = (view.round, view.phase) == self.bold_in
        if self.wary:
            mind_openings(
                decision,
                view,
                lambda f: not (fighting and (f.rider or f).fleeing),
                "charge" if bold else "",
            )
            if any(action.id == "turn_undead" for action in decision.open_actions):
                raise BrokenOff(_UNDEAD.about(figure.name))
        if not foes or view.round > self.last_step + 1:
            raise BrokenOff(_NO_FOE)
        near_enough = view.contacts(figure) or figure.spent.attack in ("shoot", "cast")
        if near_enough or not (square := step_towards(decision, view, covering(foes))):
            return Reply(PASS, onward)
        command = Command("move", square=square)
        if self.wary and (risks := decision.preview(command).risks):
            raise BrokenOff(UNSAFE.about(figure.name, detail=risks[0].note))
        unbraved = [] if bold else [foe for foe in foes if foe.id not in self.braved]
        chargers = could_charge(view, unbraved, square)
        if chargers and self.wary:
            raise BrokenOff(WITHIN_CHARGE.about(figure.name, chargers[0].name))
        braved = self.braved | {foe.id for foe in chargers}
        return Reply(command, replace(onward, last_step=view.round, braved=braved))


def nearest_ends(decision: Decision, view: View, goal: int) -> int:
    """The ends of the moves that bring the figure nearest to a mask of squares, if any does."""
    figure, grid, ends = decision.figure, view.board.grid, decision.destinations("move")
    if not ends:
        return 0
    ring = grid.flood(goal, goal=ends | figure.mask, gait=view.ask.gait(figure)).rings[-1]
    return 0 if ring & figure.mask else ring & ends


def step_towards(
    decision: Decision, view: View, goal: int, aim: Square | None = None
) -> Square | None:
    """Of the `nearest_ends`, the least far from `aim`, or else from the figure."""
    (x, y), ends = aim or decision.figure.at, nearest_ends(decision, view, goal)
    squares = view.board.grid.squares(ends)
    return min(squares, key=lambda s: (s[0] - x) ** 2 + (s[1] - y) ** 2, default=None)


def could_charge(view: View, foes: list[Figure], square: Square) -> list[Figure]:
    """Those of the foes who could charge somebody on that square."""
    return [
        foe
        for foe in foes
        # Only those near enough are asked: a threat range is costly to work out.
        if FEET * distance(foe.at, square) <= 2 * sum(part.value for part in view.move(foe)) + 15
        and view.threat(foe).charge & view.board.grid.bit(square)
    ]
