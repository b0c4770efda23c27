"""Lines between square centres, 5' above the ground."""

from tests.rules.table import Table


def sees(sketch, **keys):
    table = Table(sketch, A="sling", b="sling", **keys)
    there, back = table.refusal("A", "shoot", "b"), table.refusal("b", "shoot", "A")
    assert there == back
    return there is None


def test_figures_do_not_block_sight():
    assert sees("A.C.d.b")


def test_ground_blocks_only_when_it_is_above_the_line():
    assert sees("A...b", heights="00100")
    assert not sees("A...b", heights="00200")


def test_from_a_height_one_sees_over_a_ridge():
    assert sees("A...b", heights="40200")


def test_a_line_through_a_corner_is_blocked_only_by_both_squares_there():
    assert sees("A#./.../..b")
    assert not sees("A#./#../..b")


def test_sight_is_mutual_on_every_line():
    table = Table("A.#..../...#.../.#...../......b", heights="0000020/0300000/0000100/0020001")
    squares = [(x, y) for x in range(7) for y in range(4)]
    board = table.view.board
    assert all(board.sees(a, b) == board.sees(b, a) for a in squares for b in squares)
