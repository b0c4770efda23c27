"""The three ways to get another weapon in hand."""

from collections.abc import Iterable, Iterator

from game.core.action import Action
from game.core.commands import Command, Refusal
from game.core.components import Condition
from game.core.content import WeaponKind
from game.core.facts import Note, label
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.scenario import PHASES
from game.core.states import State, Status
from game.core.world import World
from game.rules.gear import kit
from game.rules.rolls.checks import skill_roll
from game.rules.round.action_economy import EitherAction, unready

_DROPS = label("fast-draw", "drops", "Drops the {name} to draw.")
_SLUNG = State(
    "shield slung", "change-weapon", "No use until it is readied, for the attack or the move.",
    icon="shield", badge=False, tone="chore",
)  # fmt: skip


class QuickDraw(Condition, frozen=True):
    fleeting = True
    state = State(
        "quick draw", "quick-draw", "May change weapon once for nothing.",
        icon="quick_draw", badge=False, tone="boon", rank=61, ended_by=(),
    )  # fmt: skip


class _DrawAction(Action):
    minor = True
    nothing = "There is no other weapon to draw."

    def weapons(self, world: World, figure: Figure) -> list[WeaponKind]:
        return [w for w in kit.spare_weapons(world, figure) if w is not figure.wields or w.reload]

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(figure.carries.items and self.weapons(world, figure))

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return [Command(self.id, item=weapon.id) for weapon in self.weapons(world, figure)]

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        if all(weapon.id != command.item for weapon in self.weapons(world, figure)):
            return Refusal(self.rule, "That is not a weapon that can be drawn this way.")
        return super().check(world, figure, command)

    def label(self, world: World, figure: Figure, command: Command) -> str:
        return f"Draw {world.content.weapons[command.item].title.lower()}"


class ChangeWeaponAction(_DrawAction, EitherAction):
    id = "change_weapon"
    rule = "change-weapon"
    title = "Change weapon"
    summary = "Puts one weapon away and draws another, for the attack or the move."
    phases = ("melee", "movement")

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return [
            Command(self.id, item=weapon.id, intent=price)
            for weapon in self.weapons(world, figure)
            for price in self.prices(world, figure)
        ]

    def label(self, world: World, figure: Figure, command: Command) -> str:
        price = self.price(world, figure, command)
        return f"{super().label(world, figure, command)} (uses the {price})"

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        super().perform(world, figure, command)
        kit.draw(world, figure, command.item, self.rule)
        kit.ready_shield(world, figure, self.rule)


class ReadyShieldAction(EitherAction):
    id = "ready_shield"
    rule = "change-weapon"
    title = "Ready shield"
    summary = "Takes the shield on the arm, for the attack or the move, as a change of weapon does."
    phases = ("melee", "movement")
    minor = True

    def suits(self, world: World, figure: Figure) -> bool:
        return kit.could_ready_shield(world, figure)

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return [Command(self.id, intent=price) for price in self.prices(world, figure)]

    def label(self, world: World, figure: Figure, command: Command) -> str:
        return f"{self.title} (uses the {self.price(world, figure, command)})"

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        super().perform(world, figure, command)
        kit.ready_shield(world, figure, self.rule)


class ChangeWeapon(Rule):
    id = "change-weapon"
    title = "Changing weapons"
    fixed = True
    actions = (ChangeWeaponAction(), ReadyShieldAction())

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        if figure.present and kit.could_ready_shield(world, figure):
            yield Status.of(_SLUNG)


def fast_draws(world: World, figure: Figure) -> list[WeaponKind]:
    if not world.uses("fast-draw"):
        return []
    return [weapon for weapon in kit.spare_weapons(world, figure) if weapon.fast_draw]


def fast_draw(world: World, figure: Figure, weapon: str) -> None:
    kit.drop_weapon(world, figure, "fast-draw")
    kit.draw(world, figure, weapon, "fast-draw")


def dropping(held: WeaponKind) -> Note:
    return _DROPS.of(held.title.lower())


class FastDrawAction(_DrawAction):
    id = "fast_draw"
    rule = "fast-draw"
    title = "Fast draw"
    summary = "Drops what is in hand and draws a sword, knife or dagger. It costs nothing."
    phases = PHASES
    incidental = free = True

    def weapons(self, world: World, figure: Figure) -> list[WeaponKind]:
        return [weapon for weapon in super().weapons(world, figure) if weapon.fast_draw]

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        return unready(figure)

    def label(self, world: World, figure: Figure, command: Command) -> str:
        dropped = f", dropping the {figure.wields.title.lower()}" if figure.wields else ""
        return f"{super().label(world, figure, command)}{dropped} (free)"

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        fast_draw(world, figure, command.item)


FAST_DRAW = Rule.plain("fast-draw", "Fast draw", FastDrawAction())


class QuickDrawAction(_DrawAction):
    id = "quick_draw"
    rule = "quick-draw"
    title = "Quick draw"
    summary = "One change of weapon this round costs nothing."
    phases = PHASES
    free = True

    def suits(self, world: World, figure: Figure) -> bool:
        return "quick_draw" in figure.nature.skills

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if not figure.get(QuickDraw):
            return Refusal(self.rule, "This round's quick draw failed, or has been used.")
        return unready(figure)

    def label(self, world: World, figure: Figure, command: Command) -> str:
        return f"{super().label(world, figure, command)} (quick draw, free)"

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        world.remove(figure.id, QuickDraw)
        kit.draw(world, figure, command.item, self.rule)
        kit.ready_shield(world, figure, self.rule)


class QuickDrawing(Rule):
    id = "quick-draw"
    title = "Quick draw"
    rolls_ahead = True
    actions = (QuickDrawAction(),)

    def round_begins(self, world: World) -> None:
        # A failure costs nothing, so nobody is asked whether to roll.
        skilled = [f for f in world.figures.values() if "quick_draw" in f.nature.skills]
        for figure in sorted(skilled, key=lambda figure: figure.quickness.rank):
            could = figure.ready and kit.spare_weapons(world, figure)
            if could and skill_roll(world, figure, "quick_draw").roll(world, figure, self.id):
                world.put(figure.id, QuickDraw())
