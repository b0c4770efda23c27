"""Whether a side has any means left of harming its foes."""

from collections.abc import Iterator

from game.core.content import SpellKind, WeaponKind
from game.core.dice import dice
from game.core.figure import Figure
from game.core.forecast import share
from game.core.states import state_of
from game.core.world import World
from game.rules.gear import kit
from game.rules.magic import turn_undead
from game.rules.magic.effects.catalog import EFFECTS, aimed_at
from game.rules.magic.effects.overcoming import too_strong
from game.rules.magic.helpless import is_undead
from game.rules.magic.spell_effects import Casting
from game.rules.magic.spells import sources
from game.rules.melee.reach import routines
from game.rules.missiles.range import harms, out_of_ammunition
from game.rules.monsters.affliction import afflictions


def bite(world: World, weapon: WeaponKind, foe: Figure) -> float:
    """The share of this weapon's harm that such a foe suffers."""
    if not harms(weapon, foe):
        return 0.0
    if not weapon.damage and all(p.immunity(world, foe) for p, _ in afflictions(world, weapon)):
        return 0.0
    return share(world.book.resistance(world, foe, weapon.element, weapon))


def spell_works(world: World, caster: Figure, spell: SpellKind, foe: Figure) -> bool:
    """Whether it could do anything to this foe."""
    casting = Casting(world, caster, spell, 0, spell.hazard, [])
    if EFFECTS[spell.effect].in_vain(casting, foe) or too_strong(spell, foe):
        return False
    return share(world.book.resistance(world, foe, spell.element)) > 0


def _weapons(world: World, figure: Figure) -> Iterator[WeaponKind]:
    for routine in routines(world, figure).values():
        yield from routine
    yield from figure.nature.attacks
    carried = (world.content.weapons.get(item.id) for item in figure.carries.items)
    for weapon in filter(None, (figure.wields, *carried)):
        if not (weapon.ammunition and out_of_ammunition(figure, weapon)):
            yield weapon


def _is_harmful(spell: SpellKind) -> bool:
    state = EFFECTS[spell.effect].state
    hurts = dice(spell.dice).most or spell.plus_level or spell.inflicts or state_of(state).disables
    return bool(hurts) and aimed_at(spell) in ("foe", "area")


def can_harm(world: World, figure: Figure, foe: Figure) -> bool:
    """With anything that it holds, carries or knows, if they were to meet."""
    if any(bite(world, weapon, foe) for weapon in _weapons(world, figure)):
        return True
    spells = (source.spell for source in sources(world, figure).values())
    if world.uses("spells") and any(
        _is_harmful(spell) and spell_works(world, figure, spell, foe) for spell in spells
    ):
        return True
    turns = world.uses(turn_undead.ID) and figure.nature.class_ == "cleric" and is_undead(foe)
    return turns and turn_undead.number(figure, foe) <= turn_undead.HARDEST


def helpful_items(world: World, foes: list[Figure]) -> int:
    """The mask of the squares in which a weapon lies that would harm one of them."""
    mask = 0
    for _, square, item in kit.loose_items(world):
        weapon = world.content.weapons.get(item.id)
        if weapon and not weapon.ammunition and any(bite(world, weapon, foe) for foe in foes):
            mask |= world.board.grid.bit(square)
    return mask
