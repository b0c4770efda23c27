"""Which foes are still fresh to each other."""

from itertools import product

from game.core.components import Engaged
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast
from game.core.rule import Rule
from game.core.world import Processor, World
from game.rules.ground.squares import adjacent, near
from game.rules.melee.reach import reaches


class EndFirstRounds(Processor):
    def run(self, world: World) -> None:
        for figure, _ in world.figures_with(Engaged):
            _part(world, figure)
            if figure.engaged.met:
                world.put(figure.id, Engaged(figure.engaged.foes + figure.engaged.met))


class FirstRound(Rule):
    id = "first-round"
    title = "A fight's first round"
    fixed = True
    processors = (EndFirstRounds(),)

    def rolled(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> None:
        if not attack.ranged:
            attacker, target = world.figures[attack.attacker], world.figures[attack.target]
            for one, other in product(_with_partner(attacker), _with_partner(target)):
                _meet(world, one, other)
                _meet(world, other, one)

    def phase_ends(self, world: World) -> None:
        if world.phase == "melee":
            for figure in world.figures.values():
                if figure.present and not figure.undetected:
                    for foe in near(world.foes(figure.side), figure.at, figure.size, 1):
                        if adjacent(world, figure, foe):
                            _meet(world, figure, foe)

    def moved(self, world: World, mover: Figure) -> None:
        for figure in (mover, mover.horse):
            if figure:
                _part(world, figure)


def _with_partner(figure: Figure) -> list[Figure]:
    """A rider and his horse go through a fight's first round together."""
    return [each for each in (figure, figure.horse, figure.rider) if each]


def _meet(world: World, figure: Figure, foe: Figure) -> None:
    engaged = figure.engaged
    if foe.id not in engaged.foes and foe.id not in engaged.met:
        world.put(figure.id, Engaged(engaged.foes, (*engaged.met, foe.id)))


def in_reach_of_either(world: World, a: Figure, b: Figure) -> bool:
    return a.present and b.present and (reaches(world, a, b) or reaches(world, b, a))


def _part(world: World, figure: Figure) -> None:
    for entity in figure.engaged.foes + figure.engaged.met:
        foe = world.figures[entity]
        if not in_reach_of_either(world, figure, foe):
            for one, other in ((figure, foe), (foe, figure)):
                world.put(
                    one.id,
                    Engaged(
                        tuple(each for each in one.engaged.foes if each != other.id),
                        tuple(each for each in one.engaged.met if each != other.id),
                    ),
                )


def fresh(a: Figure, b: Figure) -> bool:
    return b.id not in a.engaged.foes
