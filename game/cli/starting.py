"""`new`: a folder to begin a battle in, and what to do next."""

from pathlib import Path

from game.cli.output import show_text
from game.files.scenarios.starter import write_starter


def start_battle(folder: Path, image: Path | None, square: int | None) -> None:
    written = write_starter(folder, image, square)
    scenario = f'"{written[0]}"' if " " in str(written[0]) else written[0]
    show_text(
        "Wrote:",
        *(f"  {path}" for path in written),
        "Open the .tiled-project file in Tiled to paint the map and place the units. Then:",
        f"  shieldbreak check {scenario}",
        f"  shieldbreak play {scenario}",
    )
