"""What is too large is refused before it is allocated."""

import base64
import json
import os
import struct
import tracemalloc
import zlib

import pytest
import zstandard

from game.files.parsing import limits
from game.files.tiled import read_map
from tests.tiled.making import WALL, layer, objects, packed, refusal, thing, tileset, tmx


def frugal_refusal(path):
    tracemalloc.start()
    try:
        message = refusal(path)
        assert tracemalloc.get_traced_memory()[1] < 4 * 2**20
    finally:
        tracemalloc.stop()
    return message


def chunks(*corners):
    each = "".join(f'<chunk x="{x}" y="{y}" width="1" height="1">1</chunk>' for x, y in corners)
    return f'<layer><data encoding="csv">{each}</data></layer>'


def test_the_largest_map_is_read_and_a_larger_refused(tmp_path):
    side = limits.MAP_SIDE
    body = layer({(side - 1, side - 1): WALL}, (side, side))
    assert read_map(tmx(tmp_path, body, width=side, height=side)).terrain[-1][-1] == "wall"
    assert "257×4 squares" in frugal_refusal(tmx(tmp_path, "", width=side + 1))


@pytest.mark.parametrize(
    "body", [chunks((0, 0), (10**9, 10**9)), chunks((0, 0)) + chunks((-(10**9), 0))]
)
def test_an_infinite_map_with_tiles_far_apart_is_refused(tmp_path, body):
    assert "far from the rest" in frugal_refusal(tmx(tmp_path, body, infinite=1))


@pytest.mark.parametrize(("name", "pack"), [("zlib", zlib.compress), ("zstd", zstandard.compress)])
def test_a_layer_is_never_unpacked_past_its_size(tmp_path, name, pack):
    bomb = base64.b64encode(pack(bytes(20 * 2**20))).decode()
    data = f'<data encoding="base64" compression="{name}">{bomb}</data>'
    assert "more than 16 tiles" in frugal_refusal(tmx(tmp_path, f"<layer>{data}</layer>"))
    vast = f'<layer width="99999" height="99999">{data}</layer>'
    assert "squares in its tile layers" in frugal_refusal(tmx(tmp_path, vast))


def test_the_squares_of_all_layers_are_counted_together(tmp_path):
    data = (
        f'<data encoding="base64" compression="zlib">{packed([0] * 256**2, zlib.compress)}</data>'
    )
    path = tmx(tmp_path, f"<layer>{data}</layer>" * 41, width=256, height=256)
    assert "squares in its tile layers" in frugal_refusal(path)


def test_a_vast_picture_is_refused_from_its_header(tmp_path):
    path = tmp_path / "vast.png"
    header = b"IHDR" + struct.pack(">IIB4x", 50_000, 50_000, 8)
    checksum = struct.pack(">I", zlib.crc32(header))
    path.write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + checksum + b"\0\0\0\0IDAT")
    assert "50,000×50,000 pixels" in frugal_refusal(tmx(tmp_path, "", tileset(image=path)))


def test_a_vast_file_is_refused_unread(tmp_path):
    path = tmp_path / "vast.tmx"
    with path.open("wb") as stream:
        stream.truncate(limits.MAP_BYTES + 1)
    assert "larger than the limit of 32 MB" in frugal_refusal(path)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<objectgroup/>" * 501, "500 layers"),
        (objects("<object/>" * 10_001), "10,000 objects"),
        (objects(thing(type="unit") * 501), "500 units"),
        ("<group>" * 5000 + "</group>" * 5000, "nested more than 32"),
        (
            '<properties><property type="class">' * 2000 + "</property></properties>" * 2000,
            "nested more than 32",
        ),
    ],
    ids=["layers", "objects", "units", "groups", "properties"],
)
def test_counts_and_depths_are_limited(tmp_path, body, words):
    assert words in refusal(tmx(tmp_path, body))


def test_endlessly_nested_json_is_refused(tmp_path):
    path = tmp_path / "map.tmj"
    path.write_text('{"layers":' + "[" * 100_000, encoding="utf-8")
    assert "nested too deep" in refusal(path)


def test_a_class_that_holds_itself_is_refused(tmp_path):
    member = {"name": "again", "type": "class", "propertyType": "unit", "value": {}}
    project = {"propertyTypes": [{"type": "class", "name": "unit", "members": [member]}]}
    (tmp_path / "a.tiled-project").write_text(json.dumps(project), encoding="utf-8")
    assert "nested more than 32" in refusal(tmx(tmp_path, objects(thing(type="unit"))))


def test_templates_built_on_each_other_are_refused(tmp_path):
    for name, other in ("ab", "ba"):
        text = f"<template>{thing(template=f'{other}.tx')}</template>"
        (tmp_path / f"{name}.tx").write_text(text, encoding="utf-8")
    assert "built on itself" in refusal(tmx(tmp_path, objects(thing(template="a.tx"))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_xml_entities_are_refused(tmp_path, encoding):
    path = tmp_path / "map.tmx"
    path.write_text('<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', encoding=encoding)
    assert "XML entities" in refusal(path)


def test_a_folder_is_not_opened_as_a_map(tmp_path):
    assert "not a file" in refusal(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_never_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for tilesets in ('<tileset source="pipe"/>', tileset(image="pipe")):
        assert "not a file" in refusal(tmx(tmp_path, "", tilesets))
