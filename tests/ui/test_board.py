"""The board widget: camera, picking, what it draws and what it must not."""

from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from game.core.scenario import Battlefield, GroundItem, HouseRules, Objective, Side, Unit
from game.files.scenarios.reader import load_scenario
from game.systems.battle import Battle
from game.ui.board import (
    Aim,
    BoardWidget,
    Callout,
    Ghost,
    Marks,
    Playback,
    Range,
    Ring,
    Risk,
    Route,
    look_of,
    picture,
)
from game.ui.toolkit import Scene

MAPS = Path(__file__).parents[2] / "maps"
FORD = load_scenario(MAPS / "ford.toml")
SMALL = (1024, 640)


def meadow(*units, width=30, height=16, **changes):
    field = Battlefield((("open",) * width,) * height, ((0,) * width,) * height)
    plain = {"items": (), "objectives": (), "rules": HouseRules()} | changes
    return replace(FORD, field=field, sides=(Side("blue"), Side("red")), units=units, **plain)


def man(name, side, at, **changes):
    return Unit(**{"name": name, "side": side, "at": at, "weapon": "sword", "hp": "40"} | changes)


PAIR = man("Ann", "blue", (3, 3)), man("Bors", "red", (20, 9))


class Table(Scene):
    def __init__(self, scenario, side=None, left_pans=True):
        self.battle = Battle(scenario, 1, film=True, wait=True)
        self.board, self.view = BoardWidget(scenario), self.battle.view(side)
        self.playback = Playback(scenario, self.battle.opening, side)
        self.marks, self.pointers, self.left_pans = Marks(), [], left_pans

    def frame(self, ui):
        self.playback.update(ui)
        self.pointers.append(self.board.interact(ui, ui.rect, left_pans=self.left_pans))
        self.board.draw(ui, ui.rect, self.view, self.marks, self.playback)

    def named(self, name):
        return next(f for f in self.battle.view().figures if f.name == name)


def point(player, square):
    return pygame.Vector2(player.scene.board.centre_of(square)) * player.ui.scale


def pixels(player, square=None):
    surface = player.app.surface
    if square:
        surface = surface.subsurface(player.ui.px(player.scene.board.rect_of(square)))
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("size", [SMALL, (1920, 1080)])
def test_it_opens_with_the_whole_map_in_view_and_a_click_finds_the_figure(drive, size):
    player = drive(table := Table(meadow(*PAIR)), size)
    whole = table.board.rect_of((0, 0)).union(table.board.rect_of((29, 15)))
    assert player.ui.rect.contains(whole) and whole.w > player.ui.rect.w * 0.95
    player.click(point(player, (20, 9)))
    (click,) = [pointer for pointer in table.pointers if pointer.clicked]
    assert (click.square, click.figure) == ((20, 9), table.named("Bors").id)


def test_the_wheel_zooms_about_the_cursor_and_back_out_to_the_fit(drive):
    player = drive(table := Table(meadow(*PAIR)), SMALL)
    fitted, at = table.board.rect_of((20, 9)), point(player, (20, 9))
    player.wheel(3, at)
    assert table.board.rect_of((20, 9)).w > fitted.w
    assert point(player, (20, 9)).distance_to(at) < 3
    player.key("-", "-", "-")
    assert table.board.rect_of((20, 9)) == fitted


@pytest.mark.parametrize("button", [1, 2, 3])
def test_a_drag_pans_and_is_no_click(drive, button):
    player = drive(table := Table(meadow(*PAIR)), SMALL)
    before = point(player, (5, 5))
    player.drag((400, 300), (480, 340), button)
    assert point(player, (5, 5)) - before == (80, 40)
    assert not any(pointer.clicked or pointer.right_clicked for pointer in table.pointers)
    player.right_click((400, 300))
    assert any(pointer.right_clicked for pointer in table.pointers)


def test_a_left_drag_carries_a_figure_where_it_does_not_pan(drive):
    player = drive(table := Table(meadow(*PAIR), left_pans=False), SMALL)
    start = point(player, (3, 3))
    player.drag(start, point(player, (8, 6)))
    (drop,) = [pointer for pointer in table.pointers if pointer.dropped]
    (press,) = [pointer for pointer in table.pointers if pointer.pressed]
    assert (press.square, drop.square) == ((3, 3), (8, 6))
    assert point(player, (3, 3)) == start


def test_follow_moves_the_camera_only_for_what_is_out_of_sight(drive):
    player = drive(table := Table(meadow(*PAIR)), SMALL)
    player.wheel(5, point(player, (3, 3)))
    before = point(player, (3, 3))
    table.board.follow((4, 4))
    player.wait(0.3)
    assert point(player, (3, 3)) == before
    table.board.follow((29, 15))
    player.wait(1)
    assert player.ui.rect.contains(table.board.rect_of((29, 15)))


def test_a_rider_is_picked_with_his_horse_and_a_giant_on_any_of_its_squares(drive):
    knight = man("Ann", "blue", (3, 3), mount="medium_warhorse", barding=True)
    giant = man("Bors", "red", (9, 9), traits=("large", "humanoid"))
    player = drive(table := Table(meadow(knight, giant)), SMALL)
    ann = table.named("Ann")
    for down, on_horse in ((-8, False), (10, True)):
        player.hover(point(player, (3, 3)) + pygame.Vector2(0, down))
        pointer = table.pointers[-1]
        assert (pointer.figure, pointer.horse, pointer.on_horse) == (ann.id, ann.horse.id, on_horse)
    player.hover(point(player, (10, 10)))
    assert table.pointers[-1].figure == table.named("Bors").id
    look = look_of(ann, table.view)
    assert (look.mount, look.barding, look.weapon) == ("medium_warhorse", True, "sword")


def test_a_hidden_foe_changes_no_pixel_and_cannot_be_picked_or_marked(drive):
    lurker = man("Cad", "red", (1, 3), hidden=True)
    without = pixels(drive(Table(meadow(*PAIR), "blue"), SMALL))
    player = drive(table := Table(meadow(*PAIR, lurker), "blue"), SMALL)
    cad = table.named("Cad").id
    table.marks = Marks(
        rings=[Ring(cad, tag="45%")], aims=[Aim(1, cad)], ghosts=[Ghost(cad, (5, 5))]
    )
    player.hover(point(player, (1, 3)))
    assert pixels(player) == without and not table.pointers[-1].figures
    table.view = table.battle.view("red")
    player.step()
    assert pixels(player) != without and player.sees("45%")


@pytest.mark.parametrize(
    ("changes", "body"),
    [
        ({"id": "orc_chief"}, "orc_chief"),
        ({"id": "zog", "look": "troll"}, "troll"),
        ({"id": "zog", "class_": "cleric"}, "cleric"),
        ({"id": "zog", "traits": ("undead",)}, "undead"),
        ({"id": "zog", "traits": (), "weapon": ""}, "beast"),
        ({"id": "zog", "traits": ("large", "humanoid")}, "giant"),
    ],
)
def test_a_players_own_creature_gets_a_body_that_suits_it(changes, body):
    view = Battle(meadow(man("Zog", "blue", (3, 3), **changes), PAIR[1]), wait=True).view()
    assert look_of(view.figures[0], view).body == body


def test_a_range_tints_its_own_squares_and_no_others(drive):
    player = drive(table := Table(meadow(*PAIR)), SMALL)
    inside, outside = pixels(player, (11, 5)), pixels(player, (14, 5))
    table.marks = Marks(ranges=[Range(table.view.board.grid.block(10, 4, 3, 3))])
    player.step()
    assert pixels(player, (11, 5)) != inside and pixels(player, (14, 5)) == outside


def test_labels_keep_off_each_other_and_inside_the_window(drive):
    player = drive(table := Table(meadow(*PAIR)), SMALL)
    table.marks = Marks(
        route=Route([(2, 0), (1, 0), (0, 0)], "10'", risks=[Risk((1, 0), "Free attack")]),
        callouts=[Callout((0, 0), "A spear waits here"), Callout((1, 0), "Uphill")],
    )
    player.step()
    assert set(player.texts()) == {"10'", "!", "Free attack", "A spear waits here", "Uphill"}
    assert not player.layout_faults()


def test_items_objectives_and_the_survey_all_show(drive):
    bare = drive(Table(meadow(*PAIR)), SMALL)
    squares = (8, 8), (13, 13), (25, 2)
    before = [pixels(bare, square) for square in squares]
    hold = Objective("blue", "hold", (12, 12, 2, 2))
    scenario = meadow(*PAIR, items=(GroundItem("barrel", (8, 8)),), objectives=(hold,))
    player = drive(table := Table(scenario), SMALL)
    changed = [pixels(player, square) != old for square, old in zip(squares, before, strict=True)]
    assert changed == [True, True, False]
    table.board.survey = True
    player.step()
    assert pixels(player, (25, 2)) != before[2]


def test_a_map_with_its_own_artwork_is_drawn_from_its_tiles(drive):
    painted = pixels(drive(Table(FORD), SMALL))
    player = drive(table := Table(replace(FORD, field=replace(FORD.field, scenery=None))), SMALL)
    assert pixels(player) != painted and not table.board.message


@pytest.mark.parametrize("content", [None, "<map"])
def test_a_lost_or_damaged_map_is_painted_instead_and_the_player_is_told(drive, tmp_path, content):
    path, scenario = tmp_path / "keep.tmx", meadow(*PAIR)
    if content:
        path.write_text(content, encoding="utf-8")
    painted = pixels(drive(Table(scenario), SMALL))
    table = Table(replace(scenario, field=replace(scenario.field, map=str(path))))
    assert pixels(drive(table, SMALL)) == painted
    assert "keep.tmx cannot be read" in table.board.message


@pytest.mark.parametrize("size", [(150, 150), (600, 600)])
def test_a_preview_shows_the_units_but_not_the_hidden_ones(size):
    def preview(*more):
        surface = picture(meadow(*PAIR, *more), size)
        assert surface.size == (size[0], size[0] * 16 // 30)
        return pygame.image.tobytes(surface, "RGB")

    assert preview(man("Cad", "red", (1, 3), hidden=True)) == preview()
    assert preview(man("Cad", "red", (1, 3))) != preview()


def test_a_move_range_takes_in_a_figure_it_surrounds_but_not_one_on_its_edge(drive):
    player = drive(table := Table(meadow(*PAIR)), SMALL)
    grid = table.view.board.grid

    def drawn(mask):
        table.marks = Marks(ranges=[Range(mask)])
        player.step()
        return pixels(player)

    around, beside, ann = grid.block(2, 2, 3, 3), grid.block(3, 2, 3, 3), grid.bit((3, 3))
    assert drawn(around & ~ann) == drawn(around)
    assert drawn(beside & ~ann) != drawn(beside)
