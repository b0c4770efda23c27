"""What the words on a command line stand for. A wrong one raises BadInput, with the mend."""

import contextlib
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from game.ai.levels import LEVELS
from game.core.scenario import Scenario
from game.files.parsing.words import match, match_key, one_line, quoted
from game.files.problems import BadInput, bad, unknown
from game.files.saves.format import Saved
from game.files.saves.store import is_save, list_saves, read_save
from game.files.scenarios.catalog import find_battle, is_campaign, is_lesson
from game.files.scenarios.reader import load_scenario
from game.teaching.lessons.reader import load_lesson


class Opened(NamedTuple):
    path: Path
    scenario: Scenario
    saved: Saved | None
    warnings: list[str]


def find_file(word: str) -> Path:
    """The path of a battle or a file or, failing those, of a save with that name."""
    try:
        return find_battle(word)
    except BadInput:
        for save in list_saves():
            if match(word, filter(None, (save.path.name, save.path.stem, save.name))):
                return save.path
        raise


def open_named(word: str, film: bool = False) -> Opened:
    """Reads the scenario, map, lesson or save that `word` names."""
    path = find_file(word)
    if is_campaign(path):
        raise bad(path, "", "is a campaign, not a battle: open it with `shieldbreak campaign`")
    if is_save(path):
        saved = read_save(path, film)
        return Opened(path, saved.battle.scenario, saved, [])
    if is_lesson(path):
        note = f"{path}: this is a lesson's opening board; `shieldbreak learn` opens the lesson"
        return Opened(path, load_lesson(path).scenario, None, [note])
    warnings: list[str] = []
    return Opened(path, load_scenario(path, warnings), None, warnings)


def pick(
    word: str, choices: Iterable[str], kind: str, place: str, titles: Mapping[str, str] = {}
) -> str:
    """The choice whose id or title matches `word`. Raises BadInput if none does."""
    known = list(choices)
    if found := word if word in known else match(word, known):
        return found
    for choice, title in titles.items():
        if title and match_key(title) == match_key(word):
            return choice
    raise bad("", place, unknown(kind, one_line(word), known))


def read_levels(given: Sequence[str], scenario: Scenario, others: str) -> dict[str, str]:
    """Every side's player, from each SIDE=LEVEL. The sides not named get `others`."""
    names = {side.id: side.name for side in scenario.sides}
    levels = dict.fromkeys(names, others)
    for text in given:
        side, equals, level = text.rpartition("=")
        place = f"--ai {quoted(text)}"
        if not equals:
            example = f"{scenario.sides[-1].id}={match(text, LEVELS) or 'normal'}"
            raise bad("", place, f"write a side and a level, such as --ai {example}")
        chosen = pick(side, names, "side", place, names)
        levels[chosen] = pick(level, {*LEVELS, others}, "level", place)
    return levels


def check_output(path: Path, in_use: Iterable[Path | str | None], replaced: bool = True) -> None:
    """Raises BadInput now, before the work, if its result could not be written to `path`.

    A file that is written in place may be a pipe or a device; one that is replaced may not.
    """
    with writing_to(path):
        if any(other and os.path.realpath(other) == os.path.realpath(path) for other in in_use):
            raise bad(path, "", "is already in use by this command: choose another name")
        if path.is_dir() or (replaced and path.exists() and not path.is_file()):
            raise bad(path, "", "is a folder or a device: give the name of a file")
        if not path.parent.is_dir():
            raise bad(path, "", "cannot be written, as its folder is not there: make that first")
        if replaced:
            tempfile.TemporaryFile(dir=path.parent).close()


@contextlib.contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns an OSError into BadInput that names the file."""
    try:
        yield
    except OSError as error:
        why = f"cannot be written ({error.strerror}): choose another place"
        raise bad(path, "", why) from error
