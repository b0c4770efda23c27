"""Sizes past which a file is refused before anything large is allocated."""

MAP_SIDE = 256  # squares
FIGURES = 500
TEXT_BYTES = 2 * 2**20  # a scenario, lesson, content or settings file
TEXT_PARTS = 100_000  # its lines, commas and opening brackets, which are what is slow to read
SAVE_BYTES = 256 * 2**20

# A Tiled map, counted together with its tilesets, templates and project.
MAP_BYTES = 32 * 2**20
MAP_NESTING = 32  # groups, templates, and classes or lists within properties
WALL_LENGTH = 200_000  # squares of thin wall, counted as often as they are drawn over
DOORS = 1000
ELEVATION = 10_000  # feet, up or down
IMAGE_BYTES = 128 * 2**20
IMAGE_SIDE = 16_384  # pixels
IMAGE_PIXELS = 100_000_000
MAP_TOTALS = {  # by what an error message calls each
    "bytes of map, tileset and template files": MAP_BYTES,
    "files": 2000,
    "tilesets": 2000,
    "elements": 1_000_000,  # of XML, or JSON's lists and objects
    "layers": 500,
    "squares in its tile layers": 40 * MAP_SIDE**2,
    "different tiles": 100_000,  # counted layer by layer
    "objects": 10_000,
    "points in its walls": 500_000,
    "properties": 500_000,
    "pixels of pictures": IMAGE_PIXELS,
    "units": FIGURES,
}

# A Universal VTT map. Its picture has the limits above.
VTT_BYTES = 128 * 2**20
VTT_PARTS = 500_000  # its points, lines, doors and lights

# Scenarios and content.
SIDES = 6
ROUNDS = 1000
HEIGHTS = 256  # different ones on one battlefield
NESTING = 32  # lists and tables within one another
NAME_LENGTH = 60  # characters; also ids and titles
TACTICS_LENGTH = 300
STAT_LINE = 1000
TEXT_LENGTH = 10_000  # a briefing or a summary
LIST_LENGTH = 1000  # any list, or the rows of one table
KIT_LENGTH = 100  # what one figure carries or can cast
ATTACKS = 12  # natural ones
DAMAGE = 1000  # the most that the faces of damage dice can show
CHARGES = 99
CONTENT_FILES = 1000
PROBLEMS = 100  # reported at once
OBJECTIVES = 24
GOALS = 12
