"""Where the shipped data and the player's own files are."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import platformdirs

T = TypeVar("T")

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the data inside the package; a checkout has it alongside.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"


def data_folder() -> Path:
    """The player's folder for saves, settings, battles and content. It may not exist yet."""
    chosen = os.environ.get("SHIELDBREAK_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("shieldbreak", appauthor=False)


def warbands_folder() -> Path:
    """Where campaigns under way are saved."""
    return data_folder() / "warbands"


def asset(file: str, kind: type[T], table: str = "") -> T:
    """A TOML file under assets/, or one table of it, as a `kind`. Each file is parsed once."""
    return msgspec.convert(_parsed(file)[table] if table else _parsed(file), kind)


@cache
def _parsed(file: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / file).read_text(encoding="utf-8"))
