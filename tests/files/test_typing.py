"""Files as people type and save them give the same result as clean ones."""

import codecs
import re
import unicodedata
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from game.files.parsing.forms import convert
from game.files.parsing.report import Report
from game.files.parsing.toml import read_toml
from game.files.scenarios.reader import load_scenario


def swap(old, new):
    def swap(text):
        assert old in text
        return text.replace(old, new).encode()

    return swap


def on_rows(change):
    return lambda text: re.sub(r"(?m)^[.0-9]\S{9}$", lambda row: change(row[0]), text).encode()


WAYS = {
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "big-endian UTF-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "big-endian with no BOM": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "a Markdown fence": lambda text: f"```toml\n{text}```\n".encode(),
    "CRLF": swap("\n", "\r\n"),
    "CR": swap("\n", "\r"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "curly quotes": lambda text: re.sub(r'(?<!")"([^"\n]+)"(?!")', r"“\1”", text).encode(),
    "no-break spaces": swap(" = ", "\u00a0=\u00a0"),
    "capital keys": lambda text: re.sub(r"(?m)^\w+ =", lambda k: k[0].upper(), text).encode(),
    "an indented grid": on_rows(lambda row: f"\t  {row} "),
    "a spaced grid": on_rows(" ".join),
    "an ellipsis": on_rows(lambda row: row.replace("...", "…")),
    "numbers as text": lambda text: re.sub(r"(?m)= (\d+)$", r'= "\1"', text).encode(),
    "whole floats": lambda text: re.sub(r"(?m)= (\d+)$", r"= \1.0", text).encode(),
    **{
        new: swap(old, new)
        for old, new in [
            ("short_bow", "Short Bow"),
            ("short_bow", "short-bow"),
            ("short_bow", "shortbow"),
            ("magic_user", "Magic-User"),
            ("armour", "armor"),
            ('"mail"', '"Chain Mail"'),
            ("manoeuvre", "maneuver"),
            ("3d4+1", "3D4 + 1"),
            ('"1d8"', '"d8"'),
            ("move = 25", 'move = "25\'"'),
            ("move = 25", 'move = "25 ft"'),
            ("true", '"Yes"'),
            ('["morale"]', '"Morale"'),
            ('"knock-down"', '"Knock Down"'),
            ('["magic_missile", "frost_fan"]', '"Magic Missile, Frost fan"'),
            ("[[unit]]", "[[Units]]"),
            ("[creature.cave_bear]", '[characters."Cave Bear"]'),
            ("at = [8, 1]", 'at = "8, 1"'),
            ('side = "red"', 'side = " RED "'),
            ('who = "Old Bear"', 'who = "old bear"'),
            ('"wand:magic_missile:3"', '{ id = "wand", spell = "magic missile", charges = 3 }'),
            ('"scroll:sleep"', '"Scroll: Sleep"'),
            ('{ id = "bite", damage = "1d8" }', '"Bite 1d8"'),
        ]
    },
}


@pytest.mark.parametrize("way", WAYS)
def test_the_sample_reads_the_same_with(way, sample, write):
    text = sample.read_text(encoding="utf-8")
    assert WAYS[way](text) != text.encode()
    assert load_scenario(write(WAYS[way](text), sample.name)) == load_scenario(sample)


@pytest.mark.parametrize(
    "typed", [r"tombs\forêt.tmx", r"tombs\\forêt.tmx", "TOMBS/Forêt.TMX", "tombs/fore\u0302t.tmx"]
)
def test_a_map_is_found_whatever_its_slashes_case_and_accents(typed, tiled, write):
    path = tiled(name="tombs/forêt.tmx")
    assert path.samefile(load_scenario(write(f'map = "{typed}"')).field.map)


@pytest.mark.parametrize("title", ["é", "Ñ ÀÉÎ", "30′ ×½", "Łódź", "Брод", "龍の門", "Team 🔴"])
def test_utf_8_is_never_taken_for_windows_1252(title, write):
    for rows in range(1, 12):
        grid = "\n".join([".,~*=#%" * rows] * rows)
        assert read_toml(write(f'title = "{title}"\ngrid = """\n{grid}"""'))["title"] == title


def test_quotes_and_backslashes_within_text_are_left_alone(duel):
    scenario = duel(top='title = "The “Ford”\\u0021" # ‘so’\nbriefing = \'map = "a\\b"\'')
    assert (scenario.title, scenario.briefing) == ("The “Ford”!", 'map = "a\\b"')


def test_an_id_may_have_accents_without_quotes(duel):
    unit = duel('creature = "Höhlenbär"\n[creature.höhlenbär]\nlevel = 5').units[1]
    assert (unit.id, unit.title, unit.level) == ("höhlenbär", "Höhlenbär", 5)


def test_text_loses_what_would_command_a_terminal(duel):
    assert duel(top='title = "[b]A\\u001b[2J\\nB"').title == "[b]A[2J B"


@pytest.mark.parametrize("word", ["fist", "None", ""])
def test_a_creature_can_be_disarmed_and_unhorsed(duel, word):
    unit = duel(f'creature = "knight"\nweapon = "{word}"\nmount = "none"').units[1]
    assert (unit.weapon, unit.mount) == ("", "")


def test_a_wand_has_five_charges_unless_told(duel):
    assert duel('carries = "wand:web"').units[1].carries == ("wand:web:5",)


class Step(Struct):
    say: str
    mood: Literal["calm", "hard-pressed"] = "calm"
    times: Annotated[int, Meta(ge=1, le=3)] = 1
    at: tuple[int, int] | str | None = None


class Drill(Struct):
    steps: list[Step]
    scores: dict[str, float] = {}


def test_any_struct_is_read_as_forgivingly(write):
    text = 'Scores.a = "1.5"\n[[steps]]\nSay = 7\nmood = "Hard Pressed"\nat = ["1", 2]'
    data, report = read_toml(write(text)), Report()
    drill = convert(data, Drill, report.in_file("drill.toml", data))
    report.raise_errors()
    assert drill == Drill([Step("7", "hard-pressed", at=(1, 2))], {"a": 1.5})


def test_any_struct_gets_all_its_problems_with_their_lines(write, refusal):
    data = read_toml(write('[[steps]]\nsay = "a"\ntimes = 4\n[[steps]]\nsya = "b"'))
    report = Report()
    convert(data, Drill, report.in_file("drill.toml", data))
    assert refusal(report.raise_errors).splitlines() == [
        "drill.toml: line 3: 'times' is 4: make it from 1 to 3",
        "drill.toml: line 4: 'say' is missing: add it",
        "drill.toml: line 5: unknown key 'sya': did you mean 'say'?",
    ]


def test_a_comment_may_follow_the_opening_quotes_of_a_sketch(write):
    text = 'grid = """  # the yard\n# .\n. .\n"""\nheights = """ # in steps of 5\'\n01\n00\n"""'
    field = load_scenario(write(text)).field
    assert field.terrain == (("wall", "open"), ("open", "open"))
    assert field.elevation == ((0, 5), (0, 0))


def test_a_list_in_text_may_have_a_line_for_each_entry(duel):
    assert duel('carries = """\noil\ndagger,\nclub\n"""').units[1].carries == (
        "oil",
        "dagger",
        "club",
    )


def test_choices_that_share_a_word_with_the_mistake_come_first(duel, refusal):
    said = refusal(duel, 'weapon = "Two-Handed Sword"')
    assert "choose from giants_sword, great_sword, short_sword, sword, " in said
