"""Four or more on one who stands alone."""

from game.core.blow import Blow
from game.core.board import distance
from game.core.rule import Rule
from game.rules.ground import near
from game.rules.reach import LONGEST, reaches

ID = "ganging-up"
GANG = 4


class GangingUp(Rule):
    id = ID
    title = "Ganging up"
    situational = True

    def modify(self, blow: Blow) -> None:
        world, attacker, target = blow.world, blow.attacker, blow.target
        if not blow.melee or attacker.is_horse:
            return
        # The undetected are left out on both sides: counting them would give them away.
        gang = 1 + sum(
            friend.side == attacker.side
            and friend is not attacker
            and friend.able
            and not (friend.stunned or friend.fleeing or friend.parrying or friend.is_horse)
            and reaches(world, friend, target, target_at=blow.target_at)
            for friend in near(world.foes(target.side), blow.target_at, target.size, LONGEST)
        )
        if gang == 1:
            return
        if gang < GANG:
            blow.nearly(ID, f"Ganging up: {gang} of {GANG} attackers")
        elif target.size > 1:
            blow.nearly(ID, "There is no ganging up on a large creature")
        elif ally := next(
            (
                ally
                for ally in world.foes(attacker.side)
                if ally.side == target.side and ally is not target and ally.able
                if not ally.is_horse
                and (
                    not distance(ally.at, blow.target_at, ally.size)
                    or world.board.adjacent(ally.at, blow.target_at, ally.size)
                )
            ),
            None,
        ):
            blow.nearly(ID, f"No ganging up: {ally.name} stands next to the target")
        else:
            blow.to_hit(ID, 2, f"Ganging up, {gang} on one")
