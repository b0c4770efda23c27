import pygame
import pytest

from game.files.paths import MAPS
from game.files.saves.store import autosave
from game.files.scenarios.catalog import battles_folder, shipped_battles
from game.files.scenarios.reader import load_scenario
from game.rules.ending.objectives import in_words
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.battles.scene import BattlesScene
from tests.ui.fought import PLAYERS, SIZES, fought

DUEL = '''
title = "My duel"
grid = """
......
......
"""
[[unit]]
side = "blue"
class = "fighter"
weapon = "sword"
at = [0, 0]
[[unit]]
side = "red"
creature = "orc"
at = [5, 1]
'''


@pytest.fixture
def begun(monkeypatch):
    """What each battle was opened with. The real screen still opens."""
    calls, real = [], BattleScene.begin

    def note(new, **options):
        calls.append((new.scenario.title, new.players, new.seed, new.source))
        return real(new, **options)

    monkeypatch.setattr(BattleScene, "begin", note)
    return calls


def own(text, name="duel.toml"):
    battles_folder().mkdir(parents=True, exist_ok=True)
    (path := battles_folder() / name).write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("size", SIZES)
def test_every_shipped_battle_has_a_page_that_fits(drive, size):
    player = drive(BattlesScene(), size=size)
    for listing in shipped_battles()[:: 1 if size == SIZES[0] else 4]:
        player.click(listing.title)
        assert player.scene.chosen == listing.path and player.buttons()["Fight"] == ""
        assert player.sees("squares, ") and not player.layout_faults(), listing.id


def test_a_page_gives_objectives_and_house_rules(drive):
    rules = '[rules]\nsequence = "sides"\noff = ["rampage"]\nsurprise = "red"\n'
    aim = '[[objective]]\nside = "red"\nkind = "survive"\nrounds = 4\n'
    player = drive(BattlesScene(own(DUEL + rules + aim)))
    assert player.sees("To win: Last 4 rounds, or be the last side standing.")
    assert player.sees("Side initiative. Surprise is with Red") and player.sees("Left out: Rampage")
    assert not player.sees("A draw after")
    player.click("Rampage")
    assert type(player.scene).__name__ == "RulebookScene"


def test_one_side_s_ward_is_the_other_s_quarry(drive):
    player = drive(BattlesScene(MAPS / "ambush.toml"))
    assert player.sees("Do not let Lady Imre fall.") and player.sees("To win: Fell Lady Imre, or")


def test_the_preview_marks_the_ground_that_an_objective_names(drive):
    aim = '[[objective]]\nside = "red"\nkind = "hold"\narea = [0, 0, 6, 2]\n'
    player = drive(BattlesScene(own(DUEL + aim)))
    player.hover((500, 150))
    assert in_words(load_scenario(player.scene.chosen).objectives[0]) in player.texts()


def test_a_person_takes_the_first_side_against_the_normal_computer(drive, begun):
    player = drive(BattlesScene(path := own(DUEL)))
    player.click("Fight")
    assert begun == [("My duel", {"blue": "human", "red": "normal"}, None, path)]
    assert type(player.scene).__name__ == "BattleScene"


def test_the_level_follows_to_the_next_page_and_sides_swap_at_a_click(drive, begun):
    player = drive(BattlesScene(own(DUEL)), size=SIZES[0])
    player.choose("Player of Red", "Computer: easy")
    player.click("The Ford")
    player.click("Swap sides")
    player.click("Fight")
    assert begun[0][:2] == ("The Ford", {"blue": "easy", "red": "human"})


def test_an_unfinished_battle_is_offered_before_a_new_one_until_it_is_over(drive):
    scenario = load_scenario(MAPS / "ford.toml")
    autosave(left := fought(scenario, commands=20), PLAYERS)
    player = drive(BattlesScene(), size=SIZES[0])
    assert player.sees("Fight afresh") and player.sees("Under way: round")
    assert not player.layout_faults()
    player.key("enter")
    assert player.scene.battle.history[:20] == left.history
    player.app.pop()
    autosave(fought(scenario), PLAYERS)
    player.scene.on_resume()
    player.step()
    assert "Continue" not in player.buttons() and not player.sees("Under way")


def test_pointing_at_a_figure_says_what_it_is(drive):
    player = drive(BattlesScene(own(DUEL)), size=SIZES[0])
    seat = player.find("Player of Red")
    player.hover((seat[0] - 36, seat[1] - 70))
    assert player.sees("Orc: 1 HD, AC ")


def test_two_players_are_one_click_and_any_side_can_be_any_level(drive, begun):
    player = drive(BattlesScene(MAPS / "tavern.toml"), size=SIZES[0])
    player.click("Two players")
    player.choose("Player of The Card-Sharps", "Computer: random")
    player.fill("Seed", "4x2")
    player.click("Fight")
    assert list(begun[0][1].values()) == ["human", "human", "random"] and begun[0][2] == 42


@pytest.mark.parametrize("size", SIZES)
def test_a_broken_file_shows_every_problem_until_it_is_reloaded(drive, size):
    own(DUEL.replace("sword", "swrod").replace("orc", "orq"))
    player = drive(BattlesScene(), size=size)
    player.click("My duel")
    assert player.sees("did you mean 'sword'?") and player.sees("did you mean 'orc'?")
    assert player.sees(str(battles_folder())) and not player.layout_faults()
    player.click("Fight")
    assert isinstance(player.scene, BattlesScene) and player.heard[-1] == "refuse"
    own(DUEL)
    player.click("Reload")
    assert not player.sees("did you mean") and player.buttons()["Fight"] == ""


def test_battles_of_one_title_are_told_apart_by_their_files(drive):
    for name in ("first.toml", "second.toml"):
        own('tagline = "At dawn."' + DUEL, name)
    player = drive(BattlesScene())
    assert player.sees("first.toml") and player.sees("second.toml")


def test_a_warning_is_shown_and_does_not_stop_the_fight(drive):
    player = drive(BattlesScene(own(DUEL + '[[side]]\nid = "green"\n')))
    assert player.sees("no unit is on the side 'green'") and player.buttons()["Fight"] == ""


def test_reloading_keeps_the_players_and_survives_a_deleted_file(drive):
    player = drive(BattlesScene(path := own(DUEL)))
    player.choose("Player of Red", "Computer: easy")
    player.key("f5")
    assert player.sees("Computer: easy")
    path.unlink()
    player.key("f5")
    assert player.sees("no such file") and player.buttons()["Fight"]


def test_a_file_from_anywhere_can_be_opened(drive, tmp_path, monkeypatch):
    (tmp_path / "tonight.toml").write_text(DUEL, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    player = drive(BattlesScene())
    player.click("Open a file…")
    player.click("tonight.toml")
    player.click("Open")
    assert len(player.app.stages) == 1 and player.sees("My duel")


def test_a_side_with_no_objective_is_told_what_it_must_prevent(drive):
    own(DUEL + '\n[[objective]]\nkind = "survive"\nside = "red"\nrounds = 4\n')
    player = drive(BattlesScene())
    player.click("My duel")
    assert player.sees("Be the last side standing. Win within 4 rounds.")


def test_a_trolls_banner_keeps_off_its_sides_name(drive, monkeypatch):
    player = drive(BattlesScene(), size=(1024, 640))
    player.click("The Troll of Mirkmere")

    def title():
        player.wait(1)
        spot = next(drawn.rect for drawn in player.ui.drawn if drawn.text == "The Mere-Folk")
        return pygame.image.tobytes(player.app.surface.subsurface(spot.inflate(0, -8)), "RGB")

    paraded = title()
    monkeypatch.setattr("game.ui.panels.line_up.LineUp.draw", lambda *_: None)
    assert paraded == title()
