import pytest

from game.ai.levels import player_for
from tests.ai.asking import advice, deed, end_of_move, field, gap, plan, play
from tests.rules.table import Table, apart

MAZE = field("A.#...#..", "..#.#.#..", "..#.#.#..", "....#...b")


def test_it_closes_with_the_nearest_foe():
    table = Table("c" + "." * 20 + "A" + "." * 15 + "b")
    assert gap(table, end_of_move(table, "A", "easy"), "b") == 10


def test_it_charges_shoots_and_strikes_whenever_it_can():
    assert deed(Table(apart(8)), "A", "movement", "easy") == ("charge", "b")
    assert deed(Table(apart(8), A="long_bow"), "A", "missile", "easy") == ("shoot", "b")
    assert deed(Table("Ab", A="hp=1", b="troll"), "A", "melee", "easy") == ("attack", "b")


def test_it_never_parries_or_withdraws():
    table = Table("Ab", A="hp=1 shield", b="great_sword")
    table.do("b", "attack", "A", stop="parry")
    assert table.asked == ("A", "parry")
    assert advice(table, "easy").command.action == "pass"
    assert plan(Table(".....Ab", A="hp=1", b="troll"), "A", "movement", "easy").action == "pass"


def test_it_stands_up_reloads_and_draws():
    assert plan(Table(apart(8), A="prone"), "A", "movement", "easy").action == "stand"
    table = Table(apart(20), A="light_crossbow").do("A", "shoot", "b", phase="surprise")
    assert plan(table.next_round(), "A", "missile", "easy").action == "reload"
    assert plan(Table("Ab", A="archer"), "A", "melee", "easy").item == "short_sword"
    empty = Table(apart(20), A="long_bow ammunition=0 +mace")
    assert plan(empty, "A", "movement", "easy").item == "mace"


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize("sequence", ["phases", "sides"])
def test_it_finds_its_way_round_walls_and_over_a_bridge(level, sequence):
    river = field("A..==..b", "F..==...", "...==...", "...==...", "...==...", "........")
    for sketch in (MAZE, river):
        assert play(Table(sketch, b="hp=3", sequence=sequence), blue=level).winner == "blue"


def test_an_unknown_level_is_refused_by_name():
    with pytest.raises(ValueError, match=r"'fiendish'.*random, easy, normal, hard"):
        player_for("fiendish", 0, 0)
