"""A forecast while the rules are still adding to it."""

from functools import lru_cache

from game.core.board import distance
from game.core.dice import Dice, dice
from game.core.facts import Note
from game.core.forecast import Attack, Effect, Forecast, Modifier, chance_of
from game.core.world import World


class Blow:
    def __init__(self, world: World, attack: Attack) -> None:
        self.world = world
        self.attack = attack
        self.attacker = attacker = world.figures[attack.attacker]
        self.target = target = world.figures[attack.target]
        self.weapon = attack.weapon
        self.kind = attack.kind
        self.melee = not attack.ranged
        self.at = attack.at or attacker.at
        self.target_at = attack.target_at or target.at
        self.squares = distance(self.at, self.target_at, attacker.size, target.size)
        self.base = 0
        self.ac_parts: tuple[Modifier, ...] = ()
        self.modifiers: list[Modifier] = []
        self.damage_modifiers: list[Modifier] = []
        self.doublings: list[Modifier] = []
        self.multiplier: Modifier | None = None
        self.resisted = world.book.resistance(world, target, attack.weapon.element, attack.weapon)
        self.harmless = not attack.weapon.damage or bool(self.resisted and not self.resisted.value)
        self.strays_to = 0
        self.earns_from: int | None = None
        self.near_misses: list[Note] = []
        self.effects: list[Effect] = []
        self.lasting = False
        self.decoys = 0

    def to_hit(self, value: int, why: Note, by: str = "") -> None:
        self.modifiers.append(Modifier(why.rule, value, why, by))

    def to_damage(self, value: int, why: Note) -> None:
        self.damage_modifiers.append(Modifier(why.rule, value, why))

    def double_dice(self, why: Note) -> None:
        self.doublings.append(Modifier(why.rule, 2, why))

    def nearly(self, why_not: Note) -> None:
        """Says why a rule that might have applied does not."""
        self.near_misses.append(why_not)

    def also(self, what: Note, chance: float = 1.0, damage: float = 0.0, state: str = "") -> None:
        """Says what else a hit does."""
        self.effects.append(Effect(self.target.id, what, chance, damage, state))

    @property
    def chance(self) -> float:
        """Of a hit, as the modifiers stand."""
        eased = sum([part.value for part in (*self.ac_parts, *self.modifiers)])
        return chance_of(max(self.base - eased, self.strays_to + 1))

    def forecast(self) -> Forecast:
        attack = self.attack
        if self.weapon.inflicts or self.weapon.paralyses:
            for rule in self.world.book.carried:
                rule.modify(self)
        ac = sum([part.value for part in self.ac_parts])
        need = self.base - ac - sum([modifier.value for modifier in self.modifiers])
        plus = sum([modifier.value for modifier in self.damage_modifiers])
        damage = "" if self.harmless else _damage(self.weapon.damage, len(self.doublings), plus)
        return Forecast(
            attacker=attack.attacker,
            target=attack.target,
            weapon=self.weapon.id,
            kind=self.kind,
            ranged=attack.ranged,
            intent=attack.intent,
            base=self.base,
            ac=ac,
            ac_parts=self.ac_parts,
            modifiers=tuple(self.modifiers),
            need=need,
            chance=chance_of(max(need, self.strays_to + 1)),
            weapon_dice=self.weapon.damage,
            doublings=tuple(self.doublings) if damage else (),
            damage_modifiers=tuple(self.damage_modifiers) if damage else (),
            damage=damage,
            multiplier=self.multiplier if damage else None,
            strays_to=self.strays_to,
            earns_from=self.earns_from,
            near_misses=tuple(self.near_misses),
            effects=tuple(self.effects),
            element=self.weapon.element,
            resisted=self.resisted,
            lasting=self.lasting,
            decoys=self.decoys,
        )


@lru_cache(maxsize=1024)
def _damage(weapon: str, doublings: int, bonus: int) -> str:
    number, sides, plus = dice(weapon)
    least = not number and plus + bonus < 1
    return "1" if least else str(Dice(number * (1 + doublings), sides, plus + bonus))
