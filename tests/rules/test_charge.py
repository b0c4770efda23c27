"""A rush and a blow."""

import pytest

from tests.rules.table import Table, apart, by_rule


def test_a_charge_moves_into_contact_and_strikes_at_once_at_one_to_hit_and_damage():
    table = Table("A.....b", b="dagger").do("A", "charge", "b", hit=9, damage=3)
    assert (table["A"].at, by_rule(table.blow), table.lost("b")) == ((5, 0), {"charge": 1}, 4)
    assert (
        table.refusal("A", "move", (4, 0)) == table.refusal("A", "attack", "b") == "action-economy"
    )


@pytest.mark.parametrize(
    ("words", "furthest"), [("", 12), ("plate", 10), ("mount=light_horse", 18)]
)
def test_it_runs_from_fifteen_feet_to_twice_the_move(words, furthest):
    legal = [n for n in range(2, 21) if not Table(apart(n), A=words).refusal("A", "charge", "b")]
    assert legal == list(range(3, furthest + 1))


def test_never_from_contact():
    assert Table("cA....b").refusal("A", "charge", "b") == "charge"


def test_never_after_attacking():
    assert (
        Table("A...b", A="+oil").do("A", "throw", "b", "oil").refusal("A", "charge", "b")
        == "action-economy"
    )


def test_never_two_rounds_running():
    table = Table("A...b....c", b="dagger hp=1").do("A", "charge", "b", hit=15)
    assert table.next_round().refusal("A", "charge", "c") == "charge"
    assert table.next_round().refusal("A", "charge", "c") is None


def test_the_route_may_bend_and_pass_friends_and_its_cost_counts():
    sketch = "A,,,b/.C..."
    assert Table(sketch).preview("A", "charge", "b").route == ((0, 0), (1, 1), (2, 1), (3, 1))
    sketch = "A,.b/.,../.,../...."
    assert Table(sketch, A="move=15").refusal("A", "charge", "b") is None
    assert Table(sketch, A="move=10").refusal("A", "charge", "b") == "charge"


def test_a_long_way_round_does_not_make_up_for_a_near_target():
    assert Table("A=b/.=./...").refusal("A", "charge", "b") == "charge"


def test_the_target_must_be_in_sight_but_may_stand_in_the_rough():
    assert Table("A.#.b/.....").refusal("A", "charge", "b") == "sight"
    assert Table("A...b", b="on=,").refusal("A", "charge", "b") is None


def test_a_charge_may_end_on_any_open_side_of_its_target():
    table = Table("A...b/...C.")
    assert (
        table.refusal("A", "charge", "b", square=(3, 1))
        == table.refusal("A", "charge", "b", square=(2, 0))
        == "charge"
    )
    assert table.do("A", "charge", "b", square=(4, 1))["A"].at == (4, 1)


@pytest.mark.parametrize(
    ("words", "refusal"),
    [("fist", "charge"), ("long_bow", "charge"), ("prone", "prone"), ("wolf", None)],
)
def test_it_takes_a_weapon_or_teeth_and_a_footing(words, refusal):
    assert Table("A...b", A=words).refusal("A", "charge", "b") == refusal


def test_a_fast_draw_will_do():
    table = Table("A...b", A="archer", b="dagger").do("A", "charge", "b", "short_sword")
    assert (table.blow.weapon, table.ground) == ("short_sword", [("long_bow", (0, 0))])


def test_a_pikeman_too_goes_all_the_way_in():
    assert Table("A.....b", A="pike").do("A", "charge", "b")["A"].at == (5, 0)


def test_a_large_creature_charges_and_is_charged_by_its_nearest_square():
    assert Table("A....b/......", A="carnosaur").do("A", "charge", "b")["A"].at == (3, 0)
    assert Table("A..b/....", A="carnosaur").refusal("b", "charge", "A") == "charge"


def test_left_out_nobody_charges():
    assert Table("A...b", off=["charge"]).refusal("A", "charge", "b") == "charge"
