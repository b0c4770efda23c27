"""An immunity stops its element from every source."""

from game.core.events import Damaged
from tests.rules.table import Table, apart

IMP = {"creature": {"imp": {"immune": ["fire"]}}, "b": "creature=imp"}


def test_oil_neither_harms_nor_burns():
    table = Table(apart(3), A="+oil", **IMP)
    odds = table.odds("A", "throw", "b", item="oil")
    assert (odds.damage, odds.resisted.rule, odds.effects) == ("", "immunity", ())
    table.do("A", "throw", "b", item="oil", hit=19).next_round(3)
    assert (table.lost("b"), table.became("burning")) == (0, "")


def test_a_fire_ball_does_nothing_to_it_and_burns_its_neighbour():
    table = Table("A.......bc", A="magic_user level=5 spells=fire_ball", **IMP)
    effects = table.preview("A", "cast", (9, 0), item="fire_ball").effects
    assert [bool(effect.damage) for effect in effects] == [False, True]
    table.do("A", "cast", (9, 0), item="fire_ball", damage=12)
    assert (table.lost("b"), table.lost("c")) == (0, 12)
    assert table.events(Damaged)[0].resisted.rule == "immunity"


def test_other_damage_gets_through():
    assert Table(apart(3), A="+acid", **IMP).do("A", "throw", "b", item="acid", hit=19).lost("b")


def test_left_out_fire_burns_it():
    table = Table(apart(3), A="+oil", off=["immunity"], **IMP)
    assert table.do("A", "throw", "b", item="oil", hit=19).lost("b") == 1
