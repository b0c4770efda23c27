"""The save and the report that are written after an unexpected error."""

import contextlib
import platform
import tempfile
import traceback
from collections.abc import Iterable, Mapping
from datetime import datetime
from importlib import metadata
from pathlib import Path

from game.files.paths import data_folder
from game.files.problems import BadInput
from game.files.saves.format import Standing
from game.files.saves.store import save_named, write_save
from game.files.writing import write_atomically
from game.systems.battle import Battle


def write_rescue(
    battle: Battle, players: Mapping[str, str], standing: Mapping[str, Standing] = {}
) -> Path:
    """Among the saves, or else in the temporary folder. Raises BadInput if neither will take it."""
    now = datetime.now()
    name = f"Rescued {now:%Y-%m-%d %H.%M.%S}: {battle.scenario.title}"
    with contextlib.suppress(BadInput):
        return save_named(name, battle, players, standing)
    path = Path(tempfile.gettempdir()) / f"shieldbreak-rescue-{now:%Y%m%d-%H%M%S-%f}.json"
    write_save(path, battle, players, "", standing)
    return path


def write_report(errors: Iterable[BaseException], notes: Iterable[str] = ()) -> Path | None:
    """Tries the data folder, then the temporary one. None if neither can be written."""
    now = datetime.now()
    lines = [f"Shieldbreak error report, {now:%Y-%m-%d %H:%M:%S}"]
    lines.append(f"Python {platform.python_version()} on {platform.platform()}")
    for package in ("shieldbreak", "pygame-ce", "esper", "pytmx"):
        with contextlib.suppress(metadata.PackageNotFoundError):
            lines.append(f"{package} {metadata.version(package)}")
    lines += [*notes, "", *("".join(traceback.format_exception(error)) for error in errors)]
    data = "\n".join(lines).encode(errors="backslashreplace")
    for temporary in (False, True):
        with contextlib.suppress(BadInput, OSError):
            folder = Path(tempfile.gettempdir()) if temporary else data_folder() / "reports"
            path = folder / f"shieldbreak-error-{now:%Y%m%d-%H%M%S-%f}.txt"
            write_atomically(path, data)
            return path
    return None
