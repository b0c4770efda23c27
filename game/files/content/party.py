"""Rolls up a party of adventurers."""

from itertools import cycle, islice
from typing import get_args

import msgspec
from msgspec import Struct

from game.core.content import HUMAN, Ability, ClassKind, Content
from game.core.derived import Arm
from game.core.dice import Stream
from game.core.scenario import Unit
from game.files.content.units import make_unit
from game.files.paths import asset

_BEST_BONUS = 3


class _Kit(Struct, frozen=True, forbid_unknown_fields=True):
    weapon: str
    shield: bool = False
    carries: tuple[str, ...] = ()


class _Folk(Struct, frozen=True, forbid_unknown_fields=True):
    species: str = HUMAN
    also: str = ""  # a second class


class _ClassOutfit(Struct, frozen=True, forbid_unknown_fields=True):
    prime: Ability
    armour: tuple[str, ...]
    kits: tuple[_Kit, ...]
    folk: tuple[_Folk, ...]


class _Tables(Struct, frozen=True, forbid_unknown_fields=True):
    order: tuple[str, ...]
    names: tuple[str, ...]
    magic_from: int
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
        outfit = tables.outfit[class_]
        folk = stream.choice(outfit.folk)
        classes = [class_, folk.also] if folk.also else [class_]
        names = names or list(tables.names)
        scores = {key: 3 + sum(stream.below(6) for _ in range(3)) for key in get_args(Ability)}
        best = max(scores, key=scores.__getitem__)
        scores[outfit.prime], scores[best] = scores[best], scores[outfit.prime]
        spells: list[str] = []
        for kind in (content.classes[name] for name in classes):
            for tier, count in kind.slots(level).items():
                known = spells_for(content, kind, tier)
                for _ in range(count if known else 0):
                    spells.append(stream.choice([k for k in known if k not in spells] or known))
        fields = {
            "name": names.pop(stream.below(len(names))),
            "class": "/".join(classes),
            "species": folk.species,
            "level": level,
            "armour": outfit.armour[min(level, len(outfit.armour)) - 1],
            "spells": spells,
        }
        species = content.species[folk.species]
        kits = [kit for kit in outfit.kits if species.can_use(content.weapons[kit.weapon])]
        fields |= msgspec.structs.asdict(stream.choice(kits or outfit.kits))
        for key in ("weapon", "armour"):
            bonus = stream.below(level + 1) // tables.magic_from
            made = Arm(str(fields[key]), min(bonus, _BEST_BONUS)).id
            if made in content.weapons or made in content.armour:
                fields[key] = made
        party.append(make_unit(content, fields | scores))
    return party
