"""Winding a crossbow."""

import pytest

from tests.rules.table import Table


def loosed(words="light_crossbow", **keys):
    return Table("A.....b", A=words, **keys).do("A", "shoot", "b", phase="surprise")


def test_reloading_starts_only_in_the_next_round():
    table = loosed()
    assert table.refusal("A", "reload") == "reload"
    assert table.refusal("A", "move", (1, 0)) is None


@pytest.mark.parametrize(("weapon", "rounds"), [("light_crossbow", 1), ("heavy_crossbow", 2)])
def test_two_steps_a_round_load_a_light_one_in_a_round_and_a_heavy_one_in_two(weapon, rounds):
    table = loosed(weapon)
    for _ in range(rounds):
        table.next_round().do("A", "reload", phase="missile")
        assert table.refusal("A", "shoot", "b", phase="surprise")
        assert table.refusal("A", "run", (1, 0)) == "action-economy"
        table.do("A", "reload")
        assert table.refusal("A", "move", (1, 0)) == "action-economy"
    assert table.next_round().refusal("A", "shoot", "b", phase="surprise") is None


def test_one_step_is_not_enough_and_is_not_lost_by_changing_weapons():
    table = loosed("light_crossbow +mace").next_round().do("A", "reload", phase="missile")
    table.do("A", "change_weapon", item="mace").next_round()
    table.do("A", "change_weapon", item="light_crossbow", phase="melee").do("A", "move", (1, 0))
    assert table.next_round().refusal("A", "shoot", "b", phase="surprise") == "reload"
    assert table["A"].weapon.item.unloaded == 1


def test_left_out_a_crossbow_shoots_every_round():
    assert loosed(off=["reload"]).next_round().refusal("A", "shoot", "b", phase="surprise") is None
