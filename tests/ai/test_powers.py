"""The computer uses monsters' powers, fears them, and knows when it is beaten."""

import pytest

from game.core.events import Cast
from tests.ai.asking import advice, deed, end_of_move, plan, play
from tests.rules.powers import beast, bite, both_sequences, caster
from tests.rules.table import Table

every_level = pytest.mark.parametrize("level", ["easy", "normal", "hard"])
GHOST = "immune=plain_weapons"
SILVER = {"weapon": {"moon_knife": {"like": "dagger", "silver": True}}}


@both_sequences
@every_level
def test_a_side_that_cannot_hurt_its_foe_breaks_off_and_says_why(level, sequence):
    table = play(Table("A...b", b=GHOST, sequence=sequence), blue=level)
    assert (table.winner, table.view.round) == ("red", 1)
    assert "nothing that could hurt" in table.battle.result.text


@pytest.mark.parametrize(
    "keys",
    [
        {"A": "+oil"},
        {"A": "magic_user spells=magic_missile"},
        {"A": "cleric level=3", "b": f"{GHOST} undead"},
        {"b": f"{GHOST} hidden"},
        {"b": f"{GHOST} fleeing"},
        {"objective": [{"side": "blue", "kind": "survive", "rounds": 3}]},
    ],
)
def test_it_fights_on_while_it_has_any_hope(keys):
    table = Table("A......b../..........", **{"b": GHOST} | keys)
    assert plan(table, "A", "movement").action != "concede"


def test_two_sides_that_cannot_hurt_each_other_draw():
    assert play(Table("A...b", A=GHOST, b=GHOST), blue="normal", red="normal").winner == ""


@both_sequences
@every_level
def test_it_draws_the_silver_that_it_carries(level, sequence):
    table = Table("A..b", A="level=9 +moon_knife", b=f"{GHOST} hp=4", sequence=sequence, **SILVER)
    assert play(table, 8, blue=level).winner == "blue"


def test_it_does_not_throw_away_its_only_silver():
    table = Table("A....b", A="weapon=moon_knife +sword", b=f"{GHOST} hp=14", **SILVER)
    assert plan(table, "A", "missile").action == "pass"
    table = Table("A....b", A="+moon_knife", b=f"{GHOST} hp=14", sequence="sides", **SILVER)
    assert play(table, 3, blue="normal")["A"].wields.silver


@both_sequences
def test_it_fetches_silver_from_the_ground(sequence):
    lying = [{"id": "moon_knife", "at": [0, 0]}]
    table = Table(
        ".......A..b", A="level=9", b=f"{GHOST} hp=4", item=lying, sequence=sequence, **SILVER
    )
    assert play(table, 12, blue="normal").winner == "blue"


def test_it_goes_for_the_foe_that_it_can_hurt():
    table = Table("c.......A.b../.............", b=GHOST, c="hp=2", A="level=9")
    assert play(table, 6, blue="normal")["c"].down


@every_level
@pytest.mark.parametrize(
    ("way", "ground"),
    [
        ("fly=30", {"sketch": "A.....===.........b"}),
        ("swim=30", {"sketch": "A....==========...b"}),
        ("swim=40 move=0 on==", {"sketch": "A=====/#####=/b====="}),
        ("climb=20", {"sketch": "A.......b", "heights": "000044444"}),
        ("fly=30", {"sketch": "A#b/.#./=#=/.=."}),
    ],
)
def test_it_finds_its_way_over_what_stops_a_walker(level, way, ground):
    table = Table(A=f"wolf {way}", **ground)
    assert "A>b" in play(table, 6, blue=level).blows


@every_level
def test_a_walker_goes_round_to_the_bank_where_a_swimmer_lurks(level):
    table = Table("A#.b=/.#.==/...==", b="swim=30 on==")
    assert "A>b" in play(table, 6, blue=level).blows


@every_level
@pytest.mark.parametrize("power", ["petrify", "fear", "charm", "drain"])
@pytest.mark.parametrize("spell", [{}, {"range": 0, "shape": "burst", "length": 15}])
def test_it_uses_a_power_on_those_whom_it_can_touch(level, power, spell):
    table = caster(power, spell=spell | {"at_will": True})
    assert plan(table, "A", "magic", level).action == "cast"
    table = caster(power, spell=spell, sketch="A.b", b=f"immune={power}")
    assert not play(table, 2, blue=level).events(Cast)


def test_it_picks_the_better_routine_for_the_foe():
    attacks = {"id": "claw", "damage": "1d6"}, bite("poison", id="sting", routine=2)
    assert plan(beast(*attacks), "A", "melee").intent == "sting"
    assert plan(beast(*attacks, b="zombie"), "A", "melee").intent == ""


def test_it_saves_its_venom_for_one_who_is_not_immune():
    table = beast(bite("poison"), sketch="bAc", b="immune=poison")
    assert deed(table, "A", "melee") == ("attack", "c")


@pytest.mark.parametrize("power", ["petrify", "drain 2", "fear", "charm", "grab 2d6"])
def test_it_gives_up_a_shield_to_a_power(power):
    table = beast(bite(power), sketch="Ab", b="shield level=4 hp=14")
    table.do("A", "attack", "b", hit=19, stop="shield-sacrifice")
    assert advice(table).command.action == "sacrifice_shield"


@every_level
def test_the_grabbed_struggle_and_the_grabber_holds_on(level):
    table = beast(bite("grab 1d4"), sketch="...../.Ab../.....").do("A", "attack", "b", hit=19)
    assert end_of_move(table, "A", level) == table["A"].at
    assert plan(table, "b", "movement", level).action == "break_free"
