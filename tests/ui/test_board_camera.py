"""The camera frames the action and yields to the player; the overview; the view from far out."""

import pygame
import pytest
from pygame import Rect

from game.ui.board import BoardWidget
from tests.ui.battlefield import Player, ann, rex, scenario, unit

WIDE = "\n".join(["." * 36] * 22)


def area(player, name):
    return next((region.rect for region in player.ui.regions if region.id[2] == name), None)


def cell(player, where):
    return player.screen.board.rect_of(player[where].at if isinstance(where, str) else where)


def shows(player, *names):
    cells, overview = [cell(player, name) for name in names], area(player, "overview") or Rect()
    return all(map(area(player, "board").contains, cells)) and overview.collidelist(cells) < 0


def two_fights(**settings):
    """Ann is asked, then Rex beside her, then Bea and Sid across the map."""
    west = ann((3, 3), dex=18), rex((4, 3), dex=15)
    east = unit("Bea", "blue", (30, 18), dex=12), unit("Sid", "red", (31, 18), dex=9)
    setup = scenario(*west, *east, grid=WIDE, phase="melee", dice={"hit": [2] * 20})
    return Player(setup, **{"parry": "never"} | settings)


def next_fight(player):
    while player.asked[0] != "Bea":
        player.press("End turn")
    player.wait(1)


def test_it_closes_in_on_each_melee_in_turn():
    player = two_fights()
    assert shows(player, "Ann", "Rex") and cell(player, "Ann").w == 56
    next_fight(player)
    assert shows(player, "Bea", "Sid") and cell(player, "Bea").w == 56


def test_a_foe_stays_under_the_mouse_while_those_about_him_strike_in_turn():
    pike = {"weapon": "pike"}
    ring = ann((10, 11), **pike), unit("Bea", "blue", (10, 8), dex=14, **pike)
    setup = scenario(*ring, rex((11, 9), dex=3), grid=WIDE, phase="melee", dice={"hit": [2] * 9})
    player = Player(setup, size=(1366, 768), parry="never")
    before = cell(player, "Rex")
    player.tap("Rex")
    player.wait(1)
    assert player.asked[0] == "Bea" and cell(player, "Rex") == before


def test_it_draws_back_to_show_an_archer_with_his_targets():
    foes = rex((26, 12)), unit("Sid", "red", (20, 3))
    player = Player(scenario(ann((4, 10), weapon="long_bow"), *foes, grid=WIDE))
    assert shows(player, "Ann", "Rex", "Sid") and cell(player, "Ann").w >= 28


def test_a_map_that_can_be_read_whole_is_left_so_until_the_sides_meet():
    player = Player(scenario(ann(), rex((23, 13)), grid="\n".join(["." * 24] * 14)))
    assert shows(player, (0, 0), (23, 13)) and not area(player, "overview")


def test_it_glides_there_without_a_jump():
    player = two_fights(speed="normal")
    player.wait(1)
    player.key("f")
    player.key("z")
    widths = []
    for _ in range(40):
        widths.append(cell(player, "Ann").w)
        player.step()
    assert widths == sorted(widths) and widths[-1] == 56 and len(set(widths)) > 12


def test_a_pan_holds_through_an_animation_and_ends_when_the_decider_is_out_of_sight():
    player = two_fights(speed="normal")
    player.wait(1)
    player.screen.play(next(iter(player.battle.decision.options("attack"))))
    player.step()
    for _ in range(2):
        player.drag((600, 300), (100, 300), button=2)
    held = cell(player, "Ann")
    assert player.screen.busy and not shows(player, "Ann")
    while player.screen.busy:
        assert cell(player, "Ann") == held
        player.step(dt=0.05)
    player.wait(1)
    assert shows(player, player.asked[0])


def test_the_players_zoom_is_kept_until_he_gives_the_camera_back():
    player = two_fights()
    player.wheel(-2, cell(player, "Ann").center)
    chosen = cell(player, "Ann").w
    next_fight(player)
    assert cell(player, "Bea").w == chosen < 56 and shows(player, "Bea")
    player.key("z")
    assert cell(player, "Bea").w == 56 and shows(player, "Bea", "Sid")


def test_a_resized_window_still_shows_the_deciding_figure():
    player = two_fights(size=(1366, 768))
    next_fight(player)
    player.resize(1024, 640)
    player.step()
    assert shows(player, "Bea", "Sid")


def test_a_click_or_a_drag_on_the_overview_looks_there_and_gives_no_command():
    player = two_fights()
    overview, given = area(player, "overview"), len(player.battle.history)
    player.click(overview.move(overview.w * 0.34, overview.h * 0.33).center)
    assert area(player, "board").contains(cell(player, "Bea"))
    player.drag(overview.center, overview.move(-overview.w * 0.4, -overview.h * 0.35).center)
    assert shows(player, "Ann") and len(player.battle.history) == given
    player.key("f")
    assert not area(player, "overview")


def test_the_overview_gets_out_of_the_way_of_a_fight_in_its_corner():
    player = Player(scenario(ann((34, 21)), rex((35, 21)), grid=WIDE))
    player.step()
    assert area(player, "overview") and shows(player, "Ann", "Rex")


def test_the_overview_shows_far_foes_but_not_hidden_ones():
    def overview(*more):
        player = Player(scenario(ann(), rex(), *more, grid=WIDE), {"red": "easy"})
        player.step()
        return pygame.image.tobytes(player.app.surface.subsurface(area(player, "overview")), "RGB")

    bare = overview()
    assert overview(unit("Sly", "red", (30, 18), hidden=True, dex=3)) == bare
    assert overview(unit("Sly", "red", (30, 18), dex=3)) != bare


@pytest.mark.parametrize("deciding", [True, False])
def test_on_the_largest_map_f_shows_all_of_it_and_z_the_fight(deciding):
    fight = ann((200, 240), hp=1), rex((201, 240), dex=3), unit("Bea", "red", (3, 3), dex=3)
    player = Player(scenario(*fight, grid="\n".join(["." * 256] * 256)))
    if not deciding:  # as when the battle is over, or between phases
        player.screen.board.close_in = lambda _: BoardWidget.close_in(player.screen.board, None)
    player.key("f")
    assert shows(player, (0, 0), (255, 255))
    player.key("z")
    player.wait(0.5)
    assert shows(player, "Ann", "Rex") and cell(player, "Ann").w >= 48


def test_far_out_a_figure_is_a_token_of_its_sides_colour_with_its_hit_points():
    def tokens(**kit):
        player = Player(scenario(ann(), rex((20, 9), **kit), grid=WIDE))
        player.key("f")
        assert cell(player, "Rex").w < 24
        return player.app.surface.subsurface(cell(player, "Rex").inflate(-6, -6)).copy()

    plain, red = pygame.image.tobytes(tokens(), "RGB"), pygame.transform.average_color(tokens())
    assert red[0] > red[2] + 30
    assert pygame.image.tobytes(tokens(weapon="mace", armour="plate"), "RGB") == plain
    assert pygame.image.tobytes(tokens(hp=7), "RGB") != plain
