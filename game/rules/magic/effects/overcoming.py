"""Spells that take foes out of the fight."""

from fractions import Fraction

from game.core.content import SpellKind, WeaponKind
from game.core.dice import Dice, chances, dice
from game.core.events import Noted
from game.core.facts import Fact, label
from game.core.figure import Figure
from game.core.forecast import Effect, modifier
from game.core.knowledge import knows
from game.core.states import InState
from game.rules.magic.helpless import (
    LARGE_BREAKS_OUT_AFTER,
    MEANS,
    Asleep,
    Held,
    Webbed,
    is_undead,
    overcome,
)
from game.rules.magic.spell_effects import ID, Casting, SpellEffect
from game.rules.monsters.affliction import Affliction, Exposure, afflictions
from game.rules.rolls.checks import Check, save, unless
from game.rules.round.side_initiative import TURN_BEGUN

_FEWER = label(ID, "fewer", "Fewer targets")
_SLEEPS = label(ID, "sleeps", "Sleeps")
_WEBBED = label(
    "helpless",
    "web",
    f"The webbed are helpless until they tear free, by a STR check each round, "
    f"or in {LARGE_BREAKS_OUT_AFTER} rounds if large. {MEANS}",
)
_STAY_HELD = label("helpless", "held", f"The held are helpless for the rest of the battle. {MEANS}")
_STAY_ASLEEP = label("helpless", "asleep", f"Sleepers are helpless until they are hurt. {MEANS}")


class SleepCount(Fact, frozen=True):
    count: int
    hit_dice: int

    @property
    def text(self) -> str:
        many = "1 creature" if self.count == 1 else f"{self.count} creatures"
        or_less = " or less" if self.hit_dice == 1 else ""
        return f"Up to {many} of {self.hit_dice} HD{or_less} can sleep."


class Hold(SpellEffect):
    on = "foe"
    state = "held"
    means = _STAY_HELD
    pointless = "Only living humanoids can be held."

    def affects(self, figure: Figure) -> bool:
        return "humanoid" in figure.nature.traits and not (is_undead(figure) or figure.get(Held))

    def most_targets(self, spell: SpellKind, level: int) -> int:
        return spell.targets

    def _save(self, casting: Casting, figure: Figure) -> Check:
        short = casting.spell.targets - len(casting.subjects)
        fewer = [modifier(-short, _FEWER)] if short else []
        return save(casting.world, figure, (casting.hazard,), *fewer)

    def foresee(self, casting: Casting) -> list[Effect]:
        return [
            Effect(
                figure.id,
                unless(check, InState(ID, self.state)),
                1 - check.chance,
                state=self.state,
            )
            for figure in casting.subjects
            for check in (self._save(casting, figure),)
        ]

    def work(self, casting: Casting) -> None:
        for figure in casting.subjects:
            if not self._save(casting, figure).roll(casting.world, figure, ID):
                overcome(casting.world, figure, Held(), ID)


class Web(SpellEffect):
    on = "area"
    state = "webbed"
    means = _WEBBED

    def _first_struggle(self, casting: Casting, figure: Figure) -> int:
        # Under side initiative its move for this round may be past already.
        return casting.world.round + (TURN_BEGUN in figure.spent.marks)

    def foresee(self, casting: Casting) -> list[Effect]:
        return [
            casting.afflicting(figure, InState(ID, self.state), self.state)
            for figure in casting.subjects
        ]

    def work(self, casting: Casting) -> None:
        for figure in casting.subjects:
            if not casting.saves(figure):
                overcome(casting.world, figure, Webbed(self._first_struggle(casting, figure)), ID)


def too_strong(spell: SpellKind, figure: Figure) -> bool:
    """Whether it has more hit dice than the spell has counts for."""
    return bool(spell.counts) and figure.nature.level > len(spell.counts)


class Sleep(SpellEffect):
    """Each sleeper uses a share of the spell: one over the number rolled for its hit dice."""

    on = "area"
    state = "asleep"
    means = _STAY_ASLEEP

    def affects(self, figure: Figure) -> bool:
        return figure.present and not (figure.get(Asleep) or is_undead(figure))

    def _queue(self, casting: Casting) -> list[tuple[Figure, str]]:
        counts = casting.spell.counts
        weakest = sorted(casting.subjects, key=lambda f: (f.nature.level, f.health.hp, f.id))
        return [
            (figure, counts[max(figure.nature.level, 1) - 1])
            for figure in weakest
            if not too_strong(casting.spell, figure)
        ]

    def foresee(self, casting: Casting) -> list[Effect]:
        effects, ahead = [], dict[str, int]()
        for figure, count in self._queue(casting):
            ahead[count] = ahead.get(count, 0) + 1
            shares = {Fraction(0): 1.0}
            for rolled, number in ahead.items():
                shares = _add_shares(shares, number, dice(rolled))
            chance = round(sum(shares.values()), 9)
            effects.append(casting.afflicting(figure, _SLEEPS, self.state, chance))
        return effects

    def work(self, casting: Casting) -> None:
        used, rolled = Fraction(0), dict[str, int]()
        for figure, count in self._queue(casting):
            first = count not in rolled
            if first:
                rolled[count] = casting.world.dice.total("count", dice(count), casting.caster.id)
            used += Fraction(1, max(rolled[count], 1))
            # A roll made for a hider who stays awake would tell that he is there.
            if first and not (used > 1 and not knows("", figure)):
                note = SleepCount(ID, rolled[count], casting.spell.counts.index(count) + 1)
                casting.world.emit(Noted(note, rule=ID, actor=casting.caster.id))
            if used > 1:
                break
            if not casting.saves(figure):
                overcome(casting.world, figure, Asleep(), ID)


def _add_shares(shares: dict[Fraction, float], sleepers: int, count: Dice) -> dict[Fraction, float]:
    """The chance of each share of the spell being used, leaving out those over the whole."""
    after: dict[Fraction, float] = {}
    for part, so_far in shares.items():
        for total, chance in chances(count).items():
            used = part + Fraction(sleepers, max(total, 1))
            if used <= 1:
                after[used] = after.get(used, 0) + so_far * chance
    return after


class Afflict(SpellEffect):
    """Brings what the spell `inflicts` on the foes named, or on all foes in its area."""

    on = "foe"

    def aimed_at(self, spell: SpellKind) -> str:
        return "area" if spell.shape else self.on

    def most_targets(self, spell: SpellKind, level: int) -> int:
        return 1 if spell.shape else spell.targets

    def _exposures(self, casting: Casting, figure: Figure) -> list[tuple[Affliction, Exposure]]:
        world, spell, traits = casting.world, casting.spell, set(figure.nature.traits)
        unsuited = traits & set(spell.spares) or (spell.harms and not traits & set(spell.harms))
        if unsuited or figure.side == casting.caster.side or figure.prisoner:
            return []
        return [
            (power, Exposure(world, casting.caster, figure, terms, (casting.hazard,)))
            for power, terms in afflictions(world, WeaponKind(inflicts=spell.inflicts))
        ]

    def in_vain(self, casting: Casting, figure: Figure) -> str:
        exposures = self._exposures(casting, figure)
        if any(power.threatens(exposure) for power, exposure in exposures):
            return ""
        reasons = (power.immunity(casting.world, figure) for power, _ in exposures)
        return next((f"{why.text}." for why in reasons if why), self.pointless)

    def foresee(self, casting: Casting) -> list[Effect]:
        return [
            power.foresee(exposure)
            for figure in casting.subjects
            for power, exposure in self._exposures(casting, figure)
            if power.threatens(exposure)
        ]

    def work(self, casting: Casting) -> None:
        for figure in casting.subjects:
            for power, exposure in self._exposures(casting, figure):
                if power.threatens(exposure):
                    power.expose(exposure)
