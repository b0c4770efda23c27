"""A modifier that the judge gives to one roll."""

from game.core.components import Component
from game.core.corrections import Purpose
from game.core.facts import Fact
from game.core.figure import Figure
from game.core.world import World

MOST = 20
ROLLS: dict[Purpose, str] = {
    "hit": "hit roll", "damage": "damage roll", "save": "save", "check": "ability check",
    "skill": "skill roll", "morale": "morale check",
}  # fmt: skip


class RollModifiers(Component, frozen=True):
    """Each is used up by the figure's next roll of that purpose."""

    values: dict[Purpose, int]


class JudgesModifier(Fact, frozen=True):
    figure: int  # who bears it
    purpose: Purpose
    words = "The judge, for one roll"


def modifiers_of(figure: Figure) -> dict[Purpose, int]:
    return found.values if (found := figure.get(RollModifiers)) else {}


def set_modifier(world: World, figure: Figure, purpose: Purpose, value: int) -> None:
    values = {key: each for key, each in (modifiers_of(figure) | {purpose: value}).items() if each}
    if values:
        world.put(figure.id, RollModifiers(values))
    else:
        world.remove(figure.id, RollModifiers)
