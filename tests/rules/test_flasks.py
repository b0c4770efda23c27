"""Oil, holy water and acid."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(
    ("flask", "damage"), [("oil", "1d8"), ("holy_water", "1d8"), ("acid", "1d6")]
)
def test_a_flask_is_thrown_from_the_pack_at_ac_nine_and_adds_no_bonus(flask, damage):
    table = Table("A..b", A=f"level=10 str=18 +{flask}", b="vampire").do("A", "throw", "b", flask)
    assert (table.blow.ac, table.blow.damage) == (9, damage)
    assert (table.holds("A"), table.carries("A"), table.ground) == ("sword", [], [])


@pytest.mark.parametrize(("flask", "later"), [("oil", 7), ("holy_water", 7), ("acid", 0)])
def test_oil_and_holy_water_burn_once_more_at_the_end_of_the_next_round(flask, later):
    table = Table("A..b", A=f"+{flask}", b="zombie").do(
        "A", "throw", "b", flask, hit=15, damage=[3, 7]
    )
    assert [table.next_round().lost("b") for _ in range(3)] == [3, 3 + later, 3 + later]


def test_holy_water_is_only_for_undead_and_demons():
    table = Table("A.bcd", A="+holy_water", b="ghoul", c="demon", d="orc")
    assert [table.refusal("A", "throw", name, "holy_water") for name in "bcd"] == [
        None,
        None,
        "flasks",
    ]


def test_stray_holy_water_only_wets_a_friend():
    table = Table("A.bC", A="+holy_water", b="zombie").do("A", "throw", "b", "holy_water", hit=1)
    assert table.next_round(2).lost("C") == 0


@pytest.mark.parametrize(("words", "item"), [("+oil", "oil"), ("oil", "")])
def test_left_out_no_flask_is_thrown(words, item):
    assert Table("A..b", A=words, off=["flasks"]).refusal("A", "throw", "b", item)
