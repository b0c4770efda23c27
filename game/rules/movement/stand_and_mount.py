"""Standing up, mounting and dismounting: the whole move, or a gamble to keep it."""

from collections.abc import Iterable

from game.core.action import Action
from game.core.commands import Command, Preview, Refusal
from game.core.components import Allegiance, Fumbled, Mount, Prone, Ridden
from game.core.content import Ability
from game.core.events import Became
from game.core.figure import Figure
from game.core.forecast import Note
from game.core.rule import Rule
from game.core.steps import Step
from game.core.world import World
from game.rules.ground.squares import adjacent, come_to_rest, near, obstacles, place
from game.rules.horses.mounted import leave_saddle
from game.rules.rolls.checks import ability_check
from game.rules.round.action_economy import MOVE_SPENT, mark, spend
from game.rules.stealth.undetected import reveal, share_concealment

ID = "stand-and-mount"
QUICK = "quick"
QUICK_ABILITY: dict[str, Ability] = {"fighter": "str", "thief": "dex"}


class _Scramble(Action):
    """A command's intent is "quick" to try for it and keep the move."""

    rule = ID
    phases = ("movement",)
    summary = "Takes the whole move. A fighter or thief may try to do it quickly and move as well."

    def intents(self, figure: Figure) -> tuple[str, ...]:
        nimble = figure.nature.class_ in QUICK_ABILITY and QUICK not in figure.spent.marks
        return ("", QUICK) if nimble else ("",)

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        return MOVE_SPENT if figure.spent.move else None

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        if command.intent not in self.intents(figure):
            return Refusal(ID, "Only a fighter or a thief may try to be quick, and once a round.")
        return None

    def label(self, world: World, figure: Figure, command: Command) -> str:
        return f"{self.title} quickly" if command.intent else self.title

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        title = self.label(world, figure, command)
        if not command.intent:
            return Preview(title, notes=(Note(ID, "Takes the whole move."),))
        check = ability_check(figure, QUICK_ABILITY[figure.nature.class_])
        until = "its next turn" if world.by_sides else "the next movement phase"
        text = f"{check}. A pass keeps the move; a failure loses all actions until {until}."
        return Preview(title, chance=check.chance, notes=(Note(ID, text),))

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        if not command.intent:
            spend(figure, move=self.id)
        elif ability_check(figure, QUICK_ABILITY[figure.nature.class_]).roll(world, figure, ID):
            mark(figure, QUICK)
        else:
            figure.put(Fumbled())
            world.emit(Became("fumbled", rule=ID, actor=figure.id))
            return
        self.succeed(world, figure, command)

    def succeed(self, world: World, figure: Figure, command: Command) -> None:
        """The deed itself."""


def stand(world: World, figure: Figure) -> None:
    figure.remove(Prone)
    world.emit(Became("standing", rule=ID, actor=figure.id))


class Stand(_Scramble):
    id = "stand"
    title = "Stand up"

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(figure.prone)

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return [Command(self.id, intent=intent) for intent in self.intents(figure)]

    def succeed(self, world: World, figure: Figure, command: Command) -> None:
        stand(world, figure)


def may_ride(figure: Figure) -> bool:
    return figure.size == 1 and not (figure.is_horse or figure.nature.attacks)


def _free_horses(world: World, figure: Figure) -> list[Figure]:
    horses = [
        horse
        for horse in world.figures.values()
        if horse.is_horse and horse.able and not horse.ridden
        if horse.side == figure.side or not horse.undetected
    ]
    return near(horses, figure.at, 1, 1)


class MountUp(_Scramble):
    id = "mount"
    title = "Mount"
    aim = "figure"
    nothing = "No riderless horse is adjacent."

    def suits(self, world: World, figure: Figure) -> bool:
        return not figure.mount and may_ride(figure) and bool(_free_horses(world, figure))

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if figure.prone:
            return Refusal("prone", "A prone figure must stand before it can mount.")
        return super().bar(world, figure)

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return [
            Command(self.id, horse.id, intent=intent)
            for horse in _free_horses(world, figure)
            for intent in self.intents(figure)
        ]

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        horse = world.figures.get(command.target)
        if not horse or horse not in _free_horses(world, figure):
            return Refusal(ID, self.nothing)
        if not adjacent(world, figure, horse):
            return Refusal("slopes", "A wall's corner or a cliff is in the way.")
        return super().check(world, figure, command)

    def succeed(self, world: World, figure: Figure, command: Command) -> None:
        horse = world.figures[command.target]
        if not figure.invisible:
            reveal(world, figure)
        place(world, figure, (figure.at, horse.at), ID)
        figure.put(Mount(horse.id))
        horse.put(Ridden(figure.id))
        horse.put(Allegiance(figure.side))
        share_concealment(figure, horse)
        world.emit(Became("mounted", rule=ID, actor=figure.id, target=horse.id))
        come_to_rest(world, figure)


class Dismount(_Scramble):
    id = "dismount"
    title = "Dismount"
    aim = "square"
    minor = True  # or a rider whose horse has kicked would be stopped for it every round
    nothing = "There is no free square next to the horse."

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(figure.mount)

    def destinations(self, world: World, figure: Figure) -> int:
        return world.board.grid.grown(figure.mask) & ~(figure.mask | obstacles(world, figure)[1])

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        for square in world.board.grid.squares(self.destinations(world, figure)):
            for intent in self.intents(figure):
                yield Command(self.id, square=square, intent=intent)

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        free = self.destinations(world, figure)
        if not command.square or not free & world.board.grid.bit(command.square):
            return Refusal(ID, "One dismounts to a free square next to the horse.")
        return super().check(world, figure, command)

    def succeed(self, world: World, figure: Figure, command: Command) -> None:
        horse = figure.horse
        assert horse and command.square
        leave_saddle(figure)
        reveal(world, horse)
        place(world, figure, (figure.at, command.square), ID)
        world.emit(Became("dismounted", rule=ID, actor=figure.id, target=horse.id))
        for hider in world.figures.values():
            if hider.undetected and hider.mask & figure.mask and hider is not figure:
                reveal(world, hider)
        come_to_rest(world, figure)


class Recover(Step, frozen=True):
    actor: int

    def run(self, world: World) -> None:
        world.figures[self.actor].remove(Fumbled)


class StandAndMount(Rule):
    id = ID
    title = "Standing up and mounting"
    fixed = True
    actions = (Stand(), MountUp(), Dismount())

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        # Under side initiative it ends as the figure's next turn begins.
        return Recover(figure.id) if figure.fumbled and world.by_sides else None

    def phase_ends(self, world: World) -> None:
        if world.phase == "morale" and not world.by_sides:
            for figure in world.figures.values():
                if figure.fumbled:
                    figure.remove(Fumbled)
