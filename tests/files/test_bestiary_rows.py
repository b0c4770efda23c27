"""The shipped monsters, and players' rows that share their ids."""

import pytest
from msgspec.structs import replace

from game.core.content import Creature, WeaponKind
from game.files.content.characters import saved_characters
from game.files.content.tables import content_folder, player_content, shipped_content
from game.files.scenarios.catalog import find_battle
from game.files.scenarios.reader import load_scenario
from game.files.scenarios.writer import save_scenario

SHIPPED = shipped_content().creatures
WIGHT = '[creature.wight]\nlevel = 2\nattacks = ["claw 1d4"]\n'
TITLED = '[creature.barrow]\ntitle = "Wight"\nlevel = 2\n'
COPY = '[creature.elder]\nlike = "wight"\ntitle = "Wight"\nlevel = 6\n'
HIS_WIGHT = Creature(
    "wight", "Wight", class_="monster", level=2, morale="standard", traits=(),
    attacks=(WeaponKind("claw", damage="1d4"),),
)  # fmt: skip


def keep(text, name="mine.toml"):
    content_folder().mkdir(parents=True, exist_ok=True)
    (content_folder() / name).write_text(text, encoding="utf-8")


def test_there_are_sixty_monsters_and_each_creature_has_its_own_tactics():
    monsters = [k for k in SHIPPED.values() if k.class_ == "monster" and "horse" not in k.traits]
    assert len(monsters) >= 60
    assert len({kind.tactics for kind in SHIPPED.values()} - {""}) == len(SHIPPED)


def test_a_players_wight_owes_nothing_to_the_games(duel):
    assert duel(WIGHT).content.creatures["wight"] == HIS_WIGHT


@pytest.mark.parametrize("word", ["Wight", "wight"])
def test_a_row_of_his_that_is_only_titled_wight_is_the_one_meant(duel, word):
    scenario = duel(f'creature = "{word}"\n{TITLED}[creature.king]\nlike = "{word}"')
    assert (scenario.units[1].id, scenario.units[1].level) == ("barrow", 2)
    assert scenario.content.creatures["king"].level == 2


def test_his_spell_and_weapon_are_meant_by_their_titles_and_aliases_too(duel):
    keep('[spell.quicken]\ntitle = "Haste"\nlike = "bless"')
    keep('[weapon.cleaver]\nlike = "sword"\naliases = ["giant\'s axe"]', "more.toml")
    unit = duel('powers = ["haste"]\nweapon = "Giant\'s axe"').units[1]
    assert (unit.powers, unit.weapon) == (("quicken",), "cleaver")


def test_a_copy_of_the_games_wight_may_share_its_title(duel):
    assert duel(f'creature = "wight"\n{COPY}').units[1].id == "wight"


def test_his_own_spelling_of_the_id_stays(duel):
    rows = duel("[creature.owlbear]\nlevel = 2").content.creatures
    assert rows["owlbear"] == Creature("owlbear", "Owlbear", level=2) and "owl_bear" not in rows


def test_a_saved_character_named_for_a_monster_stays_as_it_was():
    keep('[character.medusa]\ntitle = "Medusa"\nclass = "thief"', "character-medusa.toml")
    assert saved_characters() == [Creature("medusa", "Medusa", class_="thief")]


def test_his_spell_owes_nothing_to_a_monsters_power_of_that_id(duel):
    spell = duel('[spell.dread]\neffect = "heal"\ndice = "1d4"').content.spells["dread"]
    assert (spell.shape, spell.inflicts, spell.summary) == ("", (), "")


def test_a_later_row_amends_his_and_like_amends_the_games(duel):
    changed = duel('[creature.wight]\nlike = "wight"\nlevel = 5').content.creatures["wight"]
    assert changed == replace(SHIPPED["wight"], level=5)
    keep(WIGHT)
    keep("[creature.wight]\nac = 4", "more.toml")
    assert player_content().creatures["wight"] == replace(HIS_WIGHT, ac=4)


@pytest.mark.parametrize("row", [WIGHT, '[creature.wight]\nlike = "wight"\nlevel = 5', ""])
@pytest.mark.parametrize("folder", ["", "[creature.wight]\nfly = 20\nlevel = 9"])
def test_a_saved_battle_keeps_whichever_wight_it_had(duel, tmp_path, row, folder):
    scenario = duel('creature = "wight"\n' + row)
    keep(folder)
    save_scenario(scenario, tmp_path / "saved.toml")
    for text in (folder, ""):
        keep(text)
        again = load_scenario(tmp_path / "saved.toml")
        assert again.units == scenario.units
        assert again.content.creatures["wight"] == scenario.content.creatures["wight"]


@pytest.mark.parametrize("row", [TITLED, COPY, ""])
@pytest.mark.parametrize("folder", ["", TITLED])
def test_a_saved_battle_keeps_its_wight_among_rows_of_that_title(duel, tmp_path, row, folder):
    scenario = duel('creature = "wight"\n' + row)
    keep(folder)
    save_scenario(scenario, tmp_path / "saved.toml")
    for text in (folder, ""):
        keep(text)
        assert load_scenario(tmp_path / "saved.toml").units == scenario.units


def test_his_wight_is_not_written_into_a_battle_that_has_none(duel, tmp_path):
    keep(WIGHT)
    save_scenario(duel(), tmp_path / "saved.toml")
    assert "wight" not in (tmp_path / "saved.toml").read_text(encoding="utf-8")


def test_tactics_are_one_line_of_limited_length(duel, refusal):
    assert duel('tactics = """Run\n  away."""').units[1].tactics == "Run away."
    assert "the limit is 300" in refusal(duel, f'tactics = "{"x" * 301}"')


def test_the_dragon_of_the_shipped_battle_keeps_to_the_ground():
    (dragon,) = (u for u in load_scenario(find_battle("dragon")).units if u.id == "dragon")
    assert SHIPPED["dragon"].fly and not dragon.fly
