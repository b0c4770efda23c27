"""Figures that the player keeps between battles, each in a file of the content folder."""

import itertools
from pathlib import Path

from msgspec.structs import replace

from game.core.content import Content, Creature
from game.core.scenario import Unit
from game.files.content.creatures import check_creature
from game.files.content.tables import FORMAT, content_files, content_folder, player_content
from game.files.content.writer import row_section, section
from game.files.parsing.forms import short_name
from game.files.parsing.report import Report
from game.files.parsing.words import file_stem, match, printable, quoted
from game.files.problems import bad, unknown
from game.files.writing import delete_file, write_atomically

_PREFIX = "character-"


def saved_characters() -> list[Creature]:
    """Sorted by name. They are among the creatures of `player_content` too."""
    creatures = player_content().creatures
    found = [creatures[key] for key in _files() if key in creatures]
    return sorted(found, key=lambda character: character.title.casefold())


def save_character(figure: Creature) -> Creature:
    """Saves a figure as a creature, replacing any character of that name. Raises BadInput."""
    content, report = player_content(), Report()
    name = printable(figure.name if isinstance(figure, Unit) else "") or printable(figure.title)
    where = report.in_file().labelled(f"character {quoted(name)}")
    if not (name := short_name(name, where)):
        where.error("it has no name: give it one")
    row = Creature(**{field: getattr(figure, field) for field in Creature.__struct_fields__})
    row = replace(row, id=_id_for(name, content), title=name)
    if not row.look and figure.id not in _files():
        row = replace(row, look=figure.id)
    # Checked first, since one bad row in the folder would stop every battle from opening.
    row = check_creature(row, content, where)
    report.raise_errors()
    folder = content_folder()
    text = section("", {"format": FORMAT}) + "\n" + row_section("character", row, folder)
    write_atomically(_files().get(row.id, folder / f"{_PREFIX}{row.id}.toml"), text.encode())
    return row


def delete_character(character_id: str) -> None:
    files = _files()
    if character_id not in files:
        raise bad("", "", unknown("saved character", character_id, files))
    delete_file(files[character_id])


def _files() -> dict[str, Path]:
    return {
        printable(path.stem.removeprefix(_PREFIX)): path
        for path in content_files()
        if path.stem.startswith(_PREFIX)
    }


def _id_for(name: str, content: Content) -> str:
    """The id of the character so named, or a new one: saving "Orc" must not change orcs."""
    files = _files()
    for key in files:
        if key in content.creatures and content.creatures[key].title.casefold() == name.casefold():
            return key
    stem, taken = file_stem(name).replace("-", "_"), [*content.creatures, *files, "none"]
    ids = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
    return next(key for key in ids if not match(key, taken))
