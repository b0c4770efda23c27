"""What a judge may change at any decision. A `Command` carries one, and an event reports it."""

from typing import Literal

from msgspec import Struct

from game.core.board import Square
from game.core.edges import DoorState, Edge
from game.core.naming import snake
from game.core.scenario import Unit

Purpose = Literal["hit", "damage", "save", "check", "skill", "morale"]


class _Correction(Struct, frozen=True, tag_field="correction", tag=snake, omit_defaults=True):
    pass


class SetHealth(_Correction, frozen=True):
    figure: int
    hp: int
    most: int = 0  # if that changes too


class SetCondition(_Correction, frozen=True):
    figure: int
    condition: str  # the id of a state, or of a spell that enchants
    on: bool = True


class AddFigure(_Correction, frozen=True):
    """The unit's `arrives` counts the present round as the first."""

    unit: Unit


class MoveFigure(_Correction, frozen=True):
    figure: int
    to: Square


class RemoveFigure(_Correction, frozen=True):
    figure: int


class RemakeFigure(_Correction, frozen=True):
    """Changes a figure's side, make and kit wherever these two units differ."""

    figure: int
    was: Unit
    now: Unit


class SetItems(_Correction, frozen=True):
    """Replaces whatever lies on a square."""

    at: Square
    things: tuple[str, ...] = ()


class SetDoor(_Correction, frozen=True):
    edge: Edge
    state: DoorState


class ModifyRoll(_Correction, frozen=True):
    """For the figure's next roll of this purpose. A value of 0 takes the modifier back."""

    figure: int
    purpose: Purpose
    value: int


class RetypeDie(_Correction, frozen=True):
    """Says that the next command is being given again, with another total for one of its dice."""

    figure: int  # who rolled it, or 0
    purpose: str
    was: int
    now: int


Correction = (
    SetHealth | SetCondition | AddFigure | MoveFigure | RemoveFigure | RemakeFigure | SetItems
    | SetDoor | ModifyRoll | RetypeDie
)  # fmt: skip


class Several(_Correction, frozen=True):
    """Corrections that are made together, so that nothing is played between them."""

    corrections: tuple[Correction, ...]
