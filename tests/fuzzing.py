"""Ways to spoil a file or its data. SHIELDBREAK_FUZZ=50 has a test try fifty times as many."""

import copy
import datetime
import os

TIMES = int(os.environ.get("SHIELDBREAK_FUZZ", "1"))
VALUES = [
    0, 1, 2, 5, 10, -1, 99, 10**6, 16**5000, 0.5, 3.0, float("nan"), float("inf"), True, False,
    "", " ", "none", "0", "1d6", "2d6-20", "100d1000", "d", "-3", "30'", "orc", "sword", "red",
    "roll", "hold", "escape", "Aldric", "large", "horse", "bow", "heal", "line", "wand:web:0",
    "wand::", "scroll:sleep:2", ":", ",", "a,b", "1,2", "_", "İß", "x" * 70, "x" * 20_000, "\0",
    "a\nb", '"\\', "..", "shipped:", "[red]", [], [[]], [0, 0], [3, 4], [1, 1, 2, 2], [5, 10, 15],
    [[1, 2]], ["", ""], [{}], {}, {"": {}}, {"id": "wand"}, {"x": {"like": "x"}},
    datetime.date(2000, 1, 1),
]  # fmt: skip
# Those that JSON can hold.
JSON_VALUES = [None, 10**30, *(v for v in VALUES if v != 16**5000 and type(v) is not datetime.date)]
_SCRAPS = [b"", *(bytes([byte]) for byte in b"\"'[]{}=,.#\\\n\r \0\xff-9"), b'"""', "“".encode()]


def mutate(data, rng, keys, values=VALUES):
    """Removes, changes or adds one value, anywhere in `data`. A new one has one of `keys`."""
    holders, pending = [], [data]
    while pending:
        holders.append(holder := pending.pop())
        members = holder.values() if isinstance(holder, dict) else holder
        pending += [member for member in members if isinstance(member, dict | list)]
    holder, value = rng.choice(holders), copy.deepcopy(rng.choice(values))
    places = list(holder) if isinstance(holder, dict) else range(len(holder))
    if places and rng.random() < 0.2:
        del holder[rng.choice(places)]
    elif places and rng.random() < 0.6:
        holder[rng.choice(places)] = value
    elif isinstance(holder, dict):
        holder[rng.choice(keys)] = value
    else:
        holder.append(value)


def damaged(data, rng):
    """The bytes, with up to three runs of them cut out or written over."""
    raw = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(raw) + 1)
        raw[at : at + rng.choice([0, 0, 1, 1, 30])] = rng.choice(_SCRAPS)
    return bytes(raw)


def check_refusal(error):
    assert error.problems
    assert all(problem.message and len(problem.message) < 400 for problem in error.problems)
    assert all(problem.message.isprintable() for problem in error.problems)
