"""What the powers share that a hit or a spell carries: the victim saves, or suffers."""

from typing import NamedTuple

from game.core.blow import Blow
from game.core.components import Condition
from game.core.content import Hazard, WeaponKind
from game.core.facts import Note, label
from game.core.figure import Figure
from game.core.forecast import Attack, Effect, Modifier, modifier
from game.core.inflictions import Infliction, Particular, infliction
from game.core.rule import Rule
from game.core.world import World
from game.rules.magic.helpless import is_undead, overcome
from game.rules.rolls.checks import Check, save, unless

_WEAK = label("saves", "weak", "Weak {name}")
_STRONG = label("saves", "strong", "Strong {name}")
_HORSE = label("immunity", "horse", "A horse is immune to {name}")
_UNDEAD = label("immunity", "undead", "The undead are immune to {name}")


class Exposure(NamedTuple):
    """One figure's exposure to an affliction."""

    world: World
    source: Figure
    victim: Figure
    terms: Infliction
    hazards: tuple[Hazard, ...] = ()  # those of the spell or device that brings it


def _bites(resisted: Modifier | None) -> bool:
    """A blow to which its target is immune carries nothing."""
    return not resisted or resisted.value > 0


class Affliction(Rule):
    """An attack or a spell has it if the rule's id is among those that it `inflicts`."""

    condition: Condition
    hazard: Hazard
    verb: str  # what such an attack does, such as "paralyses"
    outcome: Note  # for one who fails the save
    takes: tuple[Particular, ...] = ("bonus",)
    example: str = ""  # of an entry with particulars, if not a bonus
    spares_undead = True
    spares_horses = False
    carried = True

    def terms(self, weapon: WeaponKind) -> Infliction | None:
        """Those on which a hit with this carries it, if it does."""
        for entry in weapon.inflicts:
            if (terms := infliction(entry)).id == self.id:
                return terms
        return None

    def in_words(self, terms: Infliction) -> str:
        """What such an attack does, with its particulars."""
        return f"{self.verb} (save {terms.bonus:+})" if terms.bonus else self.verb

    def immunity(self, world: World, figure: Figure) -> Note | None:
        """Why it can never harm this figure."""
        if self.spares_undead and is_undead(figure):
            return _UNDEAD.of(self.title.lower())
        if self.spares_horses and figure.is_horse:
            return _HORSE.of(self.title.lower())
        return world.book.immunity(world, figure, self.id)

    def adds_nothing(self, exposure: Exposure) -> bool:
        return bool(exposure.victim.get(type(self.condition)))

    def threatens(self, exposure: Exposure) -> bool:
        world, victim = exposure.world, exposure.victim
        return victim.present and not (self.immunity(world, victim) or self.adds_nothing(exposure))

    def save(self, exposure: Exposure) -> Check:
        bonus, hazards = exposure.terms.bonus, dict.fromkeys((self.hazard, *exposure.hazards))
        why = (_WEAK if bonus > 0 else _STRONG).of(self.title.lower())
        others = [modifier(bonus, why)] if bonus else []
        return save(exposure.world, exposure.victim, tuple(hazards), *others)

    def foresee(self, exposure: Exposure) -> Effect:
        check, state = self.save(exposure), self.condition.state.id
        return Effect(exposure.victim.id, unless(check, self.outcome), 1 - check.chance, 0, state)

    def foresee_hit(self, blow: Blow, exposure: Exposure) -> Effect:
        return self.foresee(exposure)

    def expose(self, exposure: Exposure) -> None:
        """Rolls the save, and afflicts one who fails it."""
        if not self.save(exposure).roll(exposure.world, exposure.victim, self.id):
            self.afflict(exposure)

    def afflict(self, exposure: Exposure) -> None:
        overcome(exposure.world, exposure.victim, self.condition, self.id)

    def modify(self, blow: Blow) -> None:
        if (terms := self.terms(blow.weapon)) and _bites(blow.resisted):
            exposure = Exposure(blow.world, blow.attacker, blow.target, terms)
            if immune := self.immunity(blow.world, blow.target):
                blow.nearly(immune)
            elif not self.adds_nothing(exposure):
                blow.effects.append(self.foresee_hit(blow, exposure))

    def landed(self, world: World, attack: Attack, damage: int) -> None:
        if terms := self.terms(attack.weapon):
            source, victim = world.figures[attack.attacker], world.figures[attack.target]
            exposure, weapon = Exposure(world, source, victim, terms), attack.weapon
            resisted = world.book.resistance(world, victim, weapon.element, weapon)
            if _bites(resisted) and self.threatens(exposure):
                self.expose(exposure)


def afflictions(world: World, weapon: WeaponKind) -> list[tuple[Affliction, Infliction]]:
    """Those in force that a hit with this carries, and on what terms."""
    if not (weapon.inflicts or weapon.paralyses):
        return []
    powers = (rule for rule in world.book.carried if isinstance(rule, Affliction))
    return [(power, terms) for power in powers if (terms := power.terms(weapon))]
