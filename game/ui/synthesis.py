"""The recipes of assets/sounds.toml, and the samples that they make."""

from functools import cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.files.paths import asset

Wave = NDArray[np.float64]

RATE = 44100
_ROOM_SECONDS = 0.5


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
    return asset("sounds.toml", dict[str, Recipe])


def synthesise(recipe: Recipe) -> NDArray[np.int16]:
    """The samples of one channel, of which the loudest is the recipe's `peak`."""
    rng = np.random.default_rng(1)
    seconds = max(max(voice.at) + voice.length for voice in recipe.voices)
    mix = np.zeros(int((seconds + (_ROOM_SECONDS if recipe.room else 0)) * RATE) + 2)
    for voice in recipe.voices:
        time = np.arange(int(voice.length * RATE)) / RATE
        envelope = _envelope(voice, time)
        for number, start in enumerate(voice.at):
            if voice.band:
                wave = _noise(voice, voice.band, time, rng)
            else:
                wave = _tone(voice, voice.pitch[number % len(voice.pitch)], time)
            wave *= envelope * voice.gain * voice.fade**number / np.abs(wave).max()
            mix[int(start * RATE) :][: len(wave)] += wave
    if recipe.room:
        echo = _echo(mix, rng)
        mix += echo * recipe.room * np.abs(mix).max() / np.abs(echo).max()
    samples: NDArray[np.int16] = (mix * (recipe.peak * 32767 / np.abs(mix).max())).astype(np.int16)
    return samples


def _envelope(voice: Voice, time: Wave) -> Wave:
    rise = np.sin(np.minimum(1, time / voice.attack) * np.pi / 2) ** 2
    start = voice.attack + voice.hold
    fall = np.clip((time - start) / (voice.length - start), 0, 1)
    envelope: Wave = rise * np.exp(-3.5 * fall) * (1 - fall)
    return envelope


def _tone(voice: Voice, pitch: float, time: Wave) -> Wave:
    phase = 2 * np.pi * np.cumsum(pitch * voice.glide ** (time / voice.length)) / RATE
    # Higher partials die first, as they do in anything struck or plucked.
    age = np.maximum(0, time - voice.attack - voice.hold) / voice.length
    wave = np.zeros(len(time))
    for ratio, strength in voice.partials:
        wave += strength * np.sin((phase * ratio).astype(np.float32)) * np.exp((1 - ratio) * age)
    return wave


def _filtered(length: int, low: float, high: float, rng: np.random.Generator) -> Wave:
    size = 1 << length.bit_length()  # transforms are quickest at powers of two
    hertz = np.fft.rfftfreq(size, 1 / RATE) + 1
    response = 1 / np.sqrt((1 + (low / hertz) ** 6) * (1 + (hertz / high) ** 6))
    noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(size)) * response)
    return noise[:length].astype(np.float64)


def _noise(voice: Voice, band: tuple[float, float], time: Wave, rng: np.random.Generator) -> Wave:
    # Reading the noise ever faster or slower sweeps its band.
    places = np.cumsum(voice.glide ** (time / voice.length))
    source = _filtered(int(places[-1]) + 2, *band, rng)
    wave: Wave = np.interp(places, np.arange(len(source)), source)
    return wave


def _echo(dry: Wave, rng: np.random.Generator) -> Wave:
    length = int(_ROOM_SECONDS * RATE)
    room = _filtered(length, 150, 3500, rng) * np.linspace(1, 0, length) ** 4
    size = 1 << len(dry).bit_length()
    echo = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(room, size))
    return echo[: len(dry)].astype(np.float64)
