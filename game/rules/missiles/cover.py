"""Bushes and the like spoil a shot."""

from game.core.blow import Blow
from game.core.board import footprint
from game.core.facts import label
from game.core.rule import Rule

ID = "cover"
_IN_COVER = label(ID, "in-cover", "Target in cover")


class Cover(Rule):
    id = ID
    title = "Cover"
    blows = ("missile",)
    situational = True

    def modify(self, blow: Blow) -> None:
        squares = footprint(blow.target_at, blow.target.size)
        if all(blow.world.board.terrain_at(square) == "cover" for square in squares):
            blow.to_hit(-2, _IN_COVER)
