"""A parting blow at one who leaves contact."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.core.action import Action
from game.core.blow import Blow
from game.core.board import Square
from game.core.commands import Preview, Risk
from game.core.components import Component
from game.core.content import WeaponKind
from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import Attack
from game.core.rule import Interruption, Rule
from game.core.states import State, Status
from game.core.world import Step, World
from game.rules.gear.change_weapon import fast_draws
from game.rules.ground.contact import contacts, makes_contact
from game.rules.ground.squares import near, on_the_ground
from game.rules.melee.reach import best_weapon, is_armed, unusable
from game.rules.rolls.attacking import Grant
from game.rules.rolls.extra_attack import ExtraAttack
from game.rules.rolls.to_hit import forecast
from game.rules.round.action_economy import may_strike
from game.rules.stealth.undetected import slips_away

ID = "free-attack"
_GETS_ONE = label(ID, "gets-one", "{name} gets a free attack")
_NONE_LEFT = label(ID, "none-left", "{name} has no free attack left this round.")
_OPEN = label(ID, "open", "{name} is leaving contact, and is open to a free attack.")
_USED = State(
    "free attack used", ID, "Others may leave its side unstruck, for the rest of this round.",
    icon="attack", badge=False,
)  # fmt: skip
_FREE_ATTACK = label(ID, "free-attack", "Free attack")


class LeftBy(Component, frozen=True):
    """The foes who have left its side this round, whether it struck them or not."""

    foes: tuple[int, ...] = ()
    fleeting = True


def _leavers(figure: Figure) -> tuple[int, ...]:
    return (figure.get(LeftBy) or LeftBy()).foes


def has_none_left(figure: Figure) -> bool:
    """Whether it has had all of this round's."""
    return len(_leavers(figure)) >= (2 if figure.nature.is_a("fighter") else 1)


def _weapon(world: World, figure: Figure) -> WeaponKind | None:
    """What it would strike with: the weapon in hand, or else one that it can fast draw."""
    if is_armed(world, figure):
        return best_weapon(world, figure)
    drawn = (each for each in fast_draws(world, figure) if each.reach)
    return next((each for each in drawn if not unusable(world, figure, each)), None)


def _has_one_for(world: World, figure: Figure, mover: Figure) -> bool:
    if not (makes_contact(figure) and may_strike(figure) and _weapon(world, figure)):
        return False
    return not has_none_left(figure) and mover.id not in _leavers(figure)


def _provoked(
    world: World, mover: Figure, route: Sequence[Square], how: str
) -> Iterator[tuple[int, Figure]]:
    """Each foe who would get a free attack, and the place in the route that provokes it."""
    if how == "fighting-withdrawal" or slips_away(mover, how):
        return
    adjacent, trodden = world.board.adjacent, on_the_ground(world, mover, route)
    for foe in near(world.foes(mover.side), route[0], mover.size, len(route) - 1):
        touching = False
        for place, square in enumerate(trodden):
            was, touching = touching, adjacent(square, foe.at, mover.size, foe.size)
            if was and not touching:
                if _has_one_for(world, foe, mover):
                    yield place - 1, foe
                break


class Provoke(Step, frozen=True):
    foe: int
    mover: int

    def run(self, world: World) -> None:
        mover = world.figures[self.mover]
        if mover.able and not mover.prone:
            world.put(self.foe, LeftBy((*_leavers(world.figures[self.foe]), self.mover)))
            grant = Grant(ID, target=self.mover, armed=True)
            world.push(ExtraAttack(self.foe, grant, _OPEN.of(mover.name)))


def _in_turn(foes: list[Figure], mover: Figure) -> tuple[Provoke, ...]:
    return tuple(Provoke(foe.id, mover.id) for foe in sorted(foes, key=lambda f: f.quickness.rank))


def parting_blows(world: World, mover: Figure) -> tuple[Provoke, ...]:
    """The free attacks on one who steps off the map."""
    foes = contacts(world, mover) if world.uses(ID) else []
    return _in_turn([foe for foe in foes if _has_one_for(world, foe, mover)], mover)


class FreeAttack(Rule):
    id = ID
    title = "Free attack"
    blows = ("melee",)

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        if figure.able and has_none_left(figure):
            yield Status.of(_USED)

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        """Names the foes left behind who would strike, had they not struck already."""
        spared = [
            _NONE_LEFT.of(foe.name)
            for foe in (contacts(world, figure) if preview.route else ())
            if has_none_left(foe)
            if not world.board.adjacent(preview.route[-1], foe.at, figure.size, foe.size)
        ]
        return replace(preview, notes=(*spared, *preview.notes)) if spared else preview

    def modify(self, blow: Blow) -> None:
        if blow.kind == ID:
            blow.to_hit(2, _FREE_ATTACK)

    def risks(self, world: World, mover: Figure, route: Sequence[Square], how: str) -> list[Risk]:
        return [
            Risk(
                _GETS_ONE.of(foe.name), foe.id, route[place],
                forecast(
                    world,
                    Attack(
                        foe.id, mover.id, _weapon(world, foe) or best_weapon(world, foe), ID,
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
        return Interruption(first, _in_turn(foes, mover))
