import re
from pathlib import Path

import pytest

from game.core.dice import PURPOSES
from game.core.scenario import HouseRules, Objective, Side
from game.files.content.tables import TABLES
from game.files.content.units import UNIT_KEYS
from game.files.parsing.forms import keys_of
from game.files.scenarios.reader import SCENARIO_KEYS, load_scenario, require_playable

PAGE = (Path(__file__).parents[2] / "docs" / "making-battles.md").read_text(encoding="utf-8")
BATTLE, *ADDITIONS = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("addition", ["", *ADDITIONS], ids=lambda text: text.partition("\n")[0])
def test_the_manuals_examples_load_without_a_warning(addition, write):
    warnings = []
    require_playable(load_scenario(write(BATTLE + addition), warnings))
    assert warnings == []


def test_the_manual_names_every_key():
    kinds = [HouseRules, Objective, Side, *(table.row for table in TABLES.values())]
    keys = {*SCENARIO_KEYS, *UNIT_KEYS, *PURPOSES, *(key for k in kinds for key in keys_of(k))}
    assert keys - set(re.findall(r"`\[*(\w+)", PAGE)) == set()
