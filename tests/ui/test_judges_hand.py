"""The judge's hand, and the way to the table and back, through the mouse."""

import pygame
import pytest

from game.core.events import AttackRolled
from game.files.saves.store import save_named
from game.rules.judging.conditions import names_of
from game.ui import navigation
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.referee.scene import RefereeScene
from tests.ui.battlefield import Player, ann, rex, scenario, unit
from tests.ui.clicks import clicks

LINE = "2 Bog imps: AC 7, HD 1, hp 6, 2, #AT 1 bite, D 1-4 + itching, MV 120' (40'), ML 8, XP 10"


def fight(*rules, **settings):
    units = ann(), rex(), unit("Lurk", "red", (9, 4), hidden=True)
    setup = scenario(*units, rules={"on": list(rules)}, phase="melee")
    return Player(setup, {"red": "easy"}, **settings)


@pytest.fixture
def judge():
    player = fight("judge")
    player.click("Judge")
    return player


@pytest.fixture
def clipboard(monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: LINE)


@clicks("correct")
def test_hit_points_conditions_and_a_modifier_are_corrected_and_play_goes_on(judge):
    judge.click(judge.reach("Rex"))
    judge.fill("Hit points", "-10\n")
    judge.fill("Hit points", "20 - 2\n")
    judge.click("Hit points +")
    judge.click("Set")
    judge.choose("Give a condition", "Prone")
    assert (judge["Rex"].health.hp, names_of(judge["Rex"])) == (19, ["prone"])
    assert not judge.layout_faults()
    judge.click("End Prone")
    judge.click(judge.reach("Ann"))
    judge.click("Modifier +")
    judge.click("Give")
    judge.press("Play on")
    assert judge.asked == ("Ann", "turn", "melee") and not names_of(judge["Rex"])
    judge.tap("Rex")
    blow = judge.events(AttackRolled)[0].forecast
    assert [(each.rule, each.value) for each in blow.modifiers] == [("judge", 3)]


def test_the_judge_sees_the_hidden_and_may_drag_and_remove_them(judge):
    judge.drag(judge.reach("Lurk"), judge.reach((7, 1)))
    assert judge["Lurk"].at == (7, 1)
    judge.drag(judge.reach("Lurk"), judge.reach("Ann"))
    assert judge["Lurk"].at == (7, 1) and judge.sees("Somebody is standing there.")
    judge.click("Remove")
    assert len(judge.battle.view().figures) == 2
    judge.click("Undo")
    judge.press("Play on")
    assert [figure.name for figure in judge.screen.flow.view.figures] == ["Ann", "Rex"]
    assert judge["Lurk"].at == (7, 1)


def test_reinforcements_come_from_a_pasted_stat_line(judge, clipboard):
    judge.click("Add figures")
    judge.click("Stat line")
    assert judge.sees("itching") and judge.sees("morale 14") and not judge.layout_faults()
    judge.click("Use it")
    for square in ((5, 0), (5, 1)):
        judge.click(judge.reach(square))
    imps = judge["Bog imp"], judge["Bog imp 2"]
    assert [(f.side, f.at, f.health.hp) for f in imps] == [("red", (5, 0), 6), ("red", (5, 1), 2)]
    judge.click("Undo")
    judge.click("Undo")
    judge.press("Play on")
    assert len(judge.battle.view().figures) == 3


def test_a_mistyped_die_is_retyped_and_giving_up_midway_changes_nothing():
    player = fight("judge", real_dice=True)
    player.tap("Rex")
    player.click("2")
    player.settle()
    player.key("ctrl+j", "r")  # Rex's roll is being asked for already
    assert not player.layout_faults()
    before = player.battle.snapshot()
    player.click("12")
    player.click("Cancel")
    assert player.battle.snapshot() == before
    player.key("r")
    player.type("12\n")
    player.click("5")
    assert [blow.roll for blow in player.events(AttackRolled)] == [12]
    assert player["Rex"].health.hp == 25


def on_table(player, square):
    return [axis * player.ui.scale for axis in player.scene.board.centre_of(square)]


def test_a_fight_goes_to_the_table_and_comes_back_with_the_changes_and_a_judge():
    player = fight()
    player.battle.stage({"hit": [15], "damage": [4]})
    player.tap("Rex")
    history, asked = player.battle.history[:], player.asked
    player.press("Menu")
    player.click("Referee's table")
    assert player.scene.draft.unit(2).wounds == 4 and not player.layout_faults()
    player.click("Back")
    assert player.scene is player.screen and not player.screen.match.judged
    player.key("f10", "t")
    player.click(on_table(player, player["Rex"].at))
    player.choose("Give a condition", "Webbed")
    player.click("Back to the battle")
    battle = player.scene.battle
    assert battle.history[: len(history)] == history and len(player.app.stages) == 1
    assert names_of(battle.view().figure(2)) == ["webbed"] and player.scene.match.judged
    assert (battle.decision.figure.name, battle.decision.kind, battle.view().phase) == asked


def test_other_ground_can_only_begin_a_new_battle(judge):
    judge.click("To the table")
    judge.click("Ground")
    judge.click(on_table(judge, (5, 5)))
    judge.click("Play from here")
    assert isinstance(judge.scene, BattleScene) and judge.scene is not judge.screen


def test_a_save_opens_on_the_table(judge):
    save_named("Midway", judge.battle, {})
    judge.app.push(navigation.Saves())
    judge.step()
    judge.click("Table")
    judge.step()
    assert isinstance(judge.scene, RefereeScene) and len(judge.scene.draft.scenario.units) == 3
    judge.click("Back to the battle")
    assert judge.scene.battle.snapshot() == judge.battle.snapshot()


def test_the_figure_editor_takes_a_stat_line(drive, clipboard):
    table = drive(RefereeScene(scenario(ann(), rex())), size=(1024, 640))
    table.click(on_table(table, (2, 2)))
    table.click("From a stat line…")
    table.click("System: Blueholme")
    table.fill("Called", "Snig")
    table.click("Use it")
    made = table.scene.draft.unit(2)
    assert (made.name, made.ac, made.move, made.weapon, made.at) == ("Snig", 7, 120, "", (2, 2))
    table.key("ctrl+v")
    table.fill("Stat line", "three big rats")
    assert table.buttons()["Use it"] and table.sees("no stat line")


def test_a_rolled_party_is_placed_around_one_click(drive):
    table = drive(
        RefereeScene(scenario(ann(), side=[{"id": "blue"}, {"id": "red"}])), size=(1024, 640)
    )
    for target in ("Add", "Roll a party", "Party size +", "Take them", on_table(table, (9, 3))):
        table.click(target)
    squares = [unit.at for unit in table.scene.draft.scenario.units[1:]]
    assert len(set(squares)) == 5 and squares[0] == (9, 3) and table.scene.side == "red"
    assert all(abs(x - 9) <= 1 and abs(y - 3) <= 1 for x, y in squares)


def test_a_click_on_a_door_sets_its_state():
    door = {"doors": [[5, 2, "west", "stuck"]], "rules": {"on": ["judge"]}, "phase": "melee"}
    player = Player(scenario(ann(), rex(), **door))
    player.key("ctrl+j")
    player.click(player.reach((5, 2), -0.5))
    player.click("Open")
    assert [each.state for each in player.battle.view().doors.values()] == ["open"]
