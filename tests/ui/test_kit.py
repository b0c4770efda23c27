import random

import pygame
import pytest
from pygame import Rect

from game.ui.toolkit import Item, Scene, Span, columns, cut_left, cut_top, fonts, theme
from game.ui.toolkit.font_files import face_file, has_glyph
from tests.ui.driver import click_events, key_events

SPOT = Rect(100, 100, 240, 34)
BELOW = SPOT.move(0, 60)
AWKWARD = ["a\0b", "two\nlines", "\ud800", "\u200b", "中文 😀", "<b>[x]{0}%s", "W" * 3000, " ", ""]


class Sketch(Scene):
    def __init__(self, draw, **state):
        self.draw, self.log = draw, []
        vars(self).update(state)

    def frame(self, ui):
        self.draw(self, ui)

    def note(self, happened, what):
        if happened:
            self.log.append(what)


def two_buttons(s, ui):
    s.note(ui.button(SPOT, "Fight", key="f"), "fight")
    s.note(ui.button(BELOW, "Flee", key="ctrl+l", disabled=s.why), "flee")


def fields(s, ui):
    s.note(ui.key("a"), "hotkey")
    s.note(ui.key("enter"), "enter")
    s.name = ui.field(SPOT, "Name", s.name, limit=20)
    s.notes = ui.field(Rect(100, 160, 240, 34), "Notes", s.notes)


def test_every_event_in_a_frame_is_handled_once_and_in_order(drive):
    player = drive(Sketch(two_buttons, why=None))
    fight, flee = click_events(SPOT.center), click_events(BELOW.center)
    player.step(*fight, *flee, *key_events("f"), *flee, *key_events("ctrl+l"), *key_events("l"))
    player.step()
    assert player.scene.log == ["fight", "flee", "fight", "flee", "flee"]


def test_the_wheel_a_slip_off_the_button_and_a_held_key_do_not_click(drive):
    player = drive(Sketch(two_buttons, why=None))
    player.wheel(1, "Fight")
    player.drag("Fight", "Flee")
    assert player.scene.log == []
    player.step(*[key_events("f")[0]] * 3)
    assert player.scene.log == ["fight"]


def test_a_disabled_button_says_why_on_hover_and_on_click(drive):
    player = drive(Sketch(two_buttons, why="He is surrounded."))
    player.hover("Flee")
    assert player.sees("He is surrounded.")
    player.click("Flee")
    player.hover((900, 100))
    assert player.sees("He is surrounded.") and player.heard == ["refuse"]
    player.wait(5, dt=1)
    assert not player.sees("He is surrounded.") and player.scene.log == []


def test_a_panel_keeps_the_mouse_and_tooltips_from_the_board(drive):
    def draw(s, ui):
        board = ui.area(ui.rect, "board")
        ui.tooltip(ui.rect, "Grass")
        s.note(board.clicked, "click")
        s.note(board.wheel, "wheel")
        ui.panel(SPOT)

    player = drive(Sketch(draw))
    for point, log in [(SPOT.center, []), (BELOW.center, ["click", "wheel"])]:
        player.click(point)
        player.wheel(1)
        player.hover(point)
        assert player.scene.log == log and player.sees("Grass") == bool(log)


def test_a_drag_gives_the_whole_distance_and_is_no_click(drive):
    def draw(s, ui):
        board = ui.area(ui.rect, "board", draggable=True)
        s.moved += board.drag
        s.note(board.clicked, "click")
        s.note(board.double_clicked, "double")
        s.note(ui.back(), "back")

    player = drive(Sketch(draw, moved=pygame.Vector2()))
    player.drag((300, 300), (400, 250))
    player.drag((300, 300), (400, 250), button=3)
    assert player.scene.moved == (200, -100) and player.scene.log == []
    player.double_click((50, 50))
    player.right_click((50, 50))
    assert player.scene.log == ["click", "click", "double", "back"]


def test_a_dialog_blocks_mouse_and_keys_from_the_moment_it_opens(drive):
    def draw(s, ui):
        two_buttons(s, ui)
        if ui.key("q"):
            ui.confirm("Sure?", "Really.", "Yes", lambda: s.log.append("yes"))

    player = drive(Sketch(draw, why=None))
    player.step(*key_events("q"), *click_events(SPOT.center), *key_events("f"))
    player.key("escape")
    assert player.scene.log == []
    player.step(*key_events("q"), *key_events("enter"), *key_events("f"))
    assert player.scene.log == ["yes", "fight"]


def test_fast_typing_and_editing_keys_reach_the_field_and_no_hotkey(drive):
    player = drive(Sketch(fields, name="", notes=""))
    player.click("Name")
    player.type("Sir Aldarc")
    player.key("left", "backspace", "backspace")
    player.type("ri")
    player.key("home", "ctrl+shift+right", "delete", "delete", "end")
    player.type(" of Ångström and beyond\n")
    assert player.scene.name == "Aldric of Ångström a" and player.scene.log == ["enter"]
    player.key("escape", "a")
    assert player.scene.log == ["enter", "hotkey"]


def test_tab_reaches_the_next_field_and_selects_what_it_holds(drive):
    player = drive(Sketch(fields, name="", notes="old"))
    player.click("Name")
    player.key("tab")
    player.type("new")
    assert player.scene.notes == "new" and player.scene.log == []


def test_a_hotkey_is_not_typed_into_the_field_it_opens(drive):
    def draw(s, ui):
        s.asking |= ui.key("n")
        if s.asking:
            s.name = ui.field(ui.modal("Name him", 300, 34), "Name", s.name, focus=True)
            s.asking = not ui.back()

    player = drive(Sketch(draw, asking=False, name="Nobody"))
    player.type("nWren")
    player.key("escape")
    assert player.scene.name == "Wren" and not player.scene.asking


def test_value_widgets_give_back_what_was_chosen(drive):
    def draw(s, ui):
        s.level = ui.stepper(SPOT, "Level", s.level, 1, 3)
        s.tab = ui.tabs(BELOW, ["Kit", "Spells"], s.tab)
        s.foe = ui.dropdown(BELOW.move(0, 60), "Foe", {n: f"Orc {n}" for n in range(90)}, s.foe)

    player = drive(Sketch(draw, level=2, tab="Kit", foe=40))
    for label in ("Level +", "Level +", "Level −", "Spells"):
        player.click(label)
    player.choose("Foe", "Orc 77")
    assert (player.scene.level, player.scene.tab, player.scene.foe) == (2, "Spells", 77)
    player.click("Foe")
    player.type("orc 3")
    player.key("down", "enter")
    assert player.scene.foe == 4


def test_a_menu_stays_on_screen_and_a_click_outside_only_closes_it(drive):
    def draw(s, ui):
        if ui.area(ui.rect, right=True).right_clicked:
            ui.menu([Item("Remove", lambda: s.log.append("gone")), Item("Mount", disabled="No.")])
        two_buttons(s, ui)

    player = drive(Sketch(draw, why=None))
    player.right_click((1275, 795))
    assert player.sees("Remove") and player.layout_faults() == []
    player.click(SPOT.center)
    player.right_click((1275, 795))
    player.click("Mount")
    player.click("Remove")
    assert player.scene.log == ["gone"]


def test_a_long_log_lays_out_few_rows_and_follows_its_end_until_scrolled(drive):
    def draw(s, ui):
        for n, row in ui.listing(Rect(0, 0, 300, 200), "log", [20] * s.lines, stick=True):
            ui.text(row, str(n))

    player = drive(Sketch(draw, lines=5000))
    player.scene.lines += 1
    player.step()
    assert player.texts() == [str(n) for n in range(4991, 5001)]
    player.wheel(3, "log")
    shown = player.texts()
    player.scene.lines += 1
    player.step()
    assert player.texts() == shown and "5000" not in shown
    player.drag((296, 190), (296, -50))
    assert player.texts()[0] == "0"


def test_what_is_scrolled_out_of_sight_cannot_be_clicked_until_it_is_back(drive):
    def draw(s, ui):
        with ui.scroll(Rect(0, 0, 300, 100), "list") as column:
            for n in range(20):
                s.note(ui.button(cut_top(column, 40), f"Row {n}"), n)

    player = drive(Sketch(draw))
    player.click((50, 150))
    player.click("Row 19")
    assert player.scene.log == [19]


def test_only_typed_spans_are_links(drive):
    def draw(s, ui):
        spans = [Span("[a](b) " * 9), Span("charge", link="rule-charge"), Span(", then.")]
        link = ui.paragraph(Rect(0, 0, 200, 200), spans)
        s.note(link, link)

    player = drive(Sketch(draw))
    player.click((10, 10))
    player.click("charge")
    assert player.scene.log == ["rule-charge"]


@pytest.mark.parametrize("text", AWKWARD, ids=range(len(AWKWARD)))
def test_any_text_stays_inside_its_room(drive, text):
    room = Rect(100, 100, 150, 60)

    def draw(s, ui):
        for face in ("body", "title"):
            ui.text(room, text, face=face)
        ui.paragraph(room, [Span(text, bold=True), Span(text, link="x")])
        ui.field(room, "One", text)

    surface = drive(Sketch(draw)).app.surface
    surface.fill("black", room.inflate(2, 2))
    surface.set_colorkey("black")
    assert not surface.get_bounding_rect()


def test_a_measured_paragraph_always_fits_at_every_scale(drive):
    chance = random.Random(4)
    words = ["a", "pike", "15′", "shield,", "Greywater-on-the-Ford", "\n", "x" * 40]
    texts = [" ".join(chance.choices(words, k=12)) for _ in range(12)]

    def draw(s, ui):
        for text, column in zip(texts, columns(Rect(0, 0, 1020, 640), 12), strict=True):
            ui.flow(column, text, 13)

    for size in [(1024, 640), (1500, 930), (1920, 1080)]:
        assert drive(Sketch(draw), size).layout_faults() == []


def test_the_signs_of_the_rules_have_glyphs_in_every_face():
    for face in ("body", "bold", "italic", "title"):
        assert all(has_glyph(face_file(fonts.face_for(face, sign)), sign) for sign in "′×−…→½·–")
    assert not has_glyph(face_file("body"), "中")


def test_layout_faults_finds_cut_stray_and_overlapping_text(drive):
    def draw(s, ui):
        ui.text(Rect(0, 0, 40, 20), "Far too long for this")
        ui.text(Rect(1260, 0, 100, 20), "Stray words")
        ui.text(SPOT, "Under")
        ui.text(SPOT, "Over")
        ui.text(BELOW, "Hidden by a panel")
        ui.text(ui.panel(BELOW, theme.GILDED, pad=2), "On the panel")

    assert drive(Sketch(draw)).layout_faults() == [
        "cut short: 'Far too long for this'",
        "off the screen: 'Stray words'",
        "overlap: 'Under' and 'Over'",
    ]


def test_a_tooltip_in_a_corner_stays_on_screen(drive):
    player = drive(Sketch(lambda s, ui: ui.button(Rect(1240, 770, 40, 30), "?", tip="Word " * 60)))
    player.hover("?")
    assert player.sees("Word") and player.layout_faults() == []


def test_the_browser_walks_folders_and_opens_only_what_exists(drive, tmp_path):
    (tmp_path / "maps").mkdir()
    for name in ("Ford.TMX", "notes.txt"):
        (tmp_path / "maps" / name).touch()
    player = drive(Sketch(lambda s, ui: None))
    player.ui.browse("Open a battle", [".tmx"], player.scene.log.append, tmp_path)
    player.step()
    player.fill("Path", "nowhere\n")
    assert player.sees("There is no file or folder")
    player.click("maps")
    assert not player.sees("notes.txt")
    player.double_click("Ford.TMX")
    assert player.scene.log == [tmp_path.resolve() / "maps" / "Ford.TMX"]


def test_cutting_never_gives_more_than_there_is():
    room = Rect(10, 10, 100, 50)
    assert cut_left(room, 30, gap=5) == (10, 10, 30, 50)
    assert cut_top(room, 80) == (45, 10, 65, 50) and room.h == 0
    assert [c.right for c in columns(Rect(0, 0, 100, 9), 3, 5)] == [30, 65, 100]


def test_random_input_breaks_no_widget(drive):
    def draw(s, ui):
        fields(s, ui)
        s.foe = ui.dropdown(Rect(100, 260, 240, 30), "Foe", range(40), s.foe)
        s.share = ui.slider(Rect(100, 300, 240, 30), "Share", s.share)

    player = drive(Sketch(draw, name="", notes="", foe=0, share=0.5), (1024, 640))
    chance = random.Random(2)
    keys = "left right up down home end backspace delete enter tab escape space a shift+up"
    keys += " shift+left ctrl+a ctrl+x ctrl+v ctrl+backspace ctrl+right"
    for _ in range(250):
        events = []
        for _ in range(6):
            point = chance.randrange(90, 350), chance.randrange(90, 340)
            events += chance.choice(
                [
                    chance.choices(click_events(point, chance.choice([1, 1, 1, 3])), k=3),
                    key_events(chance.choice(keys.split())),
                    [pygame.Event(pygame.TEXTINPUT, text=chance.choice(AWKWARD))],
                    [pygame.Event(pygame.MOUSEWHEEL, x=0, y=chance.choice([-2, 2]))],
                ]
            )
        player.step(*events)
        assert len(player.scene.name) <= 20 and len(player.scene.notes) <= 500
        assert 0 <= player.scene.share <= 1
