import shutil

from msgspec.structs import replace

from game.files.paths import ASSETS
from game.files.scenarios.catalog import find_battle
from game.files.scenarios.reader import load_scenario, scenario_from
from game.files.scenarios.writer import save_scenario, scenario_text


def again(scenario, folder):
    path = folder / f"{scenario.id}.toml"
    save_scenario(scenario, path)
    return load_scenario(path)


def test_the_sample_loads_back_equal(sample, tmp_path):
    assert again(load_scenario(sample), tmp_path) == load_scenario(sample)


def test_only_what_differs_from_the_creature_is_written(duel, tmp_path):
    text = scenario_text(duel('creature = "knight"\nlevel = 5\nmount = "none"'), tmp_path)
    assert text.endswith(
        '[[unit]]\nname = "Aldric"\nside = "blue"\nat = [0, 0]\ncreature = "knight"\n'
        'level = 5\nmount = ""\n'
    )


def test_a_shipped_map_is_named_so_that_the_file_opens_anywhere(tmp_path):
    ford = load_scenario(find_battle("ford"))
    assert 'map = "shipped:greywater"' in scenario_text(ford, tmp_path)
    assert again(ford, tmp_path) == ford


def test_a_map_is_named_by_relative_path_or_sketched_if_it_is_gone(tiled, tmp_path):
    path = tiled(("Mog", 1, 1, {"side": "red", "creature": "orc"}), name="maps/field.tmx")
    scenario, folder = load_scenario(path), tmp_path / "out"
    assert 'map = "../maps/field.tmx"' in scenario_text(scenario, folder)
    assert again(scenario, folder) == scenario
    path.unlink()
    sketched = again(scenario, folder)
    assert (sketched.field.map, sketched.field.terrain) == ("", scenario.field.terrain)
    assert sketched.units == scenario.units


def test_heights_that_no_digit_spells_are_written_in_feet(tmp_path):
    scenario = scenario_from(
        {"grid": "...\n...", "elevation": [[-5, 2.5, 100], [0, 0, 0]]}, "a.toml"
    )
    assert again(scenario, tmp_path) == scenario


def test_a_file_stands_without_the_players_folder(duel, write, home, tmp_path):
    write((ASSETS / "tileset" / "shieldbreak.png").read_bytes(), "imp.png")
    rows = "[weapon.sword]\nhands = 2\n[creature.imp]\nattacks = 'sting 1d4'\n"
    write(rows + "picture = '../../imp.png'", "home/content/mine.toml")
    scenario = duel('creature = "imp"')
    save_scenario(scenario, path := tmp_path / "out" / "battle.toml")
    shutil.rmtree(home)
    assert load_scenario(path) == scenario


def test_a_file_is_not_changed_by_the_players_folder(duel, write, tmp_path):
    scenario = duel()
    write("[weapon.sword]\nhands = 2\n[creature.orc]\ndex = 12", "home/content/mine.toml")
    assert again(scenario, tmp_path / "out") == scenario


def test_a_scenario_that_would_not_open_is_not_written(duel, tmp_path, refusal):
    scenario, path = duel(), tmp_path / "out.toml"
    crowded = replace(scenario, units=tuple(replace(unit, at=(0, 0)) for unit in scenario.units))
    assert "already taken" in refusal(save_scenario, crowded, path)
    assert not path.exists()
