"""The caret and selection of a text field, and what each key does to them."""

import contextlib
import re
from functools import lru_cache

import pygame
from msgspec import Struct

from game.ui.kit import fonts


@lru_cache(maxsize=64)
def line_spans(text: str, px: int, room: int) -> list[tuple[int, int]]:
    """Where each line of a wrapped field starts and ends."""
    spans, start = [], 0
    for paragraph in text.split("\n"):
        end = start + len(paragraph)
        while (count := max(1, fonts.fitting(text[start:end], "body", px, room))) < end - start:
            count = text[start : start + count].rfind(" ") + 1 or count
            spans.append((start, start + count))
            start += count
        spans.append((start, end))
        start = end + 1
    return spans


class Editor(Struct):
    text: str = ""
    caret: int = 0
    anchor: int = 0
    shift: int = 0  # real pixels scrolled out of sight, to the left or above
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

    def insert(self, typed: str, limit: int, multiline: bool) -> None:
        start, end = self.selection
        typed = fonts.clean(typed[: max(0, limit - len(self.text) + end - start)])
        typed = typed if multiline else typed.replace("\n", " ")
        self.text = self.text[:start] + typed + self.text[end:]
        self.move(start + len(typed))

    def press(self, key: str, line: tuple[int, int], limit: int, multiline: bool) -> None:
        selecting, by_word = "shift+" in key, "ctrl+" in key
        start, end = self.selection
        match key.rpartition("+")[2]:
            case "left" | "right" as way if start < end and not selecting:
                self.move(start if way == "left" else end)
            case "left" | "right" as way:
                self.move(self._next(way == "right", by_word), selecting=selecting)
            case "home":
                self.move(0 if by_word else line[0], selecting=selecting)
            case "end":
                self.move(len(self.text) if by_word else line[1], selecting=selecting)
            case "backspace" | "delete" as way:
                if start == end:
                    self.move(self._next(way == "delete", by_word), selecting=True)
                self.insert("", limit, multiline)
            case "enter" if multiline:
                self.insert("\n", limit, multiline)
            case "a" if by_word:
                self.select_all()
            case "c" | "x" as letter if by_word and start < end:
                with contextlib.suppress(pygame.error):  # there may be no clipboard
                    pygame.scrap.put_text(self.text[start:end])
                if letter == "x":
                    self.insert("", limit, multiline)
            case "v" if by_word:
                with contextlib.suppress(pygame.error, UnicodeError):
                    self.insert(pygame.scrap.get_text(), limit, multiline)

    def _next(self, forward: bool, by_word: bool) -> int:
        ahead = self.text[self.caret :] if forward else self.text[: self.caret][::-1]
        word = re.match(r"\s*\S*", ahead) if by_word else None
        return self.caret + (word.end() if word else 1) * (1 if forward else -1)
