"""What a figure can strike with, and how far."""

from collections.abc import Iterable
from itertools import pairwise

from game.core.blow import Blow
from game.core.board import FEET, Square, distance, footprint
from game.core.commands import Refusal
from game.core.content import HUMAN, WeaponKind
from game.core.dice import dice
from game.core.facts import label
from game.core.figure import Figure, covering
from game.core.knowledge import knows
from game.core.rule import Rule
from game.core.world import World

ID = "reach"
AWKWARD = -2
OUT_OF_REACH = Refusal(ID, "The target is out of reach.")
_CLEAR, _PAST_A_FRIEND, _BLOCKED = range(3)
_FAR = label(ID, "far", "Striking at {number}'")
_OVER = label(ID, "over", "Striking past a friend")


class Reach(Rule):
    id = ID
    title = "Reach"
    blows = ("melee", "charge")
    situational = True

    def modify(self, blow: Blow) -> None:
        if blow.squares > 1:
            way = _way(blow.world, blow.attacker, blow.at, blow.target, blow.target_at)
            if blow.squares > 2:
                blow.to_hit(AWKWARD, _FAR.of(number=blow.squares * FEET))
            elif way == _PAST_A_FRIEND:
                blow.to_hit(AWKWARD, _OVER)


def routines(world: World, figure: Figure) -> dict[str, tuple[WeaponKind, ...]]:
    """What its attack may be made of: the weapon in hand, else natural attacks, else a fist.

    The usual one is under "". Each alternative is under the id of its first attack.
    """
    found: dict[str, tuple[WeaponKind, ...]] | None = figure.derived.get("routines")
    if found is None:
        held, natural = figure.wields, figure.nature.attacks or (world.content.weapons["fist"],)
        weapons = (held,) if held and held.reach else natural
        found = figure.derived["routines"] = {}
        for number in dict.fromkeys(weapon.routine for weapon in weapons):
            routine = tuple(weapon for weapon in weapons if weapon.routine == number)
            name = routine[0].id if found else ""
            found[f"{name}_{number}" if name in found else name] = routine
    return found


def melee_weapons(world: World, figure: Figure) -> tuple[WeaponKind, ...]:
    """Its usual routine."""
    return routines(world, figure)[""]


def heaviest(weapons: Iterable[WeaponKind]) -> WeaponKind:
    return max(weapons, key=lambda weapon: dice(weapon.damage or "0").mean)


def best_weapon(world: World, figure: Figure) -> WeaponKind:
    """What it makes a single roll with."""
    best: WeaponKind | None = figure.derived.get("best weapon")
    if not best:
        best = heaviest(melee_weapons(world, figure))
        figure.derived["best weapon"] = best
    return best


def unusable(world: World, figure: Figure, weapon: WeaponKind) -> Refusal | None:
    """Why it cannot strike with this as it is placed."""
    limited = figure.conditions or figure.mount or figure.nature.species != HUMAN
    return world.forbidden(figure, "wield", weapon) if limited else None


def is_armed(world: World, figure: Figure) -> bool:
    """Whether it has a melee weapon in hand that it can use, or a natural attack."""
    weapon = best_weapon(world, figure)
    return weapon.id != "fist" and not unusable(world, figure, weapon)


def span(world: World, weapon: WeaponKind) -> int:
    """A weapon's reach in squares."""
    return weapon.reach // FEET if weapon.reach > FEET and world.uses(ID) else 1


def reaches(
    world: World,
    figure: Figure,
    target: Figure,
    weapon: WeaponKind | None = None,
    at: Square | None = None,
    target_at: Square | None = None,
) -> bool:
    at, target_at = at or figure.at, target_at or target.at
    squares = distance(at, target_at, figure.size, target.size)
    if squares <= 1:
        return world.board.adjacent(at, target_at, figure.size, target.size)
    if squares > span(world, weapon or best_weapon(world, figure)):
        return False
    return _way(world, figure, at, target, target_at) != _BLOCKED


def _chains(a: Square, b: Square) -> set[tuple[Square, ...]]:
    """The squares from a to b. A line that runs between two squares may take either."""
    steps = distance(a, b)

    def along(axis: int, step: int, lean: int) -> int:
        return a[axis] + (2 * step * (b[axis] - a[axis]) + steps - lean) // (2 * steps)

    return {
        tuple((along(0, step, lean), along(1, step, lean)) for step in range(steps + 1))
        for lean in (0, 1)
    }


def _way(world: World, figure: Figure, at: Square, target: Figure, target_at: Square) -> int:
    """The clearest line that a long weapon has."""
    board, key = world.board, (ID, figure.side)
    if key not in world.memo:
        seen = [f for f in world.figures.values() if f.present and knows("", f)]
        world.memo[key] = (
            covering(f for f in seen if f.side == figure.side),
            covering(f for f in seen if f.side != figure.side and not f.prisoner),
        )
    friends, foes = (mask & ~(figure.mask | target.mask) for mask in world.memo[key])
    squares = distance(at, target_at, figure.size, target.size)
    best = _BLOCKED
    for mine in footprint(at, figure.size):
        for theirs in footprint(target_at, target.size):
            for chain in _chains(mine, theirs) if distance(mine, theirs) == squares else ():
                between = sum(board.grid.bit(square) for square in chain[1:-1])
                if not between & foes and all(board.joined(*pair) for pair in pairwise(chain)):
                    best = min(best, _PAST_A_FRIEND if between & friends else _CLEAR)
    return best
