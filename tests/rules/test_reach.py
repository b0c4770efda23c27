"""Long weapons."""

import pytest

from tests.rules.table import Table, by_rule


@pytest.mark.parametrize(
    ("weapon", "sketch", "modifiers"),
    [
        ("halberd", "Ab", {}),
        ("halberd", "A.b", {}),
        ("halberd", "ACb", {"reach": -2}),
        ("pike", "A.b", {}),
        ("pike", "A..b", {"reach": -2}),
        ("pike", "ACDb", {"reach": -2}),
        ("halberd", "A=b", {}),
        ("halberd", "AC./..b", {}),
    ],
)
def test_a_long_weapon_strikes_without_moving_and_awkwardness_counts_once(
    weapon, sketch, modifiers
):
    table = Table(sketch, A=weapon).do("A", "attack", "b")
    assert (by_rule(table.blow), table["A"].at) == (modifiers, (0, 0))


@pytest.mark.parametrize(
    ("weapon", "sketch"),
    [
        ("halberd", "A..b"),
        ("pike", "A...b"),
        ("halberd", "Acb"),
        ("pike", "A.cb"),
        ("halberd", "A#b"),
        ("spear", "A.b"),
    ],
)
def test_it_strikes_no_further_nor_past_a_foe_or_a_wall(weapon, sketch):
    assert Table(sketch, A=weapon, off=["lunge"]).refusal("A", "attack", "b") == "reach"


def test_it_does_not_strike_over_a_cliff():
    assert Table("A.b", A="pike", heights="002").refusal("A", "attack", "b") == "reach"


def test_a_line_between_two_squares_may_use_the_clearer():
    assert Table("Ac./..b", A="halberd").modifiers("A", "attack", "b") == {}


def test_left_out_every_weapon_reaches_one_square():
    assert Table("A..b", A="pike", off=["reach"]).refusal("A", "attack", "b") == "reach"


def with_sarissas(sketch, **keys):
    return Table(sketch, weapon={"sarissa": {"like": "pike", "reach": 20}}, **keys)


def test_a_scenario_s_own_weapon_is_offered_a_blow_at_its_full_reach():
    table = with_sarissas("A...b", A="weapon=sarissa").until("A", "melee")
    assert list(table.battle.decision.options("attack")) == [table.command("attack", "b")]


def test_it_counts_towards_a_gang_from_there():
    table = with_sarissas("....C./E...bA/....D.", E="weapon=sarissa")
    assert table.modifiers("A", "attack", "b") == {"ganging-up": 2}
