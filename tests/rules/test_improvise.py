"""Barrels, whirls and anything else."""

import pytest

from game.core.content import Manoeuvre
from tests.rules.table import Table, apart


def cellar(sketch="A..b", at=(0, 0), **keys):
    return Table(
        sketch, item=[{"id": "barrel", "at": at}], **{"A": "str=15 level=4", "b": "ogre"} | keys
    )


@pytest.mark.parametrize(
    ("checks", "hit", "lost", "prone"),
    [([16], 15, 0, ""), ([15], 10, 0, ""), ([15, 10], 11, 4, ""), ([15, 11], 11, 4, "b")],
)
def test_a_barrel_takes_strength_then_a_hit_then_the_targets_dex(checks, hit, lost, prone):
    table = cellar().do("A", "improvise", "b", "barrel", check=checks, hit=hit, damage=4)
    assert (table.lost("b"), table.became("prone"), len(table.checks("improvise"))) == (
        lost,
        prone,
        len(checks),
    )
    assert bool(table.ground) == (checks == [16])
    assert table.refusal("A", "parry") == "action-economy"
    assert table.refusal("A", "move", (1, 0)) is None


@pytest.mark.parametrize(
    ("squares", "balcony", "refusal"),
    [(3, 0, None), (4, 0, "range"), (6, 2, None), (7, 2, "range")],
)
def test_a_barrel_flies_fifteen_feet_or_thirty_from_above(squares, balcony, refusal):
    table = cellar(apart(squares), heights=f"{balcony}{'0' * squares}")
    assert table.refusal("A", "improvise", "b", "barrel") == refusal


def test_there_must_be_a_barrel_to_hand():
    assert cellar(at=(2, 0)).refusal("A", "improvise", "b", "barrel") == "improvise"


def test_a_whirl_rolls_once_at_each_foe_in_contact():
    table = Table("bcd./eAf./g..h", A="dex=15").do("A", "improvise", item="whirl", check=15)
    assert (table.blows, table.blow.damage) == ([f"A>{name}" for name in "bcdefg"], "1d6")


def test_a_failed_whirl_wastes_the_turn():
    table = Table(".Ab", A="dex=15").do("A", "improvise", item="whirl", check=16)
    assert (table.blows, table.refusal("A", "move", (0, 0))) == ([], "action-economy")


@pytest.mark.parametrize(
    ("sketch", "checks", "at"),
    [
        ("Ab.", [10, 11], 2),
        ("Ab.", [10, 10], 1),
        ("Ab.", [11], 1),
        ("Ab#", [10, 11], 1),
        ("Abc", [10, 11], 1),
    ],
)
def test_a_shove_drives_a_foe_back_if_there_is_room_and_provokes_nothing(sketch, checks, at):
    table = Table(sketch).do("A", "improvise", "b", "shove", check=checks)
    assert (table["b"].at, table.asked[1]) == ((at, 0), "turn")


def test_a_trip_floors_a_man_but_a_rider_takes_a_weapon_made_for_unhorsing():
    assert Table("Ab").do("A", "improvise", "b", "trip", check=[10, 11]).became("prone") == "b"
    table = Table("Ab.", b="mount=light_horse")
    assert table.refusal("A", "improvise", "b", "trip") == "improvise"


def test_a_barrel_that_floors_a_rider_unhorses_him():
    table = Table("A.b.", b="mount=light_horse", item=[{"id": "barrel", "at": [0, 0]}])
    table.do("A", "improvise", "b", "barrel", check=[10, 11], hit=19)
    assert table.became("unhorsed") == "b"


def test_a_disarm_needs_a_hit_and_does_no_harm():
    table = Table("Ab").do("A", "improvise", "b", "disarm", check=10, hit=10)
    assert (table.holds("b"), table.ground, table.lost("b")) == (None, [("sword", (1, 0))], 0)


@pytest.mark.parametrize("manoeuvre", ["shove", "trip", "disarm"])
def test_the_large_shrug_these_off(manoeuvre):
    assert Table("Ab./...", b="hill_giant").refusal("A", "improvise", "b", manoeuvre) == "improvise"


def test_a_judge_may_make_one_up_on_the_spot():
    swing = Manoeuvre(
        title="Swing on a rope",
        check="dex",
        preposterous=True,
        damage="1d4",
        resist="str",
        effects=("prone",),
    )
    table = Table("Ab").do("A", "improvise", "b", manoeuvre=swing, check=[10, 11], damage=3)
    assert table.checks("improvise") == [("d100", 10, True), ("d20", 10, False)]
    assert (table.lost("b"), table.became("prone")) == (3, "b")


def test_left_out_nobody_improvises():
    assert Table("Ab", off=["improvise"]).refusal("A", "improvise", "b", "trip") == "improvise"


def barrel_at_hand(sketch="A...b/...../....c", **keys):
    return Table(sketch, item=[{"id": "barrel", "at": [3, 2]}], **keys)


@pytest.mark.parametrize("sequence", ["phases", "sides"])
@pytest.mark.parametrize(("dex", "blows"), [(20, ["c>A"]), (1, ["c>A", "A>b"])])
def test_a_barrel_is_thrown_at_a_charger_before_his_blow(dex, blows, sequence):
    table = barrel_at_hand(sequence=sequence, off=["meet-charge"])
    assert [risk.figure for risk in table.preview("A", "charge", "b").risks] == [table["c"].id]
    assert table.do("A", "charge", "b").asked == ("c", "improvise")
    table.answer("improvise", "A", item="barrel", check=[1, dex], hit=15)
    assert (table.blows, table["c"].spent.attack, table.ground) == (blows, "improvise", [])


def test_it_takes_the_attack_and_the_chargers_last_square_in_range():
    spent = barrel_at_hand(c="short_bow").do("c", "shoot", "A")
    assert spent.do("A", "charge", "b").asked != ("c", "improvise")
    far = barrel_at_hand("b....A/....../....c.")
    assert far.do("A", "charge", "b", square=(1, 0)).asked == ("c", "improvise")
    far = barrel_at_hand(".....A/....../....c./....../....../....../....../b.....")
    assert far.do("A", "charge", "b").asked != ("c", "improvise")


def test_a_charger_is_not_met_with_a_shove():
    table = barrel_at_hand("A..../...../....b").do("A", "charge", "b")
    assert {command.item for command in table.battle.decision.options("improvise")} == {"barrel"}
