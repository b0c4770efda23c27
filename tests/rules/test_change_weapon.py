"""Another weapon, for the attack or the move."""

from tests.rules.table import Table


def test_in_the_melee_phase_it_costs_the_attack():
    table = Table("Ab", A="+mace").do("A", "change_weapon", item="mace", phase="melee")
    assert (table.holds("A"), table.carries("A"), table.ground) == ("mace", ["sword"], [])
    assert table.refusal("A", "attack", "b") == "action-economy"
    assert table.reaches("A", "movement")


def test_in_the_movement_phase_it_costs_the_move():
    table = Table(".Ab.", A="+mace").do("A", "attack", "b").do("A", "change_weapon", item="mace")
    assert (table.holds("A"), table.refusal("A", "move", (0, 0))) == ("mace", "action-economy")


def test_one_who_has_attacked_cannot_pay_with_the_attack():
    table = Table("Ab", A="+mace").do("A", "attack", "b")
    assert table.refusal("A", "change_weapon", item="mace", phase="melee") == "action-economy"


def test_only_what_is_carried_can_be_drawn():
    assert Table("Ab", A="+mace").refusal("A", "change_weapon", item="pike") == "change-weapon"


def test_a_shield_comes_back_into_use_with_a_one_handed_weapon():
    table = Table("Ab.", A="shield halberd +mace").do("A", "change_weapon", item="mace")
    assert table.odds("b", "attack", "A").ac == 8
