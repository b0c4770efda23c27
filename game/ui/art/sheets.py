"""Reads the SVG sheets, in which each top-level group is one part, and places and dyes parts."""

import re
from collections.abc import Mapping
from functools import cache
from xml.etree import ElementTree

from game.files.paths import ASSETS, asset

FOLDER = ASSETS / "art"
_COLOUR = re.compile(r"#[0-9a-f]{6}")
_OPEN_EYE = re.compile(r'<\w+ class="eye"[^>]*/>')
_KEYS = asset("art/colours.toml", dict[str, str], "keys")  # which `dye` replaces


@cache
def sheet(name: str) -> dict[str, ElementTree.Element]:
    """The parts of an SVG sheet, by id."""
    root = ElementTree.parse(FOLDER / f"{name}.svg").getroot()
    return {group.attrib["id"]: group for group in root if "id" in group.attrib}


@cache
def part(sheet_name: str, name: str) -> str:
    """A part's markup. The group's own transform only lays out the sheet, and is dropped."""
    return "".join(_markup(child, sheet_name) for child in sheet(sheet_name)[name])


def _markup(element: ElementTree.Element, sheet_name: str) -> str:
    tag = element.tag.rpartition("}")[2]
    if tag == "use":  # which pygame's loader ignores
        file, _, name = element.attrib["href"].partition("#")
        inner = part(file.removesuffix(".svg") or sheet_name, name)
    elif tag == "g":
        inner = "".join(_markup(child, sheet_name) for child in element)
    else:
        attributes = " ".join(f'{key}="{value}"' for key, value in sorted(element.items()))
        return f"<{tag} {attributes}/>"
    transform = element.get("transform")
    return f'<g transform="{transform}">{inner}</g>' if transform else inner


def place(
    markup: str,
    at: tuple[float, float] = (0, 0),
    turn: float = 0,
    scale: float = 1,
    stretch: float = 1,
) -> str:
    """The markup scaled, turned clockwise and moved. `stretch` scales the width; -1 mirrors."""
    transform = f"translate({at[0]:.2f} {at[1]:.2f}) rotate({turn}) "
    return f'<g transform="{transform}scale({scale * stretch:.4f} {scale:.4f})">{markup}</g>'


def dye(markup: str, dyes: Mapping[str, str]) -> str:
    """The markup recoloured. A dye is a colour, or the name of a key whose colour it shares."""
    swaps = {_KEYS[key]: dyes.get(to, _KEYS.get(to, to)) for key, to in dyes.items()}
    return _COLOUR.sub(lambda found: swaps.get(found[0], found[0]), markup)


def shut_eyes(markup: str) -> str:
    """The markup with lids in place of open eyes."""
    return _OPEN_EYE.sub("", markup).replace(' display="none"', "")
