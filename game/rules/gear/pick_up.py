"""Picking something up takes the whole round."""

from collections.abc import Iterable

from game.core.action import Action
from game.core.commands import Command, Preview, Refusal
from game.core.components import Ammunition, Condition, Item, Weapon
from game.core.events import Handled
from game.core.facts import Fact
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.states import State
from game.core.world import Step, World
from game.rules.gear import kit
from game.rules.ground.squares import within_touch
from game.rules.round.action_economy import MOVE_SPENT, spend

ID = "pick-up"


class PickingUp(Condition, frozen=True):
    item: int = 0
    fleeting = True
    state = State("stooping", ID, "Is picking something up.", icon="pick_up", tone="chore", rank=60)


class WillHave(Fact, frozen=True):
    name: str
    thing: str
    damage: str  # of a weapon
    at_once: bool
    stowed: str  # the weapon that is put away for it

    @property
    def text(self) -> str:
        what = f"{self.thing} ({self.damage})" if self.damage else self.thing
        when = "at once" if self.at_once else "in the movement phase"
        stowed = f" The {self.stowed} is put away." if self.stowed else ""
        return f"{self.name} has the {what} {when}. Uses the attack and the move.{stowed}"


def _may_take(world: World, figure: Figure, item: Item) -> bool:
    if weapon := world.content.weapons.get(item.id):
        fits = world.content.species[figure.nature.species].can_use(weapon)
        return fits and (figure.size > 1 or not weapon.large_only)
    kind = world.content.items[item.id]
    if kind.use == "shield":
        return not figure.shield and world.content.classes[figure.nature.class_].shields
    return kind.portable


def _takeable(world: World, figure: Figure) -> dict[int, Item]:
    return {
        entity: item
        for entity, square, item in kit.loose_items(world)
        if within_touch(world, figure, square) and _may_take(world, figure, item)
    }


def _add_quiver(world: World, figure: Figure, ammunition: str) -> None:
    counts = figure.ammunition.counts
    total = counts.get(ammunition, 0) + world.content.items[ammunition].quiver
    world.put(figure.id, Ammunition(counts | {ammunition: total}))


class PickUpAction(Action):
    id = "pick_up"
    rule = ID
    title = "Pick up"
    summary = "Takes something off the ground, for both the attack and the move."
    phases = ("melee",)
    uses_attack = minor = True
    aim = "item"
    nothing = "Nothing that could be taken lies within arm's reach."

    def suits(self, world: World, figure: Figure) -> bool:
        return not figure.nature.attacks

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        return MOVE_SPENT if figure.spent.move else None

    def worthwhile(self, world: World, figure: Figure) -> bool:
        return not figure.wields and not kit.spare_weapons(world, figure)

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return [Command(self.id, entity) for entity in _takeable(world, figure)]

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        return None if command.target in _takeable(world, figure) else Refusal(ID, self.nothing)

    def label(self, world: World, figure: Figure, command: Command) -> str:
        return f"Pick up {kit.title_of(world, _takeable(world, figure)[command.target]).lower()}"

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        item = _takeable(world, figure)[command.target]
        weapon, name = world.content.weapons.get(item.id), kit.title_of(world, item).lower()
        held = figure.wields if weapon and not weapon.from_pack else None
        note = WillHave(
            ID, figure.name, name, weapon.damage if weapon else "", world.by_sides,
            held.title.lower() if held else "",
        )  # fmt: skip
        return Preview(self.label(world, figure, command), notes=(note,))

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        world.put(figure.id, PickingUp(command.target))
        if world.by_sides:
            world.push(FinishPickingUp(figure.id))
        else:
            item = _takeable(world, figure)[command.target]
            world.emit(Handled("reached for", item.id, rule=ID, actor=figure.id))


class FinishPickingUp(Step, frozen=True):
    """If the thing has gone meanwhile, the figure keeps its move."""

    actor: int

    def run(self, world: World) -> None:
        figure = world.figures[self.actor]
        if not (picking_up := figure.get(PickingUp)):
            return
        entity = picking_up.item
        world.remove(figure.id, PickingUp)
        item = _takeable(world, figure).get(entity) if figure.ready else None
        if not item:
            return
        spend(world, figure, move="pick_up")
        world.empty(entity)
        weapon = world.content.weapons.get(item.id)
        use = "" if weapon else world.content.items[item.id].use
        # Only the first bow brings arrows, or dropping it would refill the quiver.
        if weapon and weapon.ammunition and weapon.ammunition not in figure.ammunition.counts:
            _add_quiver(world, figure, weapon.ammunition)
        if weapon and not weapon.from_pack:
            if figure.weapon:
                kit.stow(world, figure, figure.weapon.item)
            world.put(figure.id, Weapon(item))
        elif use == "shield":
            world.put(figure.id, kit.as_shield(item.id))
        elif use == "ammunition":
            _add_quiver(world, figure, item.id)
        else:
            kit.stow(world, figure, item)
        world.emit(Handled("picked up", item.id, rule=ID, actor=figure.id))
        if weapon and not weapon.from_pack:
            kit.ready_shield(world, figure, ID)


class PickUp(Rule):
    id = ID
    title = "Picking things up"
    actions = (PickUpAction(),)

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        return FinishPickingUp(figure.id) if figure.get(PickingUp) and phase == "movement" else None
