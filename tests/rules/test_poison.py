"""A venomous bite."""

import pytest

from tests.rules.table import Table

BITE = {"id": "bite", "damage": "1", "inflicts": ["poison"]}


def bitten(victim="", save=1, **rules):
    table = Table(
        "Ab.c", A="creature=hound", b=victim, creature={"hound": {"attacks": [BITE]}}, **rules
    )
    return table.do("A", "attack", "b", hit=19, save=save)


@pytest.mark.parametrize(("save", "hp"), [(15, 0), (16, 29)])
def test_a_hit_fells_unless_he_saves(save, hp):
    assert bitten(save=save)["b"].health.hp == hp


def test_the_undead_are_immune():
    assert not bitten("zombie").checks("poison")


def test_left_out_a_bite_only_wounds():
    assert bitten(off=["poison"]).lost("b") == 1
