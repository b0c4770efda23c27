"""The caret and selection of a text field, and what each key does to them."""

import contextlib
import re

import pygame
from msgspec import Struct

from game.ui.toolkit import fonts


def typeable(text: str) -> str:
    return fonts.clean(text).replace("\n", " ")


class Editor(Struct):
    text: str = ""
    caret: int = 0
    anchor: int = 0
    shift: int = 0  # real pixels scrolled out of sight, to the left
    seen: bool = False

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    def move(self, to: int, *, selecting: bool = False) -> None:
        self.caret = max(0, min(len(self.text), to))
        if not selecting:
            self.anchor = self.caret

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def insert(self, typed: str, limit: int) -> None:
        start, end = self.selection
        typed = typeable(typed[: max(0, limit - len(self.text) + end - start)])
        self.text = self.text[:start] + typed + self.text[end:]
        self.move(start + len(typed))

    def press(self, key: str, limit: int) -> None:
        """Applies an editing key, named as in `Input.names`."""
        selecting, by_word = "shift+" in key, "ctrl+" in key
        start, end = self.selection
        match key.rpartition("+")[2]:
            case "left" | "right" as way if start < end and not selecting:
                self.move(start if way == "left" else end)
            case "left" | "right" as way:
                self.move(self._next(way == "right", by_word), selecting=selecting)
            case "home":
                self.move(0, selecting=selecting)
            case "end":
                self.move(len(self.text), selecting=selecting)
            case "backspace" | "delete" as way:
                if start == end:
                    self.move(self._next(way == "delete", by_word), selecting=True)
                self.insert("", limit)
            case "a" if by_word:
                self.select_all()
            case "c" | "x" as letter if by_word and start < end:
                with contextlib.suppress(pygame.error):  # there may be no clipboard
                    pygame.scrap.put_text(self.text[start:end])
                if letter == "x":
                    self.insert("", limit)
            case "v" if by_word:
                with contextlib.suppress(pygame.error, UnicodeError):
                    self.insert(pygame.scrap.get_text(), limit)

    def _next(self, forward: bool, by_word: bool) -> int:
        ahead = self.text[self.caret :] if forward else self.text[: self.caret][::-1]
        word = re.match(r"\s*\S*", ahead) if by_word else None
        return self.caret + (word.end() if word else 1) * (1 if forward else -1)
