"""Standing up, mounting and dismounting: the whole move, or a gamble to keep it."""

from collections.abc import Iterable
from typing import Self

from game.core.action import Action
from game.core.board import Square
from game.core.commands import Command, Preview, Refusal, Risk
from game.core.components import Condition, Undetected
from game.core.content import Ability
from game.core.facts import label
from game.core.figure import Figure
from game.core.knowledge import knows
from game.core.rule import Rule
from game.core.states import State
from game.core.world import Step, World
from game.rules.ground.squares import (
    IMPASSABLE,
    adjacent,
    come_to_rest,
    gait_of,
    near,
    obstacles,
    open_gait,
    place,
)
from game.rules.horses.mounted import leave_saddle, take_saddle
from game.rules.movement.move import risks
from game.rules.rolls.checks import ability_check
from game.rules.rolls.damage import STANDING
from game.rules.round.action_economy import MOVE_SPENT, mark, spend
from game.rules.stealth.undetected import reveal, share_concealment

ID = "stand-and-mount"
QUICK = "quick"
QUICK_ABILITY: dict[str, Ability] = {"fighter": "str", "thief": "dex"}


_WHOLE_MOVE = label(ID, "whole-move", "Takes the whole move.")
_GAMBLE = label(
    ID,
    "gamble",
    "A pass keeps the move; a failure loses all actions until the next movement phase.",
)
_GAMBLE_BY_SIDES = label(
    ID, "gamble-by-sides", "A pass keeps the move; a failure loses it, and one attack."
)
MOUNTED = State(
    "mounted", "", log=("mounts", "mount"), caption="Mounts", tone="plain", sound="hoof",
)  # fmt: skip
DISMOUNTED = State(
    "dismounted", "", log=("dismounts", "dismount"), caption="Dismounts", tone="plain",
    sound="step",
)  # fmt: skip


class Fumbled(Condition, frozen=True):
    """Failed to stand, mount or dismount quickly."""

    owes_attack: bool = False  # under side initiative: its next turn's
    state = State(
        "fumbled", ID, "Does nothing until its next move.", ("fumbles", "fumble"),
        "Can do nothing until its next move.", icon="wait", rank=21,
        prevents=("choosing", "acting"), refusal=(ID, "fumbled, and has lost all actions"),
    )  # fmt: skip

    @classmethod
    def given(cls, round_: int) -> tuple[Self, ...]:
        return ()


def _step_of(world: World, figure: Figure, command: Command) -> tuple[Square, ...]:
    """The route of one who mounts or dismounts. One who stands up has none."""
    end = world.figures[command.target].at if command.action == "mount" else command.square
    return (figure.at, end) if end and command.action != "stand" else ()


def _risks(world: World, figure: Figure, step: tuple[Square, ...]) -> tuple[Risk, ...]:
    return risks(world, figure, step, ID) if step and not figure.undetected else ()


class _QuickOrSlowAction(Action):
    """A command's intent is "quick" to try for it and keep the move."""

    rule = ID
    phases = ("movement",)
    summary = "Takes the whole move. A fighter or thief may try to do it quickly and move as well."

    def intents(self, figure: Figure) -> tuple[str, ...]:
        nimble = figure.nature.among(QUICK_ABILITY) and QUICK not in figure.spent.marks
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
        struck = _risks(world, figure, _step_of(world, figure, command))
        if not command.intent:
            return Preview(title, risks=struck, notes=(_WHOLE_MOVE,))
        check = ability_check(world, figure, _quick_ability(figure))
        note = _GAMBLE_BY_SIDES if world.by_sides else _GAMBLE
        return Preview(title, chance=check.chance, risks=struck, notes=(note,), first=check)

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        if not command.intent:
            spend(world, figure, move=self.id)
        elif ability_check(world, figure, _quick_ability(figure)).roll(world, figure, ID):
            mark(world, figure, QUICK)
        else:
            world.become(figure, Fumbled(world.by_sides and bool(figure.spent.attack)), ID)
            return
        world.push(ChangePosture(figure.id, command))


def stand(world: World, figure: Figure) -> None:
    world.become(figure, STANDING, ID)


class StandAction(_QuickOrSlowAction):
    id = "stand"
    title = "Stand up"

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(figure.prone)

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return [Command(self.id, intent=intent) for intent in self.intents(figure)]


def may_ride(figure: Figure) -> bool:
    return figure.size == 1 and not (figure.is_horse or figure.nature.attacks)


def _free_horses(world: World, figure: Figure) -> list[Figure]:
    horses = [
        horse
        for horse in world.figures.values()
        if horse.is_horse and horse.able and not horse.ridden
        if knows(figure.side, horse)
    ]
    return near(horses, figure.at, 1, 1)


class MountAction(_QuickOrSlowAction):
    id = "mount"
    title = "Mount"
    aim = "figure"
    nothing = "No riderless horse is adjacent."

    def suits(self, world: World, figure: Figure) -> bool:
        return not figure.mount and may_ride(figure) and bool(_free_horses(world, figure))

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
        if not open_gait(world, figure).step(figure.mask) & horse.mask:
            return IMPASSABLE
        if not gait_of(world, figure).step(figure.mask) & horse.mask:
            return Refusal("closed-ranks", "That step passes between two foes.")
        return super().check(world, figure, command)


class DismountAction(_QuickOrSlowAction):
    id = "dismount"
    title = "Dismount"
    aim = "square"
    minor = True  # or a rider whose horse has kicked would be stopped for it every round
    nothing = "There is no free square next to the horse."

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(figure.mount)

    def destinations(self, world: World, figure: Figure) -> int:
        dry = world.board.grid.grown(figure.mask)
        return gait_of(world, figure).step(figure.mask) & dry & ~obstacles(world, figure)[1]

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        for square in world.board.grid.squares(self.destinations(world, figure)):
            for intent in self.intents(figure):
                yield Command(self.id, square=square, intent=intent)

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        free = self.destinations(world, figure)
        if not command.square or not free & world.board.grid.bit(command.square):
            return Refusal(ID, "One dismounts to a free square next to the horse.")
        return super().check(world, figure, command)


class ChangePosture(Step, frozen=True):
    """Stands, mounts or dismounts, after any free attacks, if it still can."""

    actor: int
    command: Command

    def run(self, world: World) -> None:
        figure, command = world.figures[self.actor], self.command
        if command.action == "stand":
            stand(world, figure)
            return
        horse = world.figures[command.target] if command.action == "mount" else figure.horse
        fallen = figure.prone or (horse and horse.down)  # a free attack may have earned more blows
        if not (figure.ready and horse) or fallen:
            return
        step = _step_of(world, figure, command)
        for rule in () if figure.undetected else world.book.by_hook["interrupts"]:
            if (stop := rule.interrupts(world, figure, step, ID)) and not stop.halts:
                world.push(*stop.steps, self)
                return
        (_mount if command.action == "mount" else _dismount)(world, figure, horse, step)
        come_to_rest(world, figure)


def _mount(world: World, figure: Figure, horse: Figure, step: tuple[Square, ...]) -> None:
    if not figure.invisible:
        reveal(world, figure)
    place(world, figure, step, ID)
    take_saddle(world, figure, horse)
    share_concealment(world, figure, horse)
    world.become(figure, MOUNTED, ID, horse.id)


def _dismount(world: World, figure: Figure, horse: Figure, step: tuple[Square, ...]) -> None:
    leave_saddle(world, figure)
    reveal(world, horse)
    place(world, figure, step, ID)
    world.become(figure, DISMOUNTED, ID, horse.id)
    for hider, _ in world.figures_with(Undetected):
        if hider.mask & figure.mask and hider is not figure:
            reveal(world, hider)


class Recover(Step, frozen=True):
    actor: int

    def run(self, world: World) -> None:
        figure = world.figures[self.actor]
        if (fumbled := figure.get(Fumbled)) and fumbled.owes_attack:
            spend(world, figure, attack=ID)
        world.remove(self.actor, Fumbled)


class StandAndMount(Rule):
    id = ID
    title = "Standing up and mounting"
    fixed = True
    actions = (StandAction(), MountAction(), DismountAction())

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        # Under side initiative it ends as the figure's next turn begins.
        return Recover(figure.id) if figure.get(Fumbled) and world.by_sides else None

    def phase_ends(self, world: World) -> None:
        if world.phase == "morale" and not world.by_sides:
            for entity, _ in world.having(Fumbled):
                world.remove(entity, Fumbled)


def _quick_ability(figure: Figure) -> Ability:
    """One who is both a fighter and a thief checks the higher."""
    abilities = (QUICK_ABILITY[class_] for class_ in figure.nature.among(QUICK_ABILITY))
    return max(abilities, key=figure.nature.abilities.__getitem__)
