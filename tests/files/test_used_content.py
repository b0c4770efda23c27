"""A saved scenario takes along the player's own rows that it needs, and no others."""

import shutil

from game.files.content.tables import content_folder
from game.files.scenarios.reader import load_scenario
from game.files.scenarios.writer import save_scenario

OWN = """
[weapon.kris]
damage = "1d4+1"
[weapon.whip]
damage = "1d2"
[weapon.sword]
damage = "1d10"
[weapon.pike]
damage = "1d12"
[weapon.goad]
damage = "1d3"
[creature.raider]
weapon = "kris"
carries = ["sword"]
[creature.diarist]
weapon = "whip"
[manoeuvre.trip]
effects = ["prone"]
"""
BATTLE = """
grid = "......"
unit = [
    { creature = "raider", side = "blue", at = [0, 0] },
    { creature = "ogre", side = "red", at = [3, 0] },
]
[creature.reserve]
weapon = "goad"
"""


def test_unused_rows_of_the_players_stay_at_home_and_the_file_plays_without_them(tmp_path):
    content_folder().mkdir(parents=True, exist_ok=True)
    (content_folder() / "mine.toml").write_text(OWN, encoding="utf-8")
    (path := tmp_path / "raid.toml").write_text(BATTLE, encoding="utf-8")
    before = load_scenario(path)
    save_scenario(before, path)
    assert load_scenario(path) == before
    assert not any(word in path.read_text(encoding="utf-8") for word in ("diarist", "whip"))
    shutil.rmtree(content_folder())
    after = load_scenario(path)
    assert after.units == before.units and "trip" in after.content.manoeuvres
    assert after.content.creatures["reserve"] == before.content.creatures["reserve"]
    for weapon in ("kris", "sword", "pike", "goad"):
        assert after.content.weapons[weapon] == before.content.weapons[weapon]
