"""Figures that enter in a later round."""

import pytest

from game.core.commands import CONCEDE
from game.files.saves.format import decode, encode
from game.match.retelling import retold
from game.systems.view import View
from tests.rules.table import Table

SEQUENCES = pytest.mark.parametrize("sequence", ["phases", "sides"])


def places(view):
    return {figure.name: figure.at for figure in view.figures}


@SEQUENCES
def test_it_enters_as_its_round_begins_and_acts_in_it(sequence):
    table = Table("A..Bc", B="arrives=3", sequence=sequence).next_round()
    assert "B" not in places(table.view)
    assert places(table.next_round().view)["B"] == (3, 0)
    assert table.became("arrived") == "B"
    assert table.do("B", "attack", "c", hit=19, damage=4).lost("c") == 4


def test_it_takes_the_nearest_free_square_with_its_horse():
    table = Table("A.B#..c/...#...", B="arrives=2 mount=light_horse")
    found = places(table.do("A", "move", (2, 0)).next_round().view)
    assert found["B"] == found["B's horse"] and found["B"] in ((1, 0), (2, 1))


def test_with_no_room_it_waits():
    unit = {"side": "blue", "at": [0, 0], "hp": 30, "weapon": "sword"}
    units = [unit | {"name": "A"}, unit | {"name": "B", "arrives": 2}]
    table = Table("..", unit=[*units, unit | {"name": "c", "side": "red", "at": [1, 0], "hp": 1}])
    assert not table.next_round().became("arrived")


@SEQUENCES
def test_a_side_with_arrivals_to_come_has_not_lost(sequence):
    table = Table("Ab..c", b="hp=1", c="arrives=6 hp=1", sequence=sequence)
    assert table.do("A", "attack", "b", hit=19).winner is None
    assert table.next_round(5).became("arrived") == "c"
    assert table.winner is None and not table.checks("morale")


def test_those_to_come_are_no_losses_to_their_kin():
    table = Table("A...bcd", b="orc", c="orc arrives=3", d="orc arrives=3")
    assert not table.next_round().checks("morale")


def test_a_side_that_concedes_brings_nobody_on():
    table = Table("AB.c.d", B="arrives=2", d="side=green").until("A", "movement")
    table.battle.apply(CONCEDE)
    assert not table.next_round().became("arrived") and not table.view.arrivals


def test_only_its_own_side_knows_of_it():
    def known(sketch, late, side):
        table = Table(sketch, c=f"{late} hp=9", surprise="blue").until("A", "movement")
        view = table.battle.view(side)
        coming = [(each.figure.name, each.round, each.at) for each in view.arrivals]
        events = view.events(table.battle.events)
        return coming, view.figure(3), view.scenario.units, view.imagined(0), events, view.hiding

    for side in ("blue", ""):
        one = known("A..bc.", "orc arrives=2", side)
        assert one == known("A..b.c", "ghoul hidden arrives=5", side)
        assert one[:2] == ([], None)
    assert known("A..bc.", "arrives=2", "red")[0] == [("c", 2, (4, 0))]


def test_saves_undo_and_retold_replays_keep_it():
    table = Table("A..B..c", B="arrives=2").until("A", "movement")
    length, loaded = len(table.battle.history), decode(encode(table.battle, {}), "save").battle
    assert [each.round for each in loaded.view().arrivals] == [2]
    battle = table.next_round().battle
    frames = retold(battle, battle.opening, battle.events)
    arrival = next(frame for frame in frames[:-1] if frame.event.rule == "arrivals")
    assert places(View.of(battle.scenario, arrival.snapshot))["B"] == (3, 0)
    battle.rewind(length)
    assert "B" not in places(battle.view()) and battle.view().arrivals
