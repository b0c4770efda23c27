"""What a click on the board would mean, as a command and the engine's refusal of it."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from game.core.board import Square, distance
from game.core.commands import PASS, Command, Refusal
from game.core.figure import Figure, covering
from game.core.forecast import Attack, Forecast
from game.match.orders.walk_on import closes_in, next_square
from game.match.squads import formation
from game.ui.board.edges import door_at
from game.ui.choices import NEVER_OBVIOUS, Choices
from game.ui.screens.battle.doors import door_command

_MIDDLE = 0.27  # of a figure's width: pointing further out than this chooses that side of it
_AGREEMENT = math.cos(math.radians(40))
_NO_TARGET = Refusal("squares", "Point at a figure.")


class MousePlace(NamedTuple):
    """What the mouse is on."""

    square: Square
    point: tuple[float, float]  # in squares, with fractions
    figure: Figure | None


class Intent(NamedTuple):
    command: Command
    refusal: Refusal | None
    then: Forecast | None = None  # of the blow that is to follow the command
    onward: Figure | Square | None = None  # where the figure is to walk on to, in later rounds

    @property
    def foe(self) -> int:
        """The one whom the command is only a step towards attacking, or 0."""
        if self.then:
            return self.then.target
        return self.onward.id if isinstance(self.onward, Figure) else 0


def _harm(blows: Iterable[Forecast | None]) -> float:
    return round(sum(blow.chance * blow.mean_damage for blow in blows if blow), 6)


class Clicks:
    def __init__(self, choices: Choices, *, plans: bool = False, walks_on: bool = False) -> None:
        """With `plans`, a click on a foe may stand for a move or a pass, and then an attack.

        With `walks_on`, a click on a far foe or square stands for a walk of several rounds.
        """
        self._walks_on = walks_on and choices.walks[:1] == ["move"]
        self._plans = plans and choices.decision.kind == "turn"
        self.choices, self.decision, self.view = choices, choices.decision, choices.view
        self._safe: dict[Command, Command] = {}
        self._walks: dict[Figure | Square, Intent | None] = {}
        self._ways_up: dict[int, list[Intent]] = {}

    def intent(self, spot: MousePlace) -> Intent | None:
        """What a click there means."""
        figure = spot.figure
        if self.choices.deploying:
            picked = self.choices.picked
            return self._checked(Command("place", picked, spot.square)) if picked else None
        if not self.choices.armed:
            return self._on_door(spot) or self._plain_click(spot, figure)
        way = self.choices.armed.command
        if self.choices.armed.aim == "square":
            moves = self.choices.destinations(way.action)
            return self._checked(replace(way, square=self._foot(spot) if moves else spot.square))
        if not figure:
            return Intent(way, _NO_TARGET)
        return self._approached(self.choices.at_named(figure.id), spot, figure)

    def _on_door(self, spot: MousePlace) -> Intent | None:
        """Working a door that the figure stands at. A foe in an open doorway comes first."""
        door = door_at(self.view, spot.point)
        if not door or (spot.figure and spot.figure.id in self.choices.obvious):
            return None
        command = door_command(self.choices, door)
        return self._checked(command) if command else None

    def _plain_click(self, spot: MousePlace, figure: Figure | None) -> Intent | None:
        me = self.decision.figure
        obvious = self.choices.obvious.get(figure.id) if figure else None
        # A throw is the meaning only if the weapon could not be used in the hand.
        unclaimed = not obvious or (self.view.phase == "action" and self.choices.dear(obvious))
        if figure and unclaimed and (planned := self._planned(figure, spot)):
            return planned
        if figure and obvious:
            return self._approached(obvious, spot, figure)
        if figure and figure.present and not (figure is me and me.size > 1):
            if figure.side == me.side:
                return None
            return self._setting_off(figure) or self._refused_attack(figure)
        if self.choices.click_picks_up:
            lying = {entity for entity, square, _ in self.view.items if square == spot.square}
            for action in (action for action in self.choices.open if action.aim == "item"):
                for command in self.choices.options(action.id):
                    if command.target in lying and not self.choices.walks:
                        return Intent(command, None)
        if self.decision.kind != "turn" or self._foot(spot) == me.at:
            return None
        tries = [
            self._checked(Command(w, square=self._foot(spot)))
            for w in self.choices.walks or ["move"]
        ]
        legal = next((intent for intent in tries if not intent.refusal), None)
        return legal or self._setting_off(self._foot(spot)) or tries[-1]

    def _setting_off(self, to: Figure | Square) -> Intent | None:
        """The first move of a walk to a foe or a square that no move of this round gets to."""
        if to not in self._walks:
            goes = self._walks_on and self._could_walk_to(to)
            square = next_square(self.decision, self.view, to) if goes else None
            self._walks[to] = square and Intent(Command("move", square=square), None, onward=to)
        return self._walks[to]

    def _could_walk_to(self, to: Figure | Square) -> bool:
        me, view = self.decision.figure, self.view
        if view.contacts(me):  # one click must not draw a free attack by mistake
            return False
        if isinstance(to, Figure):
            return closes_in(me, view) and to.able and not view.ask.reaches(me, to)
        others = covering(each for each in view.figures if each.present)
        free = formation.within(me, None, view) & ~view.board.grid.overlapping(others, me.size)
        return view.board.holds(to) and bool(free & view.board.grid.bit(to))

    def wait_and_strike(self, target: int) -> Intent | None:
        """A pass, if the foe is in reach already and only the melee phase is wanting."""
        if not (self._plans and self.choices.could_strike):
            return None
        blow, melee = Command("attack", target), self.choices.next_melee
        if melee is self.decision or melee.refusal(blow) or melee.outcome(blow).route:
            return None
        return Intent(PASS, None, melee.outcome(blow).forecasts[0])

    def _planned(self, foe: Figure, spot: MousePlace) -> Intent | None:
        """A pass or a move that leaves this foe in reach, for an attack at the next chance."""
        me, choices = self.decision.figure, self.choices
        if not self._plans or foe not in self.view.ask.foes(me.side) or not choices.could_strike:
            return None
        if waiting := self.wait_and_strike(foe.id):
            return waiting
        if foe.id not in self._ways_up:
            self._ways_up[foe.id] = self._find_ways_up(foe)
        ways, middle = self._ways_up[foe.id], [at + foe.size / 2 for at in foe.at]
        if math.dist(spot.point, middle) < _MIDDLE * foe.size:
            return next(iter(ways), None)

        def off_the_mouse(way: Intent) -> float:
            return math.dist([at + me.size / 2 for at in way.command.square or ()], spot.point)

        return min(ways, key=off_the_mouse, default=None)

    def _find_ways_up(self, foe: Figure) -> list[Intent]:
        """The moves that end with the foe in reach: the safest, then the best blow, the nearest."""
        me, ask = self.decision.figure, self.view.ask
        weapon, ranked = ask.best_weapon(me), []
        for square in self.view.board.grid.squares(self.choices.destinations("move")):
            near = distance(square, foe.at, me.size, foe.size) <= ask.span(weapon)
            if near and ask.reaches(me, foe, at=square):
                move = Command("move", square=square)
                route = self.decision.outcome(move)
                blow = ask.forecast(Attack(me.id, foe.id, weapon, at=square))
                harm = _harm(risk.forecast for risk in route.risks)
                rank = harm, -_harm([blow]), route.feet, math.dist(square, me.at)
                ranked.append((rank, Intent(move, None, blow)))
        return [intent for _, intent in sorted(ranked, key=lambda each: each[0])]

    def _refused_attack(self, foe: Figure) -> Intent | None:
        """The action that a click on this foe most likely meant, with its refusal."""
        phase = self.view.phase
        aimed = [
            action
            for action in self.choices.actions
            if action.strikes and action.id not in NEVER_OBVIOUS
            if phase in action.phases or phase == "action" or self.decision.kind != "turn"
        ]
        aimed.sort(key=lambda action: isinstance(self.decision.action(action.id), Refusal))
        if foe in self.view.contacts(self.decision.figure) and phase == "movement":
            return self._checked(Command("attack", foe.id))
        if not aimed:
            return None
        # With the weapon that it would use on a nearer foe, or the refusal would be of none.
        like = next(iter(self.choices.obvious.values()), None)
        like = like if like and like.action in (a.id for a in aimed) else Command(aimed[0].id)
        intent = self._checked(replace(like, target=foe.id))
        if intent.refusal and (blocked := self.choices.blocked_charge(foe.id)):
            return Intent(Command("charge", foe.id), blocked)
        if intent.refusal and intent.refusal.rule == "reach" and self.choices.walks:
            reason = f"{intent.refusal.reason} Move up first, and then attack."
            return Intent(intent.command, Refusal("reach", reason))
        return intent

    def _foot(self, spot: MousePlace) -> Square:
        """The square to move to. A large creature is steered by its middle, not its corner."""
        if self.decision.figure.size == 1:
            return spot.square
        return math.floor(spot.point[0] - 0.5), math.floor(spot.point[1] - 0.5)

    def _checked(self, command: Command) -> Intent:
        return Intent(command, self.decision.refusal(command))

    def _safest(self, command: Command) -> Command:
        """The command by the shortest route, unless another risks less for as good a blow."""
        if command not in self._safe:
            plain = self.choices.preview(command)
            others = self.decision.variants(command) if plain.route and plain.risks else []
            worth = _harm(plain.forecasts)
            fair = [each for each in others if _harm(self.choices.preview(each).forecasts) >= worth]
            self._safe[command] = min(
                [command, *fair],
                key=lambda each: _harm(risk.forecast for risk in self.choices.preview(each).risks),
            )
        return self._safe[command]

    def _approached(self, command: Command, spot: MousePlace, target: Figure) -> Intent:
        """The lunge or charge that comes from the side of the target that the mouse is on."""
        intent, half = self._checked(command), target.size / 2
        middle = (target.at[0] + half, target.at[1] + half)
        if intent.refusal:
            return intent
        intent = Intent(self._safest(command), None)
        if math.dist(spot.point, middle) < _MIDDLE * target.size:
            return intent
        bearing = math.atan2(spot.point[1] - middle[1], spot.point[0] - middle[0])
        own = self.decision.figure.size / 2

        def agreement(variant: Command) -> float:
            x, y = variant.square or target.at
            return math.cos(math.atan2(y + own - middle[1], x + own - middle[0]) - bearing)

        best = max(self.decision.variants(command), key=agreement, default=None)
        return Intent(best, None) if best and agreement(best) > _AGREEMENT else intent
