"""Bushes spoil a shot."""

from tests.rules.table import Table


def penalty(sketch="A..b", **keys):
    return Table(sketch, **{"A": "sling"} | keys).modifiers("A", "shoot", "b").get("cover", 0)


def test_missiles_at_a_target_in_cover_are_at_minus_two():
    assert penalty(b="on=*") == -2


def test_shadow_or_cover_elsewhere_is_no_help():
    assert penalty(b="on=%") == penalty("A**b", A="sling on=*") == 0


def test_melee_ignores_cover():
    assert Table("Ab", b="on=*").modifiers("A", "attack", "b") == {}


def test_a_large_creature_needs_cover_in_all_its_squares():
    assert penalty("A..b*/...**", b="dragon on=*") == -2
    assert penalty("A..b*/...*.", b="dragon on=*") == 0


def test_left_out_cover_gives_nothing():
    assert penalty(b="on=*", off=["cover"]) == 0
