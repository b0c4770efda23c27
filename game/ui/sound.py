"""Plays the sounds of assets/sounds.toml, making each when it is first wanted."""

from functools import cache

import msgspec
import pygame
from msgspec import Struct

from game.files.paths import ASSETS

RATE = 44100


class Voice(Struct, frozen=True, forbid_unknown_fields=True):
    """One strand of a sound. The head of assets/sounds.toml explains each field."""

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


class Sound:
    """Silent at volume 0, and where there is no sound device."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._working: bool | None = None
        self._made: dict[str, pygame.mixer.Sound] = {}

    def prepare(self, name: str) -> pygame.mixer.Sound | None:
        """Makes it now, if it could be heard: a long one takes more than a frame."""
        if self.volume <= 0 or not self._start():
            return None
        if name not in self._made:
            from game.ui.synthesis import synthesise  # numpy would slow the start

            self._made[name] = pygame.mixer.Sound(buffer=synthesise(recipes()[name]).tobytes())
        return self._made[name]

    def play(self, name: str) -> None:
        sound = self.prepare(name)
        # Many copies at once, as when a battle is hurried, would only add up to a roar.
        if sound and sound.get_num_channels() < 2:
            sound.set_volume(self.volume**2)
            sound.play()

    def _start(self) -> bool:
        if self._working is None:
            try:
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
                self._working = True
            except (pygame.error, NotImplementedError):  # no device, or a pygame with no mixer
                self._working = False
        return self._working
