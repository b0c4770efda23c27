"""The other turn sequence."""

import pytest

from tests.rules.table import Table, by_rule


def sides(sketch, *initiative, **keys):
    return Table(sketch, sequence="sides", **keys).stage(initiative=initiative)


@pytest.mark.parametrize(("rolls", "order"), [((4, 3), "CAb"), ((3, 4), "bCA"), ((3, 3), "CbA")])
def test_the_higher_side_goes_first_and_a_tie_goes_singly_by_dex(rolls, order):
    assert sides("AC....b", *rolls, A="dex=8", C="dex=15").turns("action") == order


def test_it_is_rolled_again_each_round():
    table = sides("A....b", 6, 1, 1, 6)
    assert (table.turns("action"), table.next_round().turns("action")) == ("Ab", "bA")


def test_the_winner_may_offer_first_go():
    assert sides("A....b", 6, 1).answer().answer("offer").answer("accept").turns("action") == "bA"


def test_a_refused_offer_is_rolled_again_and_not_repeated():
    table = sides("A....b", 6, 1, 2, 5).answer().answer("offer").answer()
    assert table.asked == ("b", "turn")


def test_with_three_sides_those_that_tie_act_together():
    table = sides("A..b..c", 2, 5, 2, c="side=green dex=15")
    assert table.turns("action") == "bcA"


def test_attack_and_move_come_in_either_order():
    assert sides("A...b").do("A", "move", (3, 0)).do("A", "attack", "b").blows == ["A>b"]
    table = sides("A...b", A="sling").do("A", "shoot", "b").do("A", "move", (1, 0))
    assert table["A"].at == (1, 0)


def test_friends_may_interleave():
    table = (
        sides("A...b/C....").do("A", "move", (3, 0)).answer("switch", "C").answer("move", (3, 1))
    )
    assert table.answer("switch", "A").answer("attack", "b").do("C", "attack", "b").blows == [
        "A>b",
        "C>b",
    ]


def test_there_is_no_lunge_and_no_strike_order_but_a_charge_is_still_met():
    assert sides("A.b").refusal("A", "attack", "b") == "reach"
    assert sides("Ab", A="dagger", b="pike").do("A", "attack", "b").blows == ["A>b"]
    assert sides("A...b", b="spear").do("A", "charge", "b").answer("attack", "A").blows == [
        "b>A",
        "A>b",
    ]


def test_one_who_meets_a_charge_has_no_attack_left_for_his_own_turn():
    table = sides("A...b.", b="spear").do("A", "charge", "b").answer("attack", "A")
    assert table.refusal("b", "attack", "A") == "action-economy"


def test_a_parry_made_in_his_turn_lasts_until_his_next():
    table = (
        sides(".Ab", 6, 1, 1, 6, A="level=3").do("A", "parry").next_round().do("b", "attack", "A")
    )
    assert by_rule(table.blow) == {"parry": -2}
    assert table.do("A", "attack", "b").blows[-1] == "A>b"


def test_a_parry_made_before_his_turn_lasts_to_the_end_of_the_round():
    table = (
        sides("Ab", 1, 6, 1, 6, A="level=3").do("b", "attack", "A", stop="parry").answer("parry")
    )
    assert by_rule(table.blow) == {"parry": -2}
    assert by_rule(table.next_round().do("b", "attack", "A").blow) == {}


def test_morale_is_checked_at_the_end_of_the_round():
    table = (
        sides("Abc", b="orc hp=1", c="orc", off=["rampage"])
        .do("A", "attack", "b", hit=15)
        .until("c", "action")
    )
    assert not table.checks("morale")
    assert len(table.next_round().checks("morale")) == 1


def test_the_other_rules_hold():
    assert sides("..Ab").do("A", "move", (0, 0)).asked == ("b", "free-attack")
    assert (
        sides("A....b", A="long_bow").do("A", "shoot", "b").do("A", "second_shot", "b").blows
        == ["A>b"] * 2
    )
    table = sides("A....b", A="sling", b="spells=shield").do("A", "shoot", "b", hit=15)
    assert table.refusal("b", "cast", item="shield") == "casting"
    assert sides("A....b", surprise="red").turns("action") == "b"


def test_a_crossbow_shoots_in_his_turn_and_reloads_in_later_ones():
    table = sides("A....b", A="light_crossbow").do("A", "shoot", "b")
    assert table.refusal("A", "reload") == "reload"
    table.next_round().do("A", "reload", intent="attack").do("A", "reload", intent="move")
    assert table.next_round().refusal("A", "shoot", "b") is None


def test_picking_up_is_done_at_once_for_both_actions():
    table = sides("A....b", item=[{"id": "mace", "at": [0, 0]}])
    assert (table.do("A", "pick_up", table.lying("mace")).holds("A"), table.asked) == (
        "mace",
        ("b", "turn"),
    )


def test_a_fumble_lasts_until_his_next_turn():
    table = sides("A.b", A="prone").do("A", "stand", intent="quick", check=20)
    table.do("b", "move", (1, 0)).do("b", "attack", "A", stop="parry")
    assert table.blows == ["b>A"]
    assert table.next_round().reaches("A", "action")


def test_with_three_sides_first_go_is_offered_to_the_second():
    table = sides("A..b..c", 6, 1, 3, c="side=green").answer().answer("offer")
    assert table.asked == ("c", "side-initiative")
    assert table.answer("accept").turns("action") == "cAb"


def test_a_web_costs_a_large_creature_two_moves_even_if_its_turn_is_past():
    table = sides("A.b...c/.......", 1, 6, 1, 6, 1, 6, A="spells=web", b="dragon")
    table.do("A", "cast", (2, 0), "web")
    assert table.next_round().until("c", "action")["b"].webbed
    assert not table.next_round().until("c", "action")["b"].webbed
