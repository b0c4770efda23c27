"""The log gives each deed once, with its cause, and the reckoning credits the right side."""

import pytest

from game.core.events import AttackRolled
from game.teaching.explanation import explain
from game.teaching.narration import chronicle
from game.teaching.tally import tally
from tests.rules.table import OWN_SPELLS, Table


def lines(table):
    return [line for line in chronicle(table.battle.events, table.view) if not line.heading]


def told(table):
    return [str(line) for line in lines(table)]


@pytest.mark.parametrize(
    ("sketch", "mover", "square"),
    [("A~~....b", "", (3, 0)), ("A..~...b/........", "hill_giant", (3, 0))],
)
def test_a_move_is_logged_at_the_cost_that_was_previewed(sketch, mover, square):
    table = Table(sketch, A=mover)
    feet = table.preview("A", "move", square).feet
    assert feet > 15 and told(table.do("A", "move", square)) == [f"A moves {feet}'."]


def test_a_morale_check_gives_its_cause():
    table = Table("Abc", b="orc hp=1 leader", c="orc").do("A", "attack", "b", hit=18)
    first, second = (line for line in told(table.next_round(2)) if "morale" in line)
    assert first.startswith("Orc group: morale check. Rolled 1. The leader has fallen. Nerve holds")
    assert "Half or more are lost." in second


def test_a_flight_off_the_map_is_one_line():
    table = Table("A......./....b.../.......c", b="orc fleeing").next_round()
    assert told(table) == ["b flees 5' and leaves the field."]


def test_a_blow_at_the_edge_of_the_map_is_told_before_the_leaving():
    table = Table("A#####/...b##/######/#####c", b="orc fleeing hp=30", c="orc")
    while table.asked[1] != "free-attack":
        table.answer()
    flight, blow, leaving, *_ = told(table.answer("attack", "b", hit=2))
    assert (flight, leaving) == ("b flees 15'.", "b flees the field.") and "A strikes at b" in blow


def test_an_ability_check_says_what_it_is_for():
    table = Table("Ab.").do("A", "improvise", "b", item="shove", check=[1, 1])
    own, foes = told(table)[1:]
    assert own.startswith("A tries a STR check to bring it off.")
    assert foes.startswith("b tries a STR check to resist.")
    table = Table("A........./........../....B...../........../.........c", B="orc fleeing move=0")
    table.next_round().do("A", "rally", "B", check=20)
    assert told(table)[-1].startswith("A tries a CHA check to rally the fleeing.")


def test_a_volley_of_darts_is_one_line_with_every_roll_in_its_working():
    table = Table("A...b", A="magic_user level=6 dagger spells=darts", spell=OWN_SPELLS)
    table.do("A", "cast", "b", item="darts", hit=[18, 2, 17], damage=[2, 4])
    _, volley = lines(table)
    assert str(volley).startswith("A aims darts at b. 2 of 3 hit for 8 damage. Rolled 18, 2, 17.")
    titles = [section.title for section in explain(volley.events, table.view).sections]
    assert (titles.count("The roll"), titles.count("Damage")) == (3, 2)


def test_the_saves_against_a_volley_are_one_line_for_each_target():
    table = Table("A...bc", A="magic_user level=7 dagger spells=magic_missile", c="hp=1")
    table.do("A", "cast", "b", "magic_missile", others="cbb", save=[2, 18, 3], damage=[2, 4])
    _, volley, single = lines(table)
    assert str(volley).startswith("b tries 3 saves. 2 fail, for 8 damage. Rolled 2, 18, 3.")
    assert str(single).startswith("c tries a save. Rolled 1.") and single.tone == "fall"
    titles = [section.title for section in explain(volley.events, table.view).sections]
    assert titles.count("Damage") == 2


def test_sleep_says_whom_its_count_is_of():
    table = Table("A.....b/......c", A="magic_user dagger spells=sleep", b="orc", c="level=9")
    table.do("A", "cast", (6, 0), item="sleep", count=8)
    assert told(table)[1].startswith("Up to 8 creatures of 1 HD or less can sleep.")


def test_paralysis_is_called_so_and_the_end_says_what_became_of_the_losers():
    table = Table("Ab", A="ghoul").do("A", "attack", "b", hit=19)
    assert "b is paralysed. Helpless for the rest of the battle." in told(table)
    assert told(table)[-1] == "Victory to Blue. Nobody is left to fight for Red: 1 helpless."
    (note,) = table.events(AttackRolled)[0].forecast.effects
    assert note.text.startswith("Paralysed for the rest of the battle on a failed save.")


def test_nobody_is_invited_to_gang_up_on_a_large_creature():
    table = Table("Ac./B..", c="hill_giant")
    said = table.odds("A", "attack", "c").near_misses
    assert [note.text for note in said] == ["There is no ganging up on a large creature"]


def test_a_captured_horses_earlier_kicks_stay_with_the_side_they_were_made_for():
    table = Table("Ab...C", A="hp=1 mount=heavy_warhorse")
    horse = table["A"].horse.name
    table.do(horse, "attack", "b").next_round().do("b", "attack", "A", hit=19)
    table.do("b", "mount", horse)
    blue, red = tally(table.battle)
    assert table[horse].side == "red"
    assert [(deeds.attacks, deeds.fate) for deeds in blue.deeds if deeds.figure.is_horse] == [
        (1, "surrendered")
    ]
    assert (len(blue.chances), len(red.chances), len(red.deeds)) == (1, 1, 1)


def test_a_save_is_logged_with_what_made_its_number():
    table = Table("Ab", A="level=5", b="ghoul dex=18").do("b", "attack", "A", hit=17)
    save = next(line for line in told(table) if "tries a save" in line)
    assert "Needed 10 on d20. Level or hit dice +5. Fighter against paralysis +2." in save
