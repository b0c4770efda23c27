"""Sizes past which a file is refused before anything large is allocated."""

MAP_SIDE = 256  # squares
FIGURES = 500
TEXT_BYTES = 4 * 2**20  # a scenario, lesson, content or settings file
