"""Plays the sounds of assets/sounds.toml, making each when it is first wanted."""

import pygame


class Sound:
    """Plays sounds by name. It is silent at volume 0, and where there is no sound device."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._silent = False
        self._made: dict[str, pygame.mixer.Sound] = {}

    def prepare(self, name: str) -> pygame.mixer.Sound | None:
        """Synthesises a sound ahead of its use, since a long one takes more than a frame."""
        if self.volume <= 0 or self._silent:
            return None
        if name not in self._made:
            from game.ui.synthesis import RATE, recipes, synthesise  # numpy would slow the start

            try:
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)  # does nothing if started
            except (pygame.error, NotImplementedError):  # no device, or a pygame with no mixer
                self._silent = True
                return None
            self._made[name] = pygame.mixer.Sound(buffer=synthesise(recipes()[name]).tobytes())
        return self._made[name]

    def play(self, name: str) -> None:
        sound = self.prepare(name)
        # Many copies at once, as when a battle is hurried, would only add up to a roar.
        if sound and sound.get_num_channels() < 2:
            sound.set_volume(self.volume**2)
            sound.play()
