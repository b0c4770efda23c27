"""Running for the edge, and being cornered."""

import tracemalloc

import pytest

from tests.rules.table import Table


def corridor(row, **keys):
    wall = "#" * len(row)
    return Table(f"{wall}/{row}/{wall}", **{"b": "orc fleeing morale=10"} | keys)


def test_he_flees_a_normal_move_each_round_and_leaves_at_the_edge():
    table = corridor("#cA.b.........").next_round()
    assert table["b"].at == (10, 1)
    assert table.next_round().became("fled") == "b"


def test_he_runs_from_the_foe_though_the_edge_behind_the_foe_is_nearer():
    table = Table("##########/.A.b....../.........#/##########", b="fleeing move=10")
    assert table.next_round()["b"].at[0] == 5


def test_he_neither_attacks_nor_parries_and_is_struck_as_he_leaves():
    table = corridor("#Ab.........").do("A", "attack", "b", stop="parry")
    assert (table.blows, table.asked) == (["A>b"], ("A", "free-attack"))


def test_the_last_step_off_the_map_provokes_too():
    table = corridor("#.Ab").do("A", "pass")
    assert table.asked == ("A", "free-attack")
    assert table.answer("attack", "b").became("fled") == "b"
    assert corridor("#.Ab", off=["free-attack"]).do("A", "pass").became("fled") == "b"


def test_one_who_is_dropped_at_the_edge_stays_there():
    table = corridor("#c.Ab", b="fleeing hp=1").do("A", "pass").answer("attack", "b", hit=15)
    assert (table.became("fled"), table["b"].at) == ("", (4, 1))


def test_he_leaves_through_a_friend_who_stands_at_the_edge():
    assert corridor("#A.b..c").next_round().became("fled") == "b"


def test_a_prone_fleer_first_stands():
    table = corridor("#A.b.........", b="fleeing prone").next_round()
    assert (table["b"].prone, table["b"].at) == (None, (3, 1))


def test_a_rider_takes_his_horse_with_him():
    table = corridor("#cA.b..", b="fleeing mount=light_horse").next_round()
    assert [figure.name for figure in table.view.figures] == ["A", "c"]


def test_cornered_and_passing_he_fights_to_the_end():
    table = corridor("#cbA.", c="orc morale=10 hp=1", A="pike").stage(morale=10).next_round()
    assert (table.became("steadfast"), table.refusal("b", "attack", "A")) == ("b", None)


def test_the_steadfast_never_check_again():
    table = corridor("#bAc.", c="orc morale=10 hp=1", off=["rampage"]).next_round()
    assert table.became("steadfast") == "b"
    assert table.do("A", "attack", "c", hit=15).next_round().checks("morale") == []


def test_cornered_and_failing_he_surrenders_and_is_out_of_the_way():
    table = corridor("#.bA.#c").stage(morale=11).next_round()
    assert table.checks("flight") == [("d20", 10, False)]
    assert (table.became("surrendered"), table.ground) == ("b", [("battle_axe", (2, 1))])
    assert table.refusal("A", "attack", "b")
    assert table.do("A", "move", (1, 1))["A"].at == (1, 1)


def test_on_an_open_field_he_runs_straight_away():
    margin = ["." * 15] * 7
    table = Table("/".join([*margin, ".....A.b.......", *margin]), b="fleeing")
    assert table.next_round()["b"].at == (13, 7)


def test_the_cornered_roll_one_by_one():
    table = corridor("#bcA.", c="orc fleeing morale=10").stage(morale=[10, 11]).next_round()
    assert (table.became("steadfast"), table.became("surrendered")) == ("b", "c")


@pytest.mark.parametrize("sequence", ["phases", "sides"])
def test_the_broken_stop_at_the_edge_until_there_has_been_a_chance_to_rally(sequence):
    table = Table("Ab.../....d/...c.", b="orc hp=1", c="orc", sequence=sequence)
    table.do("A", "attack", "b", hit=18, morale=20).next_round()
    assert table["c"].fleeing and table.refusal("d", "rally", "c") is None
    assert table.until("d", table.phase_of("rally"))["c"].position
    assert table.next_round(2).became("fled") == "c"


def test_turned_undead_leave_at_once():
    table = Table("A..b/c...", A="cleric", b="skeleton", c="orc")
    assert table.do("A", "turn_undead", turning=12).next_round().became("fled") == "b"


def test_a_flight_through_a_large_maze_takes_little_memory():
    """One mask for each step of the way out would take 3 MB."""
    side = 100
    rows = [["#"] * side for _ in range(side)]
    for y in range(1, side - 1, 2):
        rows[y][1:-1] = "." * (side - 2)
        rows[y + 1][1 if y % 4 == 3 else -2] = "."
    rows[-2][1:-1], rows[-1][1] = "." * (side - 2), "."
    rows[1][1], rows[1][2] = "A", "b"
    table = Table("/".join(map("".join, rows)), A="long_bow", b="orc fleeing")
    tracemalloc.start()
    table.next_round()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert table["b"].at == (8, 1) and most < 2**20
