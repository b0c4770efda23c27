"""A steady hand."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(("dex", "bonus"), [(3, -1), (8, -1), (9, 0), (12, 0), (13, 1), (18, 1)])
def test_dex_bears_on_missiles_but_never_on_melee(dex, bonus):
    table = Table("Ab", A=f"spear dex={dex}")
    assert table.modifiers("A", "throw", "b").get("dexterity", 0) == bonus
    assert table.modifiers("A", "attack", "b") == {}


def test_left_out_dex_adds_nothing():
    assert "dexterity" not in Table("A.b", A="sling dex=18", off=["dexterity"]).modifiers(
        "A", "shoot", "b"
    )
