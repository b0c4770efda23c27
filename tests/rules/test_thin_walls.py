"""Walls and windows on the lines between squares."""

import pytest

from tests.rules.table import Table

BETWEEN = [[1, 0, "west"]]


@pytest.mark.parametrize("key", ["thin_walls", "windows"])
def test_it_stops_steps_blows_and_contact(key):
    table = Table("Ab.", **{key: BETWEEN})
    assert not table.view.contacts(table["A"])
    assert table.refusal("A", "attack", "b") == "thin-walls"
    assert table.decision("A", "move").squares("move") == []


def test_nothing_passes_diagonally_by_its_end():
    table = Table("A./.b", A="short_bow", thin_walls=BETWEEN)
    assert not table.view.contacts(table["A"])
    assert table.refusal("A", "shoot", "b") == "sight"
    assert table.preview("A", "move", (0, 1)).feet == 5
    assert Table("A./../.b", thin_walls=BETWEEN).preview("A", "move", (1, 0)).feet == 15


@pytest.mark.parametrize(("key", "refusal"), [("thin_walls", "sight"), ("windows", None)])
def test_only_a_window_lets_missiles_and_spells_through(key, refusal):
    table = Table("A...b", A="magic_user level=5 sling spells=magic_missile", **{key: BETWEEN})
    assert table.refusal("A", "shoot", "b") == refusal
    assert table.refusal("A", "cast", "b", item="magic_missile") == refusal


@pytest.mark.parametrize(("key", "burnt"), [("thin_walls", "b"), ("windows", "bc")])
def test_only_a_window_lets_an_area_through(key, burnt):
    table = Table("A......bc", A="magic_user level=5 spells=fire_ball", **{key: [[8, 0, "west"]]})
    effects = table.preview("A", "cast", (7, 0), item="fire_ball").effects
    assert "".join(table.view.name(effect.figure) for effect in effects) == burnt


def test_a_long_weapon_does_not_reach_through_a_window():
    assert Table("A.b", A="pike").refusal("A", "attack", "b") is None
    assert Table("A.b", A="pike", windows=[[2, 0, "west"]]).refusal("A", "attack", "b")


@pytest.mark.parametrize(("on", "rule"), [([], "charge"), (["straight-charge"], "thin-walls")])
def test_nobody_charges_through_a_window(on, rule):
    assert Table("A...b", windows=[[2, 0, "west"]], on=on).refusal("A", "charge", "b") == rule


def test_a_flier_does_not_cross_one():
    assert Table("A..b", A="fly=60", windows=BETWEEN).refusal("A", "move", (2, 0)) == "move"


@pytest.mark.parametrize(("rooms", "left"), [([], True), ([[0, 0, 4, 1]], False)])
def test_nobody_flees_the_map_through_one(rooms, left):
    table = Table("A..b", b="orc fleeing", rooms=rooms).next_round(2)
    assert bool(table["b"].gone) == left
