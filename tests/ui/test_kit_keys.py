"""A key that is held, or seems to be because a frame was slow."""

import pygame
import pytest

from game.ui.toolkit import Scene

DOWN, UP = (pygame.Event(kind, key=pygame.K_DOWN) for kind in (pygame.KEYDOWN, pygame.KEYUP))


class Counter(Scene):
    steps = 0

    def frame(self, ui):
        self.steps += ui.key("down", repeat=True)


@pytest.mark.parametrize(
    ("frames", "steps"),
    [
        ([[DOWN], [DOWN] * 8 + [UP]], 1),
        ([[DOWN], [DOWN] * 8, [DOWN], [UP]], 3),
        ([[DOWN, UP] * 4], 4),
    ],
)
def test_repeats_do_not_pile_up_but_every_real_press_counts(drive, frames, steps):
    player = drive(Counter())
    for events in frames:
        player.step(*events)
    assert player.scene.steps == steps
