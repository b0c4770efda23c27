"""The attack roll, from its announcement to its damage. It names no other rule."""

from msgspec.structs import replace

from game.core.blow import Blow
from game.core.content import at_level
from game.core.derived import arm
from game.core.dice import dice
from game.core.events import AttackRolled, Damaged
from game.core.facts import Quoted, label
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast, Modifier, modifier
from game.core.rule import Rule
from game.core.world import Step, World
from game.rules.gear.kit import uses_shield
from game.rules.rolls.damage import wound

ID = "to-hit"
_SHIELD = modifier(-1, label(ID, "shield", "Shield"))
_OWN = label(ID, "own", "Its {name}")
_PRINTED = label(ID, "printed", "As its stat line has it")
_NATURAL = label(ID, "natural", "Natural armour")


class ToHit(Rule):
    id = ID
    title = "Rolling to hit"
    fixed = True

    def modify(self, blow: Blow) -> None:
        blow.base = base_number(blow.world, blow.attacker)
        blow.ac_parts = armour_class(blow.world, blow.target)
        if blow.weapon.to_hit:
            blow.to_hit(blow.weapon.to_hit, _OWN.of(blow.weapon.title or blow.weapon.id))


def base_number(world: World, figure: Figure) -> int:
    """What it needs to hit AC 0."""
    return at_level(world.content.classes[figure.nature.class_].base_number, figure.nature.level)


def armour_counts(world: World, figure: Figure) -> bool:
    """Whether its AC goes by what it wears, and not by its hide."""
    if figure.nature.final:
        return False
    worn, natural = world.content.armour[figure.armour.id], figure.nature.ac
    ac = worn.ac - max(worn.bonus, 0)  # no hide saves it from a curse on better armour
    return natural == ac or (natural > ac and worn.material != "none")


def armour_class(world: World, figure: Figure) -> tuple[Modifier, ...]:
    """The parts that sum to its AC."""
    if armour_counts(world, figure):
        worn = world.content.armour[arm(figure.armour.id).plain]
        parts = [Modifier(ID, worn.ac, Quoted(ID, worn.title))]
    else:
        parts = [Modifier(ID, figure.nature.ac, _PRINTED if figure.nature.final else _NATURAL)]
    if uses_shield(world, figure) and not figure.nature.final:
        parts.append(_SHIELD)
    for rule in world.book.by_hook["guards"]:
        parts += rule.guards(world, figure)
    return tuple(parts)


def forecast(world: World, attack: Attack) -> Forecast:
    blow = Blow(world, attack)
    for rule in world.book.modifying[attack.sort]:
        rule.modify(blow)
    return blow.forecast()


class Announce(Step, frozen=True):
    attack: Attack

    def run(self, world: World) -> None:
        attack = self.attack
        if world.figures[attack.attacker].ready and world.figures[attack.target].present:
            world.push(Roll(attack))
            for rule in world.book.by_hook["announced"]:
                rule.announced(world, attack)


class Roll(Step, frozen=True):
    attack: Attack

    def run(self, world: World) -> None:
        attack, hooks = self.attack, world.book.by_hook
        foreseen = forecast(world, attack)
        roll = world.dice.roll("hit", 1, 20, attack.attacker)
        hit = foreseen.hits(roll)
        landing = Land(attack, foreseen) if hit else None
        strayed_to = 0
        for rule in hooks["strays"]:
            if bystander := rule.strays(world, attack, foreseen, roll):
                strayed_to = bystander.id
                stray = replace(attack, target=strayed_to)
                landing = Land(stray, forecast(world, stray))
        for rule in hooks["rolled"]:
            rule.rolled(world, attack, foreseen, roll)
        rule_id = ID if attack.kind == "regular" else attack.kind
        world.emit(
            AttackRolled(
                roll, hit, foreseen, strayed_to,
                rule=rule_id, actor=attack.attacker, target=attack.target,
            )
        )  # fmt: skip
        if landing:
            world.push(landing)
            for rule in hooks["hit"]:
                rule.hit(world, landing.attack)


class Land(Step, frozen=True):
    """A hit takes effect, as it was forecast when the die was cast."""

    attack: Attack
    forecast: Forecast

    def run(self, world: World) -> None:
        attack, foreseen = self.attack, self.forecast
        if not world.figures[attack.target].present:
            return
        amount = 0
        if foreseen.damage:
            number, sides, plus = rolled = dice(foreseen.damage)
            faces = world.dice.roll("damage", number, sides, attack.attacker)
            modifiers = foreseen.damage_modifiers
            own = plus - sum([each.value for each in modifiers])
            damaged = Damaged(
                str(rolled._replace(plus=own)), faces + own, modifiers, foreseen.multiplier,
                element=attack.weapon.element,
                rule="damage", actor=attack.attacker, target=attack.target,
            )  # fmt: skip
            amount = wound(world, damaged, attack.weapon)
        for rule in world.book.by_hook["landed"]:
            rule.landed(world, attack, amount)
