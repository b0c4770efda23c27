"""Four or more on one who stands alone."""

from game.core.blow import Blow
from game.core.facts import label
from game.core.figure import Figure
from game.core.rule import Rule
from game.rules.ground.squares import near, within_touch
from game.rules.melee.dismount_attack import Stunned
from game.rules.melee.reach import reaches

ID = "ganging-up"
GANG = 4
_TOO_FEW = label(
    ID, "too-few", f"No ganging up: it takes {GANG} attackers, and there are {{number}}"
)
_TOO_LARGE = label(ID, "too-large", "There is no ganging up on a large creature")
_NOT_ALONE = label(ID, "not-alone", "No ganging up: {name} stands next to the target")
_GANG = label(ID, "gang", "Ganging up, {number} on one")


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
            and friend.able
            and not (friend.get(Stunned) or friend.fleeing or "attacking" in friend.prevented)
            and not friend.is_horse
            and reaches(world, friend, target, target_at=blow.target_at)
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
