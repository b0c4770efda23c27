"""Choosing something to carry or to leave on the ground."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.core.content import Content
from game.files.content.creatures import CHARGES
from game.ui.editing.forms import titles
from game.ui.toolkit import Item, Ui


def things(content: Content) -> dict[str, str]:
    """Titles by id of the items and then the weapons. Ammunition comes with its weapon."""
    items = titles(content, "items")
    kept = {key: name for key, name in items.items() if content.items[key].use != "ammunition"}
    return kept | {key: name for key, name in titles(content, "weapons").items() if key != "fist"}


def thing_title(content: Content, thing: str) -> str:
    key, *held = thing.split(":")
    title = (content.weapons.get(key) or content.items[key]).title
    return f"{title}: {content.spells[held[0]].title}" if held else title


def choose_thing(
    ui: Ui, content: Content, key: str, anchor: Rect, then: Callable[[str], object]
) -> None:
    """Calls `then` with the thing, first asking which spell it holds if it holds one."""
    use = content.items[key].use if key in content.items else ""
    if use not in ("scroll", "device"):
        then(key)
        return
    charges = f":{CHARGES}" if use == "device" else ""
    spells = titles(content, "spells").items()
    ui.menu([Item(name, partial(then, f"{key}:{id_}{charges}")) for id_, name in spells], anchor)
