"""Groups that have lost half their number, or their leader, may break."""

from msgspec.structs import replace

from game.core.components import Fleeing, Group
from game.core.events import Became
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.steps import Step
from game.core.world import World
from game.rules.morale.fleeing import group_of, morale_check, put_to_flight

ID = "morale"


class Morale(Rule):
    id = ID
    title = "Morale"


def members(world: World, group: Group) -> list[Figure]:
    return [world.figures[entity] for entity in group.members]


def losses(world: World, group: Group) -> int:
    """Those who got away, as the scenario asked them to, are no loss."""
    return sum(not (figure.able or figure.escaped) for figure in members(world, group))


def shaken(group: Group, lost: int) -> bool:
    """Whether so many losses make it check in every morale phase."""
    return 2 * lost >= len(group.members) and lost > group.rallied_at


def calm(world: World, figures: list[Figure], rule: str) -> None:
    """Ends their flight. Losses so far will not test their group a second time."""
    for figure in figures:
        figure.remove(Fleeing)
        if found := group_of(world, figure):
            world.put(found[0], replace(found[1], rallied_at=losses(world, found[1])))
        world.emit(Became("rallied", rule=rule, actor=figure.id))


class CheckMorale(Step, frozen=True):
    def run(self, world: World) -> None:
        if not world.uses(ID):
            return
        fallen = [f.side for f in world.figures.values() if f.allegiance.leader and f.fallen]
        for entity, group in world.having(Group):
            lost, mourned = losses(world, group), fallen.count(group.side)
            if not shaken(group, lost) and mourned <= group.leaders_mourned:
                continue
            world.put(entity, replace(group, leaders_mourned=mourned))
            waverers = [
                figure
                for figure in members(world, group)
                if figure.present and not (figure.fleeing or figure.steadfast or figure.surrendered)
            ]
            able = sorted((f for f in waverers if f.able), key=lambda f: bool(f.undetected))
            if able and not morale_check(group).roll(world, able[0], ID):
                for figure in waverers:
                    put_to_flight(world, figure, ID)
