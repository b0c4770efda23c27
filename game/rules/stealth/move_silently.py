"""Moving without being found."""

from msgspec.structs import replace

from game.core.commands import Command, Preview, Refusal
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.movement.move import MoveAction
from game.rules.rolls.checks import skill_roll
from game.rules.stealth.undetected import conceal, reveal, watched

ID = "move-silently"


class SneakAction(MoveAction):
    id = "sneak"
    rule = ID
    title = "Move silently"
    summary = "A normal move, which ends undetected on a skill roll."

    def suits(self, world: World, figure: Figure) -> bool:
        return "move_silently" in figure.nature.skills and not figure.invisible

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if figure.mount:
            return Refusal(ID, "Nobody moves silently on horseback.")
        if not figure.undetected and watched(world, figure):
            return Refusal(ID, "A foe is watching: hide first, or get out of sight.")
        return super().bar(world, figure)

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        check = skill_roll(world, figure, "move_silently")
        preview = super().preview(world, figure, command)
        return replace(preview, chance=check.chance, first=check)

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        super().perform(world, figure, command)
        if not skill_roll(world, figure, "move_silently").roll(world, figure, ID):
            reveal(world, figure)
        elif not figure.undetected:
            conceal(world, figure, ID, ID)


MOVE_SILENTLY = Rule.plain(ID, "Moving silently", SneakAction())
