"""Rolls up a party of adventurers."""

from itertools import cycle, islice
from typing import get_args

import msgspec
from msgspec import Struct

from game.core.content import Ability, ClassKind, Content
from game.core.dice import Stream
from game.core.scenario import Unit
from game.files.content.units import make_unit
from game.files.paths import asset


class _Kit(Struct, frozen=True, forbid_unknown_fields=True):
    weapon: str
    shield: bool = False
    carries: tuple[str, ...] = ()


class _ClassOutfit(Struct, frozen=True, forbid_unknown_fields=True):
    prime: Ability
    armour: tuple[str, ...]
    kits: tuple[_Kit, ...]


class _Tables(Struct, frozen=True, forbid_unknown_fields=True):
    order: tuple[str, ...]
    names: tuple[str, ...]
    outfit: dict[str, _ClassOutfit]


def spells_for(content: Content, kind: ClassKind, level: int) -> list[str]:
    """The ids of the spells of one spell level that a class may prepare."""
    return [key for key, spell in content.spells.items() if spell.levels.get(kind.id) == level]


def roll_party(content: Content, size: int, level: int, seed: int) -> list[Unit]:
    """Adventurers with 3d6 for each ability, a kit and varied spells, but no side or square."""
    tables = asset("referee/party.toml", _Tables)
    stream, party = Stream(seed), []
    names: list[str] = []
    for class_ in islice(cycle(tables.order), size):
        outfit, kind = tables.outfit[class_], content.classes[class_]
        names = names or list(tables.names)
        scores = {key: 3 + sum(stream.below(6) for _ in range(3)) for key in get_args(Ability)}
        best = max(scores, key=scores.__getitem__)
        scores[outfit.prime], scores[best] = scores[best], scores[outfit.prime]
        spells: list[str] = []
        for tier, count in kind.slots(level).items():
            known = spells_for(content, kind, tier)
            for _ in range(count if known else 0):
                spells.append(stream.choice([key for key in known if key not in spells] or known))
        fields = {
            "name": names.pop(stream.below(len(names))),
            "class": class_,
            "level": level,
            "armour": outfit.armour[min(level, len(outfit.armour)) - 1],
            "spells": spells,
        }
        kit = msgspec.structs.asdict(stream.choice(outfit.kits))
        party.append(make_unit(content, fields | scores | kit))
    return party
