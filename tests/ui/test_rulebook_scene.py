"""Reading, searching and trying out the rulebook."""

from game.teaching.rulebook import page, pages
from game.teaching.tables import TABLES
from game.ui import navigation
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.rulebook.scene import RulebookScene

SMALL = (1024, 640)


def test_every_page_fits_the_smallest_window(drive):
    player = drive(RulebookScene(), SMALL)
    assert player.sees("lordsofhack.com/blueholme") and not player.layout_faults()
    for title in [*(each.title for each in pages()), *TABLES.values()]:
        player.key("down")
        assert player.texts().count(title) >= 2, title
        assert not player.layout_faults(), title


def test_a_page_marks_its_origins_in_words_and_shows_the_engines_numbers(drive):
    player = drive(RulebookScene("lunge"), SMALL)
    assert {"Source", "Background", "Ruling"} <= set(player.texts())
    assert player.sees("Needs 12 (45%)")


def test_links_turn_the_page_and_the_way_back_is_kept(drive):
    player = drive(RulebookScene("lance"), SMALL)
    player.click("downhill")
    assert player.scene.place == "charge-slope"
    player.click("set against it")
    player.click("Table\u00a0of\u00a0melee\u00a0weapons")
    assert player.sees("Dagger")
    player.click("Last page read")
    assert player.scene.place == "receive-charge"
    player.key("alt+left", "alt+left")
    assert player.scene.place == "lance" and player.buttons()["Last page read"]


def test_typing_searches_and_enter_opens_the_best_page(drive):
    player = drive(RulebookScene(), SMALL)
    player.type("friendly fire")
    player.key("enter")
    assert player.scene.place == "into-melee"
    player.fill("Search", "xylophone")
    assert player.sees("No page has those words")
    player.key("enter", "down")
    assert player.scene.place == "into-melee"


def test_a_search_finds_a_creature_in_the_bestiary(drive):
    player = drive(RulebookScene(), SMALL)
    player.type("carnosaur")
    player.key("enter")
    player.step()
    assert player.scene.place == "creature:carnosaur" and player.sees("3d6 damage")


def test_pointing_at_a_caption_shows_it_on_the_board(drive):
    player = drive(RulebookScene("range"), SMALL)
    assert "Mog" in player.texts() and "Rud" not in player.texts()
    player.hover("Throw spear: Hob against Rud")
    assert "Rud" in player.texts() and "Mog" not in player.texts()


def test_the_players_own_content_is_in_the_tables(drive, home):
    (home / "content").mkdir(parents=True)
    (home / "content" / "mine.toml").write_text('[creature.newt]\ntitle = "Newt"\n', "utf-8")
    player = drive(RulebookScene(), SMALL)
    player.type("newt")
    player.key("enter")
    player.step()
    assert "Newt" in player.texts() and not player.layout_faults()
    (home / "content" / "mine.toml").write_text("[creature", "utf-8")
    assert drive(RulebookScene("melee"), SMALL).sees("Try it")


def _struck(scene):
    return any(entry.command.action == "attack" for entry in scene.battle.history)


def test_trying_a_page_over_a_battle_leaves_its_autosave_alone(drive, home, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    player = drive(RulebookScene(), SMALL, speed="instant")
    player.app.push(navigation.NewBattle(page("run").scenario(), {}, seed=1))
    player.wait(0.3)
    battle = player.scene
    battle.match.autosave()
    saved = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    assert saved
    player.app.push(RulebookScene("to-hit"))
    player.step()
    player.click("Try it")
    player.until(lambda: player.scene.match.asking)
    first = player.scene
    assert isinstance(first, BattleScene) and set(first.players.values()) == {"human"}
    assert player.sees(page("to-hit").try_it) and not player.layout_faults()
    first.play(next(first.battle.decision.options("attack")))
    player.wait(0.3)
    player.click("Start again")
    assert [_struck(first), _struck(player.scene)] == [True, False]
    player.click("Done")
    player.key("escape")
    assert player.scene is battle
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == saved


def test_trying_a_page_with_a_hidden_figure_asks_nobody_to_look_away(drive):
    player = drive(RulebookScene("backstab"), SMALL, speed="instant")
    player.click("Try it")
    player.until(lambda: player.scene.match.asking)
    player.wait(0.1)
    assert player.scene.match.seats.have_secrets and "Start again" in player.buttons()


def test_one_escape_closes_the_book_unless_something_has_been_typed(drive):
    player = drive(RulebookScene("charge"))
    for typed, stages in (("", 1), ("lance", 2)):
        player.app.push(RulebookScene())
        player.step()
        player.type(typed)
        player.key("escape")
        assert len(player.app.stages) == stages


def test_enter_opens_the_page_that_is_named_before_those_that_mention_it(drive):
    player = drive(RulebookScene())
    player.type("creat\n")
    assert player.scene.place == "table:creatures"
