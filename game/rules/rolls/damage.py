"""Hit points lost and regained. All damage, whatever its source, is done by `wound`."""

from msgspec.structs import replace

from game.core import components as c
from game.core.blow import Blow
from game.core.content import WeaponKind, at_level
from game.core.dice import dice
from game.core.events import Damaged, Fell, Healed
from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import dealt, share
from game.core.rule import Rule
from game.core.states import State, state_of
from game.core.world import World
from game.rules.gear.kit import leave, shield_of, uses_shield
from game.rules.ground.squares import come_to_rest
from game.rules.round.action_economy import mark

ID = "damage"
HURT = "hurt"
STRONG = 15
_STRENGTH = label(ID, "strength", "Strength")
_FIGHTERS = label(ID, "fighter", "Fighter's bonus")
REVIVED = c.Prone.state.caused_by(
    ID, rule=ID, log=("comes round", "come round"), aside="Back in the fight, but prone."
)
STANDING = State(
    "standing", "", log=("gets up", "get up"), caption="Stands", tone="plain", undoes=("prone",),
    sound="step",
)  # fmt: skip


class Damage(Rule):
    id = ID
    title = "Damage"
    fixed = True

    def modify(self, blow: Blow) -> None:
        if blow.weapon.fixed_damage:
            return
        if blow.melee and blow.attacker.nature.abilities["str"] >= STRONG:
            blow.to_damage(1, _STRENGTH)
        if bonus := damage_bonus(blow.world, blow.attacker):
            blow.to_damage(bonus, _FIGHTERS)


def damage_bonus(world: World, figure: Figure) -> int:
    return at_level(world.content.classes[figure.nature.class_].damage_bonus, figure.nature.level)


def wound(world: World, damaged: Damaged, weapon: WeaponKind | None = None) -> int:
    """Works out, applies and reports damage that has been rolled. Returns how much was done.

    This fills in the event's amount, resistance and hit points.
    """
    figure = world.figures[damaged.target]
    health, times = figure.health, damaged.multiplier.value if damaged.multiplier else 1
    damaged.resisted = world.book.resistance(world, figure, damaged.element, weapon)
    total = damaged.rolled + sum([each.value for each in damaged.modifiers])
    damaged.amount = dealt(total, times * share(damaged.resisted) / (2 if damaged.halved else 1))
    if damaged.halved:  # one who saves is never felled
        damaged.amount = min(damaged.amount, health.hp - 1)
    damaged.hp = max(health.hp - damaged.amount, 0)
    if not damaged.amount:
        world.emit(damaged)
        return 0
    world.put(figure.id, c.Health(damaged.hp, health.most, health.scars))
    mark(world, figure, HURT)
    world.emit(damaged, public=True)
    for condition in figure.conditions if damaged.hp else ():
        if "damage" in (state := condition.state).ended_by:
            world.remove(figure.id, type(condition))
            world.become(figure, state_of(state.ending), state.rule)
    for rule in world.book.by_hook["hurt"]:
        rule.hurt(world, figure, damaged)
    if not damaged.hp:
        fall(world, figure, damaged.actor)
    return damaged.amount


def inflict(world: World, by: int, target: int, damage: str, rule: str, element: str = "") -> None:
    """Rolls damage that no modifier touches: a fall, a burn, a barrel."""
    rolled = world.dice.total("damage", dice(damage), by)
    wound(world, Damaged(damage, rolled, element=element, rule=rule, actor=by, target=target))


def end_conditions(world: World, figure: Figure, by: str) -> None:
    for condition in figure.conditions:
        if by in condition.state.ended_by:
            world.remove(figure.id, type(condition))


def lay_down(world: World, figure: Figure) -> None:
    """Leaves it down at 0 hit points, with what it held on the ground."""
    world.put(figure.id, replace(figure.health, hp=0))
    if uses_shield(world, figure):
        leave(world, shield_of(figure), figure.at, figure.side)
        world.remove(figure.id, c.Shield)
    if figure.weapon:
        leave(world, figure.weapon.item, figure.at)
        world.remove(figure.id, c.Weapon)
    end_conditions(world, figure, "falling")
    world.put(figure.id, c.Down())


def fall(world: World, figure: Figure, by: int) -> None:
    lay_down(world, figure)
    world.emit(Fell(rule=ID, actor=by, target=figure.id), public=True)
    for rule in world.book.by_hook["fell"]:
        rule.fell(world, figure)


def heal(world: World, healer: Figure, figure: Figure, amount: int, rolled: str, rule: str) -> None:
    health = figure.health
    hp = min(health.hp + amount, health.most)
    world.put(figure.id, c.Health(hp, health.most, min(health.scars, health.most - hp)))
    world.emit(Healed(hp - health.hp, hp, rolled, rule=rule, actor=healer.id, target=figure.id))
    if figure.down and hp:
        revive(world, figure)


def revive(world: World, figure: Figure) -> None:
    """Brings round one who was down, and has hit points again."""
    end_conditions(world, figure, "healing")
    world.become(figure, STANDING if figure.is_horse else c.Prone(), ID)
    come_to_rest(world, figure)


def depart(world: World, figure: Figure, how: State, rule: str) -> None:
    """Takes a figure off the map, with its horse."""
    for leaver in (figure, figure.horse):
        if leaver:
            world.put(leaver.id, c.Gone(how.id))
            world.remove(leaver.id, c.Position)
            world.remove(leaver.id, c.Undetected)
    world.become(figure, how, rule)
