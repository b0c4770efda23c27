"""Spending the move to vanish."""

from game.core.action import Action
from game.core.board import TERRAIN, footprint
from game.core.commands import Command, Preview, Refusal
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.ground.contact import contacts
from game.rules.rolls.checks import skill_roll
from game.rules.stealth.undetected import conceal, watched

ID = "hide"


class HideAction(Action):
    id = rule = ID
    title = "Hide"
    summary = "Uses the move. On a skill roll the foe loses track of this figure."
    phases = ("movement",)
    uses_move = True

    def suits(self, world: World, figure: Figure) -> bool:
        return "hide" in figure.nature.skills

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if figure.undetected:
            return Refusal(ID, "Already undetected.")
        if figure.mount:
            return Refusal(ID, "Nobody hides on horseback.")
        if contacts(world, figure):
            return Refusal(ID, "Nobody hides while in contact with a foe.")
        squares = footprint(figure.at, figure.size)
        sheltered = all(TERRAIN[world.board.terrain_at(square)].hides for square in squares)
        if not sheltered and watched(world, figure):
            return Refusal(ID, "Hiding takes cover or shadow, or being out of every foe's sight.")
        return None

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        check = skill_roll(world, figure, "hide")
        return Preview(self.title, chance=check.chance, notes=self.notes, first=check)

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        if skill_roll(world, figure, "hide").roll(world, figure, ID):
            conceal(world, figure, ID, ID)


HIDE = Rule.plain(ID, "Hiding", HideAction())
