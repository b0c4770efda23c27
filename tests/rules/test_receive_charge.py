"""Spears set against a charger."""

import pytest

from game.core.events import (
    AttackRolled,
)
from tests.rules.table import Table


def met(words, target="A", **keys):
    table = Table("A.....b", b=words, **keys).do("A", "charge", "b").answer("attack", target)
    return next(e.forecast for e in table.events(AttackRolled) if e.actor == table["b"].id)


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        ("spear", "2d6"),
        ("long_spear", "2d8"),
        ("halberd", "2d8"),
        ("pike", "2d8"),
        ("lucerne_hammer", "2d8"),
        ("glaive", "1d8"),
        ("javelin", "1d6"),
        ("lance", "1d8"),
        ("spear str=15", "2d6+1"),
    ],
)
def test_only_rc_weapons_double_and_only_their_dice(weapon, damage):
    assert met(weapon).damage == damage


def test_the_chargers_horse_suffers_too():
    assert met("pike", "A's horse", A="mount=light_horse").damage == "2d8"


def test_a_free_attack_on_a_passing_charger_doubles():
    table = Table("A.....b/=..c===", c="spear").do("A", "charge", "b").answer("attack", "A")
    assert (
        table.events(AttackRolled)[0].forecast.kind,
        table.events(AttackRolled)[0].forecast.damage,
    ) == ("free-attack", "2d6")


def test_a_thrown_spear_does_not_and_nor_does_a_blow_next_round():
    table = Table("A.....b.", b="spear").do("A", "charge", "b").answer()
    assert table.odds("b", "throw", "A").damage == "1d6"
    assert table.next_round().odds("b", "attack", "A").damage == "1d6"


def test_left_out_a_spear_is_just_a_spear():
    assert met("spear", off=["receive-charge"]).damage == "1d6"
