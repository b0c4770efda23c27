"""The Processors that no one rule owns: those that deal out each phase's turns, and expiry."""

from game.core.components import KINDS, Quickness
from game.core.figure import Figure
from game.core.world import Processor, World
from game.rules.morale.groups import CheckMorale
from game.rules.round.phases import Turn, compelled
from game.rules.round.side_initiative import RollInitiative
from game.rules.round.strike_order import melee_order


def by_dex(world: World) -> list[Figure]:
    ranked = sorted([(quickness.rank, entity) for entity, quickness in world.having(Quickness)])
    return [figure for _, entity in ranked if (figure := world.figures[entity]).present]


class TurnsByDex(Processor):
    def __init__(self, moment: str) -> None:
        self.moment = moment

    def run(self, world: World) -> None:
        world.push(*(Turn(figure.id) for figure in by_dex(world)))


class MeleePhase(Processor):
    moment = "melee"

    def run(self, world: World) -> None:
        _push_with_compulsions(world, melee_order(world, by_dex(world)))


class MoralePhase(Processor):
    moment = "morale"

    def run(self, world: World) -> None:
        # Under side initiative a figure rallies in its own turn.
        rallies = [] if world.by_sides else by_dex(world)
        world.push(CheckMorale(), *(Turn(figure.id) for figure in rallies))


class MovementPhase(Processor):
    moment = "movement"

    def run(self, world: World) -> None:
        _push_with_compulsions(world, [Turn(figure.id) for figure in by_dex(world)])


class InitiativePhase(Processor):
    moment = "initiative"

    def run(self, world: World) -> None:
        world.push(RollInitiative())


class Expiry(Processor):
    """Ends the conditions whose time is up."""

    def run(self, world: World) -> None:
        for figure in world.figures.values():
            for condition in figure.conditions:
                if condition.expired(world.round):
                    world.remove(figure.id, type(condition))


class Forgetting(Processor):
    """Removes what is remembered only for a round."""

    moment = "between rounds"

    def run(self, world: World) -> None:
        for kind in KINDS.values():
            for entity, _ in world.having(kind) if kind.fleeting else ():
                world.remove(entity, kind)


def _push_with_compulsions(world: World, turns: list[Turn]) -> None:
    for turn in reversed(turns):
        world.push(*compelled(world, world.figures[turn.actor], world.phase), turn)


PROCESSORS = (
    *map(TurnsByDex, ("surprise", "magic", "missile")),
    MeleePhase(), MoralePhase(), MovementPhase(), InitiativePhase(), Expiry(), Forgetting(),
)  # fmt: skip
