"""An archer who stands still shoots again."""

from game.core.commands import Refusal
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.missiles.range import SHOT_BOW, ShootAction
from game.rules.rolls.attacking import Grant
from game.rules.round.action_economy import mark

ID = "second-shot"
_SHIFTED = "shifted"  # marks one who changed square without spending the move
_NO_FIRST = Refusal(ID, "A second shot follows only a bow shot made earlier in the round.")


class SecondShotAction(ShootAction):
    id = "second_shot"
    rule = ID
    title = "Second shot"
    summary = "Shoot again instead of moving."
    phases = ("movement",)
    uses_attack = False
    uses_move = True

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(figure.wields and figure.wields.missile == "bow")

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if figure.spent.attack != ShootAction.id or SHOT_BOW not in figure.spent.marks:
            return _NO_FIRST
        if _SHIFTED in figure.spent.marks:
            return Refusal(ID, "One who has changed square this round has no second shot.")
        return super().bar(world, figure)


class SecondShot(Rule):
    id = ID
    title = "Second shot"
    actions = (SecondShotAction(Grant(ID)),)

    def moved(self, world: World, mover: Figure) -> None:
        if not mover.spent.move:
            mark(world, mover, _SHIFTED)
