"""Flying, swimming and climbing."""

import pytest

from game.core.events import Moved
from game.files.problems import BadInput
from tests.rules.powers import both_sequences
from tests.rules.table import Table


def columns(table, way="move"):
    """Those that A can stop in, on a sketch of one row."""
    return [x for x, _ in table.decision("A", way).squares(way)]


@both_sequences
def test_a_flier_crosses_ground_cliffs_and_figures_and_lands_where_it_could_stand(sequence):
    table = Table("A%=b.~..#.c", A="fly=35 move=10", heights="00004000000", sequence=sequence)
    assert columns(table) == [1, 4, 5, 6, 7]
    assert columns(table, "run") == [1, 4, 5, 6, 7]
    assert table.refusal("A", "move", (2, 0)) == "terrain"
    assert table.preview("A", "move", (7, 0)).feet == 35
    table.do("A", "move", (7, 0))
    assert table.events(Moved)[-1].feet == 35 and not table.blows


def test_passing_over_provokes_nothing_but_leaving_contact_does():
    table = Table("cA.b...", A="fly=30")
    assert [risk.figure for risk in table.preview("A", "move", (6, 0)).risks] == [table["c"].id]
    assert table.do("A", "move", (6, 0)).asked == ("c", "free-attack")
    assert table.answer("attack", "A").blows == ["c>A"] and table["A"].at == (6, 0)


@pytest.mark.parametrize("on", [[], ["straight-charge", "closed-ranks"]])
def test_a_flier_charges_over_a_river_and_a_front_rank(on):
    table = Table("A=%b.c", A="fly=30", on=on)
    assert table.do("A", "charge", "c").blows == ["A>c"] or table.asked[1] == "meet-charge"
    assert table["A"].at == (4, 0)


def test_a_flier_passes_over_a_hider_and_finds_one_only_where_it_would_land():
    table = Table("A.b=c.d", A="fly=30", b="hidden", c="hidden").do("A", "move", (4, 0))
    assert table.became("revealed") == "c" and table["A"].at in ((1, 0), (5, 0))


@both_sequences
def test_a_swimmer_takes_water_as_open_and_may_stop_in_it(sequence):
    table = Table("A~~====..b", A="swim=30", sequence=sequence)
    assert columns(table) == [1, 2, 3, 4, 5, 6]
    assert table.do("A", "move", (5, 0))["A"].at == (5, 0)


@pytest.mark.parametrize(
    ("sketch", "furthest"),
    [("A=========b", 8), ("A.........b", 4), ("A====.....b", 6), ("A..=======b", 6)],
)
def test_each_stretch_uses_its_share_of_the_move(sketch, furthest):
    table = Table(sketch, A="move=20 swim=40")
    assert max(columns(table)) == furthest
    assert table.preview("A", "move", (furthest, 0)).feet == 40
    assert table.do("A", "move", (furthest, 0)).events(Moved)[-1].feet == 40


def test_one_that_only_swims_stays_in_the_water_and_strikes_the_bank():
    table = Table(".~A==b", A="move=0 swim=40 on==")
    assert columns(table) == [1, 3, 4]
    assert not table.do("A", "move", (4, 0)).next_round().refusal("A", "attack", "b")
    assert not table.refusal("b", "attack", "A")


@pytest.mark.parametrize("on", [[], ["straight-charge"]])
def test_a_swimmer_charges_through_water_and_is_charged_from_the_bank(on):
    assert not Table("A~==b", A="swim=30", on=on).refusal("A", "charge", "b")
    assert not Table("A...b", b="swim=30 on==", on=on).refusal("A", "charge", "b")
    assert Table("A.....b", A="move=10 swim=40", on=on).refusal("A", "charge", "b") == "charge"


def test_a_slow_walker_that_swims_fast_can_still_lunge():
    assert not Table("A.b", A="move=10 swim=40").refusal("A", "attack", "b")


def test_only_a_swimmer_may_start_in_deep_water():
    with pytest.raises(BadInput, match="nobody can stand"):
        Table("A.b", A="fly=30 on==")


@both_sequences
def test_a_climber_crosses_a_cliff_at_double_cost_and_never_charges_up_it(sequence):
    table = Table("A.......b", A="climb=30", heights="004444444", sequence=sequence)
    assert max(columns(table)) == 5
    assert Table("A...b", A="climb=30", heights="00222").refusal("A", "charge", "b") == "charge"
    assert max(columns(Table("A.......b", A="climb=15", heights="004444444"))) == 3
    assert columns(Table("A.......b", heights="004444444")) == [1]


STEEDS = {
    "pegasus": {"like": "light_horse", "fly": 60},
    "kelpie": {"like": "light_horse", "swim": 60, "hp": "1"},
}


def test_a_rider_moves_as_his_mount_does():
    assert columns(Table("A=.b", A="mount=pegasus", creature=STEEDS)) == [2]
    assert columns(Table("A=.b", A="mount=light_horse fly=60")) == []


def test_a_rider_dismounts_only_to_dry_ground_and_makes_for_it_when_his_mount_sinks():
    table = Table(".=Ab", A="mount=kelpie on==", creature=STEEDS)
    assert table.refusal("A", "dismount", (1, 0))
    assert table.do("b", "attack", "A's horse", hit=19)["A"].at == (0, 0)


@pytest.mark.parametrize("way", ["fly=30", "swim=30"])
def test_the_moat_that_corners_a_walker_does_not_stop_their_flight(way):
    moat = "#######/#b.A==./#######"
    assert Table(moat, A=f"fleeing {way}").next_round(2).became("fled") == "A"
    assert not Table(moat, A="fleeing").next_round(2).became("fled")
