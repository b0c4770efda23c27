import pytest

from game.core.components import Down
from game.core.events import AttackRolled, Damaged
from game.files.paths import MAPS
from game.files.saves.store import list_saves
from game.files.scenarios.reader import load_scenario
from game.systems.battle import Battle
from game.teaching.tally import Deeds, SideTally, tally
from game.ui.screens.menu.scene import MenuScene
from game.ui.screens.result.scene import ResultScene
from tests.ui.fought import PLAYERS, SIZES, fought, melee


def test_the_tally_counts_what_the_dice_did():
    swordsman = {"class": "fighter", "weapon": "sword"}
    units = [
        swordsman | {"side": "blue", "dex": 12, "hp": 20, "at": [0, 0]},
        swordsman | {"side": "red", "dex": 9, "hp": 8, "at": [1, 0]},
    ]
    battle = fought(melee(unit=units, dice={"hit": [15, 2, 15], "damage": [5, 4]}))
    blue, red = tally(battle)
    ann, bob = blue.deeds[0], red.deeds[0]
    assert (ann.fate, ann.hits, ann.attacks, ann.damage, ann.kills) == ("standing", 2, 2, 9, 1)
    assert (bob.fate, bob.hits, bob.attacks, bob.damage, bob.kills) == ("down", 0, 1, 0, 0)
    chance = next(e.forecast.chance for e in battle.events if isinstance(e, AttackRolled))
    assert (blue.expected, red.expected) == pytest.approx((2 * chance, chance))


@pytest.mark.parametrize(
    ("hits", "rolls", "words"),
    [
        (0, 0, "Never rolled"),
        (1, 1, "about even"),
        (54, 100, "about even"),
        (58, 100, "were kind"),
        (42, 100, "were unkind"),
        (62, 100, "very kind"),
        (38, 100, "cruel"),
    ],
)
def test_luck_is_judged_against_the_usual_spread(hits, rolls, words):
    deeds = [Deeds(None, "standing", rolls, hits)]
    assert words in SideTally("blue", "Blue", deeds, [0.5] * rolls).luck


@pytest.mark.parametrize("size", SIZES)
def test_it_names_the_winner_the_losses_and_the_luck(drive, size):
    battle = fought(melee())
    player = drive(ResultScene(battle, {}), size=size)
    assert player.sees(f"Victory for {battle.result.winner.title()}")
    assert player.sees(f": 2 down. The battle ended in round {battle.view().round}.")
    assert player.sees("Of 2: 2 down") and not player.layout_faults()
    assert all(f"{side.expected:.1f}" in player.texts() for side in tally(battle))


@pytest.mark.parametrize("size", SIZES)
def test_a_draw_of_six_sides_and_eighty_figures_fits_and_scrolls(drive, size):
    sides = ("blue", "red", "green", "gold", "purple", "white")
    battle = fought(melee(sides, each=14, rules={"rounds": 1}))
    player, seen = drive(ResultScene(battle, {}), size=size), set()
    assert player.sees("A draw")
    for _ in range(8):
        assert not player.layout_faults()
        seen.update(player.texts())
        player.wheel(-5, "sides")
    assert {figure.name for figure in battle.view().figures} <= seen


def test_a_person_whom_the_computer_beat_is_not_told_of_a_victory(drive):
    battle = fought(melee())
    winner = battle.result.winner
    player = drive(ResultScene(battle, {winner: "easy"}))
    assert player.sees(f"Defeated by {winner.title()}") and not player.sees("Victory")
    assert player.sees("Nobody is left to fight for") and not player.sees("No foe")
    assert "Next battle" not in player.buttons()


def test_the_losses_count_the_fleeing_and_the_horses(drive):
    units = [
        {"side": "blue", "creature": "knight", "at": [0, 0]},
        {"side": "red", "creature": "orc", "at": [8, 5]},
        {"side": "red", "creature": "orc", "at": [8, 4], "fleeing": True},
    ]
    battle = Battle(melee(unit=units, phase="missile"), 1)
    horse = next(figure for figure in battle.world.figures.values() if figure.is_horse)
    horse.down = Down()
    player = drive(ResultScene(battle, {}))
    assert player.sees("Of 2: 1 standing, 1 fleeing") and player.sees("1 standing; 1 horse down")


def test_the_next_battle_is_offered_against_the_same_computer(drive):
    player = drive(MenuScene(), size=SIZES[0])
    player.app.push(ResultScene(fought(load_scenario(MAPS / "ford.toml")), PLAYERS))
    player.step()
    assert not player.layout_faults()
    player.click("Next battle")
    assert player.scene.chosen == MAPS / "pikes.toml" and player.sees("Computer: easy")
    player.click("Back")
    assert isinstance(player.scene, MenuScene)


def test_forty_a_side_stand_in_one_rank_and_only_their_deeds_scroll(drive):
    battle = fought(load_scenario(MAPS / "field.toml"))
    player, seen = drive(ResultScene(battle, PLAYERS), size=SIZES[0]), set()
    assert len({each.rect.y for each in player.ui.drawn if each.text.startswith("×")}) == 1
    for _ in range(12):
        assert player.sees("Expected") and not player.layout_faults()
        seen.update(player.texts())
        player.wheel(-2, "deeds of red")
    assert {deeds.figure.name for deeds in tally(battle)[1].deeds} <= seen


def test_the_log_is_exported_over_nothing_and_says_where(drive, home):
    battle = fought(melee())
    player = drive(ResultScene(battle, PLAYERS))
    for number in (1, 2):
        player.click("Export log")
        assert player.sees(str(path := home / "logs" / f"brawl-{number}.txt"))
        player.click("OK")
    blows = sum(isinstance(event, Damaged) for event in battle.events)
    assert path.read_text(encoding="utf-8").count("Hit for") == blows


def test_a_log_that_cannot_be_written_says_why(drive, home):
    home.mkdir()
    (home / "logs").write_text("in the way", encoding="utf-8")
    player = drive(ResultScene(fought(melee()), PLAYERS))
    player.click("Export log")
    assert player.sees("cannot be written")


def test_save_replay_fight_again_and_menu(drive):
    battle = fought(melee())
    player = drive(MenuScene())
    player.app.push(ResultScene(battle, PLAYERS))
    player.step()
    player.click("Save")
    assert [save.finished for save in list_saves()] == [True]
    player.click("Watch replay")
    assert player.scene.battle is battle and player.sees("Chronicle")
    player.until(lambda: player.scene.place > 2)
    player.click("Back")
    player.click("Fight again")
    assert [type(stage.scene).__name__ for stage in player.app.stages] == [
        "MenuScene",
        "BattleScene",
    ]
    alone = drive(MenuScene())
    alone.app.push(ResultScene(battle, PLAYERS))
    alone.step()
    alone.click("Save")
    assert {"Brawl, battle 1", "Brawl, battle 2"} <= {save.name for save in list_saves()}
    alone.click("Menu")
    assert isinstance(alone.scene, MenuScene)


@pytest.mark.parametrize("sides", [("blue", "red"), ("blue", "red", "green")])
def test_a_long_name_is_given_whole(drive, sides):
    rider = {"class": "fighter", "weapon": "spear", "mount": "heavy_warhorse"}
    units = [
        rider | {"name": f"{name} 1{n}", "side": side, "at": [2 * n, y]}
        for n, side in enumerate(sides)
        for y, name in enumerate(("Spearman", "Crossbowman"))
    ]
    battle = fought(melee(sides, unit=units, rules={"rounds": 1}))
    player = drive(ResultScene(battle, {}), size=(1024, 640))
    assert player.sees("Crossbowman 11's horse") and not player.layout_faults()
