"""Four or more on one who stands alone."""

from game.core.blow import Blow
from game.core.components import Component
from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast
from game.core.rule import Rule
from game.core.world import World
from game.rules.ground.squares import near, within_touch
from game.rules.melee.reach import is_armed, reaches
from game.rules.round.action_economy import may_strike

ID = "ganging-up"
GANG = 4
_TOO_FEW = label(
    ID, "too-few", f"No ganging up: it takes {GANG} attackers, and there are {{number}}"
)
_TOO_LARGE = label(ID, "too-large", "There is no ganging up on a large creature")
_NOT_ALONE = label(ID, "not-alone", "No ganging up: {name} stands next to the target")
_GANG = label(ID, "gang", "Ganging up, {number} on one")


class Struck(Component, frozen=True):
    """Those at whom it has struck in melee this round."""

    targets: tuple[int, ...] = ()
    fleeting = True


def _attacks(blow: Blow, friend: Figure) -> bool:
    """Whether a friend of the attacker has struck at the same target, or still could."""
    struck = friend.get(Struck)
    could = not friend.spent.attack and may_strike(friend) and is_armed(blow.world, friend)
    if not (could or (struck and blow.target.id in struck.targets and friend.able)):
        return False
    return reaches(blow.world, friend, blow.target, target_at=blow.target_at)


def _ally_beside(blow: Blow) -> Figure | None:
    """One of the target's own who stands with it, as far as the attacker's side knows."""
    world, target = blow.world, blow.target
    for ally in world.foes(blow.attacker.side):
        fit = ally.side == target.side and ally is not target and ally.able and not ally.is_horse
        if fit and within_touch(world, ally, blow.target_at):
            return ally
    return None


class GangingUp(Rule):
    id = ID
    title = "Ganging up"
    blows = ("melee", "charge")
    situational = True

    def modify(self, blow: Blow) -> None:
        world, attacker, target = blow.world, blow.attacker, blow.target
        if attacker.is_horse:
            return
        # The undetected are left out on both sides: counting them would give them away.
        gang = 1 + sum(
            friend.side == attacker.side
            and friend is not attacker
            and not friend.is_horse
            and _attacks(blow, friend)
            for friend in near(
                world.foes(target.side), blow.target_at, target.size, world.longest_reach
            )
        )
        if gang == 1:
            return
        if target.size > 1:
            blow.nearly(_TOO_LARGE)
        elif gang < GANG:
            blow.nearly(_TOO_FEW.of(number=gang))
        elif ally := _ally_beside(blow):
            blow.nearly(_NOT_ALONE.of(ally.name))
        else:
            blow.to_hit(2, _GANG.of(number=gang))

    def rolled(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> None:
        targets = (world.figures[attack.attacker].get(Struck) or Struck()).targets
        if not attack.ranged and attack.target not in targets:
            world.put(attack.attacker, Struck((*targets, attack.target)))
