"""A forecast while the rules are still adding to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.core.board import distance
from game.core.dice import Dice, dice
from game.core.forecast import Attack, Forecast, Modifier, Note, chance_of

if TYPE_CHECKING:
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
        self.harmless = not attack.weapon.damage
        self.strays_to = 0
        self.earns_from: int | None = None
        self.near_misses: list[Note] = []
        self.notes: list[Note] = []

    def to_hit(self, rule: str, value: int, label: str, by: str = "") -> None:
        self.modifiers.append(Modifier(rule, value, label, by))

    def to_damage(self, rule: str, value: int, label: str) -> None:
        self.damage_modifiers.append(Modifier(rule, value, label))

    def double_dice(self, rule: str, label: str) -> None:
        self.doublings.append(Modifier(rule, 2, label))

    def nearly(self, rule: str, text: str) -> None:
        self.near_misses.append(Note(rule, text))

    def note(self, rule: str, text: str) -> None:
        self.notes.append(Note(rule, text))

    def forecast(self) -> Forecast:
        attack = self.attack
        ac = sum([part.value for part in self.ac_parts])
        need = self.base - ac - sum([modifier.value for modifier in self.modifiers])
        damage = ""
        if not self.harmless:
            number, sides, plus = dice(self.weapon.damage)
            plus += sum([modifier.value for modifier in self.damage_modifiers])
            damage = str(Dice(number * (1 + len(self.doublings)), sides, plus))
            if not number and plus < 1:
                damage = "1"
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
            notes=tuple(self.notes),
        )
