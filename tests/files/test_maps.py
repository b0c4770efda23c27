from game.core.scenario import GroundItem
from game.files.scenarios.reader import load_scenario

ORC = {"side": "red", "creature": "orc"}


def test_a_bare_map_is_a_battle_named_after_its_file(tiled):
    kit = {"side": "Blue", "Level": "3", "shield": True, "carries": "Short Sword, oil", "hp": 9}
    warnings = []
    path = tiled(("Aldric", 1, 1, kit), ("", 5, 2, ORC), name="goblin-hill.tmx")
    scenario = load_scenario(path, warnings)
    aldric, orc = scenario.units
    assert (scenario.id, scenario.title, warnings) == ("goblin-hill", "Goblin hill", [])
    assert (aldric.side, aldric.at, aldric.level, aldric.hp) == ("blue", (1, 1), 3, "9")
    assert (aldric.shield, aldric.carries) == (True, ("short_sword", "oil"))
    assert (orc.name, orc.at) == ("Orc", (5, 2))


def test_a_maps_units_use_the_scenarios_content_and_join_its_units(tiled, write):
    tiled(("Imp", 1, 1, {"side": "red", "creature": "imp"}), ("barrel", 2, 2, {}, 1, "item"))
    text = 'map = "field.tmx"\n[creature.imp]\nlevel = 2\n[[unit]]\nside = "blue"\nat = [0, 0]'
    scenario = load_scenario(write(text))
    assert [(unit.name, unit.level) for unit in scenario.units] == [("Imp", 2), ("Fighter", 1)]
    assert scenario.items == (GroundItem("barrel", (2, 2)),)
    alone = load_scenario(write("map_units = false\n" + text))
    assert (len(alone.units), alone.items) == (1, ())


def test_copies_of_an_object_are_numbered_with_a_warning(tiled):
    warnings = []
    scenario = load_scenario(tiled(("Mog", 1, 1, ORC), ("Mog", 2, 1, ORC)), warnings)
    assert [unit.name for unit in scenario.units] == ["Mog 1", "Mog 2"]
    assert "several units are called 'Mog'" in warnings[0]


def test_a_large_creature_covers_the_squares_that_its_object_does(tiled):
    dragon = {"side": "red", "creature": "dragon"}
    scenario = load_scenario(
        tiled(("A", 1, 1, dragon, 2), ("B", 4, 1, dragon), ("C", 5.9, 4, dragon, 2))
    )
    assert [unit.at for unit in scenario.units] == [(1, 1), (4, 1), (6, 4)]


def test_other_properties_are_ignored_and_near_misses_warned_of(tiled):
    warnings = []
    extras = {"wepon": "pike", "story": "long", "id": 7, "morale": 0.75}
    path = tiled(("Mog", 1, 1, ORC | extras), ("Al", 0, 0, ORC | {"side": "blue"}))
    mog = load_scenario(path, warnings).units[0]
    assert (mog.id, mog.weapon, mog.morale) == ("orc", "battle_axe", "standard")
    assert len(warnings) == 2
    assert "did you mean 'weapon'?" in warnings[0]
    assert "'morale' is 0.75" in warnings[1]


def test_a_maps_mistakes_name_the_map_and_the_object(tiled, write, refusal):
    tiled(("Mog", 1, 1, {"creature": "orc"}), ("Ug", 2, 1, ORC | {"weapon": "swrod"}))
    lines = refusal(load_scenario, write('map = "field.tmx"\nlight = "noon"')).splitlines()
    assert "battle.toml: line 2" in lines[0]
    assert "field.tmx: object 1 'Mog' in layer 'units': 'side' is missing" in lines[1]
    assert "field.tmx: object 2 'Ug' in layer 'units': unknown weapon" in lines[2]


def test_an_object_with_only_a_side_is_a_plain_fighter(tiled):
    mog, _ = load_scenario(tiled(("Mog", 1, 1, {"side": "blue"}), ("Ug", 2, 1, ORC))).units
    assert (mog.id, mog.class_) == ("", "fighter")


def test_a_misspelt_map_gets_a_guess(tiled, write, refusal):
    tiled()
    assert "did you mean 'field.tmx'?" in refusal(load_scenario, write('map = "feild.tmx"'))


def test_a_missing_map_is_not_also_blamed_on_what_names_its_units(write, refusal):
    text = """
        map = "gone.tmx"
        rules.surprise = "red"
        objective = { side = "blue", kind = "fell", who = "Mog" }
        """
    assert len(refusal(load_scenario, write(text)).splitlines()) == 1
