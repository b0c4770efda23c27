"""The palette, and the looks that panels and buttons can take."""

from typing import Literal

from msgspec import Struct

Colour = str | tuple[int, int, int]
Face = Literal["body", "bold", "italic", "title"]
Align = Literal["left", "centre", "right"]

TEXT = "#efe6d2"
DIM = "#aaa496"
FAINT = "#77757a"
GOLD = "#e6bd62"
GOOD = "#8fd67a"
BAD = "#ff8a70"
BLUE = "#86bcff"
BORDER = "#75623a"
LINE = "#3c3d48"
NIGHT = "#121318"
# For writing on parchment and on gold.
INK = "#2b2016"
RUST = "#6b2f14"


class Skin(Struct, frozen=True):
    """A rounded box shaded from top to bottom. Colours are written '#rrggbb'."""

    top: str
    bottom: str
    edge: str
    radius: int = 5
    corners: bool = False
    sheen: bool = True


PLAIN = Skin("#2a2c36", "#191a21", "#4c4738")
GILDED = Skin("#2c2e3a", "#16171d", "#a8884a", corners=True)
PARCHMENT = Skin("#efe2c0", "#d8c496", "#8a6c34")
BAR = Skin("#262833", "#15161c", BORDER, radius=0)
WELL = Skin("#111217", "#1b1c23", LINE, sheen=False)
WELL_LIT = Skin("#111217", "#1b1c23", GOLD, sheen=False)
FLOATING = Skin("#2a2c38", "#1a1b22", "#8f7542")

BUTTON = Skin("#414453", "#262832", "#5c5a58")
BUTTON_LIT = Skin("#535769", "#30333f", "#b39657")
BUTTON_DOWN = Skin("#22242d", "#30333f", "#b39657", sheen=False)
PRIMARY = Skin("#f4d47c", "#b07e2a", "#ffe9a0")
PRIMARY_LIT = Skin("#ffe8a0", "#c8953a", "#fff6d0")
PRIMARY_DOWN = Skin("#b8862e", "#d8b058", "#ffe9a0", sheen=False)
SELECTED = Skin("#7a5e28", "#3c2c14", "#ffdc84")
DISABLED = Skin("#22232a", "#1b1c22", "#33343c", sheen=False)
