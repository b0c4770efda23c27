"""pygame's events, reduced to the few that widgets care about."""

import string
import sys
from typing import Literal

import pygame
from msgspec import Struct

_RENAMED = {"return": "enter", "page up": "pageup", "page down": "pagedown"}
_WHEEL_BUTTONS = (4, 5)
_US_LETTERS = dict(enumerate(string.ascii_lowercase, pygame.KSCAN_A))
_SIGNS_ON_Q_AND_W = (pygame.K_SEMICOLON, pygame.K_SLASH, pygame.K_QUOTE)


class Input(Struct, frozen=True):
    kind: Literal["down", "up", "move", "wheel", "key", "text"]
    button: int = 0
    amount: float = 0.0
    names: tuple[str, ...] = ()  # what a key may be called: ("shift+=", "+")
    text: str = ""
    repeat: bool = False


def key_name(event: pygame.Event) -> str:
    """A key's name. One that types no Latin letter is named for its place on a US keyboard."""
    letter = _US_LETTERS.get(getattr(event, "scancode", 0), "")
    foreign = 127 < event.key <= sys.maxunicode
    # The Greek and Hebrew layouts have signs, and not letters, where Q and W would be.
    if letter and (foreign or (letter in "qw" and event.key in _SIGNS_ON_Q_AND_W)):
        return letter
    name = pygame.key.name(event.key)
    name = name[1:-1] if len(name) == 3 and name[0] == "[" else name  # the keypad's "[1]"
    return _RENAMED.get(name, name)


def _names(event: pygame.Event) -> tuple[str, ...]:
    mod = getattr(event, "mod", 0)
    prefix = "ctrl+" if mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
    prefix += "alt+" if mod & pygame.KMOD_ALT else ""
    name = prefix + ("shift+" if mod & pygame.KMOD_SHIFT else "") + key_name(event)
    # Digits and signs are on different keys from one keyboard to the next.
    typed = getattr(event, "unicode", "")
    is_sign = typed.strip() and typed.isprintable() and not typed.isalpha()
    alt_gr = prefix == "ctrl+alt+" or mod & pygame.KMOD_RALT
    return (name, typed) if is_sign and (alt_gr or not prefix) else (name,)


def drop_piled_repeats(events: list[pygame.Event], keys_down: set[str]) -> list[pygame.Event]:
    """A slow frame piles up a key's repeats. Keeps one, or none if the key was let go meanwhile."""
    released = {key_name(event) for event in events if event.type == pygame.KEYUP}
    held, repeated, kept = set(keys_down), set(), []
    for event in events:
        if event.type == pygame.KEYUP:
            held.discard(key_name(event))
        elif event.type == pygame.KEYDOWN:
            name = key_name(event)
            if name in held:
                if name in released or name in repeated:
                    continue
                repeated.add(name)
            held.add(name)
        kept.append(event)
    return kept


def translate(event: pygame.Event, keys_down: set[str]) -> Input | None:
    """The Input for a pygame event, if widgets need it. Updates `keys_down`."""
    match event.type:
        case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button not in _WHEEL_BUTTONS:
            return Input("down" if event.type == pygame.MOUSEBUTTONDOWN else "up", event.button)
        case pygame.MOUSEMOTION:
            return Input("move")
        case pygame.MOUSEWHEEL:
            return Input("wheel", amount=getattr(event, "precise_y", event.y))
        case pygame.TEXTINPUT:
            return Input("text", text=event.text)
        case pygame.KEYDOWN:
            repeat = key_name(event) in keys_down
            keys_down.add(key_name(event))
            return Input("key", names=_names(event), repeat=repeat)
        case pygame.KEYUP:
            keys_down.discard(key_name(event))
    return None
