"""What spells do. A spell's row in the tables names one of these effects."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import cycle, islice, product
from typing import NamedTuple

from game.core import components as c
from game.core.components import Condition
from game.core.content import Hazard, SpellKind, WeaponKind
from game.core.dice import Dice, chances, dice
from game.core.events import Damaged, Noted
from game.core.facts import Fact, Note, label
from game.core.figure import Figure
from game.core.forecast import Attack, Effect, Modifier, dealt, modifier, share
from game.core.knowledge import knows
from game.core.states import InState, State, state_of
from game.core.world import World
from game.rules.ground.squares import feet_between
from game.rules.magic.enchantments import enchant, spells_on, state_for
from game.rules.magic.helpless import (
    LARGE_BREAKS_OUT_AFTER,
    MEANS,
    Asleep,
    Held,
    Webbed,
    is_undead,
    overcome,
)
from game.rules.melee.bonus_attack import CLASSES
from game.rules.monsters.affliction import Affliction, Exposure, afflictions
from game.rules.morale.groups import calm
from game.rules.rolls.checks import Check, save, unless
from game.rules.rolls.damage import heal, wound
from game.rules.round.action_economy import prevented
from game.rules.round.side_initiative import TURN_BEGUN
from game.rules.stealth.undetected import conceal, reveal

ID = "spells"


_HEALS = label(ID, "heals", "Heals {name}")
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


_ENDS = label(ID, "ends", "No longer {name}")
_SPELLBOUND = ("blessed", "warded", "held", "asleep", "webbed", "charmed")
_DISPELLED = State(
    "dispelled", "", log=("is rid of every spell", "are rid of every spell"), tone="plain",
    spray="smoke", wholesale=True, undoes=(*_SPELLBOUND, "enchanted"),
)  # fmt: skip


class Blessed(Condition, frozen=True):
    state = State(
        "blessed", ID, "Hits more often, and harder.", ("is blessed", "are blessed"), tone="boon",
        ended_by=(), worth=0.15, wholesale=True, spray="gold",
    )  # fmt: skip


class Warded(Condition, frozen=True):
    missiles: int = 2  # its AC against them
    others: int = 4
    state = State(
        "warded", ID, "A shield spell stands in for armour.",
        ("is shielded by magic", "are shielded by magic"), icon="shield_spell", tone="boon",
        ended_by=(), worth=0.12, spray="blue",
    )  # fmt: skip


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


class SleepCount(Fact, frozen=True):
    count: int
    hit_dice: int

    @property
    def text(self) -> str:
        many = "1 creature" if self.count == 1 else f"{self.count} creatures"
        or_less = " or less" if self.hit_dice == 1 else ""
        return f"Up to {many} of {self.hit_dice} HD{or_less} can sleep."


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


class Heal(SpellEffect):
    pointless = "It takes a friend who is hurt."

    def affects(self, figure: Figure) -> bool:
        return figure.health.hp < figure.health.most and "healing" not in figure.prevented

    def in_vain(self, casting: Casting, figure: Figure) -> str:
        beyond = prevented(figure, "healing")
        return (
            f"{beyond.reason} No healing will help." if beyond else super().in_vain(casting, figure)
        )

    def foresee(self, casting: Casting) -> list[Effect]:
        return [healing(figure, casting.dice) for figure in casting.subjects]

    def work(self, casting: Casting) -> None:
        for figure in casting.subjects:
            amount = casting.world.dice.total("healing", casting.dice, casting.caster.id)
            heal(casting.world, casting.caster, figure, max(amount, 1), str(casting.dice), ID)


def healing(figure: Figure, rolled: Dice) -> Effect:
    missing = figure.health.most - figure.health.hp
    return Effect(figure.id, _HEALS.of(str(rolled)), damage=-min(rolled.mean, missing))


class Calm(SpellEffect):
    state = "rallied"
    pointless = "It takes a friend who is fleeing."

    def affects(self, figure: Figure) -> bool:
        return bool(figure.fleeing)

    def work(self, casting: Casting) -> None:
        calm(casting.world, casting.subjects, ID)


class Bless(SpellEffect):
    on = "friends"
    state = "blessed"
    pointless = "Every friend in range is blessed already."

    def affects(self, figure: Figure) -> bool:
        return figure.present and not figure.get(Blessed)

    def work(self, casting: Casting) -> None:
        for figure in casting.subjects:
            casting.world.become(figure, Blessed(), ID)


class Ward(SpellEffect):
    on = "caster"
    state = "warded"
    pointless = "The caster is warded already."

    def affects(self, figure: Figure) -> bool:
        return not figure.get(Warded)

    def work(self, casting: Casting) -> None:
        casting.world.become(casting.caster, Warded(casting.spell.ac[0], casting.spell.ac[-1]), ID)


class Invisibility(SpellEffect):
    state = "invisible"
    pointless = "That figure is invisible already, or in no state to gain by it."

    def affects(self, figure: Figure) -> bool:
        return figure.able and not figure.invisible

    def work(self, casting: Casting) -> None:
        for figure in casting.subjects:
            conceal(casting.world, figure, c.INVISIBILITY, ID)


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


class Shock(SpellEffect):
    on = "foe"
    ranged = False

    def in_words(self, casting: Casting) -> str:
        if not casting.by_level:
            return casting.spell.summary
        in_melee = " It works in melee." if casting.spell.in_contact else ""
        if casting.spell.save_negates:
            return f"A touch does {casting.dice}, or nothing on a save.{in_melee}"
        return f"A touch that hits does {casting.dice}.{in_melee}"

    def attacks(self, casting: Casting) -> list[Attack]:
        spell = casting.spell
        weapon = WeaponKind(
            spell.id, spell.title, str(casting.dice), ranges=spell.ranges, weaponless=True,
            fixed_damage=True, element=spell.element, magic=True,
        )  # fmt: skip
        rolled_at = () if spell.save_negates else self._targets(casting)
        return [Attack(casting.caster.id, each.id, weapon, ID, self.ranged) for each in rolled_at]

    def _targets(self, casting: Casting) -> list[Figure]:
        """The subject of each dart in turn."""
        darts = self.most_targets(casting.spell, casting.level)
        return list(islice(cycle(casting.subjects), darts))

    def foresee(self, casting: Casting) -> list[Effect]:
        darts = Counter(self._targets(casting) if casting.spell.save_negates else ())
        return [casting.harming(figure, times) for figure, times in darts.items()]

    def work(self, casting: Casting) -> None:
        darts = Counter(self._targets(casting) if casting.spell.save_negates else ())
        for figure in darts.elements():
            if figure.present:
                casting.harm(figure)


class Missiles(Shock):
    ranged = True

    def in_words(self, casting: Casting) -> str:
        darts = self.most_targets(casting.spell, casting.level)
        many = "One dart," if darts == 1 else f"{darts} darts, each"
        if casting.spell.save_negates:
            return f"{many} doing {casting.dice} unless the target saves."
        return f"{many} rolling to hit for {casting.dice}."

    def most_targets(self, spell: SpellKind, level: int) -> int:
        return max((level + 1) // 2, 1)


class Blast(SpellEffect):
    on = "area"

    def in_words(self, casting: Casting) -> str:
        spell = casting.spell
        if not casting.by_level:
            return spell.summary
        burst = spell.shape == "burst"
        where = (
            f"within {spell.length}' of a spot" if burst else f"in a {spell.length}' {spell.shape}"
        )
        damage = f"{casting.dice} {spell.element}".rstrip()
        saved = "half" if spell.save_halves else "none" if spell.save_negates else ""
        return f"All {where} take {damage} damage{f', or {saved} on a save' if saved else ''}."

    def foresee(self, casting: Casting) -> list[Effect]:
        return [casting.harming(figure) for figure in casting.subjects]

    def work(self, casting: Casting) -> None:
        rolled = max(casting.world.dice.total("damage", casting.dice, casting.caster.id), 1)
        for figure in casting.subjects:
            casting.harm(figure, rolled)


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


class Enchant(SpellEffect):
    """Lays what the spell `gives` on its subjects. Foes among them get any save that it allows."""

    pointless = "There is nobody in range whom it would change."

    def aimed_at(self, spell: SpellKind) -> str:
        return "area" if spell.shape else spell.on

    def marks(self, world: World, caster: Figure, spell: SpellKind) -> list[Figure]:
        return world.friends(caster.side) if spell.on == "friends" else world.foes(caster.side)

    def most_targets(self, spell: SpellKind, level: int) -> int:
        return spell.targets if spell.on in ("friend", "foe") else 1

    def in_vain(self, casting: Casting, figure: Figure) -> str:
        spell, hostile = casting.spell, casting.spell.on in ("foe", "foes")
        if not figure.present or figure.prisoner or hostile == (figure.side == casting.caster.side):
            return "It would do nothing to that figure."
        if spell.gives.fly and figure.mount:
            return "A rider goes as his horse does: cast it on the horse."
        return "That spell is on it already." if spell in spells_on(casting.world, figure) else ""

    def _subjects(self, casting: Casting) -> list[Figure]:
        """An area with a limit takes those nearest to the caster."""
        nearest = sorted(casting.subjects, key=lambda each: feet_between(casting.caster, each))
        return nearest[: casting.spell.targets] if casting.spell.targets > 1 else nearest

    def foresee(self, casting: Casting) -> list[Effect]:
        state = state_for(casting.spell.gives).id
        note = InState(state_of(state).rule, state)
        return [
            Effect(figure.id, note, state=state)
            if figure.side == casting.caster.side
            else casting.afflicting(figure, note, state)
            for figure in self._subjects(casting)
        ]

    def work(self, casting: Casting) -> None:
        for figure in self._subjects(casting):
            if figure.side == casting.caster.side or not casting.saves(figure):
                enchant(casting.world, casting.caster, figure, casting.spell)


class Dispel(SpellEffect):
    on = "area"

    def marks(self, world: World, caster: Figure, spell: SpellKind) -> list[Figure]:
        known = (*world.foes(caster.side), *world.friends(caster.side))
        return [figure for figure in known if _spellbound(world, figure)]

    def in_vain(self, casting: Casting, figure: Figure) -> str:
        return "" if _spellbound(casting.world, figure) else self.pointless

    def foresee(self, casting: Casting) -> list[Effect]:
        return [
            Effect(figure.id, _ENDS.of(state.title.lower()), state=state.id, ends=True)
            for figure in casting.subjects
            for state in _spellbound(casting.world, figure)
        ]

    def work(self, casting: Casting) -> None:
        world = casting.world
        for figure in casting.subjects:
            frightened = _frightened(figure)
            world.become(figure, _DISPELLED, ID)
            if figure.invisible:
                reveal(world, figure)
            if frightened:
                calm(world, [figure], ID)


def _frightened(figure: Figure) -> bool:
    return bool(figure.fleeing and figure.fleeing.rule == "fear")


def _spellbound(world: World, figure: Figure) -> list[State]:
    """The states that it is in by a spell."""
    found = [state_for(spell.gives) for spell in spells_on(world, figure)]
    found += [each.state for each in figure.conditions if each.state.id in _SPELLBOUND]
    return found + [c.INVISIBLE] * figure.invisible + [c.Fleeing.state] * _frightened(figure)


EFFECTS: dict[str, SpellEffect] = {
    "heal": Heal(), "calm": Calm(), "bless": Bless(), "hold": Hold(), "missiles": Missiles(),
    "sleep": Sleep(), "ward": Ward(), "blast": Blast(), "shock": Shock(),
    "invisibility": Invisibility(), "web": Web(), "afflict": Afflict(), "enchant": Enchant(),
    "dispel": Dispel(),
}  # fmt: skip


def aimed_at(spell: SpellKind) -> str:
    """Whom it is cast at. See `SpellEffect`."""
    return EFFECTS[spell.effect].aimed_at(spell)
