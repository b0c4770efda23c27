"""When two foes stop being fresh, as shown by whether spear or dagger is first."""

from tests.rules.table import Table


def duel(sketch, spear="spear"):
    return Table(sketch, A="dagger", b=spear)


def test_standing_adjacent_through_a_melee_phase_ends_the_first_round():
    table = duel("Ab")
    assert table.turns("melee") == "bA"
    assert table.next_round().turns("melee") == "Ab"


def test_walking_up_is_no_first_round():
    assert duel("A...b").do("A", "move", (3, 0)).next_round().turns("melee") == "bA"


def test_a_charge_is_the_first_round():
    table = duel("A...b").do("A", "charge", "b").answer()
    assert table.next_round().turns("melee") == "Ab"


def test_a_blow_at_reach_is_the_first_round_but_a_mere_stare_is_not():
    assert duel("A.b", "halberd").do("b", "attack", "A").next_round().turns("melee") == "Ab"
    assert duel("A.b", "halberd").next_round().turns("melee") == "bA"


def test_a_missile_is_no_first_round():
    table = Table("A.b", A="dagger +dagger", b="halberd").do("A", "throw", "b")
    assert table.answer("pass").next_round().turns("melee") == "bA"


def test_foes_who_part_are_fresh_again():
    table = duel("..Ab").next_round().do("A", "withdraw", (0, 0)).do("b", "move", (1, 0))
    assert table.next_round().turns("melee") == "bA"


def test_they_stay_engaged_while_either_can_reach_the_other():
    table = duel(".Ab", "halberd").next_round().do("A", "withdraw", (0, 0))
    assert table.next_round().turns("melee") == "Ab"


def test_a_rider_and_his_horse_share_their_first_round():
    table = Table("A...b.", A="dagger", b="knight", dice={"dex": [3]})
    table.do("A", "charge", "b's horse").answer()
    assert table.next_round().turns("melee") == "Abb's horse"
    table = Table("A...b.", A="knight", b="dagger", dice={"dex": [3]})
    assert table.do("A", "charge", "b").answer().next_round().turns("melee") == "bAA's horse"
