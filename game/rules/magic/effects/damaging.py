"""Spells that do damage."""

from collections import Counter
from itertools import cycle, islice

from game.core.content import SpellKind, WeaponKind
from game.core.figure import Figure
from game.core.forecast import Attack, Effect
from game.rules.magic.spell_effects import ID, Casting, SpellEffect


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
