"""A fight at one click: a rolled party against a band of foes."""

from collections import Counter

from msgspec import Struct

from game.core.dice import Stream
from game.files.content.party import roll_party
from game.files.paths import asset
from game.ui.editing.draft import Draft

_PARTY = 5


class Band(Struct, frozen=True, forbid_unknown_fields=True):
    level: int  # of the party that it meets
    creatures: dict[str, int]


def bands() -> list[Band]:
    return asset("referee/bands.toml", list[Band], "band")


def raise_armies(draft: Draft, band: Band | None = None) -> None:
    """Replaces every army: a band for the second side, parties for the rest. Raises BadInput."""
    content = draft.scenario.content
    band = band or Stream(draft.new_seed()).choice(bands())
    foes = [content.creatures[kind] for kind in Counter(band.creatures).elements()]
    armies = {
        side.id: foes if n == 1 else roll_party(content, _PARTY, band.level, draft.new_seed())
        for n, side in enumerate(draft.scenario.sides)
    }
    draft.replace_armies(armies)
