"""Being held fast."""

import pytest

from tests.rules.powers import beast, bite, both_sequences, only_wounds, states

YARD = "D......./..Ab..../.......c"


def grabbed(entry="grab 1d4", target="b", **keys):
    return beast(bite(entry), sketch=YARD, **keys).do("A", "attack", target, hit=19)


def held(table, name="b"):
    return "grabbed" in states(table, name)


@both_sequences
def test_he_cannot_move_but_can_strike_and_is_hurt_as_each_round_ends(sequence):
    table = grabbed(sequence=sequence, A="dex=18").stage(damage=[3, 2]).next_round()
    assert {table.refusal("b", way, (5, 1)) for way in ("move", "run", "withdraw")} == {"grab"}
    assert not table.refusal("b", "attack", "A")
    assert (table.lost("b"), table.next_round().lost("b")) == (4, 6)


def test_a_plain_grab_only_holds():
    table = grabbed("grab").next_round()
    assert held(table) and table.lost("b") == 1


@both_sequences
@pytest.mark.parametrize(("roll", "stays"), [(14, False), (15, True)])
def test_a_strength_check_as_his_move_frees_him(roll, stays, sequence):
    table = grabbed(b="str=14", sequence=sequence)
    assert table.preview("b", "break_free").chance == 0.7
    table.do("b", "break_free", check=roll)
    assert held(table) == stays and table["b"].spent.move == "break_free"


@both_sequences
def test_the_grabbers_move_frees_him_and_its_preview_says_so(sequence):
    table = grabbed(sequence=sequence)
    assert [note.rule for note in table.preview("A", "move", (2, 0)).costs] == ["grab"]
    assert not held(table.do("A", "move", (2, 0)))


def test_the_grabbers_fall_frees_him():
    table = grabbed(A="hp=1").next_round().do("b", "attack", "A", hit=15)
    assert table["A"].down and not held(table)


def test_a_grabber_put_to_sleep_lets_go():
    table = grabbed(c="magic_user spells=sleep", b="level=9").next_round()
    assert not held(table.do("c", "cast", (2, 1), item="sleep"))


@pytest.mark.parametrize(
    ("rolls", "hugged"), [((19, 19), True), ((19, 2), False), ((2, 19), False)]
)
def test_a_hug_takes_both_claws_in_one_round(rolls, hugged):
    claw = bite("grab 2d8 both", id="claw")
    table = beast(claw, claw)
    for _ in range(2):  # one hit in each of two rounds will not do
        table.do("A", "attack", "b", hit=rolls[0]).answer("attack", "b", hit=rolls[1])
        assert held(table) == hugged
        table.next_round()


def test_two_grips_both_hurt_and_one_check_breaks_both():
    table = beast(bite("grab 2"), sketch="AbD", D="creature=beast")
    table.do("A", "attack", "b", hit=19).do("D", "attack", "b", hit=19).next_round()
    assert table.lost("b") == 6 and not held(table.do("b", "break_free", check=1))


@both_sequences
def test_a_grabbed_horse_stops_its_rider_and_struggles_unasked(sequence):
    table = beast(bite("grab"), sketch=YARD, b="mount=light_horse", sequence=sequence)
    table.do("A", "attack", "b's horse", hit=19, check=[20, 1])
    assert table.refusal("b", "move", (5, 1)) in ("grab", "mounted")
    assert not table.refusal("b", "dismount", (4, 1))
    assert held(table.next_round(), "b's horse") and not held(table.next_round(), "b's horse")


def test_a_grabbed_rider_can_neither_ride_off_nor_dismount():
    table = grabbed(b="mount=light_horse")
    assert {table.refusal("b", way, (4, 1)) for way in ("move", "dismount")} == {"grab"}


def test_left_out_a_bite_only_wounds():
    assert only_wounds("grab")
