"""The sleeping, the held and the webbed."""

import pytest

from tests.rules.table import Table, by_rule

SPELLS = [("hold_person", "b"), ("web", (2, 0)), ("sleep", (4, 0))]


def overcome(spell, aim, victim="", sketch="CAb......d", **dice):
    table = Table(sketch, A="spear", C=f"magic_user spells={spell}", b=victim)
    return table.do("C", "cast", aim, spell, **dice)


@pytest.mark.parametrize(("spell", "aim"), SPELLS)
def test_melee_is_at_four_and_he_does_not_also_count_as_prone(spell, aim):
    table = overcome(spell, aim, "prone plate")
    assert table.modifiers("A", "attack", "b") == {"helpless": 4, "prone-plate": 4}
    assert table.modifiers("A", "throw", "b") == {"range": 1, "prone": -2}


@pytest.mark.parametrize(("spell", "aim"), SPELLS)
def test_he_neither_parries_nor_gives_up_his_shield(spell, aim):
    table = overcome(spell, aim, "shield parrying").until("A", "melee")
    table.stage(hit=8).battle.apply(table.command("attack", "b"))
    assert (by_rule(table.blow), table.lost("b")) == ({"helpless": 4}, 1)


@pytest.mark.parametrize(("spell", "aim"), SPELLS)
def test_damage_wakes_a_sleeper_but_frees_nobody_else(spell, aim):
    assert overcome(spell, aim).do("A", "attack", "b", hit=15)["b"].able == (spell == "sleep")


@pytest.mark.parametrize(("spell", "aim"), SPELLS[1:])
def test_a_hider_who_is_overcome_is_revealed(spell, aim):
    assert overcome(spell, aim, "hidden").became("revealed") == "b"


def test_a_webbed_figure_spends_its_move_on_a_strength_check_until_it_passes():
    table = overcome("web", (2, 0), check=[11, 10]).next_round()
    assert table["b"].webbed
    table.until("d", "movement")
    assert table.checks("helpless") == [("d20", 10, False), ("d20", 10, True)]
    assert table.refusal("b", "move", (3, 0)) == "action-economy"


def test_a_large_creature_is_out_of_a_web_in_its_second_movement_phase():
    table = overcome("web", (2, 0), "dragon", "CAb......d/..........").next_round()
    assert table["b"].webbed
    assert table.until("d", "movement")["b"].able
    assert not table.checks("helpless")
