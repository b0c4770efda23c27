"""What the engine says that one figure's magic would do to one foe."""

from typing import NamedTuple

from msgspec.structs import asdict, replace

from game.core.content import Content, Creature
from game.core.dice import chances, dice
from game.core.figure import Figure
from game.core.forecast import Effect
from game.core.scenario import Unit
from game.core.states import state_of
from game.generator.measures import castings, face_to_face
from game.rules.magic import turn_undead
from game.rules.magic.effects.catalog import EFFECTS, aimed_at
from game.rules.magic.helpless import is_undead
from game.rules.magic.spell_effects import Casting
from game.systems.queries import Queries
from game.systems.view import View

TURNED = 5  # undead, at one try


class Encounter(NamedTuple):
    """A harm is the share of the foe that is taken out, on average."""

    spells: tuple[float, ...]  # the harm of each casting, in the order of `Measures.spells`
    turning: float
    can_harm: bool  # in any way at all


def encounter(content: Content, creature: Creature, other: Creature) -> Encounter:
    world = face_to_face(content, creature, replace(Unit(**asdict(other)), at=(2, 0)))
    ask, figure, foe = View(world, None).ask, world.figures[1], world.figures[2]
    spells = [
        harm
        for casting, times in castings(world, figure)
        for harm in [spell_harm(ask, casting, foe, foe.health.hp)] * times
    ]
    found = Encounter(tuple(spells), chance_to_turn(figure, foe), ask.can_harm(figure, foe))
    world.close()
    return found


def is_hostile(casting: Casting) -> bool:
    return aimed_at(casting.spell) in ("foe", "area") and casting.spell.effect != "dispel"


def spell_harm(ask: Queries, casting: Casting, foe: Figure, hp: int) -> float:
    """Supposing that the foe is among its subjects, and has so many hit points."""
    spell, effect = casting.spell, EFFECTS[casting.spell.effect]
    if not (is_hostile(casting) and ask.affects(casting.caster, spell, foe)):
        return 0.0
    if foreseen := effect.foresee(casting._replace(subjects=[foe])):
        return sum(_harm_of(each, hp) for each in foreseen)
    damage = max(casting.dice.mean, 0) * effect.most_targets(spell, casting.level)
    return min(damage / hp, 1) / 2  # it rolls to hit


def _harm_of(effect: Effect, hp: int) -> float:
    if effect.state:
        return effect.chance * state_of(effect.state).worth ** 2
    whole, saved = (min(max(damage, 0) / hp, 1) for damage in (effect.damage, effect.otherwise))
    return effect.chance * whole + (1 - effect.chance) * saved


def chance_to_turn(figure: Figure, foe: Figure) -> float:
    if not (figure.nature.is_a("cleric") and is_undead(foe)):
        return 0.0
    need, rolls = turn_undead.number(figure, foe), chances(dice(turn_undead.TWO_DICE))
    return (need <= turn_undead.HARDEST) * sum(p for roll, p in rolls.items() if roll >= need)
