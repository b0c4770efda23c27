"""Shooting at a foe whom friends are fighting."""

from game.core.blow import Blow
from game.core.commands import Risk
from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast
from game.core.rule import Rule
from game.core.world import World
from game.rules.ground.contact import contacts

ID = "into-melee"
STRAYS_TO = 2
_MAY_HIT = label(ID, "may-hit", "A natural 1 or 2 may hit {name}")
_INTO_MELEE = label(ID, "into-melee", "Shooting into melee")


def endangered(world: World, attack: Attack) -> list[Figure]:
    if not attack.ranged or not world.uses(ID):
        return []
    shooter, target = world.figures[attack.attacker], world.figures[attack.target]
    return [
        figure
        for figure in contacts(world, target.rider or target)
        if figure.side == shooter.side and figure is not shooter
    ]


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
