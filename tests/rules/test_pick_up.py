"""A whole round to pick something up."""

import pytest

from tests.rules.table import Table


def ground(thing, at=(1, 0), sketch="A......b", **keys):
    return Table(sketch, item=[{"id": thing, "at": at}], **keys)


def take(table, thing):
    return table.do("A", "pick_up", table.lying(thing)).until("b", "movement")


@pytest.mark.parametrize("at", [(0, 0), (1, 0)])
def test_it_begins_in_melee_and_ends_in_movement_and_costs_both(at):
    table = ground("mace", at, b="dex=15")
    table.do("A", "pick_up", table.lying("mace"))
    assert (table.holds("A"), table.asked) == ("sword", ("b", "turn"))
    table.answer()
    assert (table.holds("A"), table.carries("A"), table.ground) == ("mace", ["sword"], [])
    assert table.view.round == 2


def test_it_must_lie_within_a_square():
    table = ground("mace", (2, 0))
    assert table.refusal("A", "pick_up", table.lying("mace")) == "pick-up"


def test_one_who_has_attacked_cannot():
    table = ground("mace", A="sling").do("A", "shoot", "b")
    assert table.refusal("A", "pick_up", table.lying("mace")) == "action-economy"


def test_if_the_thing_has_gone_he_keeps_his_move():
    table = ground("mace", sketch="A.b.", b="dagger")
    mace = table.lying("mace")
    table.do("A", "pick_up", mace).do("b", "pick_up", mace)
    assert (table.holds("A"), table.holds("b")) == ("mace", "dagger")
    assert table.refusal("b", "move", (3, 0)) is None


def test_a_shield_goes_on_the_arm_and_a_potion_in_the_pack():
    assert take(ground("shield"), "shield")["A"].shield
    assert take(ground("healing_potion"), "healing_potion").carries("A") == ["healing_potion"]


@pytest.mark.parametrize(
    ("thing", "words"), [("barrel", ""), ("shield", "thief"), ("giants_club", ""), ("mace", "wolf")]
)
def test_some_things_cannot_be_taken_by_some(thing, words):
    table = ground(thing, A=words)
    assert table.refusal("A", "pick_up", table.lying(thing)) == "pick-up"


def test_a_bow_comes_with_a_full_quiver_for_one_who_had_none():
    table = take(ground("long_bow"), "long_bow").next_round().do("A", "shoot", "b")
    assert table["A"].ammunition.counts == {"arrow": 19}


def test_another_bow_does_not_refill_a_quiver_but_a_sheaf_of_arrows_does():
    archer = "short_bow ammunition=2"
    assert take(ground("long_bow", A=archer), "long_bow")["A"].ammunition.counts == {"arrow": 2}
    assert take(ground("arrow", A=archer), "arrow")["A"].ammunition.counts == {"arrow": 22}


def test_left_out_things_stay_where_they_fall():
    table = ground("mace", off=["pick-up"])
    assert table.refusal("A", "pick_up", table.lying("mace")) == "pick-up"
