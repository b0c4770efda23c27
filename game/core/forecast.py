"""An attack, and the one forecast of it that preview, roll, log and computer players share."""

from collections import defaultdict
from itertools import product
from typing import ClassVar

from msgspec import Struct

from game.core.board import Square
from game.core.content import Manoeuvre, WeaponKind
from game.core.dice import chances, dice
from game.core.facts import Note
from game.core.states import state_of


def chance_of(need: int) -> float:
    """Of rolling this or more on a d20."""
    return min(max(21 - need, 0), 20) / 20


def dealt(total: int, times: float) -> int:
    """The damage of a hit whose dice and modifiers come to this total."""
    return max(int(max(total, 1) * times), 1) if times else 0


class Modifier(Struct, frozen=True, omit_defaults=True):
    rule: str
    value: int
    note: Note  # why
    by: str = ""  # a second rule that made it what it is

    @property
    def label(self) -> str:
        return self.note.text


def modifier(value: int, note: Note) -> Modifier:
    return Modifier(note.rule, value, note)


def share(resisted: Modifier | None) -> float:
    """Of the damage, that gets past a resistance. Its value is that in per cent."""
    return resisted.value / 100 if resisted else 1


class Effect(Struct, frozen=True, omit_defaults=True):
    """What a spell, a manoeuvre or a hit is likely to do to one figure, besides a hit's damage."""

    figure: int
    note: Note
    chance: float = 1.0
    damage: float = 0.0  # the mean, if it comes off; negative heals
    state: str = ""  # the id of the state that it would come into
    element: str = ""
    otherwise: float = 0.0  # the mean damage if it does not, which is never fatal
    ends: bool = False  # it would come out of that state

    @property
    def welcome(self) -> bool:
        """Whether the figure would be the better for its state."""
        worth = state_of(self.state).worth if self.state else 0
        return worth < 0 if self.ends else worth > 0

    @property
    def rule(self) -> str:
        return self.note.rule

    @property
    def text(self) -> str:
        return self.note.text


class Attack(Struct, frozen=True, omit_defaults=True):
    attacker: int
    target: int
    weapon: WeaponKind
    kind: str = "regular"  # or the id of the rule that gave it
    ranged: bool = False
    intent: str = ""  # what a hit is meant to do, if not just damage
    slope: int = 0  # a charge's: 1 is downhill, -1 uphill
    spare_weapon: bool = False  # a thrower has another ready to hand
    manoeuvre: Manoeuvre | None = None
    # Previews suppose things that are not yet so.
    at: Square | None = None
    target_at: Square | None = None
    target_charging: bool = False
    parried: bool = False

    @property
    def sort(self) -> str:
        return "missile" if self.ranged else "charge" if self.kind == "charge" else "melee"


class Forecast(Struct, frozen=True, omit_defaults=True):
    """need = base - ac - the sum of the modifiers."""

    attacker: int
    target: int
    weapon: str
    kind: str
    ranged: bool
    intent: str
    base: int
    ac: int
    ac_parts: tuple[Modifier, ...]  # they sum to ac
    modifiers: tuple[Modifier, ...]
    need: int  # the lowest natural d20 that hits, not clamped
    chance: float
    weapon_dice: str
    doublings: tuple[Modifier, ...]  # each adds the weapon's dice once more
    damage_modifiers: tuple[Modifier, ...]
    damage: str  # dice and one summed number; empty if a hit does none
    multiplier: Modifier | None = None  # of the whole damage
    strays_to: int = 0  # natural rolls up to this hit a friend
    earns_from: int | None = None  # natural rolls from this earn an extra attack
    near_misses: tuple[Note, ...] = ()
    effects: tuple[Effect, ...] = ()  # what else a hit does
    element: str = ""
    resisted: Modifier | None = None
    lasting: bool = False  # the target recovers from other wounds, and not from this
    decoys: int = 0  # a hit is as likely to fall on each of these as on the target

    commentary: ClassVar = (
        "near_misses",
        "effects",
        "element",
        "lasting",
    )  # no roll turns on these

    @property
    def times(self) -> int:
        return self.multiplier.value if self.multiplier else 1

    @property
    def factor(self) -> float:
        """All that the rolled damage is multiplied by."""
        return self.times * share(self.resisted) if self.resisted else self.times

    @property
    def futile(self) -> bool:
        """Whether its target is immune to all that a hit would do."""
        return bool(self.resisted) and not (self.damage or self.effects or self.intent)

    @property
    def grave_effects(self) -> list[Effect]:
        """Those of a hit that would cripple the target or take it out of the fight, worst first."""
        grave = [e for e in self.effects if e.state and state_of(e.state).grave]
        return sorted(grave, key=lambda effect: not state_of(effect.state).disables)

    @property
    def disabling(self) -> Effect | None:
        """The worst of them, if there is one."""
        return next(iter(self.grave_effects), None)

    @property
    def stray_chance(self) -> float:
        return 1 - chance_of(self.strays_to + 1)

    def hits(self, roll: int) -> bool:
        return roll >= self.need and roll > self.strays_to

    def dealt(self, total: int) -> int:
        """The damage done when `damage` comes to this total."""
        return dealt(total, self.factor)

    @property
    def most_damage(self) -> int:
        return self.dealt(dice(self.damage).most) if self.damage else 0

    @property
    def mean_damage(self) -> float:
        """Of a hit."""
        if not self.damage:
            return 0.0
        rolled = dice(self.damage)
        if rolled.number + rolled.plus >= 1 and not self.resisted:
            return rolled.mean * self.times
        return sum(self.dealt(total) * chance for total, chance in chances(rolled).items())

    def fells(self, hp: int) -> float:
        """The chance that a hit does this much damage."""
        if self.most_damage < hp:
            return 0.0
        totals = chances(dice(self.damage))
        enough = sum(chance for total, chance in totals.items() if self.dealt(total) >= hp)
        return enough / (1 + self.decoys)

    def would_fell(self, hp: int, blows: int = 1) -> float:
        """The chance, before any is rolled, that so many like blows do this much between them."""
        if not self.damage:
            return 0.0
        left = {hp: 1.0}
        for _ in range(blows):
            left = self.leaves(left)
        return left.get(0, 0.0)

    def leaves(self, before: dict[int, float]) -> dict[int, float]:
        """The chance of each number of hit points after this attack, from that before it."""
        if not self.damage:
            return before
        lands = self.chance / (1 + self.decoys)
        after = defaultdict(float, {rest: p * (1 - lands) for rest, p in before.items()})
        for (rest, p), (total, q) in product(before.items(), chances(dice(self.damage)).items()):
            after[max(rest - self.dealt(total), 0)] += p * lands * q
        return after
