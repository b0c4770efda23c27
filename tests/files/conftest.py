import textwrap
from pathlib import Path

import pytest

from game.files.problems import BadInput
from game.files.scenarios.reader import load_scenario

DUEL = """
grid = '''
......
....#.
......
......
'''

[[unit]]
side = "red"
at = [5, 0]
creature = "orc"

[[unit]]
name = "Aldric"
side = "blue"
at = [0, 0]
"""


@pytest.fixture
def sample():
    return Path(__file__).parent.parent / "samples" / "scenario-v1.toml"


@pytest.fixture
def write(tmp_path):
    def write(text, name="battle.toml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        return path

    return write


@pytest.fixture
def duel(write):
    """Loads Aldric and an orc. `more` goes on from Aldric's keys, and `top` comes first."""

    def duel(more="", top="", warnings=None):
        return load_scenario(write(top + DUEL + textwrap.dedent(more)), warnings)

    return duel


@pytest.fixture
def refusal():
    def refusal(function, *arguments, **keywords):
        with pytest.raises(BadInput) as caught:
            function(*arguments, **keywords)
        return str(caught.value)

    return refusal


@pytest.fixture
def tiled(write):
    """Writes an open 8x6 map. An object is (name, column, row, properties[, side[, class]])."""

    def tiled(*objects, name="field.tmx"):
        def xml(number, label, x, y, properties, side=1, role="unit"):
            kinds = {bool: "bool", int: "int", float: "float", str: "string"}
            facts = "".join(
                f'<property name="{key}" type="{kinds[type(value)]}" value="{value}"/>'
                for key, value in properties.items()
            )
            return (
                f'<object id="{number}" name="{label}" type="{role}" x="{x * 32}" y="{y * 32}"'
                f' width="{side * 32}" height="{side * 32}"><properties>{facts}</properties>'
                "</object>"
            )

        things = "".join(xml(number, *thing) for number, thing in enumerate(objects, 1))
        return write(
            '<map orientation="orthogonal" width="8" height="6" tilewidth="32" tileheight="32">'
            f'<objectgroup name="units">{things}</objectgroup></map>',
            name,
        )

    return tiled
