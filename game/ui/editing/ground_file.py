"""Painted ground as a Tiled map, since a scenario's text grid cannot hold its scenery."""

from pathlib import Path

from msgspec.structs import replace

from game.core.scenario import Battlefield
from game.files.tiled.writer import layers_of, map_files
from game.files.writing import write_atomically
from game.ui.ground.plan import look

SUFFIXES = (".tmx", ".png")  # of the files that go beside the scenario's


def needs_map(field: Battlefield) -> bool:
    return not field.map and any(any(row) for row in field.scenery or ())


def fits_tiles(field: Battlefield) -> bool:
    """Whether the game's tiles can show every square."""
    return bool(layers_of(_as_shown(field)))


def with_map(field: Battlefield, scenario: Path) -> Battlefield:
    """Writes the map and its tiles beside a scenario's file, if it needs them. Raises BadInput."""
    if not (needs_map(field) and (files := map_files(_as_shown(field), scenario.stem))):
        return field
    for name, data in files.items():
        write_atomically(scenario.with_name(name), data)
    return replace(field, map=str(scenario.with_suffix(".tmx")))


def _as_shown(field: Battlefield) -> Battlefield:
    """The field with words for the squares that are painted from their terrain alone."""
    scenery = tuple(
        tuple(words or look(field.terrain[y][x], (), field.light) for x, words in enumerate(row))
        for y, row in enumerate(field.scenery or ())
    )
    return replace(field, scenery=scenery)
