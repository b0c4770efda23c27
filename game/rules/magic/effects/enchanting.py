"""Laying an enchantment, and dispelling."""

from game.core import components as c
from game.core.content import SpellKind
from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import Effect
from game.core.states import InState, State, state_of
from game.core.world import World
from game.rules.ground.squares import feet_between
from game.rules.magic.enchantments import enchant, spells_on, state_for
from game.rules.magic.spell_effects import ID, Casting, SpellEffect
from game.rules.morale.groups import calm
from game.rules.stealth.undetected import reveal

_ENDS = label(ID, "ends", "No longer {name}")
_SPELLBOUND = ("blessed", "warded", "held", "asleep", "webbed", "charmed")
_DISPELLED = State(
    "dispelled", "", log=("is rid of every spell", "are rid of every spell"), tone="plain",
    spray="smoke", wholesale=True, undoes=(*_SPELLBOUND, "enchanted"),
)  # fmt: skip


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
    if figure.invisible:
        found.append(c.INVISIBLE)
    if _frightened(figure):
        found.append(c.Fleeing.state)
    return found
