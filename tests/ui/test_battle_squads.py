"""Selecting several figures and ordering them, with the mouse and the keys."""

import pygame
import pytest
from pygame import Event

from game.core.events import AttackRolled, ChargeBegan
from game.match.orders import StandFast
from tests.ui.battlefield import Player, rex, scenario, unit


def company(foe=(29, 5), players=None, size=(1024, 640), **settings):
    """Three spears in file, and two bows whose shots come first."""
    spears = [unit(f"Spear {y}", "blue", (4, y), group="van", dex=17 - y) for y in (1, 2, 3)]
    bows = [
        unit(f"Bow {y}", "blue", (1, y), group="bows", weapon="long_bow", dex=5) for y in (1, 2)
    ]
    setup = scenario(*spears, *bows, rex(foe, hp=200, dex=3), width=30)
    return Player(setup, players, size, **settings)


def selected(player):
    return [figure.name for figure in player.screen.squad.selection.figures]


def shift(player, down):
    player.step(Event(pygame.KEYDOWN if down else pygame.KEYUP, key=pygame.K_LSHIFT, mod=0))


def box_the_spears(player):
    player.drag(player.point((3, 0)), player.point((5, 4)))


def test_a_drag_boxes_ones_own_and_the_right_button_pans():
    player = company(foe=(5, 4))
    before = player.point((0, 0))
    box_the_spears(player)
    assert selected(player) == ["Spear 1", "Spear 2", "Spear 3"] and player.point((0, 0)) == before
    assert {ring.figure for ring in player.marks.rings if ring.style == "selected"} == {1, 2, 3}
    player.drag(player.point((9, 2)), player.point((12, 2)), button=3)
    assert player.point((0, 0)) != before and len(selected(player)) == 3
    player.right_click(player.point((9, 2)))
    assert not selected(player)


def test_shift_adds_and_drops_and_a_double_click_takes_the_group():
    player = company()
    player.double_click(player.point("Spear 2"))
    assert selected(player) == ["Spear 1", "Spear 2", "Spear 3"]
    shift(player, True)
    player.tap("Spear 1")
    player.tap("Bow 2")
    shift(player, False)
    assert selected(player) == ["Spear 2", "Spear 3", "Bow 2"]
    player.double_click(player.point("Bow 1"))
    assert selected(player) == ["Bow 1", "Bow 2"] and not player.screen.match.orders


@pytest.mark.parametrize("size", [(1024, 640), (1366, 768)])
def test_buttons_select_the_group_or_all(size):
    player = company(size=size)
    player.click("Select group")
    assert selected(player) == ["Bow 1", "Bow 2"]
    player.click("Van (3)")
    player.look("Rex")
    assert len(selected(player)) == 3 and not player.layout_faults()
    player.key("escape")
    assert not selected(player) and not player.app.stage.dialogs
    player.key("ctrl+a")
    assert len(selected(player)) == 5


def test_the_ghosts_are_where_they_march_to_when_their_phase_comes():
    player = company()
    box_the_spears(player)
    player.look((8, 3))
    ghosts = {ghost.figure: ghost.at for ghost in player.marks.ghosts}
    assert ghosts == {1: (8, 2), 2: (8, 3), 3: (8, 4)}
    player.tap((8, 3))
    assert player.asked[2] == "missile" and not player.commands
    assert {ghost.figure: ghost.at for ghost in player.marks.ghosts}.items() >= ghosts.items()
    while player["Spear 3"].at == (4, 3):
        player.key("space")
        player.settle()
    assert {figure: player.battle.view().figure(figure).at for figure in ghosts} == ghosts


def test_one_click_on_a_foe_is_a_volley_and_a_charge():
    player = company(foe=(10, 2), players={"red": "easy"})
    player.click("Select all")
    player.look("Rex")
    assert {aim.start for aim in player.marks.aims} == {1, 2, 3, 4, 5}
    assert player.screen.squad.rows and not player.commands
    player.tap("Rex")
    assert {event.actor for event in player.events(ChargeBegan)} >= {1, 2, 3}
    assert {event.actor for event in player.events(AttackRolled)} >= {1, 2, 3, 4, 5}


def test_orders_can_be_called_off():
    player = company()
    box_the_spears(player)
    player.press("Stand fast")
    orders = player.screen.match.orders
    assert all(isinstance(orders.of(figure), StandFast) for figure in (1, 2, 3))
    box_the_spears(player)
    player.press("Call off")
    assert not orders


def test_neither_a_double_click_nor_escape_costs_a_group_its_orders():
    player = company(players={"red": "easy"}, speed="normal")
    box_the_spears(player)
    player.press("Stand fast")
    player.double_click(player.point("Spear 2"))
    assert len(selected(player)) == len(player.screen.match.orders) == 3
    player.key("ctrl+a")
    player.click("Stand fast")
    player.step()
    player.key("escape")
    assert not player.screen.choices and len(player.screen.match.orders) == 5


def test_selecting_while_the_orders_play_out_stops_at_the_next_turn():
    player = company(players={"red": "easy"}, speed="normal")
    player.click("Select all")
    player.click("Stand fast")
    player.step()
    assert not player.screen.choices
    player.key("ctrl+a")
    player.settle()
    assert player.screen.squad.active and player.battle.world.round == 1
    assert len(player.screen.match.orders) == 5


def test_the_select_buttons_move_off_a_figure_that_they_would_hide():
    file = [unit(f"Spear {y}", "blue", (1, y), dex=17 - y) for y in range(3)]
    player = Player(scenario(*file, rex((20, 12), dex=3), grid="\n".join(["." * 22] * 14)))
    player.key("f")
    player.until(lambda: not player.screen.board.gliding)
    player.hover((400, 400))
    board = player.screen.board
    buttons = [r.rect for r in player.ui.regions if r.id[2] in ("Select all", "Select group")]
    assert buttons and min(rect.x for rect in buttons) > 10
    for figure in player.battle.view().figures:
        assert player.ui.px(board.rect_of(figure.at)).collidelist(buttons) < 0
