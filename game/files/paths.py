"""Where the shipped data and the player's own files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the data inside the package; a checkout has it alongside.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"


def data_folder() -> Path:
    """The player's folder for saves, settings, battles and content. It may not exist yet."""
    chosen = os.environ.get("SHIELDBREAK_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("shieldbreak", appauthor=False)
