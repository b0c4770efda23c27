"""The learners at this machine. Each has a numbered folder for his records, under `profiles`."""

import re
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.files.parsing.locating import names_in
from game.files.parsing.words import one_line, printable, quoted
from game.files.paths import data_folder
from game.files.problems import BadInput, bad
from game.files.records import read_record, write_record
from game.files.writing import delete_folder

FORMAT = 1
FIRST = 1  # the number of the profile that exists before any is made
LONGEST_NAME = 24
MOST_PROFILES = 60
_NUMBER = re.compile("[1-9][0-9]{0,5}")


class Profile(Struct, frozen=True):
    number: int
    name: str

    @property
    def folder(self) -> Path:
        """Where this learner's records are kept. It may not exist yet."""
        return _profiles_folder() / str(self.number)


class _Name(Struct, frozen=True, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)]
    name: str


class _Current(Struct, frozen=True, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)]
    number: int


def _profiles_folder() -> Path:
    return data_folder() / "profiles"


def _numbers() -> list[int]:
    names = (name for name in names_in(_profiles_folder()) if _NUMBER.fullmatch(name))
    return sorted(map(int, names))[:MOST_PROFILES] or [FIRST]


def _profile(number: int) -> Profile:
    """A profile whose name cannot be read goes by its number, and keeps its records."""
    unnamed = Profile(number, f"Learner {number}")
    try:
        record, _ = read_record(unnamed.folder / "profile.json", _Name, FORMAT)
    except BadInput:
        return unnamed
    name = _tidy(record.name)[:LONGEST_NAME] if record else ""
    return Profile(number, name) if name else unnamed


def all_profiles() -> list[Profile]:
    """Oldest first. There is always one."""
    return [_profile(number) for number in _numbers()]


def current_profile() -> Profile:
    """The learner who was last chosen, or else the first."""
    try:
        record, _ = read_record(_profiles_folder() / "current.json", _Current, FORMAT)
    except BadInput:
        record = None
    numbers = _numbers()
    return _profile(record.number if record and record.number in numbers else numbers[0])


def choose_profile(profile: Profile) -> None:
    """Raises BadInput if it cannot be written down."""
    _write(_profiles_folder() / "current.json", _Current(FORMAT, profile.number))


def why_not_a_name(name: str, renamed: Profile | None = None) -> str:
    """What is wrong with this as the name of a new learner, or of `renamed`; or nothing."""
    name = _tidy(name)
    if not name:
        return "Type a name."
    if len(name) > LONGEST_NAME:
        return f"A name may have {LONGEST_NAME} letters at most."
    if any(each != renamed and each.name.casefold() == name.casefold() for each in all_profiles()):
        return f"There is already a learner called {quoted(name)}."
    return ""


def add_profile(name: str) -> Profile:
    """Makes a profile with no records. Raises BadInput."""
    profiles = all_profiles()
    if len(profiles) >= MOST_PROFILES:
        raise bad("", "", f"There may be {MOST_PROFILES} learners at most: remove one first.")
    if reason := why_not_a_name(name):
        raise bad("", "", reason)
    if not profiles[0].folder.exists():  # the first has no folder until something is kept in it
        _keep(profiles[0])
    return _keep(Profile(profiles[-1].number + 1, _tidy(name)))


def rename_profile(profile: Profile, name: str) -> Profile:
    """Raises BadInput."""
    if reason := why_not_a_name(name, profile):
        raise bad("", "", reason)
    return _keep(Profile(profile.number, _tidy(name)))


def remove_profile(profile: Profile) -> None:
    """Deletes a learner's records. Raises BadInput, as it does for the only learner."""
    if len(_numbers()) == 1:
        raise bad("", "", "The only learner cannot be removed.")
    delete_folder(profile.folder)
    choose_profile(current_profile())  # or a newcomer who is given its number would be current


def _tidy(name: str) -> str:
    return one_line(printable(name))


def _keep(profile: Profile) -> Profile:
    _write(profile.folder / "profile.json", _Name(FORMAT, profile.name))
    return profile


def _write(path: Path, record: _Name | _Current) -> None:
    read_record(path, type(record), FORMAT)  # refuses to go on if it is from a newer release
    write_record(path, record)
