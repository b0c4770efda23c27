"""A draught in the magic phase."""

from tests.rules.table import Table


def test_a_potion_heals_once_even_in_contact():
    table = Table("Ab", A="wounds=10 +healing_potion").do(
        "A", "drink", item="healing_potion", healing=4
    )
    assert (table.lost("A"), table.carries("A")) == (5, [])


def test_it_is_not_wasted_on_the_unhurt():
    assert (
        Table("Ab", A="+healing_potion").refusal("A", "drink", item="healing_potion") == "potions"
    )


def test_left_out_nobody_drinks():
    table = Table("Ab", A="wounds=5 +healing_potion", off=["potions"])
    assert table.refusal("A", "drink", item="healing_potion") == "potions"
