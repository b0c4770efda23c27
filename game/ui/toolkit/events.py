"""pygame's events, reduced to the few that widgets care about."""

from typing import Literal

import pygame
from msgspec import Struct

_RENAMED = {"return": "enter", "page up": "pageup", "page down": "pagedown"}
_WHEEL_BUTTONS = (4, 5)


class Input(Struct, frozen=True):
    kind: Literal["down", "up", "move", "wheel", "key", "text"]
    button: int = 0
    amount: float = 0.0
    names: tuple[str, ...] = ()  # what a key may be called: ("shift+=", "+")
    text: str = ""
    repeat: bool = False


def key_name(key: int) -> str:
    name = pygame.key.name(key)
    name = name[1:-1] if len(name) == 3 and name[0] == "[" else name  # the keypad's "[1]"
    return _RENAMED.get(name, name)


def _names(event: pygame.Event) -> tuple[str, ...]:
    mod = getattr(event, "mod", 0)
    prefix = "ctrl+" if mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
    prefix += "alt+" if mod & pygame.KMOD_ALT else ""
    name = prefix + ("shift+" if mod & pygame.KMOD_SHIFT else "") + key_name(event.key)
    # Digits and signs are on different keys from one keyboard to the next.
    typed = getattr(event, "unicode", "")
    is_sign = typed.strip() and typed.isprintable() and not typed.isalpha()
    return (name, typed) if is_sign and not prefix else (name,)


def drop_piled_repeats(events: list[pygame.Event], keys_down: set[str]) -> list[pygame.Event]:
    """A slow frame piles up a key's repeats. Keeps one, or none if the key was let go meanwhile."""
    released = {key_name(event.key) for event in events if event.type == pygame.KEYUP}
    held, repeated, kept = set(keys_down), set(), []
    for event in events:
        if event.type == pygame.KEYUP:
            held.discard(key_name(event.key))
        elif event.type == pygame.KEYDOWN:
            name = key_name(event.key)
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
            repeat = key_name(event.key) in keys_down
            keys_down.add(key_name(event.key))
            return Input("key", names=_names(event), repeat=repeat)
        case pygame.KEYUP:
            keys_down.discard(key_name(event.key))
    return None
