"""Sizes past which a file is refused before anything large is allocated."""

MAP_SIDE = 256  # squares
FIGURES = 500
TEXT_BYTES = 4 * 2**20  # a scenario, lesson, content or settings file

# A Tiled map, counted together with its tilesets, templates and project.
MAP_BYTES = 32 * 2**20
MAP_FILES = 2000
MAP_ELEMENTS = 1_000_000  # XML elements, or JSON lists and objects
MAP_LAYERS = 500
MAP_CELLS = 40 * MAP_SIDE**2  # squares in all tile layers, unpacked
MAP_TILES = 100_000  # different ones, counted layer by layer
MAP_OBJECTS = 10_000
MAP_PROPERTIES = 500_000
MAP_NESTING = 32  # groups, templates, and classes or lists within properties
ELEVATION = 10_000  # feet, up or down
IMAGE_BYTES = 128 * 2**20
IMAGE_SIDE = 16_384  # pixels
IMAGE_PIXELS = 100_000_000  # in all the pictures of one map
