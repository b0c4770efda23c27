import pytest
from msgspec.structs import replace

from game.core.content import Content
from game.files.content.characters import delete_character, save_character, saved_characters
from game.files.content.tables import TABLES, extend_content, player_content, shipped_content
from game.files.content.units import make_unit
from game.files.parsing.report import Report
from game.files.parsing.toml import read_toml
from game.files.paths import ASSETS
from game.files.scenarios.reader import scenario_from


def test_the_shipped_tables_pass_the_checks_that_a_players_do():
    report = Report()
    tables = {path: read_toml(path) for path in (ASSETS / "tables").glob("*.toml")}
    sources = [(data, report.in_file(str(path), data)) for path, data in tables.items()]
    content = extend_content(Content(**{table.field: {} for table in TABLES.values()}), sources)
    report.raise_errors()
    assert report.warnings == []
    assert content == shipped_content()


def test_a_row_is_overridden_field_by_field_and_only_for_that_battle(duel):
    before = shipped_content().creatures["orc"]
    scenario = duel("[creature.Orc]\nlevel = 3")
    assert scenario.content.creatures["orc"] == replace(before, level=3)
    assert scenario.units[0].level == 3
    assert duel().units[0].level == 1


def test_like_copies_a_row_even_one_further_down(duel):
    rows = duel(
        """
        [character.king]
        like = "chief"
        undead = true
        [creature.chief]
        like = "orc"
        level = 4
        """
    ).content.creatures
    king = rows["king"]
    assert (king.title, king.level, king.weapon, king.look) == ("King", 4, "battle_axe", "orc")
    assert (king.traits, rows["chief"].traits) == (("humanoid", "undead"), ("humanoid",))


@pytest.mark.parametrize(
    ("keys", "made"),
    [
        ('attacks = "bite 1d6, claw 1d4"', ("monster", (), "standard")),
        ('class = "monster"\nweapon = "spear"', ("monster", ("humanoid",), "standard")),
        ('class = "monster"\nundead = true', ("monster", ("undead",), "standard")),
        ('weapon = "spear"', ("fighter", ("humanoid",), "hero")),
    ],
)
def test_a_new_creature_gets_defaults_that_suit_it(duel, keys, made):
    row = duel(f"[creature.bog_thing]\n{keys}").content.creatures["bog_thing"]
    assert (row.title, row.class_, row.traits, row.morale) == ("Bog thing", *made)


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ('[weapon.x]\ndamge = "1d6"', "did you mean 'damage'?"),
        ('[weapon.x]\ndamage = "100d1000"', "use fewer"),
        ("[weapon.x]\nhands = 3", "from 1 to 2"),
        ("[weapon.x]\nreach = 2", "give it in feet"),
        ("[weapon.x]\nranges = [1, 2, 3]", "'missile' is missing"),
        ('[weapon.x]\nmissile = "hurled"\nranges = [30, 20, 10]', "three rising distances"),
        ('[weapon.x]\nmissile = "bow"\nranges = "10/20/30"', "'ammunition' is missing"),
        ('[weapon.sling]\nammunition = "oil"', "choose from arrow, bolt, stone"),
        ("[weapon.light_crossbow]\nreload = 0", "'reload' is missing"),
        ("[weapon.fist]\nweaponless = false", "keep it weaponless"),
        ('[weapon.x]\nlike = "swrod"', "did you mean 'sword'?"),
        ('[weapon.x]\nlike = "y"\n[weapon.y]\nlike = "x"', "in a circle"),
        ('[[weapon]]\nid = "x"', "[weapon.my_weapon]"),
        ('[weapon]\ndamage = "1d6"', "[weapon.my_weapon]"),
        ('[weapon."?"]', "cannot be an id"),
        ('[gear.x]\nuse = "potion"', "needs 'heals'"),
        ("[gear.arrow]\nquiver = 0", "from 1 to 999"),
        ("[gear.sword]", "a weapon already"),
        ("[armour.x]\nac = 50", "from -20 to 20"),
        ("[class.x]\nbase_number = []", "rows of [first level, value]"),
        ("[class.x]\nbase_number = [[4, 17], [1, 19]]", "rising levels"),
        ("[class.x]\nhit_die = 0", "from 1 to 100"),
        ('[spell.x]\ndice = "1d6"', "needs a 'shape'"),
        ('[spell.x]\neffect = "heal"', "needs 'dice'"),
        ('[spell.x]\neffect = "ward"', "needs 'ac'"),
        ('[spell.x]\neffect = "missiles"\ndice = 1', "three rising distances"),
        ("[spell.sleep]\ncounts = []", "needs 'counts'"),
        ('[spell.sleep]\ncounts = "d100, d99, d98"', "fewer or smaller dice"),
        ('[spell.magic_missile]\ndice = "2d4"\ndice_per_level = true', "just one die"),
        ("[spell.web]\nwidth = 0", "a 'width'"),
        ('[spell.fire_ball]\ndice = "9d9"', "use fewer"),
        ("[spell.bless]\nlevels = { clerc = 1 }", "did you mean 'cleric'?"),
        ("[manoeuvre.x]", "does nothing"),
        ('[manoeuvre.barrel]\nneeds = "keg"', "unknown item 'keg'"),
        ('[morale.x]\ndice = "lots"', "not a number or dice"),
        ('[creature.x]\nattacks = [{ damage = "1d6" }]', "needs an id"),
        ('[creature.x]\nattacks = [{ id = "a", damage = "d" }]', "not a number or dice"),
        ('[creature.x]\npowers = ["breth"]', "did you mean 'breath'?"),
        ('[creature.x]\npicture = "gone.png"', "is not there"),
        ('[creature.x]\npicture = "battle.toml"', "'battle.toml': "),
        ("[creature.heavy_warhorse]\ntraits = []", "creature 'knight': 'heavy_warhorse' cannot be"),
    ],
)
def test_content_that_would_upset_a_battle_is_refused(duel, refusal, row, said):
    assert said in refusal(duel, row)


def test_the_players_folder_serves_their_battles_but_not_lessons(duel, write):
    write("[weapon.sword]\ndamage = '1d8'\nhands = 2", "home/content/a.toml")
    write(
        "[weapon.sword]\ndamage = '1d10'\n[creature.imp]\npicture = 'imp.png'",
        "home/content/b.toml",
    )
    picture = write((ASSETS / "tileset" / "shieldbreak.png").read_bytes(), "home/content/imp.png")
    scenario = duel('creature = "imp"')
    sword = scenario.content.weapons["sword"]
    assert (sword.damage, sword.hands) == ("1d10", 2)
    assert picture.samefile(scenario.units[1].picture)
    assert scenario_from({"grid": "."}).content == shipped_content()


def test_every_bad_file_in_the_players_folder_is_named(write, refusal):
    write("[weapon.x", "home/content/a.toml")
    write("\n[creature.x]\nweapon = 'swrod'", "home/content/b.toml")
    first, second = refusal(player_content).splitlines()
    assert "a.toml: line 1" in first
    assert "b.toml: line 3, creature 'x': unknown weapon 'swrod'" in second


def hero(name, **more):
    return make_unit(player_content(), {"name": name, "creature": "knight", "level": 7} | more)


def test_a_character_is_saved_replaced_fielded_and_deleted(duel, refusal):
    save_character(hero("Zoë", str=17))
    saved = save_character(hero("Zoë", str=18, carries=["scroll:sleep"]))
    assert saved_characters() == [saved] == [player_content().creatures["zoë"]]
    unit = duel('creature = "Zoë"').units[1]
    assert (unit.level, unit.str_, unit.carries, unit.look) == (7, 18, ("scroll:sleep",), "knight")
    delete_character(saved.id)
    assert saved_characters() == []
    assert "unknown saved character" in refusal(delete_character, "orc")


def test_a_characters_name_is_never_a_path_nor_another_rows_id(home, tmp_path):
    names = ["../../up", "/etc/x", "C:\\x", "con", "Orc", "None", "?", "!", "龍" * 60, 'a"\nb']
    saved = [save_character(hero(name)) for name in names]
    assert [path.parent for path in tmp_path.rglob("*.toml")] == [home / "content"] * len(names)
    assert set(saved_characters()) == set(saved)
    assert player_content().creatures["orc"] == shipped_content().creatures["orc"]


def test_a_character_who_needs_a_scenarios_own_weapon_is_not_saved(duel, refusal):
    unit = duel('weapon = "zweihander"\n[weapon.zweihander]').units[1]
    assert "unknown weapon 'zweihander'" in refusal(save_character, unit)
    assert player_content() == shipped_content()
