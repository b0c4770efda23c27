"""The bestiary in the rulebook, and the way to it from a card."""

import pytest

from game.files.content.tables import content_folder, shipped_content
from game.teaching.wording import TITLES
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.rulebook.scene import RulebookScene
from tests.ui.battlefield import Player, ann, rex, scenario

SMALL = (1024, 640)
CREATURES = shipped_content().creatures


def tiles(player):
    return [name.partition(":")[2] for name in player.buttons() if name.startswith("creature:")]


def test_the_arrows_go_through_every_creature_and_each_page_fits(drive):
    player, seen = drive(RulebookScene(), SMALL), set()
    player.click("Bestiary")
    player.key("up")
    for _ in CREATURES:
        kind = CREATURES[player.scene.place.removeprefix("creature:")]
        assert player.sees(kind.tactics) and kind.id in tiles(player), kind.id
        assert not player.layout_faults(), kind.id
        seen.add(kind.id)
        player.key("down")
    assert seen == set(CREATURES)
    player.click("Last page read")
    assert player.scene.place == ""


@pytest.mark.parametrize(
    ("words", "first", "also"), [("bear", "bear", "owl_bear"), ("petrif", "basilisk", "cockatrice")]
)
def test_a_search_by_name_or_power_narrows_the_gallery(drive, words, first, also):
    player = drive(RulebookScene("creature:"), SMALL)
    player.fill("Find a creature", words)
    assert player.scene.place == f"creature:{first}" and "cobra" not in tiles(player)
    player.click(f"creature:{also}")
    assert player.sees(CREATURES[also].tactics)
    player.fill("Find a creature", "xylophone")
    player.key("down")
    assert not tiles(player) and player.sees("No creature has that name")


@pytest.mark.parametrize(
    ("creature", "link", "rule"),
    [("cobra", "Bite", "poison"), ("wight", "Undead", "turn-undead"), ("wight", "Touch", "drain")],
)
def test_a_power_leads_to_its_rule_and_back(drive, creature, link, rule):
    player = drive(RulebookScene(f"creature:{creature}"), SMALL)
    player.click(link)
    assert player.scene.place == rule and player.sees(TITLES[rule])
    player.click("Last page read")
    assert player.sees(CREATURES[creature].tactics)


def test_a_players_own_creatures_come_first(drive):
    content_folder().mkdir(parents=True)
    text = '[creature.wight]\nlevel = 2\ntactics = "Bring a ladder."'
    (content_folder() / "mine.toml").write_text(text, encoding="utf-8")
    player = drive(RulebookScene("creature:"), SMALL)
    assert tiles(player)[0] == "wight" and player.sees("Bring a ladder.")


def test_a_foes_card_says_how_to_fight_it_and_opens_this_battles_bestiary():
    grue = {"grue": {"attacks": ["bite 1d6"], "tactics": "Keep a lamp lit."}}
    player = Player(scenario(ann(creature="veteran"), rex((9, 2), creature="grue"), creature=grue))
    assert not player.sees(CREATURES["veteran"].tactics)
    player.look("Rex")
    assert player.sees("Keep a lamp lit.")
    player.hover("Bestiary")
    player.click("Bestiary")
    assert player.scene.place.startswith("creature:") and "grue" in tiles(player)
    player.key("escape")
    assert isinstance(player.scene, BattleScene)
