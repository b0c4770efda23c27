"""Doors and thin walls under the mouse: in a battle, and at the referee's table."""

import pygame
import pytest

from game.core.events import DoorWorked
from game.ui.screens.menu.scene import MenuScene
from game.ui.screens.referee.scene import RefereeScene
from tests.files.vtt_maps import written
from tests.ui.battlefield import Player, ann, rex, scenario
from tests.ui.clicks import clicks

DOOR = (3, 2, "west")


def at_the_door(state, phase="movement", **settings):
    walls = {"thin_walls": [[3, 0, "west", 6]], "doors": [[*DOOR, state]]}
    setup = scenario(ann((2, 2)), rex((12, 2), waiting=True), phase=phase, **walls)
    return Player(setup, **settings)


def verbs(player):
    return [event.verb for event in player.events(DoorWorked)]


@clicks("open_door", "shut_door", "hold_door")
def test_a_click_on_a_door_opens_it_from_either_side_and_another_shuts_it():
    player = at_the_door("shut")
    assert DOOR in player.marks.edges
    player.tap((2, 2), 0.45)
    player.tap((3, 2), -0.45)
    assert verbs(player) == ["opened", "shut"] and player["Ann"].at == (2, 2)
    player.press("Hold door")
    assert verbs(player)[-1] == "held"


def test_a_click_beyond_a_door_walks_through_it_and_undo_shuts_it_again():
    player = at_the_door("shut")
    player.look((4, 2))
    assert player.marks.route.label.startswith("Move 15'") and player.sees("rouses Rex")
    player.tap((4, 2))
    assert verbs(player) == ["opened"] and player["Ann"].at == (4, 2)
    player.press("Undo")
    assert player.screen.flow.view.board.shut == {DOOR}


@clicks("force_door")
def test_a_click_on_a_stuck_door_forces_it_in_melee_and_says_why_not_later():
    player = at_the_door("stuck", "melee")
    player.battle.stage({"check": [20]})
    player.tap((2, 2), 0.45)
    assert [command.action for command in player.commands] == ["force_door"]
    player.tap((2, 2), 0.45)
    assert player.sees("Force door belongs to the melee phase") and len(player.commands) == 1


def test_a_door_is_seen_and_heard_to_swing():
    player = at_the_door("shut", speed="normal")
    player.until(lambda: not player.screen.board.gliding)

    def doorway():
        cell = player.ui.px(player.screen.board.rect_of((3, 2)))
        return pygame.image.tobytes(player.app.surface.subsurface(cell), "RGB")

    shut = doorway()
    player.tap((2, 2), 0.45)
    assert "creak" in player.heard and doorway() != shut


def test_doors_go_to_the_table_as_they_stand_and_a_change_there_comes_back():
    player = at_the_door("shut")
    player.tap((2, 2), 0.45)
    player.press("Menu")
    player.click("Referee's table")
    assert painted(player)[DOOR] == "open"
    player.click("Ground")
    player.click("Stuck door")
    player.click(point(player, 3, 2.5))
    player.click("Back to the battle")
    battle = player.scene.battle
    assert [door.state for door in battle.view().doors.values()] == ["stuck"]
    assert battle.history[: len(player.battle.history)] == player.battle.history


@pytest.fixture
def table(drive):
    player = drive(RefereeScene(scenario(ann((0, 0)), rex((13, 5)))), size=(1024, 640))
    player.click("Ground")
    return player


def point(player, x, y):
    """A place on the map, in squares."""
    first, last = (player.ui.px(player.scene.board.rect_of(at)) for at in ((0, 0), (7, 5)))
    side = (last.x - first.x) / 7
    return first.x + x * side, first.y + y * side


def painted(player):
    return dict(player.scene.draft.scenario.field.edges)


def test_a_room_is_dragged_out_a_door_clicked_in_and_a_wall_rubbed_out(table):
    table.click("Thin wall")
    table.drag(point(table, 2.1, 0.9), point(table, 4.9, 3.2))
    assert len(painted(table)) == 10
    table.click("Stuck door")
    table.click(point(table, 5.1, 1.5))
    assert painted(table)[5, 1, "west"] == "stuck"
    table.click("Thin wall")
    table.drag(point(table, 5, 0), point(table, 5.2, 6.3))
    assert painted(table)[5, 1, "west"] == "stuck" and len(painted(table)) == 14
    table.click("Rub out")
    table.drag(point(table, 1, 0), point(table, 4, 4))
    assert {x for x, *_ in painted(table)} == {4, 5}
    table.click("Undo")
    assert len(painted(table)) == 14 and not table.layout_faults()


def test_a_vtt_map_dropped_on_the_menu_opens_at_the_table_and_keeps_its_picture(drive, tmp_path):
    player = drive(MenuScene(), size=(1024, 640))
    player.drop(path := written(tmp_path))
    assert isinstance(player.scene, RefereeScene) and player.scene.tool == "Add"
    assert painted(player)[5, 2, "west"] == "shut"
    player.click("Ground")
    player.click("Water")
    player.click(point(player, 0.5, 0.5))
    field = player.scene.draft.scenario.field
    assert field.terrain[0][0] == "water" and field.map == str(path.resolve())
    assert player.app.surface.get_at(player.find(point(player, 7.5, 3.5)))[:3] == (90, 140, 200)


def test_a_damaged_vtt_map_is_refused_in_the_window(drive, tmp_path):
    player = drive(MenuScene())
    player.drop(written(tmp_path, image="!"))
    assert isinstance(player.scene, MenuScene) and player.sees("damaged")
