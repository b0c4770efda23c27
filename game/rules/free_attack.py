"""A parting blow at one who leaves contact."""

from collections.abc import Iterator, Sequence

from game.core.blow import Blow
from game.core.board import Square
from game.core.commands import Risk
from game.core.figure import Figure
from game.core.forecast import Attack
from game.core.rule import Interruption, Rule
from game.core.steps import Step
from game.core.world import World
from game.rules.action_economy import mark, may_strike
from game.rules.attacking import Grant
from game.rules.contact import makes_contact
from game.rules.extra_attack import ExtraAttack
from game.rules.ground import near
from game.rules.reach import best_weapon, is_armed
from game.rules.to_hit import forecast

ID = "free-attack"
_LEFT = "left by "  # marks one for each foe who has left, struck or not


def _has_one_for(figure: Figure, mover: Figure) -> bool:
    leavers = [word for word in figure.spent.marks if word.startswith(_LEFT)]
    allowed = 2 if figure.nature.class_ == "fighter" else 1
    return len(leavers) < allowed and f"{_LEFT}{mover.id}" not in leavers


def _provoked(
    world: World, mover: Figure, route: Sequence[Square], how: str
) -> Iterator[tuple[int, Figure]]:
    """Each foe who would get a free attack, and the place in the route that provokes it."""
    if how == "fighting-withdrawal" or not makes_contact(mover):
        return
    adjacent = world.board.adjacent
    for foe in near(world.foes(mover.side), route[0], mover.size, len(route) - 1):
        touching = False
        for place, square in enumerate(route):
            was, touching = touching, adjacent(square, foe.at, mover.size, foe.size)
            if was and not touching:
                alert = makes_contact(foe) and may_strike(foe)
                if alert and is_armed(world, foe) and _has_one_for(foe, mover):
                    yield place - 1, foe
                break


class Provoke(Step, frozen=True):
    foe: int
    mover: int

    def run(self, world: World) -> None:
        mover = world.figures[self.mover]
        if mover.able and not mover.prone:
            mark(world.figures[self.foe], f"{_LEFT}{self.mover}")
            why = f"{mover.name} is leaving contact, and is open to a free attack."
            world.push(ExtraAttack(self.foe, Grant(ID, target=self.mover), why))


class FreeAttack(Rule):
    id = ID
    title = "Free attack"

    def modify(self, blow: Blow) -> None:
        if blow.kind == ID:
            blow.to_hit(ID, 2, "Free attack")

    def risks(self, world: World, mover: Figure, route: Sequence[Square], how: str) -> list[Risk]:
        return [
            Risk(
                ID, foe.id, route[place], f"{foe.name} gets a free attack",
                forecast(
                    world,
                    Attack(
                        foe.id, mover.id, best_weapon(world, foe), ID,
                        target_at=route[place], target_charging=how == "charge",
                    ),
                ),
            )
            for place, foe in _provoked(world, mover, route, how)
        ]  # fmt: skip

    def interrupts(
        self, world: World, mover: Figure, route: Sequence[Square], how: str
    ) -> Interruption | None:
        provoked = list(_provoked(world, mover, route, how))
        if not provoked:
            return None
        first = min(place for place, _ in provoked)
        foes = [foe for place, foe in provoked if place == first]
        foes.sort(key=lambda foe: foe.quickness.rank)
        return Interruption(first, tuple(Provoke(foe.id, mover.id) for foe in foes))
