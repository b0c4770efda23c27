"""A parting blow."""

import pytest

from tests.rules.table import Table, by_rule


def test_leaving_contact_gives_the_foe_a_blow_at_two_even_if_he_has_attacked():
    table = Table("..Ab").do("b", "attack", "A").do("A", "move", (0, 0))
    assert table["A"].at == (2, 0)
    assert (by_rule(table.answer("attack", "A").blow), table["A"].at) == (
        {"free-attack": 2},
        (0, 0),
    )


def test_one_who_is_dropped_falls_before_the_step():
    table = Table("C..Ab", A="hp=1").do("A", "move", (1, 0)).answer("attack", "A", hit=15)
    assert table["A"].at == (3, 0)


def test_moving_round_a_foe_provokes_nothing():
    assert Table("Ab./...").do("A", "move", (2, 0)).asked == ("b", "turn")


def test_passing_by_provokes_at_the_step_that_leaves():
    table = Table("A....../===b===").do("A", "move", (6, 0))
    assert (table.asked, table["A"].at) == (("b", "free-attack"), (4, 0))


@pytest.mark.parametrize(("words", "struck"), [("fighter", "AC"), ("cleric", "A"), ("ogre", "A")])
def test_most_strike_only_the_first_to_leave_and_a_fighter_the_first_two(words, struck):
    table = Table("..A./..Cb/..D.", b=f"{words} dex=3")
    for row, name in enumerate("ACD"):
        if table.do(name, "move", (0, row)).asked == ("b", "free-attack"):
            table.answer("attack", name)
    assert table.blows == [f"b>{name}" for name in struck]


def test_a_declined_blow_still_counts_and_the_count_starts_afresh_each_round():
    table = Table("..A./..Cb/..D.", b="cleric dex=3").do("A", "move", (0, 0)).answer()
    assert table.do("C", "move", (0, 1)).asked == ("D", "turn")
    assert table.next_round().do("D", "move", (0, 2)).asked == ("b", "free-attack")


def test_every_foe_who_is_left_gets_one():
    table = Table("..Ab/...c").do("A", "move", (0, 0)).answer("attack", "A").answer("attack", "A")
    assert table.blows == ["b>A", "c>A"]


@pytest.mark.parametrize(
    "words",
    ["fist", "long_bow", "parrying", "hidden", "heavy_warhorse", "prone halberd", "fleeing"],
)
def test_some_foes_have_no_free_attack(words):
    table = Table("..Ab.c", b=words).do("A", "move", (0, 0))
    assert table["A"].at == (0, 0)


def test_a_long_weapon_gives_none_to_a_foe_who_was_not_adjacent():
    assert Table("..A.b", b="pike").do("A", "move", (0, 0))["A"].at == (0, 0)


def test_a_monster_makes_one_roll():
    table = Table("..Ab", b="troll").do("A", "move", (0, 0)).answer("attack", "A")
    assert (table.blows, table["A"].at) == (["b>A"], (0, 0))


def test_it_may_go_at_the_horse():
    table = (
        Table("..Ab", A="mount=light_horse").do("A", "move", (0, 0)).answer("attack", "A's horse")
    )
    assert table.blows == ["b>A's horse"]


def test_a_hider_who_walks_off_openly_is_warned_of_the_blow():
    table = Table("..Ab", A="hidden")
    assert [risk.rule for risk in table.preview("A", "move", (0, 0)).risks] == ["free-attack"]
    assert table.do("A", "move", (0, 0)).asked == ("b", "free-attack")


def test_a_hider_who_walks_openly_goes_round_a_foe_like_anyone_else():
    table = Table("..b../A..../.....", A="hidden").do("A", "move", (4, 1))
    assert table["A"].at == (4, 1)


def test_left_out_one_leaves_unharmed():
    assert Table("..Ab", off=["free-attack"]).do("A", "move", (0, 0))["A"].at == (0, 0)


@pytest.mark.parametrize("sequence", ["phases", "sides"])
def test_a_bowman_may_drop_his_bow_for_a_blade_but_not_punch(sequence):
    table = Table("..Ab", b="long_bow +sword", sequence=sequence)
    (risk,) = table.preview("A", "move", (0, 0)).risks
    decision = table.do("A", "move", (0, 0)).battle.decision
    assert decision.refusal(table.command("attack", "A")).rule == "free-attack"
    table.answer("attack", "A", item="sword")
    assert (table.blow.weapon, table.blow.need) == ("sword", risk.forecast.need)
    assert table.ground == [("long_bow", (3, 0))]


def test_a_bowman_with_only_a_mace_to_draw_gets_none():
    assert not Table("..Ab", b="long_bow +mace").preview("A", "move", (0, 0)).risks
