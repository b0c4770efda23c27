"""Hooking a rider from the saddle."""

import pytest

from tests.rules.table import CONTENT, Table


def hook(rider="", hit=16, **dice):
    table = Table("Ab./...", A="glaive", b=f"mount=light_horse {rider}")
    return table.do("A", "attack", "b", intent="unhorse", hit=hit, **dice)


def test_only_glaive_bill_lucerne_hammer_and_lance_can_do_it():
    weapons = [*(w.id for w in CONTENT.weapons.values() if w.reach and not w.large_only), "bill"]
    tables = {w: Table("Ab", A=f"weapon={w}", b="mount=light_horse") for w in weapons}
    able = {w for w in weapons if not tables[w].refusal("A", "attack", "b", intent="unhorse")}
    assert able == {"glaive", "bill", "lucerne_hammer", "lance"}


def test_the_target_must_be_mounted():
    assert (
        Table("Ab", A="glaive").refusal("A", "attack", "b", intent="unhorse") == "dismount-attack"
    )


def test_a_miss_calls_for_no_save():
    assert not hook(hit=3).checks("dismount-attack")


def test_a_rider_who_saves_is_unhurt_and_rolls_no_more():
    table = hook(save=14)
    assert table["b"].mount
    assert (table.lost("b"), table.checks("dismount-attack")) == (0, [("d20", 14, True)])


def test_one_failed_save_lands_him_prone_beside_the_horse():
    table = hook(save=[13, 14])
    assert table["b"].prone
    assert not (table["b"].mount or table["b"].stunned or table.lost("b"))
    assert table["b"].at != table["b's horse"].at == (1, 0)


def test_two_failed_saves_hurt_him_and_one_who_has_not_acted_misses_this_round_alone():
    table = hook(save=[13, 13], damage=9)
    assert table.lost("b") == 4
    assert (table.turns("movement"), table.next_round().turns("movement")) == ("A", "Ab")


def test_one_stunned_after_he_has_acted_misses_the_next_round_too():
    table = Table("Ab./...", A="glaive", b="mount=light_horse lance").do("b", "attack", "A")
    table.do("A", "attack", "b", intent="unhorse", hit=16, save=[13, 13])
    assert table.turns("movement") == table.next_round().turns("movement") == "A"
    assert table.next_round().turns("movement") == "Ab"


@pytest.mark.parametrize(("initiative", "second"), [([6, 1], "Ab"), ([1, 6], "A")])
def test_under_side_initiative_the_stunned_miss_one_turn(initiative, second):
    table = Table(
        "Ab./...", {"initiative": initiative}, A="glaive", b="mount=light_horse", sequence="sides"
    )
    if initiative[0] == 1:
        table.do("b", "attack", "A")
    table.do("A", "attack", "b", intent="unhorse", hit=16, save=[13, 13])
    assert "b" not in table.turns("action")
    assert "".join(sorted(table.next_round().turns("action"))) == second


def test_the_stunned_are_in_contact_but_neither_parry_nor_strike_a_leaver():
    table = Table("..Ab/....", A="glaive", b="mount=light_horse").do(
        "A", "attack", "b", intent="unhorse", hit=16
    )
    assert table.view.contacts(table["A"]) == [table["b"]]
    assert table.refusal("b", "parry") == "dismount-attack"
    assert table.do("A", "move", (0, 0)).blows == ["A>b"]


def test_the_second_save_is_against_a_fall():
    assert [need for _, need, _ in hook("thief").checks("dismount-attack")] == [16, 14]


def test_a_charge_may_unhorse():
    table = Table("A...b/.....", A="knight", b="mount=light_horse")
    assert (
        table.do("A", "charge", "b", intent="unhorse", hit=15, save=[1, 20]).became("unhorsed")
        == "b"
    )
    assert not table.lost("b")


def test_left_out_it_cannot_be_declared():
    table = Table("Ab", A="glaive", b="mount=light_horse", off=["dismount-attack"])
    assert table.refusal("A", "attack", "b", intent="unhorse") == "dismount-attack"
