"""A rough, fast copy of the battle in C++, for fitting the evaluation. The game never uses it.

The engine plays about a battle a second, and the fit needs hundreds of thousands. The surrogate
takes every chance, damage and worth from the engine, and keeps only the shape of a round.
"""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.ai.evaluation import PENDING
from game.ai.features import FEATURES
from game.ai.lanes import shadows
from tools.surrogate.setups import SETUP, tables
from tools.surrogate.tables import PAIR

RECORD = np.dtype(
    [
        ("battle", "i"), ("first", "i"), ("counts", "i", 2), ("chance", "f"),
        ("pending", "f", len(PENDING)), ("luck", "f", 3), ("later", "f"),
    ]
)  # fmt: skip
OUTCOME = np.dtype([("result", "f"), ("rounds", "f"), ("luck", "f")])
RIVALS = 4  # moves compared at once, whose records follow each other
_MOVES, _ROWS = 160, 1800  # room for each battle, on average


class Played(NamedTuple):
    """Everything is from blue's side. A result is NaN if the battle was broken off."""

    outcomes: np.ndarray
    moves: np.ndarray
    features: np.ndarray  # a row for each figure of each move, from its `first`: blue's, then red's


class _Tables(ctypes.Structure):
    _fields_ = [("count", ctypes.c_int), *((name, ctypes.c_void_p) for name in "abc")]


class _Records(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_int) for name in ("moves", "rows", "most_moves", "most_rows")),
        *((name, ctypes.c_void_p) for name in ("records", "features")),
    ]


@cache
def _library():
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("play.cpp"), f"{folder}/surrogate.so"
        flags = ["-std=c++17", "-O3", "-march=native", "-fno-math-errno", "-shared", "-fPIC"]
        subprocess.run(["g++", *flags, "-Wno-psabi", source, "-o", built], check=True)
        return ctypes.CDLL(built)


def play(setups, blue, red, *, recording=True):
    """`blue` and `red` are their evaluations."""
    nets = [np.concatenate([each.ravel() for each in net]).astype("f") for net in (blue, red)]
    stances, pairs, sizes = tables().stances, tables().pairs, (ctypes.c_int * 6)()
    _library().sizes(sizes)
    ours = stances[0].nbytes, PAIR.itemsize, nets[0].nbytes, SETUP.itemsize, RECORD.itemsize
    assert list(sizes) == [*ours, len(shadows())], "the surrogate's layouts are out of date"
    room = len(setups) * recording
    outcomes, moves = np.zeros(len(setups), OUTCOME), np.zeros(room * _MOVES, RECORD)
    features = np.empty((room * _ROWS, len(FEATURES)), "f")
    given = _Tables(len(stances), *(each.ctypes.data for each in (stances, pairs, shadows())))
    out = _Records(0, 0, len(moves), len(features), moves.ctypes.data, features.ctypes.data)
    _library().play(
        ctypes.byref(given), nets[0].ctypes, nets[1].ctypes, len(setups), setups.ctypes,
        outcomes.ctypes, ctypes.byref(out),
    )  # fmt: skip
    return Played(outcomes, moves[: out.moves], features[: out.rows])
