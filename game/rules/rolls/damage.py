"""Hit points lost and regained."""

from game.core import components as c
from game.core.blow import Blow
from game.core.content import at_level
from game.core.dice import dice
from game.core.events import Became, Damaged, Fell, Healed
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import World
from game.rules.gear.kit import leave, uses_shield
from game.rules.ground.squares import come_to_rest
from game.rules.round.action_economy import mark

ID = "damage"
HURT = "hurt"
STRONG = 15
_ENDED_BY_FALLING = (
    c.Prone, c.Asleep, c.Held, c.Webbed, c.Stunned, c.Fumbled, c.Fleeing, c.Parrying, c.Burning,
    c.PickingUp, c.Undetected,
)  # fmt: skip


class Damage(Rule):
    id = ID
    title = "Damage"
    fixed = True

    def modify(self, blow: Blow) -> None:
        if blow.weapon.fixed_damage:
            return
        if blow.melee and blow.attacker.nature.abilities["str"] >= STRONG:
            blow.to_damage(ID, 1, "Strength")
        if bonus := damage_bonus(blow.world, blow.attacker):
            blow.to_damage(ID, bonus, "Fighter's bonus")


def damage_bonus(world: World, figure: Figure) -> int:
    return at_level(world.content.classes[figure.nature.class_].damage_bonus, figure.nature.level)


def wound(world: World, damaged: Damaged) -> None:
    """Applies and reports the damage, filling in the hit points that are left."""
    figure = world.figures[damaged.target]
    health = figure.health
    damaged.hp = max(health.hp - damaged.amount, 0)
    figure.put(c.Health(damaged.hp, health.most, health.scars))
    mark(figure, HURT)
    world.emit(damaged, public=True)
    for rule in world.book.by_hook["hurt"]:
        rule.hurt(world, figure, damaged)
    if not damaged.hp:
        _fall(world, figure, damaged.actor)


def inflict(world: World, by: int, target: int, damage: str, rule: str, element: str = "") -> None:
    """Rolls damage that no modifier touches: a fall, a burn, a barrel."""
    rolled = world.cup.total("damage", dice(damage), by)
    amount = max(rolled, 1)
    wound(
        world,
        Damaged(amount, 0, damage, rolled, element=element, rule=rule, actor=by, target=target),
    )


def _fall(world: World, figure: Figure, by: int) -> None:
    if uses_shield(world, figure):
        figure.remove(c.Shield)
        leave(world, c.Item("shield"), figure.at)
    if figure.weapon:
        leave(world, figure.weapon.item, figure.at)
        figure.remove(c.Weapon)
    for state in _ENDED_BY_FALLING:
        if getattr(figure, state.slot):
            figure.remove(state)
    figure.put(c.Down())
    world.emit(Fell(rule=ID, actor=by, target=figure.id), public=True)
    for rule in world.book.by_hook["fell"]:
        rule.fell(world, figure)


def heal(world: World, healer: Figure, figure: Figure, amount: int, rolled: str, rule: str) -> None:
    health = figure.health
    hp = min(health.hp + amount, health.most)
    figure.put(c.Health(hp, health.most, min(health.scars, health.most - hp)))
    world.emit(Healed(hp - health.hp, hp, rolled, rule=rule, actor=healer.id, target=figure.id))
    if figure.down and hp:
        figure.remove(c.Down)
        if not figure.is_horse:
            figure.put(c.Prone())
        world.emit(Became("standing" if figure.is_horse else "prone", rule=ID, actor=figure.id))
        come_to_rest(world, figure)


def depart(world: World, figure: Figure, how: str, rule: str) -> None:
    """Takes a figure off the map, with its horse."""
    for leaver in (figure, figure.horse):
        if leaver:
            leaver.put(c.Gone(how))
            leaver.remove(c.Position)
            leaver.remove(c.Undetected)
    world.emit(Became(how, rule=rule, actor=figure.id))
