"""When troops break."""

from tests.rules.table import Table

TROOP = "orc hp=1 morale=10"


def skirmish(foes="bcde", off=(), **keys):
    """A pikeman and a row of orcs, in the middle of a wide field."""
    margin = ["." * 18] * 8
    sketch = "/".join([*margin, f".........A{foes:.<8}", *margin])
    figures = {"A": "pike"} | dict.fromkeys(foes, TROOP) | keys
    return Table(sketch, off=["rampage", *off], **figures)


def rolls(table):
    return [passed for _, _, passed in table.checks("morale")]


def test_under_half_lost_there_is_no_check():
    assert rolls(skirmish("bcd").do("A", "attack", "b", hit=15).next_round()) == []


def test_from_half_lost_it_checks_in_every_morale_phase():
    table = skirmish("bc").do("A", "attack", "b", hit=15, morale=[10, 10, 11]).next_round(2)
    assert not table["c"].fleeing
    assert rolls(table.next_round(2)) == [True, True, False]
    assert table.became("fleeing") == "c"


def test_one_roll_sends_the_whole_group_running_in_that_rounds_movement():
    table = (
        skirmish()
        .do("A", "attack", "b", hit=15)
        .next_round()
        .do("A", "attack", "c", hit=15, morale=11)
        .next_round()
    )
    assert (rolls(table), table.became("fleeing")) == ([False], "de")
    assert table["d"].at != (12, 8)


def test_the_helpless_count_as_lost():
    table = skirmish(
        "bc", A="spells=hold_person", b="orc morale=10", c="orc morale=10", off=["casting"]
    )
    assert rolls(table.do("A", "cast", "b", "hold_person").next_round()) == [True]


def test_every_group_checks_once_when_the_leader_falls():
    table = skirmish("bcde", b="hp=1 leader", e="goblin").do("A", "attack", "b", hit=15)
    assert rolls(table.next_round(3)) == [True, True]


def test_half_lost_and_a_fallen_leader_are_one_roll():
    assert rolls(
        skirmish("bc", b=f"{TROOP} leader").do("A", "attack", "b", hit=15).next_round()
    ) == [True]


def test_heroes_never_check():
    table = skirmish("bc", b="hp=1 leader", c="").do("A", "attack", "b", hit=15)
    assert (rolls(table.next_round()), table.view.morale(table["c"])) == ([], None)


def test_a_group_is_a_side_and_kind_unless_it_is_named():
    table = Table("A..bcde", A="orc", b="orc", c="orc", d="goblin group=pack", e="wolf group=pack")
    assert [len(table.view.morale(table[name]).members) for name in "Abde"] == [1, 2, 2, 2]


def test_those_who_escape_by_an_objective_are_no_loss():
    goal = [{"side": "blue", "kind": "escape", "area": [0, 0, 1, 1], "count": 2}]
    table = Table(".AC....b", A="orc", C="orc", objective=goal).do("A", "move", (0, 0))
    assert rolls(table.next_round(2)) == []


def test_left_out_nobody_breaks():
    assert rolls(skirmish("bc", off=["morale"]).do("A", "attack", "b", hit=15).next_round()) == []
