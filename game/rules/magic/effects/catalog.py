"""The effects, by the names that a spell's row in the tables gives them."""

from game.core.content import SpellKind
from game.rules.magic.effects.aiding import Bless, Calm, Heal, Invisibility, Ward
from game.rules.magic.effects.damaging import Blast, Missiles, Shock
from game.rules.magic.effects.enchanting import Dispel, Enchant
from game.rules.magic.effects.overcoming import Afflict, Hold, Sleep, Web
from game.rules.magic.spell_effects import SpellEffect

EFFECTS: dict[str, SpellEffect] = {
    "heal": Heal(), "calm": Calm(), "bless": Bless(), "hold": Hold(), "missiles": Missiles(),
    "sleep": Sleep(), "ward": Ward(), "blast": Blast(), "shock": Shock(),
    "invisibility": Invisibility(), "web": Web(), "afflict": Afflict(), "enchant": Enchant(),
    "dispel": Dispel(),
}  # fmt: skip


def aimed_at(spell: SpellKind) -> str:
    """Whom it is cast at. See `SpellEffect`."""
    return EFFECTS[spell.effect].aimed_at(spell)
