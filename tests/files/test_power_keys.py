"""The keys that give monsters their powers."""

import pytest

from game.files.content.tables import shipped_content
from game.files.content.units import make_unit
from game.files.problems import BadInput
from game.files.scenarios.reader import load_scenario, scenario_from
from game.files.scenarios.stalemates import stalemates
from game.files.scenarios.writer import scenario_text


def biter(*inflicts, damage="1d4"):
    bite = {"id": "bite", "damage": damage, "inflicts": list(inflicts)}
    return make_unit(shipped_content(), {"attacks": [bite]}).attacks[0]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("poison", "poison"), ("Poison (+2)", "poison +2"), ("poison − 1", "poison -1"),
        ("poison+0", "poison"), ("DRAIN  2", "drain 2"), ("drain 2 +1", "drain 2 +1"),
        ("grab d4 + 1", "grab 1d4+1"), ("grab 2D8 both", "grab 2d8 both"),
        ("grab both", "grab both"),
    ],
)  # fmt: skip
def test_an_entry_is_read_as_people_type_it(typed, meant):
    assert biter(typed).inflicts == (meant,)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("posion", "did you mean 'poison'"), ("poison 2", '"poison +2"'), ("drain 1d4", "a number"),
        ("drain 0", "from 1"), ("grab +2", '"grab 1d4"'), ("poison +99", "to +20"),
        ("2 drain", "as in"), ("grab 0d4", "as in"), ("fear both", "more than 'fear' takes"),
    ],
)  # fmt: skip
def test_a_bad_entry_is_named_with_its_mend(typed, said):
    with pytest.raises(BadInput) as error:
        biter(typed)
    assert said in str(error.value)


def test_an_attack_with_no_damage_needs_an_effect():
    assert biter("poison", damage="None").damage == ""
    with pytest.raises(BadInput, match="does nothing"):
        biter(damage="none")


@pytest.mark.parametrize(
    "keys", [{"immune": ["frost"]}, {"resists": ["poison"]}, {"fly": -5}, {"swim": 9000}]
)
def test_other_bad_values_are_refused(keys):
    with pytest.raises(BadInput):
        make_unit(shipped_content(), keys)


def test_a_written_scenario_keeps_them_all(tmp_path):
    horror = {
        "fly": "60'", "swim": 20, "climb": 10, "powers": ["gaze"],
        "immune": "Cold, plain weapons, sleep, poison", "resists": ["silver-weapons"],
        "attacks": [
            {"id": "touch", "damage": "none", "inflicts": "drain 2, poison +2", "to_hit": 2},
            {"id": "bite", "routine": 2, "silver": True, "bonus": 1},
        ],
    }  # fmt: skip
    gaze = {"effect": "afflict", "range": 30, "inflicts": ["petrify"], "at_will": True}
    units = [{"side": "a", "at": [0, 0], "creature": "horror"}, {"side": "b", "at": [1, 0]}]
    scenario = scenario_from(
        {"grid": "..", "creature": {"horror": horror}, "spell": {"gaze": gaze}, "unit": units}
    )
    assert scenario.units[0].immune == ("cold", "plain_weapons", "sleep", "poison")
    path = tmp_path / "battle.toml"
    path.write_text(scenario_text(scenario, tmp_path), encoding="utf-8")
    again = load_scenario(path)
    assert (again.units, again.content) == (scenario.units, scenario.content)


@pytest.mark.parametrize(
    ("keys", "warned"), [({}, True), ({"fly": 30}, False), ({"swim": 30}, False)]
)
def test_a_river_parts_only_those_who_walk(keys, warned):
    units = [{"side": "a", "at": [0, 0]} | keys, {"side": "b", "at": [3, 0]}]
    assert bool(list(stalemates(scenario_from({"grid": ".==.", "unit": units})))) == warned
