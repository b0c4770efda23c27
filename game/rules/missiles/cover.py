"""Bushes and the like spoil a shot."""

from game.core.blow import Blow
from game.core.board import footprint
from game.core.rule import Rule


class Cover(Rule):
    id = "cover"
    title = "Cover"
    situational = True

    def modify(self, blow: Blow) -> None:
        if blow.melee:
            return
        squares = footprint(blow.target_at, blow.target.size)
        if all(blow.world.board.terrain_at(square) == "cover" for square in squares):
            blow.to_hit(self.id, -2, "Target in cover")
