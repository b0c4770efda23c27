"""Other ways to win."""

import pytest

from tests.rules.table import Table


def quest(sketch, kind, goal, **keys):
    return Table(sketch, objective=[{"side": "blue", "kind": kind} | goal], **keys)


HILL = {"area": [0, 0, 2, 1], "rounds": 2}


def test_ground_is_held_for_rounds_running():
    table = quest("A...b", "hold", HILL)
    assert (table.next_round().winner, table.next_round().winner) == (None, "blue")


def test_stepping_off_starts_the_count_again():
    table = quest("A....b", "hold", HILL).next_round().do("A", "move", (2, 0)).next_round()
    assert table.do("A", "move", (0, 0)).next_round().winner is None
    assert table.next_round().winner == "blue"


@pytest.mark.parametrize(
    ("sketch", "keys", "winner"),
    [
        ("Ab..", {}, None),
        ("A.Cb", {"A": "hidden"}, None),
        ("Ab.c", {"b": "hidden"}, "blue"),
        ("Ab.c", {"b": "light_horse"}, "blue"),
    ],
)
def test_only_those_in_plain_sight_and_fit_to_fight_hold_or_contest_it(sketch, keys, winner):
    assert quest(sketch, "hold", HILL, **keys).next_round(2).winner == winner


def test_enough_must_escape():
    table = quest(".AC....b", "escape", {"area": [0, 0, 1, 1], "count": 2}).do("A", "move", (0, 0))
    assert (table.became("escaped"), table.winner) == ("A", None)
    assert table.do("C", "move", (0, 0)).winner == "blue"


def test_a_named_figure_alone_may_escape():
    table = quest("..AC....b", "escape", {"area": [0, 0, 2, 1], "who": "C"})
    assert table.do("A", "move", (0, 0)).became("escaped") == ""
    assert table.do("C", "move", (1, 0)).winner == "blue"


def test_a_rider_counts_once_and_is_away_as_he_arrives():
    goal = {"area": [0, 0, 1, 1], "count": 2}
    table = quest("...AC/b....", "escape", goal, A="mount=light_horse").do("A", "move", (0, 0))
    assert (table.became("escaped"), table.blows, table.winner) == ("A", [], None)


def test_felling_the_target_wins_and_so_does_his_flight():
    assert (
        quest("Ab.c", "fell", {"who": "b"}, b="hp=1").do("A", "attack", "b", hit=15).winner
        == "blue"
    )
    assert quest("Ac.b", "fell", {"who": "b"}, b="fleeing").next_round().winner == "blue"


def test_losing_a_ward_loses():
    assert (
        quest("A..Cb", "protect", {"who": "C"}, C="hp=1").do("b", "attack", "C", hit=15).winner
        == "red"
    )


def test_with_three_sides_the_loser_withdraws():
    table = quest("A..Cb..d", "protect", {"who": "C"}, C="hp=1", d="side=green").do(
        "b", "attack", "C", hit=15
    )
    assert (table.became("withdrew"), table.winner) == ("A", None)


def test_surviving_wins_at_the_end_of_the_last_round():
    table = quest("A...b", "survive", {"rounds": 2})
    assert (table.next_round().winner, table.next_round().winner) == (None, "blue")


def test_left_out_only_the_last_standing_wins():
    assert quest("A...b", "hold", HILL, off=["objectives"]).next_round(3).winner is None


def test_a_target_who_surrenders_counts_as_fallen():
    table = quest("#######/#bA..c./#######", "fell", {"who": "b"}, b="orc fleeing morale=5")
    assert table.stage(morale=20).next_round().winner == "blue"
