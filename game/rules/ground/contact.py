"""Which foes are at close quarters with a figure. Other rules say what that costs it."""

from game.core.board import Square
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.ground.squares import near

CONTACT = Rule.plain("contact", "Melee contact", fixed=True)


def makes_contact(figure: Figure) -> bool:
    return figure.able and not (figure.is_horse or figure.undetected)


def contacts_at(world: World, figure: Figure, at: Square) -> list[Figure]:
    """The foes that it would be in contact with, standing there."""
    if not makes_contact(figure):
        return []
    return [
        foe
        for foe in near(world.foes(figure.side), at, figure.size, 1)
        if makes_contact(foe) and world.board.adjacent(at, foe.at, figure.size, foe.size)
    ]


def contacts(world: World, figure: Figure) -> list[Figure]:
    found: list[Figure] | None = world.memo.get(figure.id)
    if found is None:
        found = world.memo[figure.id] = contacts_at(world, figure, figure.at)
    return found
