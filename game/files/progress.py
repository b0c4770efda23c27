"""Which lessons a learner has finished, and where he left the others, kept in his profile."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.files.parsing.locating import is_file
from game.files.paths import data_folder
from game.files.problems import BadInput
from game.files.profiles import FIRST, Profile, all_profiles, current_profile
from game.files.records import read_record, write_record

FORMAT = 2
# The shipped lessons that format 1 did not know, each with the lesson that held its matter then.
NEW_LESSONS = {
    "first-battle": "",
    "reach": "first-strike",
    "the-black-knight": "",
    "clear-run": "charge",
    "close-quarters": "bows",
    "saves": "",
    "surprise": "shadows",
    "doors": "",
    "the-gong": "",
}


class Progress(Struct, frozen=True, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)] = FORMAT
    finished: tuple[str, ...] = ()  # lessons' ids
    # The step, from 0, at which each lesson under way was left. The latest is last.
    places: dict[str, Annotated[int, Meta(ge=0)]] = {}


def progress_path(profile: Profile) -> Path:
    return profile.folder / "progress.json"


def _path_before_profiles() -> Path:
    """The first profile starts from this file, which is left as it is for an older release."""
    return data_folder() / "progress.json"


def first_start() -> bool:
    """Whether the first lesson has yet to be offered. `note_offered` ends that."""
    return not any(map(is_file, (_path_before_profiles(), *map(progress_path, all_profiles()))))


def note_offered() -> None:
    """Raises BadInput if it cannot be written down."""
    profile = current_profile()
    write_record(progress_path(profile), _read(profile)[0])


def note_finished(profile: Profile, lesson: str) -> None:
    """Raises BadInput if it cannot be written down."""
    progress = _with_place(_read(profile)[0], lesson, 0)
    finished = tuple(dict.fromkeys((*progress.finished, lesson)))
    write_record(progress_path(profile), replace(progress, finished=finished))


def note_place(profile: Profile, lesson: str, step: int) -> None:
    """Step 0 is no place to come back to. Raises BadInput if it cannot be written down."""
    write_record(progress_path(profile), _with_place(_read(profile)[0], lesson, step))


def _with_place(progress: Progress, lesson: str, step: int) -> Progress:
    others = {each: place for each, place in progress.places.items() if each != lesson}
    return replace(progress, places=others | {lesson: step} if step else others)


def load_progress(profile: Profile | None = None) -> tuple[Progress, str]:
    """A learner's progress (the current one's), and what to say if the file could not be used."""
    try:
        return _read(profile or current_profile())
    except BadInput as error:
        return Progress(), str(error)


def _read(profile: Profile) -> tuple[Progress, str]:
    path = progress_path(profile)
    inherits = profile.number == FIRST and not is_file(path)
    progress, notice = read_record(_path_before_profiles() if inherits else path, Progress, FORMAT)
    if notice:  # an empty record takes its place, or this would seem a first start
        write_record(path, Progress())
    return _migrated(progress or Progress()), notice


def _migrated(progress: Progress) -> Progress:
    if progress.format == FORMAT:
        return progress
    # A player's own lesson gives way if a new shipped one has taken its id.
    kept = [
        f"my-{each}" if each.removeprefix("my-") in NEW_LESSONS else each
        for each in progress.finished
    ]
    earned = [new for new, old in NEW_LESSONS.items() if old and old in progress.finished]
    return Progress(finished=(*kept, *earned))
