"""What a click on the board would mean, as a command and the engine's refusal of it."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from game.core.board import Square
from game.core.commands import Command, Refusal
from game.core.figure import Figure
from game.core.forecast import Forecast
from game.ui.choices import NEVER_OBVIOUS, Choices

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


def _harm(blows: Iterable[Forecast | None]) -> float:
    return round(sum(blow.chance * blow.mean_damage for blow in blows if blow), 6)


class Clicks:
    def __init__(self, choices: Choices) -> None:
        self.choices, self.decision, self.view = choices, choices.decision, choices.view
        self._safe: dict[Command, Command] = {}

    def intent(self, spot: MousePlace) -> Intent | None:
        """What a click there means."""
        figure = spot.figure
        if self.choices.deploying:
            picked = self.choices.picked
            return self._checked(Command("place", picked, spot.square)) if picked else None
        if not self.choices.armed:
            return self._plain_click(spot, figure)
        way = self.choices.armed.command
        if self.choices.armed.aim == "square":
            moves = self.choices.destinations(way.action)
            return self._checked(replace(way, square=self._foot(spot) if moves else spot.square))
        if not figure:
            return Intent(way, _NO_TARGET)
        return self._approached(self.choices.at_named(figure.id), spot, figure)

    def _plain_click(self, spot: MousePlace, figure: Figure | None) -> Intent | None:
        me = self.decision.figure
        if figure and figure.id in self.choices.obvious:
            return self._approached(self.choices.obvious[figure.id], spot, figure)
        if figure and figure.present and not (figure is me and me.size > 1):
            return None if figure.side == me.side else self._refused_attack(figure)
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
        return next((intent for intent in tries if not intent.refusal), tries[-1])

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
