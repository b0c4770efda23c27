"""What every spell's effect has in common: a casting, its saves and its damage."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from game.core.content import Hazard, SpellKind
from game.core.dice import Dice, chances, dice
from game.core.events import Damaged
from game.core.facts import Fact, Note
from game.core.figure import Figure
from game.core.forecast import Attack, Effect, Modifier, dealt, share
from game.core.states import InState
from game.core.world import World
from game.rules.melee.bonus_attack import CLASSES
from game.rules.rolls.checks import Check, save, unless
from game.rules.rolls.damage import wound

ID = "spells"


class SpellDamage(Fact, frozen=True):
    """What a spell's damage comes to for one figure."""

    dice: str
    times: int
    save: Check | None
    halves: bool
    resisted: Modifier | None

    @property
    def text(self) -> str:
        if self.resisted and not self.resisted.value:
            return self.resisted.label
        damage = f"{self.times} darts of {self.dice}" if self.times > 1 else f"{self.dice} damage"
        damage += f" ({self.resisted.label.lower()})" if self.resisted else ""
        if not self.save:
            return damage
        if self.halves:
            return f"{damage}; half on a save, and never fatal. {self.save.text}"
        saved = "each is avoided by a save" if self.times > 1 else "none on a save"
        return f"{damage}; {saved}. {self.save.text}"

    def fells(self, hp: int) -> float:
        """The chance that it comes to this much."""
        return self.leaves({hp: 1.0}).get(0, 0.0)

    def leaves(self, before: dict[int, float]) -> dict[int, float]:
        """The chance of each number of hit points after it, from that before it."""
        saved, factor = self.save.chance if self.save else 0.0, share(self.resisted)
        for _ in range(self.times):
            after: dict[int, float] = defaultdict(float)
            for (hp, p), (total, q) in product(before.items(), chances(dice(self.dice)).items()):
                half = min(dealt(total, factor / 2), max(hp - 1, 0)) if self.halves else 0
                after[hp - half] += p * q * saved
                after[max(hp - dealt(total, factor), 0)] += p * q * (1 - saved)
            before = after
        return before


class Casting(NamedTuple):
    world: World
    caster: Figure
    spell: SpellKind
    level: int
    hazard: Hazard
    subjects: list[Figure]  # those named, or those in the area

    @property
    def dice(self) -> Dice:
        number, sides, plus = dice(self.spell.dice)
        if self.spell.dice_per_level:
            number *= max(self.level, 1)
        if self.spell.plus_level:
            plus += self.level
        return Dice(number, sides, plus)

    @property
    def by_level(self) -> bool:
        return self.spell.dice_per_level or self.spell.plus_level

    def save(self, figure: Figure) -> Check | None:
        """The save that this subject is allowed, if any."""
        spell = self.spell
        if spell.classed_saves and not figure.nature.among(CLASSES):
            return None
        allowed = spell.save_negates or (spell.save_halves and spell.effect == "blast")
        return save(self.world, figure, (self.hazard,)) if allowed else None

    def saves(self, figure: Figure) -> bool:
        """Rolls it."""
        check = self.save(figure)
        return bool(check and check.roll(self.world, figure, ID))

    def afflicting(self, figure: Figure, note: Note, state: str, chance: float = 1.0) -> Effect:
        """The forecast of a state that a save avoids."""
        if check := self.save(figure):
            note, chance = unless(check, note), chance * (1 - check.chance)
        return Effect(figure.id, note, chance, state=state)

    def harming(self, figure: Figure, times: int = 1) -> Effect:
        """The forecast of its damage, dealt so many times over with a save for each."""
        world, spell, check = self.world, self.spell, self.save(figure)
        resisted = world.book.resistance(world, figure, spell.element)
        mean, saved = self.dice.mean * share(resisted), check.chance if check else 0.0
        chance = 1 - saved**times
        return Effect(
            figure.id,
            SpellDamage(ID, str(self.dice), times, check, spell.save_halves, resisted),
            chance,
            damage=mean * times * (1 - saved) / chance if chance else 0.0,
            element=spell.element,
            otherwise=min(mean / 2, figure.health.hp - 1) if spell.save_halves else 0.0,
        )

    def harm(self, figure: Figure, rolled: int | None = None) -> None:
        """Rolls the save, and does the damage. An area's is `rolled` once for all."""
        world, spell, saved = self.world, self.spell, self.saves(figure)
        if saved and not spell.save_halves:
            return
        rolled = rolled or world.dice.total("damage", self.dice, self.caster.id)
        damaged = Damaged(
            str(self.dice), rolled, halved=saved, element=spell.element,
            rule=ID, actor=self.caster.id, target=figure.id,
        )  # fmt: skip
        wound(world, damaged)


class SpellEffect:
    """`on` is whom it is cast at: a friend, a foe, the caster, all friends or foes, an area."""

    on = "friend"
    state = ""
    means: Note | None = None  # what the state comes to, and for how long
    pointless = "It would do nothing to that figure."

    def aimed_at(self, spell: SpellKind) -> str:
        """`on`, for an effect that leaves that to the spell's row."""
        return self.on

    def marks(self, world: World, caster: Figure, spell: SpellKind) -> list[Figure]:
        """Those whom an area is worth aiming at."""
        return world.foes(caster.side)

    def affects(self, figure: Figure) -> bool:
        return figure.present

    def in_vain(self, casting: Casting, figure: Figure) -> str:
        """Why it would do nothing to this figure, if so."""
        if not self.affects(figure):
            return self.pointless
        immune = casting.world.book.immunity(casting.world, figure, casting.spell.effect)
        return f"{immune.text}." if immune else ""

    def most_targets(self, spell: SpellKind, level: int) -> int:
        return 1

    def in_words(self, casting: Casting) -> str:
        """With the caster's own numbers, where they go by level."""
        return casting.spell.summary

    def attacks(self, casting: Casting) -> list[Attack]:
        return []

    def foresee(self, casting: Casting) -> list[Effect]:
        return [Effect(f.id, InState(ID, self.state), state=self.state) for f in casting.subjects]

    def work(self, casting: Casting) -> None:
        """Whatever it does besides its attack rolls."""
