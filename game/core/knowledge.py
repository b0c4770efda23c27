"""What a side knows. Rules, views and computer players all ask here."""

from msgspec.structs import replace

from game.core import components as c
from game.core.board import Square
from game.core.events import Event
from game.core.figure import Figure
from game.core.scenario import Scenario, Unit

# A side's id; "" for what all sides know; None for the referee, who knows everything.
Viewer = str | None
NOWHERE: Square = (-1, -1)

_KNOWN_OF_HIDERS = (
    c.Identity, c.Allegiance, c.Nature, c.Quickness, c.Health, c.Armour, c.Undetected, c.Mount,
    c.Ridden,
)  # fmt: skip


def knows(side: Viewer, figure: Figure) -> bool:
    """Whether the side knows where the figure is, and what it does."""
    return not (figure.undetected or figure.arriving) or side is None or side == figure.side


def last_seen(side: Viewer, figure: Figure) -> Square | None:
    """Where the side last saw the figure. None if it never has, or the figure has left."""
    if figure.undetected and not knows(side, figure):
        return figure.undetected.last_seen
    return figure.position.at if figure.position else None


def witnessed(side: Viewer, event: Event) -> bool:
    return not event.secret or side is None or side == event.secret


def known_of_hider(components: tuple[c.Component, ...]) -> tuple[c.Component, ...]:
    """Those of an undetected figure's components that its foes may know."""
    return tuple(part for part in components if isinstance(part, _KNOWN_OF_HIDERS))


def known_of_arrival(figure: Figure) -> tuple[c.Component, ...]:
    """What stands, in its foes' picture of the battle, for a figure that is still to come."""
    nobody = c.Nature("fighter", 0, dict.fromkeys(figure.nature.abilities, 10))
    return (
        c.Identity("", "", ""), c.Allegiance(figure.side), nobody, c.Quickness(0), c.Health(1, 1),
        c.Armour("none"), c.Arriving(),
    )  # fmt: skip


def known_scenario(side: Viewer, scenario: Scenario) -> Scenario:
    """The scenario without its staged dice, and with nothing that foes have out of sight."""
    if side is None or not (scenario.dice or any(u.unseen or u.late for u in scenario.units)):
        return scenario
    units = (unit if unit.side == side else _known_of_foe(unit) for unit in scenario.units)
    return replace(scenario, units=tuple(units), dice={})


def _known_of_foe(unit: Unit) -> Unit:
    if unit.late:  # objectives go by the name, and horses are numbered by the mounts
        return Unit(name=unit.name, side=unit.side, mount=unit.mount, at=NOWHERE, hidden=True)
    return replace(unit, at=NOWHERE) if unit.unseen else unit
