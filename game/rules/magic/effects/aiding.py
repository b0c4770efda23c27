"""Spells that help friends."""

from game.core import components as c
from game.core.components import Condition
from game.core.dice import Dice
from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import Effect
from game.core.states import State
from game.rules.magic.spell_effects import ID, Casting, SpellEffect
from game.rules.morale.groups import calm
from game.rules.rolls.damage import heal
from game.rules.round.action_economy import prevented
from game.rules.stealth.undetected import conceal

_HEALS = label(ID, "heals", "Heals {name}")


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
