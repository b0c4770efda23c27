"""The sounds of assets/sounds.toml, as data."""

from functools import cache

import msgspec
from msgspec import Struct

from game.files.paths import ASSETS

RATE = 44100


class Voice(Struct, frozen=True, forbid_unknown_fields=True):
    """One tone or noise in a sound. The head of assets/sounds.toml explains each field."""

    length: float
    pitch: tuple[float, ...] = ()
    band: tuple[float, float] | None = None
    at: tuple[float, ...] = (0.0,)
    partials: tuple[tuple[float, float], ...] = ((1.0, 1.0),)
    glide: float = 1.0
    attack: float = 0.003
    hold: float = 0.0
    gain: float = 1.0
    fade: float = 1.0


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    peak: float
    voices: tuple[Voice, ...]
    room: float = 0.0


@cache
def recipes() -> dict[str, Recipe]:
    return msgspec.toml.decode((ASSETS / "sounds.toml").read_bytes(), type=dict[str, Recipe])
