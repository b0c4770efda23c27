"""Species, two classes and magic arms, as files name them."""

import pickle
from types import SimpleNamespace

import pytest

from game.files.content.creatures import warn_of_kit
from game.files.content.tables import shipped_content
from game.files.content.units import make_unit
from game.files.parsing.report import Report
from game.files.problems import BadInput
from game.files.saves.format import decode, encode
from game.files.scenarios.from_map import read_objects
from game.files.scenarios.reader import load_scenario, scenario_from
from game.files.scenarios.writer import save_scenario
from game.systems.battle import Battle

HERO = {
    "race": "Elf", "class": "Fighter / Magic-user", "weapon": "sword +1", "armour": "plate -1",
    "shield": "+2", "carries": ["silver dagger", "long bow +3"],
}  # fmt: skip


def duel(hero, **tables):
    units = [{"side": "blue", "at": [0, 0]} | hero, {"side": "red", "at": [2, 0]}]
    return scenario_from({"grid": "...", "unit": units} | tables)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Sword+1", "sword +1"), ("+1 Short Sword", "short_sword +1"), ("sword (+1)", "sword +1"),
        ("mace −2", "mace -2"), ("sword +0", "sword"), ("Silvered dagger", "silver dagger"),
        ("silver_dagger", "silver dagger"), ("+1 silver bill", "silver glaive +1"),
    ],
)  # fmt: skip
def test_an_arm_is_read_however_it_is_typed(typed, meant):
    unit = make_unit(shipped_content(), {"weapon": typed, "carries": [typed]})
    assert (unit.weapon, unit.carries) == (meant, (meant,))


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"weapon": "sword +10"}, "from -9 to \\+9"),
        ({"weapon": "swrod +1"}, "did you mean 'sword'"),
        ({"armour": "silver plate"}, "cannot be silver"),
        ({"carries": "oil +1"}, "cannot be magic"),
        ({"armour": "none +1"}, "cannot be magic"),
        ({"shield": "+12"}, "from -9 to 9"),
        ({"class": "fighter/fighter"}, "two different"),
        ({"class": "thief/monster"}, "two different"),
        ({"class": "fighter/thief/cleric"}, "two different"),
        ({"class": "fighter/theif"}, "'thief'"),
        ({"race": "dwarv"}, "did you mean 'dwarf'"),
        ({"race": "elf", "species": "elf"}, "keep one"),
    ],
)
def test_what_cannot_be_is_refused(keys, complaint):
    with pytest.raises(BadInput, match=complaint):
        duel(keys)


@pytest.mark.parametrize("name", ["Sword +1", "Silver dagger"])
def test_a_players_own_row_of_that_name_keeps_its_meaning(name):
    scenario = duel(
        {"weapon": name.lower(), "carries": [name.lower()]}, weapon={name: {"damage": "1d6+1"}}
    )
    unit = scenario.units[0]
    row = scenario.content.weapons[unit.weapon]
    assert (row.damage, row.bonus, row.silver, unit.carries) == ("1d6+1", 0, False, (row.id,))


def test_a_magic_weapon_follows_a_change_to_its_row():
    content = duel(HERO, weapon={"sword": {"damage": "1d8"}}).content
    assert content.weapons["sword +1"].damage == "1d8"
    assert "sword +1" not in list(content.weapons)


def test_a_plain_shield_takes_the_place_of_a_creatures_magic_one():
    tables = {"creature": {"paladin": {"shield": "+1"}}}
    keys = ({}, {"shield": True})
    assert [duel({"creature": "paladin"} | k, **tables).units[0].shield_bonus for k in keys] == [
        1,
        0,
    ]


def test_two_casting_classes_have_the_slots_of_each():
    def warned(*spells):
        report, keys = Report(), {"class": "cleric/magic_user", "level": 2, "spells": spells}
        warn_of_kit(make_unit(shipped_content(), keys), shipped_content(), report.in_file())
        return " ".join(report.warnings)

    assert not warned("sleep", "sleep", "cure_light_wounds")
    assert "room for 2 of its level 1 magic-user spells, not 3" in warned(*["sleep"] * 3)


def test_scenario_files_saves_and_other_processes_keep_it_all(tmp_path):
    scenario = duel(HERO)
    save_scenario(scenario, path := tmp_path / "elf.toml")
    saved = decode(encode(Battle(scenario), {}), "save").battle.scenario
    for again in (load_scenario(path), saved, pickle.loads(pickle.dumps(scenario))):
        assert again.units == scenario.units
        view = Battle(again).view()
        assert [part.value for part in view.armour_class(view.figures[0])] == [3, -1, 1, -2]


@pytest.mark.parametrize(("race", "species"), [("Dwarf", "dwarf"), ("orc", "human")])
def test_a_map_may_use_race_for_its_own_ends(race, species):
    placed = SimpleNamespace(
        properties={"side": "red", "race": race}, x=0, y=0, name="", label="unit", centre=(0.5, 0.5)
    )
    report = Report()
    (entry,), _ = read_objects(
        SimpleNamespace(units=[placed], items=[]), shipped_content(), report.in_file()
    )
    assert (entry.unit.species, bool(report.warnings)) == (species, species == "human")
    report.raise_errors()
