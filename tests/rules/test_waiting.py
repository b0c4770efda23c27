"""Monsters that wait in their room."""

from game.core.events import AttackRolled
from tests.rules.table import Table

ROOMS = {"doors": [[2, 0, "west"], [5, 0, "west"]], "b": "waiting", "c": "waiting"}


def test_it_takes_no_turns_while_it_sees_no_foe():
    assert Table("A..b..c", **ROOMS).turns("movement") == "A"


def test_a_foe_in_sight_rouses_it_before_the_first_round():
    assert Table("A..b", b="waiting").turns("movement") == "Ab"


def test_a_door_rouses_only_its_own_room_even_round_a_corner():
    walls = [[2, 1, "west"], [3, 1, "north", 2], [5, 1, "west"]]
    table = Table(".A....c/....b..", thin_walls=walls, **ROOMS)
    door = next(iter(table.view.doors))
    assert [risk.note.name for risk in table.preview("A", "open_door", door).risks] == ["b"]
    table.do("A", "open_door", door)
    assert not table.view.board.sees(table["A"].at, table["b"].at)
    assert table.became("roused") == "b" and table.turns("movement") == "Ab"


def test_a_glimpse_of_one_who_passes_rouses_it_and_the_friends_that_it_sees():
    walls = [[0, 1, "north", 2], [3, 1, "north", 2]]
    table = Table("A..../...../...../c.b..", thin_walls=walls, b="waiting", c="waiting")
    table.until("A", "movement")
    assert not table.became("roused")
    assert sorted(table.answer("move", (4, 0)).became("roused")) == ["b", "c"]


def test_one_who_is_undetected_does_not_rouse_it():
    assert Table("A..b", A="hidden", b="waiting").turns("movement") == "A"


def test_a_blow_from_hiding_rouses_it():
    table = Table("Ab", A="hidden", b="waiting").do("A", "attack", "b", hit=19)
    assert table.became("roused") == "b"


def test_the_free_attack_of_one_who_will_be_roused_is_foreseen():
    walls = [[2, 1, "west"]]
    table = Table(".A...../...b...", doors=[[2, 0, "west"]], thin_walls=walls, b="waiting")
    risks = table.preview("A", "move", (6, 0)).risks
    assert {risk.rule for risk in risks} == {"free-attack", "waiting"}
    table.do("A", "move", (6, 0)).answer("attack", "A")
    assert table.events(AttackRolled)[0].forecast.kind == "free-attack"
