"""A touch that takes levels."""

import pytest

from tests.rules.powers import beast, bite, only_wounds


def drained(entry, victim):
    return beast(bite(entry), b=victim).do("A", "attack", "b", hit=19, save=1)


def test_base_number_saves_and_hit_points_follow_the_level():
    table, like = drained("drain 2", "level=4 hp=20"), beast(bite("drain"), b="level=2")
    assert (table["b"].nature.level, table["b"].health.hp, table["b"].health.most) == (2, 9, 10)
    assert table.view.base_number(table["b"]) == like.view.base_number(like["b"])
    saves = [
        each.odds("A", "attack", "b", phase="melee").effects[0].note.check
        for each in (table.next_round(), like)
    ]
    assert saves[0] == saves[1]


def test_the_hit_points_lost_never_fell():
    assert drained("drain", "level=2 hp=20 wounds=15")["b"].health.hp == 1


@pytest.mark.parametrize(("entry", "level"), [("drain", 1), ("drain 2", 2), ("drain 3", 0)])
def test_with_no_level_left_he_is_down_as_the_forecast_warned(entry, level):
    assert beast(bite(entry), b=f"level={level}").odds("A", "attack", "b").disabling.state == "down"
    assert drained(entry, f"level={level}")["b"].down


def test_drains_add_up_on_the_card():
    table = drained("drain", "level=5").next_round().do("A", "attack", "b", hit=19, save=1)
    assert [s.gist for s in table.view.states(table["b"]) if s.id == "drained"] == ["of 2 levels"]


def test_left_out_a_bite_only_wounds():
    assert only_wounds("drain")
