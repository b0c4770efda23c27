"""Fighting from the ground, and against those on it."""

from game.core.blow import Blow
from game.core.components import Prone
from game.core.events import Became
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.ground.squares import come_to_rest
from game.rules.horses.mounted import leave_saddle

ID = "prone"


def counts_as_prone(figure: Figure) -> bool:
    return bool(figure.prone) and not figure.helpless


def knock_prone(world: World, figure: Figure, rule: str) -> None:
    """A rider lands beside his horse. A horse keeps its feet."""
    if figure.prone or figure.is_horse or not figure.present:
        return
    horse = figure.horse
    leave_saddle(figure)
    figure.put(Prone())
    world.emit(Became("unhorsed" if horse else "prone", rule=rule, actor=figure.id))
    if horse:
        come_to_rest(world, figure, rule)
        come_to_rest(world, horse)  # it may have been passing through a friend


class LyingProne(Rule):
    id = ID
    title = "Prone"
    fixed = True

    def modify(self, blow: Blow) -> None:
        if blow.melee and blow.attacker.prone:
            blow.to_hit(ID, -4, "Attacking while prone")
        if counts_as_prone(blow.target):
            blow.to_hit(ID, 2 if blow.melee else -2, "Target is prone")
