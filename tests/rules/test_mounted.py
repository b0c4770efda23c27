"""Horses."""

import pytest

from tests.rules.table import Table

HORSE = "A's horse"


@pytest.mark.parametrize(
    ("horse", "refusal"),
    [("light_horse", "mounted"), ("medium_warhorse", "mounted"), ("heavy_warhorse", None)],
)
def test_under_a_rider_only_a_heavy_warhorse_attacks(horse, refusal):
    assert Table("Ab", A=f"mount={horse}").refusal(HORSE, "attack", "b") == refusal


def test_a_horse_that_has_kicked_does_not_move_but_its_rider_still_attacks():
    table = Table("..Ab", A="mount=heavy_warhorse engaged", dice={"dex": [18]}).do(
        HORSE, "attack", "b"
    )
    assert table.refusal("A", "attack", "b") is None
    assert table.refusal("A", "move", (0, 0)) == "mounted"
    assert table.next_round().refusal("A", "move", (0, 0)) is None


def test_a_rider_may_attack_and_ride_on():
    table = (
        Table("..Ab", A="mount=heavy_warhorse")
        .do("A", "attack", "b")
        .do("A", "move", (0, 0))
        .answer()
    )
    assert table["A"].at == (0, 0)


def test_a_horse_that_has_moved_does_not_kick():
    table = Table("A..b", A="mount=heavy_warhorse", sequence="sides").do("A", "move", (2, 0))
    assert table.refusal(HORSE, "attack", "b") == "mounted"


def test_if_the_horse_drops_the_rider_lands_prone():
    table = Table("Ab", A="mount=light_horse", dice={"hp": [1, 1]}).do(
        "b", "attack", HORSE, hit=15, damage=6
    )
    assert table[HORSE].down
    assert table["A"].prone
    assert (table["A"].mount, table.lost("A")) == (None, 0)


def test_a_riderless_horse_stays_put_and_kicks_only_one_who_has_attacked_it():
    table = Table("C...bAd", A="light_horse").next_round()
    assert table.refusal("A", "move", (3, 0)) == "mounted"
    assert not table.blows
    assert table.do("d", "attack", "A").next_round(2).blows[:2] == ["d>A", "A>d"]


def test_a_dead_riders_horse_belongs_to_whoever_mounts_it():
    table = Table("C..Ab", A="hp=1 mount=light_horse").do("b", "attack", "A", hit=15).answer()
    assert table.do("b", "mount", HORSE)[HORSE].side == "red"


def test_a_horse_moves_once_a_round_whoever_rides():
    table = Table("A....../.b=====/======C", A="mount=light_horse hp=1")
    table.do("A", "move", (6, 0)).answer("attack", "A", hit=15)
    table.do("b", "mount", HORSE, intent="quick", check=1)
    assert table.refusal("b", "move", (5, 0)) == "mounted"


def test_a_horse_is_never_prone():
    assert Table("Ab.c", b="light_horse").refusal("A", "improvise", "b", "trip") == "improvise"


def test_barding_gives_ac_five():
    assert Table("Ab", b="knight").odds("A", "attack", "b's horse").ac == 5
    assert Table("Ab", b="mount=heavy_warhorse").odds("A", "attack", "b's horse").ac == 7
