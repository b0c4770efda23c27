"""What spells do. A spell's row in the tables names one of these effects."""

from fractions import Fraction
from typing import NamedTuple

from game.core import components as c
from game.core.commands import Effect
from game.core.content import Hazard, SpellKind, WeaponKind
from game.core.dice import Dice, chances, dice
from game.core.events import Became, Damaged, Noted
from game.core.figure import Figure
from game.core.forecast import Attack, Modifier
from game.core.world import World
from game.rules.magic.helpless import MEANS, is_undead, overcome, web_holds
from game.rules.morale.groups import calm
from game.rules.rolls.checks import Check, save
from game.rules.rolls.damage import heal, wound
from game.rules.round.side_initiative import TURN_BEGUN
from game.rules.stealth.undetected import conceal

ID = "spells"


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
    means = ""  # what the state comes to, and for how long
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
        return [Effect(f.id, self.state.capitalize(), state=self.state) for f in casting.subjects]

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
            amount = casting.world.cup.total("healing", casting.dice, casting.caster.id)
            heal(casting.world, casting.caster, figure, max(amount, 1), str(casting.dice), ID)


def healing(figure: Figure, rolled: Dice) -> Effect:
    missing = figure.health.most - figure.health.hp
    return Effect(figure.id, f"Heals {rolled}", damage=-min(rolled.mean, missing))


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
        return figure.present and not figure.blessed

    def work(self, casting: Casting) -> None:
        for figure in casting.subjects:
            figure.put(c.Blessed())
            casting.world.emit(Became(self.state, rule=ID, actor=figure.id))


class Ward(SpellEffect):
    on = "caster"
    state = "warded"
    pointless = "The caster is warded already."

    def affects(self, figure: Figure) -> bool:
        return not figure.warded

    def work(self, casting: Casting) -> None:
        casting.caster.put(c.Warded(casting.spell.ac[0], casting.spell.ac[-1]))
        casting.world.emit(Became(self.state, rule=ID, actor=casting.caster.id))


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
    means = f"The held are helpless for the rest of the battle. {MEANS}"
    pointless = "Only living humanoids can be held."

    def affects(self, figure: Figure) -> bool:
        return "humanoid" in figure.nature.traits and not (is_undead(figure) or figure.held)

    def most_targets(self, spell: SpellKind, level: int) -> int:
        return spell.targets

    def _save(self, casting: Casting, figure: Figure) -> Check:
        short = casting.spell.targets - len(casting.subjects)
        fewer = [Modifier(ID, -short, "Fewer targets")] if short else []
        return save(casting.world, figure, (casting.hazard,), *fewer)

    def foresee(self, casting: Casting) -> list[Effect]:
        return [
            Effect(figure.id, f"Held on a failed save. {check}", 1 - check.chance, state=self.state)
            for figure in casting.subjects
            for check in (self._save(casting, figure),)
        ]

    def work(self, casting: Casting) -> None:
        for figure in casting.subjects:
            if not self._save(casting, figure).roll(casting.world, figure, ID):
                overcome(casting.world, figure, c.Held(), ID)


class Shock(SpellEffect):
    on = "foe"
    ranged = False

    def in_words(self, casting: Casting) -> str:
        if not casting.by_level:
            return casting.spell.summary
        return (
            f"A touch that hits does {casting.dice}."
            + " It works in melee." * casting.spell.in_contact
        )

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
        return f"All {where} take {damage} damage{', or half on a save' * spell.save_halves}."

    def foresee(self, casting: Casting) -> list[Effect]:
        effects, rolled = [], casting.dice
        for figure in casting.subjects:
            text, mean = f"{rolled} damage", rolled.mean
            if casting.spell.save_halves:
                check = save(casting.world, figure, (casting.hazard,))
                text, mean = f"{text}, or half. {check}", mean * (1 - check.chance / 2)
            effects.append(Effect(figure.id, text, damage=mean))
        return effects

    def work(self, casting: Casting) -> None:
        world, spell = casting.world, casting.spell
        rolled = max(world.cup.total("damage", casting.dice, casting.caster.id), 1)
        for figure in casting.subjects:
            saving = save(world, figure, (casting.hazard,))
            halved = spell.save_halves and saving.roll(world, figure, ID)
            wound(
                world,
                Damaged(
                    max(rolled // 2, 1) if halved else rolled, 0, str(casting.dice), rolled,
                    halved=halved, element=spell.element,
                    rule=ID, actor=casting.caster.id, target=figure.id,
                ),
            )  # fmt: skip


class Web(SpellEffect):
    on = "area"
    state = "webbed"
    means = f"There is no save. {MEANS}"

    def _first_struggle(self, casting: Casting, figure: Figure) -> int:
        # Under side initiative its move for this round may be past already.
        return casting.world.round + (TURN_BEGUN in figure.spent.marks)

    def foresee(self, casting: Casting) -> list[Effect]:
        return [
            Effect(figure.id, f"Helpless {until}", state=self.state)
            for figure in casting.subjects
            for until in (web_holds(figure, self._first_struggle(casting, figure)),)
        ]

    def work(self, casting: Casting) -> None:
        for figure in casting.subjects:
            overcome(casting.world, figure, c.Webbed(self._first_struggle(casting, figure)), ID)


def too_strong(spell: SpellKind, figure: Figure) -> bool:
    """Whether it has more hit dice than the spell has counts for."""
    return bool(spell.counts) and figure.nature.level > len(spell.counts)


class Sleep(SpellEffect):
    """Each sleeper uses a share of the spell: one over the number rolled for its hit dice."""

    on = "area"
    state = "asleep"
    means = f"Sleepers are helpless until they are hurt. {MEANS}"

    def affects(self, figure: Figure) -> bool:
        return figure.present and not (figure.asleep or is_undead(figure))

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
            effects.append(Effect(figure.id, f"Sleeps ({chance:.0%})", chance, state=self.state))
        return effects

    def work(self, casting: Casting) -> None:
        used, rolled = Fraction(0), dict[str, int]()
        for figure, count in self._queue(casting):
            first = count not in rolled
            if first:
                rolled[count] = casting.world.cup.total("count", dice(count), casting.caster.id)
            used += Fraction(1, max(rolled[count], 1))
            # A roll made for a hider who stays awake would tell that he is there.
            if first and not (used > 1 and figure.undetected):
                text = f"The spell has strength for {rolled[count]} of that size ({count})."
                casting.world.emit(Noted(text, rule=ID, actor=casting.caster.id))
            if used > 1:
                break
            overcome(casting.world, figure, c.Asleep(), ID)


def _add_shares(shares: dict[Fraction, float], sleepers: int, count: Dice) -> dict[Fraction, float]:
    """The chance of each share of the spell being used, leaving out those over the whole."""
    after: dict[Fraction, float] = {}
    for share, so_far in shares.items():
        for total, chance in chances(count).items():
            used = share + Fraction(sleepers, max(total, 1))
            if used <= 1:
                after[used] = after.get(used, 0) + so_far * chance
    return after


EFFECTS: dict[str, SpellEffect] = {
    "heal": Heal(), "calm": Calm(), "bless": Bless(), "hold": Hold(), "missiles": Missiles(),
    "sleep": Sleep(), "ward": Ward(), "blast": Blast(), "shock": Shock(),
    "invisibility": Invisibility(), "web": Web(),
}  # fmt: skip
