"""`replay`: a saved game from its start, in the window or as a check."""

import sys
from pathlib import Path

from game.cli.arguments import find_file
from game.cli.output import show_text
from game.cli.streams import FAILED, warn
from game.cli.windows import open_window
from game.files.problems import bad
from game.files.saves.store import is_save, read_save
from game.match.replay import Diverged, verify
from game.teaching.wording import counted
from game.ui.navigation import Replay


def find_save(word: str) -> Path:
    path = find_file(word)
    # A save that has lost its head should be called damaged, and not something else.
    if not is_save(path) and path.suffix.lower() in (".toml", ".tmx", ".tmj"):
        raise bad(path, "", "is not a saved game: see `shieldbreak list saves`")
    return path


def watch(word: str) -> None:
    saved = read_save(find_save(word))
    instead = "Without one, --verify checks that the replay ends in the saved state."
    open_window(Replay(saved.battle, saved.players), instead=instead)


def verify_save(word: str) -> None:
    path = find_save(word)
    try:
        battle = verify(path)
    except Diverged as error:
        warn(str(error))
        sys.exit(FAILED)
    commands = counted(len(battle.history), "command")
    show_text(f"{path}: the replay of {commands} ends in the saved state.")
