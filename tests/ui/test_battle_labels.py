"""What floats over the board never lies on other words, and the camera keeps the fight in view."""

import itertools

import pytest

from tests.ui.battlefield import MAGE, Player, ann, rex, scenario, unit

FULL = "\n".join(["." * 24] * 14)  # it fills the least window


def board_of(player):
    return next(region.rect for region in player.ui.regions if region.id[2] == "board")


def clashes(player):
    """Stricter than `layout_faults`: a box over some words is no excuse."""
    room = board_of(player)
    words = [d for d in player.ui.drawn if d.text and room.contains(d.rect.clip(d.clip))]
    pairs = itertools.combinations(words, 2)
    return [(a.text, b.text) for a, b in pairs if a.rect.colliderect(b.rect)]


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
def test_a_routes_label_keeps_off_the_grounds_caption_and_off_a_toast(size):
    player = Player(scenario(ann((5, 10)), rex((23, 0)), grid=FULL), size=size)
    for square in itertools.product((0, 2, 4, 9, 11), (11, 12, 13)):
        player.click("phase: morale")
        player.look(square)
        assert player.sees("to enter") and player.sees("Move ") and player.sees("morale phase")
        assert not clashes(player)
        caption = next(d.rect for d in player.ui.drawn if "to enter" in d.text)
        assert not caption.colliderect(player.ui.px(player.screen.board.rect_of(square)))


def test_toasts_stay_over_the_board_and_off_the_panels():
    player = Player(scenario(ann(), rex()))
    for phase in ("magic", "morale", "movement"):
        player.click(f"phase: {phase}")
    toasts = [d.rect for d in player.ui.drawn if d.text.startswith("Your figures now stop")]
    assert len(toasts) == 3 and all(map(board_of(player).contains, toasts)) and not clashes(player)


@pytest.mark.parametrize("size", [(1024, 640), (1366, 768)])
def test_a_toast_keeps_off_an_open_menu(size):
    player = Player(scenario(ann(), rex()), size=size)
    player.click("Play for me")
    words = "A toast so wide that it would reach the menu from the middle of the window."
    player.ui.toast(words)
    player.wait(0.1)
    drawn = {d.text: d.rect for d in player.ui.drawn}
    menu = drawn["This phase"].union(drawn["The whole battle"])
    assert drawn[words].bottom < menu.top


def test_a_menus_rows_of_one_line_are_evenly_spaced():
    player = Player(scenario(ann(), rex()), size=(1366, 768))
    player.click("Play for me")
    tops = {d.text: d.rect.y for d in player.ui.drawn}
    phase, round_, battle = (
        tops[each] for each in ("This phase", "This round", "The whole battle")
    )
    assert round_ - phase == pytest.approx(battle - round_, abs=1)


def test_the_saves_and_wounds_of_a_crowd_do_not_lie_on_one_another():
    crowd = [unit(f"Foe {n}", "red", (12 + n % 3, 5 + n // 3)) for n in range(9)]
    mage = ann(**MAGE, carries=["scroll:fire_ball"])
    player = Player(scenario(mage, *crowd, grid=FULL), speed="normal")
    player.press("Cast")
    player.wait(0.3)
    player.click(player.point((13, 6)))
    most = 0
    while player.screen.busy:
        player.step(dt=0.1)
        most = max(most, sum(text.startswith("Save ") for text in player.texts()))
        assert not clashes(player)
    assert most >= 3


def test_close_up_enlarges_the_fight_and_follows_it_until_the_whole_map_is_asked_for():
    units = ann((3, 3)), unit("Bea", "blue", (20, 11), dex=15), rex((23, 0), move=5)
    player = Player(scenario(*units, grid=FULL))
    board = player.screen.board
    whole = board.rect_of((3, 3))
    player.click("Close up")
    assert board.rect_of((3, 3)).w >= 48 > whole.w
    assert board_of(player).contains(board.rect_of((0, 0), 7))
    player.press("End turn")
    player.wait(1)
    assert player.asked[0] == "Bea" and board_of(player).contains(board.rect_of((17, 8), 6))
    player.click("Close up")
    player.key("z")
    assert board.rect_of((3, 3)) == whole and "Close up" in player.buttons()


@pytest.mark.parametrize("square", [(12, 1), (12, 12)])
def test_a_refusal_does_not_hide_the_figure_that_was_clicked(square):
    player = Player(scenario(ann((0, 6), move=10), rex(square), grid=FULL))
    player.tap("Rex")
    toast = next(d.rect for d in player.ui.drawn if d.text == player.ui.toasts[0].text)
    assert not toast.inflate(32, 16).colliderect(player.screen.board.rect_of(square))


def test_a_chance_in_a_crowd_lies_on_its_own_figure_and_a_label_on_nobody():
    crowd = [unit(f"Foe {n}", "red", (12 + n % 2, 4 + n // 2)) for n in range(10)]
    player = Player(scenario(ann((10, 6)), *crowd, grid=FULL))
    player.screen.board.zoom(2)  # from further out, a chance lies beside its figure
    player.look((12, 6))
    board, drawn = player.screen.board, {d.text: d.rect for d in player.ui.drawn[::-1]}
    chances = [d.rect for d in player.ui.drawn if d.text.endswith("%")]
    targets = map(player.screen.flow.view.figure, player.screen.choices.targets())
    assert all(len(board.rect_of(foe.at).collidelistall(chances)) == 1 for foe in targets)
    assert board.rect_of((12, 6)).collidelist(chances) >= 0
    assert drawn["Lunge"].collidelist([board.rect_of(f["at"]) for f in crowd]) < 0


def test_a_tip_spares_the_prompt_and_waits_for_the_mouse_to_move_after_a_click():
    player = Player(scenario(ann(), unit("Bea", "blue", (1, 4)), rex((13, 0))))
    player.hover("End turn")
    tip = next(d.rect for d in player.ui.drawn if "The attack is kept" in d.text)
    assert tip.bottom < board_of(player).bottom
    player.press("End turn")
    player.wait(1)
    assert player.asked[0] == "Bea" and not player.sees("The attack is kept")


def test_the_select_buttons_lie_on_no_words_in_the_frame_in_which_they_appear():
    fallen = [unit(f"Foe {x}", "red", (x, 0), prone=True, dex=3) for x in range(10)]
    van = [unit(f"Van {x}", "blue", (x, 5), group="van", dex=17) for x in (3, 4)]
    grid = "\n".join(["." * 10] * 8)
    player = Player(scenario(*van, ann((9, 5)), *fallen, grid=grid))
    player.click("Select all")
    player.key("f")
    player.wait(1)
    assert player.sees("Prone") and "Select group" not in player.buttons()
    player.screen.squad.selection.clear()
    player.step()
    assert "Select group" in player.buttons() and not clashes(player)
