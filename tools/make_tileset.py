"""Rebuilds assets/tileset/ from the game's own scenery: `python -m tools.make_tileset`."""

import xml.etree.ElementTree as ET

import pygame

from game.core.scenario import Battlefield
from game.files.paths import ASSETS
from game.ui.ground.catalogue import catalogue
from game.ui.ground.painter import Painter
from game.ui.ground.plan import Plan

TILE = 64
COLUMNS = 12
# Maps refer to tiles by number: add words at the ends of rows, or in new rows, and move none.
ROWS = (
    "grass meadow leaves dirt road sand cave_floor flagstones cobbles floorboards carpet",
    "shallows deep_water chasm bridge stairs wooden_stairs shadow bones mushrooms",
    "mud marsh crops rubble stakes stools treasure campfire",
    "bush reeds log crates cart table tomb gravestone",
    "stone_wall vault_wall timber_wall cottage rock torch hearth brazier pillar statue casks",
    "tree pine dead_tree boulder stalagmite tent haystack well",
)
HEIGHTS = (0, 5, 10, 15, 20, 25, 30, 35, 40, -5, -10, -15)
BADGES = {
    "shadow": "#9078d8",
    "rough": "#e0a040",
    "water": "#70d0e8",
    "cover": "#80d860",
    "deep": "#3868d8",
    "wall": "#e85848",
}


def _painted(words: list[str], terrain: str, backdrop: str | None = None) -> pygame.Surface:
    """The middle square of a patch of floor, or of a lone thing on a plain backdrop."""
    fills = backdrop is None or catalogue().paint[words[-1]].kind == "mass"
    middles = [[fills or (x, y) == (1, 1) for x in range(3)] for y in range(3)]
    field = Battlefield(
        tuple(tuple(terrain if middle else "open" for middle in row) for row in middles),
        ((0,) * 3,) * 3,
        tuple(tuple(tuple(words) if middle else () for middle in row) for row in middles),
    )
    # Tall props are shrunk to fit, since a tile cannot overhang its square.
    tall = catalogue().paint[words[-1]].kind == "prop" and terrain == "wall"
    area = pygame.Rect(TILE, TILE, TILE, TILE)
    if tall and words[-1] not in ("hearth", "torch"):
        area = pygame.Rect(TILE - 8, TILE - 16, TILE + 16, TILE + 16)
    painter = Painter(Plan(field), area, TILE, marks=False, backdrop=backdrop)
    return pygame.transform.smoothscale(painter.finish(), (TILE, TILE))


def _cut_out(words: list[str], terrain: str) -> pygame.Surface:
    """A thing with no floor: what differs on black and on white is how much shows through."""
    dark, pale = (
        pygame.surfarray.array3d(_painted(words, terrain, backdrop)).astype(float)
        for backdrop in ("black", "white")
    )
    alpha = (255 - (pale - dark).mean(axis=2)).clip(1, 255)
    tile = pygame.Surface((TILE, TILE), pygame.SRCALPHA)
    pygame.surfarray.pixels3d(tile)[:] = (dark * 255 / alpha[..., None]).clip(0, 255)
    pygame.surfarray.pixels_alpha(tile)[:] = alpha.round()
    return tile


def _even_out(tile: pygame.Surface) -> None:
    """Take out the broad mottling, which would show as stripes when the tile repeats."""
    pixels = pygame.surfarray.pixels3d(tile)
    broad = pygame.surfarray.array3d(pygame.transform.box_blur(tile, TILE // 6)).astype(float)
    pixels[:] = (pixels - broad + broad.mean(axis=(0, 1))).clip(0, 255)


def paint_tile(word: str) -> pygame.Surface:
    paint = catalogue().paint[word]
    tile = (_painted if paint.is_floor else _cut_out)([word], paint.terrain)
    if paint.kind in ("soil", "mass"):
        _even_out(tile)
    if paint.terrain in BADGES:
        corner = (TILE - 7, TILE - 7)
        pygame.draw.aacircle(tile, "#1c1620", corner, 5)
        pygame.draw.aacircle(tile, BADGES[paint.terrain], corner, 3)
    return tile


def height_tile(feet: int) -> pygame.Surface:
    tile = pygame.Surface((TILE, TILE), pygame.SRCALPHA)
    tint = (255, max(0, 240 - feet * 5), 110) if feet >= 0 else (40, 60, 160)
    tile.fill((*tint, 30 + abs(feet) * 3))
    pygame.draw.rect(tile, (*tint, 150), tile.get_rect(), 1)
    label = pygame.font.Font(None, 22).render(f"{feet}'", True, "#fff6d8")
    pygame.draw.rect(tile, "#1c1620c0", label.get_rect(topleft=(5, 4)).inflate(6, 2), 0, 4)
    tile.blit(label, (5, 5))
    return tile


def main() -> None:
    pygame.font.init()
    sheet = pygame.Surface((COLUMNS * TILE, (len(ROWS) + 1) * TILE), pygame.SRCALPHA)
    root = ET.Element(
        "tileset",
        version="1.10",
        name="shieldbreak",
        tilewidth=str(TILE),
        tileheight=str(TILE),
        tilecount=str(COLUMNS * (len(ROWS) + 1)),
        columns=str(COLUMNS),
    )
    size = {"width": str(sheet.width), "height": str(sheet.height)}
    ET.SubElement(root, "image", {"source": "shieldbreak.png", **size})

    def add(column: int, row: int, tile: pygame.Surface, *properties: dict[str, str]) -> None:
        sheet.blit(tile, (column * TILE, row * TILE))
        entry = ET.SubElement(root, "tile", id=str(row * COLUMNS + column))
        holder = ET.SubElement(entry, "properties")
        for attributes in properties:
            ET.SubElement(holder, "property", attributes)

    for column, feet in enumerate(HEIGHTS):
        add(column, 0, height_tile(feet), {"name": "elevation", "type": "int", "value": str(feet)})
    for row, words in enumerate(ROWS, start=1):
        for column, word in enumerate(words.split()):
            terrain = {"name": "terrain", "value": catalogue().paint[word].terrain}
            add(column, row, paint_tile(word), {"name": "paint", "value": word}, terrain)

    folder = ASSETS / "tileset"
    pygame.image.save(sheet, folder / "shieldbreak.png")
    ET.indent(root, " ")
    text = ET.tostring(root, encoding="UTF-8", xml_declaration=True)
    (folder / "shieldbreak.tsx").write_bytes(text + b"\n")


if __name__ == "__main__":
    main()
