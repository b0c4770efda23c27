"""The orders that set one of several figures to fight: at a body of foes, or where it stands."""

from typing import ClassVar

from msgspec.structs import replace

from game.core.board import Square
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import Figure, covering
from game.match.orders.march import safe_step
from game.match.orders.order import (
    CLOSED,
    BrokenOff,
    Order,
    Reply,
    Watch,
    news,
)
from game.match.orders.ranks import defence, defends_itself, in_the_ranks
from game.match.pace import Habits
from game.match.squads import targets
from game.match.squads.targets import Attempt, Spread
from game.systems.view import View

_IDLE_ROUNDS = 2  # whole rounds with nothing done, after which the player is asked again
_CRAFTS = ("cast", "turn_undead", "rally")  # no order makes these choices, or passes them by

_NOBODY_LEFT = news("nobody-left", "No foe is left fighting where {name} was sent.")
_NO_SHOT = news("no-shot", "{name} has no shot at them.")
_FRIENDS = news("friends-in-the-way", "{name} could shoot only at the risk of hitting a friend.")
_IDLE = news("stood-idle", "{name} has had nothing to do for two rounds.")
_CRAFT = news("craft", "{name} has a choice: {other}.")


class StandFast(Order, frozen=True, kw_only=True):
    """One figure's. It takes no step, but strikes whoever comes in reach, or shoots at will."""

    watch: Watch
    given: tuple[int, str]  # the round and the phase
    last_deed: int  # the round of it

    icon: ClassVar[str] = "hold"
    grouped: ClassVar[bool] = True

    @classmethod
    def begin(cls, figure: Figure, view: View) -> "StandFast":
        # The rank and file fight on when they are wounded: it is their group's morale that tells.
        watch = Watch.of(view, [] if in_the_ranks(figure) else [figure.id])
        given = view.round, view.phase
        return cls(figures=(figure.id,), watch=watch, given=given, last_deed=view.round)

    def words(self, figure: Figure, view: View) -> str:
        return "stands fast"

    def covers(self, decision: Decision, habits: Habits) -> bool:
        """Its extra attacks, its horse's kicks and a soldier's defence, too."""
        figure = decision.figure
        if (figure.rider or figure).id not in self.figures:
            return False
        if decision.kind == "extra-attack" or (decision.kind == "turn" and figure.ridden):
            return habits.extra_attack == "auto"
        return decision.kind == "turn" or (not figure.ridden and defends_itself(decision, habits))

    def holds(self, view: View) -> bool:
        figure = view.figure(self.figures[0])
        return bool(figure and figure.able and not figure.fleeing)

    def outlives(self, decision: Decision, command: Command) -> bool:
        return command == PASS or command.action in _CRAFTS

    def answer(self, decision: Decision, view: View) -> Reply:
        figure = decision.figure
        if figure.ridden:  # a horse that kicks cannot move
            stays = figure.rider and view.contacts(figure.rider)
            return Reply(next(decision.options("attack"), PASS) if stays else PASS)
        if decision.kind == "extra-attack":
            found = targets.strikes(decision, view.ask.foes(figure.side), view)
            best = self._best(found, view)
            return Reply(best.command if best else None)
        if decision.kind != "turn":
            return Reply(defence(decision, view))
        # A character's wound is news once it has left him with half his hit points or fewer.
        hale = 2 * figure.health.hp > figure.health.most
        (replace(self.watch, hp={}) if hale else self.watch).check(view)
        fresh = self.given == (view.round, view.phase)  # the player has just seen how things stand
        for action in () if fresh else decision.open_actions:
            if action.id in _CRAFTS and decision.is_worthwhile(action):
                return Reply(None, news=_CRAFT.about(figure.name, action.title.lower()))
        if not fresh and targets.shoots(figure) and (foes := view.contacts(figure)):
            raise BrokenOff(CLOSED.about(figure.name, foes[0].name))
        command, order = self._choose(decision, view)
        if command:
            return Reply(command, replace(order, last_deed=view.round))
        # Only at its move, when the player could do something about it, and not in mid-fight.
        idle = view.round > self.last_deed + _IDLE_ROUNDS and not decision.bar("move")
        if idle and not (figure.spent.attack or view.contacts(figure)):
            raise BrokenOff(_IDLE.about(figure.name))
        return Reply(PASS)

    def _choose(self, decision: Decision, view: View) -> tuple[Command | None, "StandFast"]:
        figure = decision.figure
        foes = view.ask.foes(figure.side) if targets.shoots(figure) else []
        found = [
            each for each in targets.strikes(decision, foes, view) if not each.endangers_friends
        ]
        best = self._best(found, view)
        return best.command if best else _chore(decision), self

    def _best(self, found: list[Attempt], view: View) -> Attempt | None:
        return max(found, key=lambda strike: targets.worth(strike, view), default=None)


class Assault(StandFast, frozen=True, kw_only=True):
    """One figure's part in a volley or a charge. If its own foe goes, it takes the next best."""

    target: int
    mark: int  # the foe that the player pointed at
    about: Square  # where he last stood
    volley: bool
    square: Square | None = None  # that its charge is to end in, so as to leave room for the rest
    risky: bool = False  # the player saw that its shot might hit a friend

    @property
    def icon(self) -> str:  # type: ignore[override]
        return "shoot" if self.volley else "attack"

    @classmethod
    def of(cls, spread: Spread, view: View) -> list["Assault"]:
        """One for each figure that can take part."""
        orders, mark = [], spread.foe
        for figure in (*filter(None, map(view.figure, spread.strikes)), *spread.later):
            base, strike = StandFast.begin(figure, view), spread.strikes.get(figure.id)
            orders.append(
                cls(
                    figures=base.figures,
                    watch=base.watch,
                    given=base.given,
                    last_deed=base.last_deed,
                    target=strike.command.target if strike else mark.id,
                    mark=mark.id,
                    about=mark.at,
                    volley=targets.shoots(figure),
                    square=strike.command.square if strike else None,
                    risky=bool(strike and strike.endangers_friends),
                )
            )
        return orders

    def words(self, figure: Figure, view: View) -> str:
        verb = "shoots at" if self.volley else "goes for"
        return f"{verb} {view.name(self.target)}, and then those near him"

    def target_of(self, figure: int) -> int:
        return self.target

    def _choose(self, decision: Decision, view: View) -> tuple[Command | None, "Assault"]:
        figure, order = decision.figure, self._following(view)
        foes = targets.neighbours(order.about, figure.side, view)
        foes = [foe for foe in foes if foe.id in (self.mark, self.target) or not foe.fleeing]
        found = targets.strikes(decision, foes, view)
        safe = [strike for strike in found if self.risky or not strike.endangers_friends]
        if best := self._best(safe, view):
            planned = replace(best.command, square=self.square)
            keeps = best.preview.route and self.square and not decision.refusal(planned)
            command = planned if keeps else best.command
            return command, replace(order, target=command.target, square=None)
        if chore := _chore(decision):
            return chore, order
        if found:
            raise BrokenOff(_FRIENDS.about(figure.name))
        if view.contacts(figure) or (figure.spent.attack and targets.shoots(figure)):
            return None, order
        if not foes and not decision.bar("move") and not figure.spent.attack:
            raise BrokenOff(_NOBODY_LEFT.about(figure.name))
        if not targets.shoots(figure):
            return _closing_in(decision, foes, view), order
        if any(action.id == "shoot" for action in decision.open_actions):
            raise BrokenOff((_NO_SHOT if foes else _NOBODY_LEFT).about(figure.name))
        return None, order

    def _following(self, view: View) -> "Assault":
        """With `about` at the foe who was pointed at or, once he is gone, at its own."""
        for foe in filter(None, map(view.figure, (self.mark, self.target))):
            if foe.able and (foe.id == self.mark or not foe.fleeing):
                return replace(self, about=foe.at)
        fallen = view.figure(self.target)
        return replace(self, about=fallen.at) if fallen and fallen.down else self

    def _best(self, found: list[Attempt], view: View) -> Attempt | None:
        own = [strike for strike in found if strike.command.target == self.target]
        return super()._best(own or found, view)


def _chore(decision: Decision) -> Command | None:
    return next((c for action in ("stand", "reload") for c in decision.options(action)), None)


def _closing_in(decision: Decision, foes: list[Figure], view: View) -> Command | None:
    """A move to where its weapon would reach the nearest of them, or as near as it can get."""
    figure, grid = decision.figure, view.board.grid
    if not foes or decision.bar("move"):
        return None
    span = view.ask.span(view.ask.best_weapon(figure))
    if any(view.ask.reaches(figure, foe) for foe in foes):
        return None
    beside = covering(foes)
    for _ in range(span):
        beside = grid.beside(beside) if view.ask.gait(figure) else grid.grown(beside)
    taken = covering(each for each in view.figures if each.present and each.at != figure.at)
    beside = grid.overlapping(beside, figure.size)
    goal = beside & ~grid.overlapping(taken, figure.size) or beside
    return safe_step(decision, "move", goal, decision.destinations("move"), (), view)
