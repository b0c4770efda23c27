"""Drop and draw, for nothing."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize("weapon", ["sword", "short_sword", "knife", "dagger"])
def test_it_drops_what_is_in_hand_and_costs_neither_action(weapon):
    table = Table(".Ab", A=f"mace +{weapon}").do("A", "fast_draw", item=weapon, phase="melee")
    assert (table.holds("A"), table.ground) == (weapon, [("mace", (1, 0))])
    assert table.refusal("A", "attack", "b") is table.refusal("A", "move", (0, 0)) is None


def test_other_weapons_are_too_slow():
    assert Table("Ab", A="+mace +dagger").refusal("A", "fast_draw", item="mace") == "fast-draw"


def test_it_may_be_done_in_answer_to_a_charge():
    table = (
        Table("A...b", b="archer").do("A", "charge", "b").answer("fast_draw", item="short_sword")
    )
    assert table.answer("attack", "A").blow.weapon == "short_sword"


def test_one_may_draw_and_strike_or_draw_and_throw_in_one_command():
    assert (
        Table("Ab", A="archer").do("A", "attack", "b", "short_sword").blow.weapon == "short_sword"
    )
    table = Table("A.b", A="+dagger").do("A", "throw", "b", "dagger")
    assert table.ground == [("sword", (0, 0)), ("dagger", (2, 0))]


def test_left_out_no_draw_is_free():
    table = Table("Ab", A="archer", off=["fast-draw"])
    assert (
        table.refusal("A", "fast_draw", item="short_sword")
        == table.refusal("A", "attack", "b", "short_sword")
        == "fast-draw"
    )


def slung(**keys):
    table = Table("A.....b", A="long_bow shield +sword +mace +flail", **keys)
    return table.do("A", "fast_draw", item="sword")


def test_a_fast_draw_readies_no_shield():
    table = slung()
    assert not table.view.uses_shield(table["A"]) and table.odds("b", "charge", "A").ac == 9


def test_a_shield_that_was_in_use_stays_so():
    table = Table("A.....b", A="mace shield +sword").do("A", "fast_draw", item="sword")
    assert table.view.uses_shield(table["A"])


@pytest.mark.parametrize("sequence", ["phases", "sides"])
@pytest.mark.parametrize(("action", "item"), [("ready_shield", ""), ("change_weapon", "mace")])
def test_a_slung_shield_is_readied_at_the_price_of_a_change(action, item, sequence):
    table = slung(sequence=sequence).answer(action, item=item)
    assert table.view.uses_shield(table["A"]) and table["A"].spent.move == action


def test_it_stays_slung_beside_a_two_handed_weapon_until_the_next_change():
    table = slung().answer("change_weapon", item="flail").next_round()
    assert table.refusal("A", "ready_shield")
    assert table.do("A", "change_weapon", item="mace").view.uses_shield(table["A"])
