"""Shooting at a foe whom friends are fighting."""

from game.core.blow import Blow
from game.core.commands import Risk
from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast
from game.core.rule import Rule
from game.core.world import World
from game.rules.ground.contact import contacts
from game.rules.ground.squares import near
from game.rules.melee.reach import reaches, unusable

ID = "into-melee"
STRAYS_TO = 2
_MAY_HIT = label(ID, "may-hit", "A natural 1 or 2 may hit {name}")
_INTO_MELEE = label(ID, "into-melee", "Shooting into melee")


def endangered(world: World, attack: Attack) -> list[Figure]:
    """The shooter's friends who are in melee with the target."""
    if not attack.ranged or not world.uses(ID):
        return []
    shooter, target = world.figures[attack.attacker], world.figures[attack.target]
    target = target.rider or target
    return [
        friend
        for friend in near(world.foes(target.side), target.at, target.size, world.longest_reach)
        if friend.side == shooter.side and friend is not shooter and not friend.is_horse
        if friend in contacts(world, target)
        or _holds_in_reach(world, friend, target)
        or _holds_in_reach(world, target, friend)
    ]


def _holds_in_reach(world: World, figure: Figure, other: Figure) -> bool:
    held = figure.wields
    if not (figure.able and held and held.reach) or unusable(world, figure, held):
        return False
    return reaches(world, figure, other, held)


def stray_risks(world: World, attack: Attack) -> tuple[Risk, ...]:
    return tuple(
        Risk(_MAY_HIT.of(friend.name), friend.id, friend.at) for friend in endangered(world, attack)
    )


class IntoMelee(Rule):
    id = ID
    title = "Shooting into melee"
    blows = ("missile",)
    situational = True

    def modify(self, blow: Blow) -> None:
        if endangered(blow.world, blow.attack):
            blow.to_hit(-2, _INTO_MELEE)
            blow.strays_to = STRAYS_TO

    def strays(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> Figure | None:
        if roll > forecast.strays_to:
            return None
        friends = endangered(world, attack)
        if len(friends) == 1:
            return friends[0]
        return friends[world.dice.roll("stray", 1, len(friends), attack.attacker) - 1]
