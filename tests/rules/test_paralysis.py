"""A ghoul's touch."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(("roll", "held"), [(13, "b"), (14, "")])
def test_a_hit_holds_unless_he_saves(roll, held):
    table = Table("Ab.c", A="ghoul").do("A", "attack", "b", hit=15, save=roll)
    assert (table.became("held"), table.lost("b")) == (held, 1)


def test_the_undead_are_not_held():
    assert not Table("Ab", A="ghoul", b="zombie").do("A", "attack", "b", hit=15).checks("paralysis")


def test_a_free_attack_that_holds_a_leaver_stops_him():
    table = Table("C..Ab", b="ghoul").do("A", "move", (1, 0)).answer("attack", "A", hit=15)
    assert (table.became("held"), table["A"].at) == ("A", (3, 0))


def test_left_out_a_ghoul_only_wounds():
    assert (
        not Table("Ab", A="ghoul", off=["paralysis"])
        .do("A", "attack", "b", hit=15)
        .checks("paralysis")
    )
