"""What spells do. A spell's row in the tables names one of these effects."""

from fractions import Fraction
from typing import NamedTuple

from game.core import components as c
from game.core.components import Condition
from game.core.content import Hazard, SpellKind, WeaponKind
from game.core.dice import Dice, chances, dice
from game.core.events import Damaged, Noted
from game.core.facts import Fact, Note, label
from game.core.figure import Figure
from game.core.forecast import Attack, Effect, Modifier, modifier, share
from game.core.knowledge import knows
from game.core.states import InState, State
from game.core.world import World
from game.rules.magic.helpless import MEANS, Asleep, Held, Webbed, is_undead, overcome, web_holds
from game.rules.morale.groups import calm
from game.rules.rolls.checks import Check, save, unless
from game.rules.rolls.damage import heal, wound
from game.rules.round.side_initiative import TURN_BEGUN
from game.rules.stealth.undetected import conceal

ID = "spells"


_HEALS = label(ID, "heals", "Heals {name}")
_FEWER = label(ID, "fewer", "Fewer targets")
_SLEEPS = label(ID, "sleeps", "Sleeps")
_NO_SAVE = label("helpless", "web", f"There is no save. {MEANS}")
_STAY_HELD = label("helpless", "held", f"The held are helpless for the rest of the battle. {MEANS}")
_STAY_ASLEEP = label("helpless", "asleep", f"Sleepers are helpless until they are hurt. {MEANS}")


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


class AreaDamage(Fact, frozen=True):
    """What an area's damage comes to for one figure."""

    dice: str
    save: Check | None = None  # for half
    resisted: Modifier | None = None

    @property
    def text(self) -> str:
        if self.resisted and not self.resisted.value:
            return self.resisted.label
        return f"{self.dice} damage" + (f", or half. {self.save.text}" if self.save else "")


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


class SpellEffect:
    """`on` says whom it is cast at: a friend, a foe, the caster, all friends, or an area."""

    on = "friend"
    state = ""
    means: Note | None = None  # what the state comes to, and for how long
    pointless = "It would do nothing to that figure."

    def affects(self, figure: Figure) -> bool:
        return figure.present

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
        return figure.health.hp < figure.health.most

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
        return f"A touch that hits does {casting.dice}.{in_melee}"

    def attacks(self, casting: Casting) -> list[Attack]:
        spell, subjects = casting.spell, casting.subjects
        weapon = WeaponKind(
            spell.id, spell.title, str(casting.dice), ranges=spell.ranges, weaponless=True,
            fixed_damage=True, element=spell.element,
        )  # fmt: skip
        return [
            Attack(casting.caster.id, subjects[n % len(subjects)].id, weapon, ID, self.ranged)
            for n in range(self.most_targets(spell, casting.level))
        ]

    def foresee(self, casting: Casting) -> list[Effect]:
        return []


class Missiles(Shock):
    ranged = True

    def in_words(self, casting: Casting) -> str:
        darts = self.most_targets(casting.spell, casting.level)
        many = "One dart," if darts == 1 else f"{darts} darts, each"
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
        return (
            f"All {where} take {damage} damage{', or half on a save' if spell.save_halves else ''}."
        )

    def foresee(self, casting: Casting) -> list[Effect]:
        effects, world, spell = [], casting.world, casting.spell
        for figure in casting.subjects:
            check = save(world, figure, (casting.hazard,)) if spell.save_halves else None
            resisted = world.book.resistance(world, figure, spell.element)
            mean = casting.dice.mean * (1 - check.chance / 2 if check else 1) * share(resisted)
            note = AreaDamage(ID, str(casting.dice), check, resisted)
            effects.append(Effect(figure.id, note, damage=mean, element=spell.element))
        return effects

    def work(self, casting: Casting) -> None:
        world, spell = casting.world, casting.spell
        rolled = max(world.dice.total("damage", casting.dice, casting.caster.id), 1)
        for figure in casting.subjects:
            saving = save(world, figure, (casting.hazard,))
            halved = spell.save_halves and saving.roll(world, figure, ID)
            damaged = Damaged(
                str(casting.dice), rolled, halved=halved, element=spell.element,
                rule=ID, actor=casting.caster.id, target=figure.id,
            )  # fmt: skip
            wound(world, damaged)


class Web(SpellEffect):
    on = "area"
    state = "webbed"
    means = _NO_SAVE

    def _first_struggle(self, casting: Casting, figure: Figure) -> int:
        # Under side initiative its move for this round may be past already.
        return casting.world.round + (TURN_BEGUN in figure.spent.marks)

    def foresee(self, casting: Casting) -> list[Effect]:
        return [
            Effect(figure.id, until, state=self.state)
            for figure in casting.subjects
            for until in (web_holds(casting.world, figure, self._first_struggle(casting, figure)),)
        ]

    def work(self, casting: Casting) -> None:
        for figure in casting.subjects:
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
            effects.append(Effect(figure.id, _SLEEPS, chance, state=self.state))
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


EFFECTS: dict[str, SpellEffect] = {
    "heal": Heal(), "calm": Calm(), "bless": Bless(), "hold": Hold(), "missiles": Missiles(),
    "sleep": Sleep(), "ward": Ward(), "blast": Blast(), "shock": Shock(),
    "invisibility": Invisibility(), "web": Web(),
}  # fmt: skip
