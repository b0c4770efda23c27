"""When a side has lost."""

import pytest

from game.core.commands import Refused
from tests.rules.table import Table


def test_a_side_with_nobody_able_loses_at_once_and_horses_do_not_count():
    table = Table("Ab", b="hp=1 mount=heavy_warhorse").do("A", "attack", "b", hit=15)
    assert (table.winner, table.asked) == ("blue", None)
    with pytest.raises(Refused, match="over"):
        table.answer()


@pytest.mark.parametrize(
    ("spell", "aim", "winner"),
    [("hold_person", "b", "blue"), ("sleep", (4, 0), "blue"), ("web", (2, 0), None)],
)
def test_the_held_and_the_sleeping_have_lost_but_not_the_merely_webbed(spell, aim, winner):
    assert Table("A.b..", A=f"spells={spell}").do("A", "cast", aim, spell).winner == winner


def test_a_side_that_has_fled_loses():
    assert Table("A..b", b="fleeing").next_round().winner == "blue"


def test_a_side_that_only_hides_for_three_rounds_loses():
    table = Table("A...b", b="hidden")
    assert (table.next_round(2).winner, table.next_round().winner) == (None, "blue")


def test_if_both_sides_only_hide_the_result_names_both():
    result = Table("A...b", A="hidden", b="hidden").next_round(3).battle.result
    assert result.winner == ""
    assert result.note.text.startswith("Blue and Red stayed hidden")


def test_striking_from_hiding_starts_the_three_rounds_again():
    table = (
        Table("A...b", b="thief hidden sling on=%")
        .next_round()
        .do("b", "shoot", "A")
        .do("b", "hide", skill=3)
    )
    assert (table.next_round(3).winner, table.next_round().winner) == (None, "blue")


def test_if_all_fall_together_nobody_wins():
    table = Table("A.b", A="hp=1 spells=fire_ball", b="hp=1").do("A", "cast", (1, 0), "fire_ball")
    assert table.winner == ""


@pytest.mark.parametrize(("keys", "rounds"), [({}, 50), ({"rounds": 3}, 3)])
def test_the_round_limit_is_a_draw(keys, rounds):
    table = Table("A....b", **keys)
    assert (table.next_round(rounds - 1).winner, table.next_round().winner) == (None, "")


GHOST = "immune=plain_weapons"


def test_when_nobody_can_hurt_anybody_the_round_ends_in_a_draw():
    table = Table("Ab", A=GHOST, b=GHOST).next_round()
    assert (table.winner, table.view.round) == ("", 1)
    assert Table("Ab", A=f"{GHOST} +oil", b=GHOST).next_round().winner is None


@pytest.mark.parametrize(("foe", "key"), [(GHOST, "broke-off"), ("", "conceded")])
def test_a_side_that_concedes_because_it_can_do_no_harm_is_said_to(foe, key):
    table = Table("Ab.", b=foe).do("A", "concede", phase="melee")
    assert (table.winner, table.battle.result.note.key) == ("red", key)
