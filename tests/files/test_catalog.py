import subprocess
import sys

import pytest

from game.files.paths import MAPS
from game.files.scenarios.catalog import (
    find_battle,
    new_battle_path,
    player_battles,
    shipped_battles,
)
from game.files.scenarios.reader import load_scenario, require_playable


def test_the_shipped_battles_are_listed_in_order_as_they_load():
    listings = shipped_battles()
    assert listings[0].id == "ford"
    assert [listing.order for listing in listings] == sorted(listing.order for listing in listings)
    for listing in listings:
        warnings = []
        scenario = load_scenario(listing.path, warnings)
        require_playable(scenario)
        assert warnings == []
        assert (scenario.id, scenario.title) == (listing.id, listing.title)
        assert scenario.tagline == listing.tagline


def test_listing_loads_neither_the_map_reader_nor_the_screen():
    code = (
        "import sys; from game.files.scenarios.catalog import all_battles; assert all_battles();"
        "assert not {'pygame', 'pytmx', 'game.files.tiled'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=MAPS.parent)


@pytest.mark.parametrize("word", ["ford", "The Ford", "the-ford", "FORD"])
def test_a_shipped_battle_is_found_by_id_or_title(word):
    assert find_battle(word) == MAPS / "ford.toml"


@pytest.fixture
def battles(write, tiled):
    write('title = "Night Raid"\nmap = "raid.tmx"', "home/battles/raid/raid.toml")
    tiled(name="home/battles/raid/raid.tmx")
    tiled(name="home/battles/old_mill.tmx")
    write("title = ", "home/battles/broken.toml")
    write('title = "My Ford"', "home/battles/ford.toml")
    write('{"type": "tileset"}', "home/battles/tiles.json")
    write("", "home/battles/.hidden.toml")
    return write("", "home/battles/a/b/deep.toml").parents[2]


def test_the_players_battles_are_their_scenarios_and_unused_maps(battles):
    assert [(listing.id, listing.title) for listing in player_battles()] == [
        ("broken", "Broken"),
        ("ford.toml", "My Ford"),
        ("raid", "Night Raid"),
        ("old_mill", "Old mill"),
    ]
    for listing in player_battles():
        assert find_battle(listing.id) == find_battle(listing.title) == listing.path
    assert find_battle("ford") == MAPS / "ford.toml"


def test_a_path_or_a_folder_of_one_battle_is_found(battles):
    path = battles / "raid" / "raid.toml"
    assert find_battle(str(path)) == path
    assert find_battle(str(path.parent)).samefile(path)


def test_a_battle_that_is_not_found_gets_a_guess(battles, refusal):
    assert refusal(find_battle, "frod") == "unknown battle 'frod': did you mean 'ford'?"
    assert "did you mean 'broken.toml'?" in refusal(find_battle, str(battles / "borken.toml"))
    assert "is a folder" in refusal(find_battle, str(battles))
    for word in ("", "\0", "x" * 5000, "\ud800"):
        assert refusal(find_battle, word)


def test_a_new_battle_is_saved_in_the_folder_and_over_nothing(battles):
    assert new_battle_path("../Night: Raid") == battles / "night-raid.toml"
    assert new_battle_path("Broken") == battles / "broken-2.toml"
    assert new_battle_path("NUL") == battles / "my-nul.toml"
