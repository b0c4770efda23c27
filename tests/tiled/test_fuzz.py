"""Any file at all gives a map that can be drawn, or BadInput. Set FUZZ_ROUNDS to try harder."""

import json
import os
import random
import re
import shutil

import pygame

from game.files.problems import BadInput
from game.files.tiled import read_map
from game.ui.tiled_art import TiledArt
from tests.tiled.making import SAMPLES

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "400"))
WORDS = [
    *["", " ", "0", "1", "-1", "2", "0.5", "-33.3", "255", "4000", "1e-300", "1e308", "nan", "inf"],
    *[
        "4294967295",
        "-4294967295",
        "2147483649",
        "9" * 5000,
        "²",
        "é",
        ".",
        "..",
        "a" * 300,
        "#f00",
    ],
    *[
        "true",
        "unit",
        "class",
        "list",
        "file",
        "int",
        "base64",
        "zstd",
        "grid",
        "center",
        "map.tmx",
    ],
]
KEYS = [
    *["x", "y", "width", "height", "offsetx", "offsety", "rotation", "gid", "opacity", "visible"],
    *["tintcolor", "trans", "type", "template", "source", "margin", "spacing", "infinite"],
    *["repeatx", "repeaty", "propertytype", "tilerendersize", "objectalignment", "compression"],
]
VALUES = [*WORDS, None, True, -1, 1.5, 1e999, 2**70, [], [[]], [1], {}, {"a": {}}, "\0", "\ud800"]


def mutated_json(data, dice):
    spots, waiting = [], [data]
    while waiting:
        node = waiting.pop()
        for key in node if isinstance(node, dict) else range(min(len(node), 6)):
            spots.append((node, key))
            if isinstance(node[key], dict | list):
                waiting.append(node[key])
    node, key = dice.choice(spots)
    if isinstance(node, dict) and dice.random() < 0.3:
        key = dice.choice(KEYS)
    node[key] = dice.choice(VALUES)
    return json.dumps(data).encode()


def mutated(data, dice, first):
    if first and data.startswith(b"{") and dice.random() < 0.9:
        return mutated_json(json.loads(data), dice)
    word, key = dice.choice(WORDS), dice.choice(KEYS)
    pattern, new = dice.choice(
        [
            *[(rb'(?<==")[^"]*', word)] * 4,
            *[(rb"(?=/?>)", f' {key}="{word}"')] * 4,
            (rb' \w+="[^"]*"', ""),
            (rb"<[^<>]*/>", ""),
            (rb"\d+", word),
            (rb"(?s).{1,8}", chr(dice.randrange(256))),
        ]
    )
    if not (found := list(re.finditer(pattern, data))):
        return data[: dice.randrange(len(data) + 1)]
    start, end = dice.choice(found).span()
    return data[:start] + new.encode() + data[end:]


def test_a_mutated_map_is_read_or_refused_and_never_crashes(tmp_path):
    samples = shutil.copytree(SAMPLES, tmp_path / "samples")
    maps = sorted(samples.glob("valid/*/map.tm?"))
    screen, read = pygame.Surface((120, 90)), 0
    for seed in range(ROUNDS):
        dice = random.Random(seed)
        path = dice.choice(maps)
        victim = dice.choice(sorted(file for file in path.parent.rglob("*") if file.is_file()))
        data = original = victim.read_bytes()
        for turn in range(dice.choice([1, 1, 2, 4])):
            data = mutated(data, dice, first=not turn)
        victim.write_bytes(data)
        try:
            field = read_map(path)
            TiledArt(field).draw(screen, (-9, -9), dice.choice([3, 32, 90]), dice.random())
            assert [len(row) for row in field.terrain] == [field.width] * field.height
            read += 1
        except BadInput as error:
            assert error.problems and str(error).encode("utf-8"), seed
        except Exception as error:
            raise AssertionError(f"seed {seed} crashes on {victim}") from error
        victim.write_bytes(original)
    assert ROUNDS / 5 < read < ROUNDS * 4 / 5
