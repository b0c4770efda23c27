import numpy as np
import pygame
import pytest

from game.ui.app import App
from game.ui.sound import Sound
from game.ui.synthesis import RATE, recipes, synthesise


@pytest.fixture
def mixer():
    pygame.mixer.quit()
    yield pygame.mixer
    pygame.mixer.quit()


@pytest.mark.parametrize("name", recipes())
def test_a_sound_is_audible_soft_and_free_of_clicks(name):
    wave = synthesise(recipes()[name]) / 32767
    assert 0.05 < np.abs(wave).max() < 0.4
    assert abs(wave[0]) < 0.002 and np.abs(wave[-20:]).max() < 0.002
    assert len(wave) < 3 * RATE
    power = np.abs(np.fft.rfft(wave, 2**17)) ** 2
    assert power[np.fft.rfftfreq(2**17, 1 / RATE) > 8000].sum() < 0.05 * power.sum()


def test_a_sound_plays_but_does_not_pile_up(mixer):
    sound = Sound()
    for _ in range(6):
        sound.play("victory")
    assert sum(mixer.Channel(n).get_busy() for n in range(mixer.get_num_channels())) == 2


def test_muted_sound_does_not_even_open_the_device(mixer):
    app = App()
    app.change(muted=True)
    app.sound.play("horn")
    assert mixer.get_init() is None


def test_with_no_device_the_game_is_silent(mixer, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    Sound().play("horn")
    assert mixer.get_init() is None
