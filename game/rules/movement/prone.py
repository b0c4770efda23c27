"""Fighting from the ground, and against those on it."""

from game.core.blow import Blow
from game.core.commands import Refusal
from game.core.components import Prone
from game.core.content import Row, WeaponKind
from game.core.facts import label
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.gear.kit import hands
from game.rules.ground.squares import come_to_rest
from game.rules.horses.mounted import UNHORSED, leave_saddle

ID = "prone"
_UNWIELDY = Refusal(ID, "A heavy or two-handed weapon is no use lying down.")
_ATTACKER = label(ID, "attacker", "Attacking while prone")
_TARGET = label(ID, "target", "Target is prone")


def knock_prone(world: World, figure: Figure, rule: str) -> None:
    """A rider lands beside his horse. A horse keeps its feet."""
    if figure.prone or figure.is_horse or not figure.present:
        return
    horse = figure.horse
    leave_saddle(world, figure)
    world.put(figure.id, Prone())
    world.become(figure, UNHORSED if horse else Prone.state, rule)
    if horse:
        come_to_rest(world, figure, rule)
        come_to_rest(world, horse)  # it may have been passing through a friend


class LyingProne(Rule):
    id = ID
    title = "Prone"
    fixed = True
    restricts = ("step", "mount", "wield", "shoot", "second_shot", "throw")

    def forbids(self, world: World, figure: Figure, deed: str, using: Row | None) -> Refusal | None:
        if not figure.prone:
            return None
        if isinstance(using, WeaponKind):
            unwieldy = using.weight == "heavy" or hands(figure, using) > 1
            return _UNWIELDY if unwieldy else None
        if deed in ("step", "mount"):
            verb = "move" if deed == "step" else deed
            return Refusal(ID, f"A prone figure must stand before it can {verb}.")
        crossbow = deed == "shoot" and figure.wields and figure.wields.missile == "crossbow"
        return None if crossbow else Refusal(ID, "A prone figure can shoot only a crossbow.")

    def modify(self, blow: Blow) -> None:
        if blow.melee and blow.attacker.prone:
            blow.to_hit(-4, _ATTACKER)
        if blow.target.prone and not (blow.melee and blow.target.helpless):
            blow.to_hit(2 if blow.melee else -2, _TARGET)
