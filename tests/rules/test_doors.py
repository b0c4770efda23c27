"""Opening, shutting, holding and forcing doors."""

import pytest
from msgspec.structs import replace

from game.core.commands import correct
from game.core.events import DoorWorked, Moved
from game.files.saves.format import decode, encode
from game.match.retelling import retold
from game.systems.battle import imagine
from game.systems.position import correctable, corrections, position_of
from game.teaching.narration import chronicle
from tests.rules.table import Table


def corridor(sketch, x, state="shut", **keys):
    """One row, with a door to the west of column x."""
    return Table(sketch, doors=[[x, 0, "west", state]], **keys)


def door(table):
    return next(iter(table.view.doors))


def state(table):
    return table.view.doors[door(table)].state


def work(table, name, action, phase="movement", **dice):
    return table.do(name, f"{action}_door", door(table), phase=phase, **dice)


def furthest(table, action="move"):
    return max(table.battle.decision.squares(action))[0]


@pytest.mark.parametrize(("how", "touch"), [("open", True), ("shut", False), ("stuck", False)])
def test_unless_it_is_open_it_is_a_wall(how, touch):
    table = corridor("Ab", 1, how)
    assert bool(table.view.contacts(table["A"])) == table.view.board.sees((0, 0), (1, 0)) == touch
    assert table.refusal("A", "attack", "b") == (None if touch else "doors")


def test_a_route_passes_it_for_five_feet_more_and_leaves_it_open():
    table = corridor("A.........b", 3)
    assert table.preview("A", "move", (5, 0)).feet == 30
    assert table.refusal("A", "move", (6, 0)) == "doors"
    table.do("A", "move", (5, 0))
    told = [(type(e), e.feet) for e in table.events((Moved, DoorWorked))]
    assert told == [(Moved, 10), (DoorWorked, 5), (Moved, 15)]
    assert state(table) == "open" and table["A"].at == (5, 0)


def test_the_ground_beyond_it_costs_what_it_always_does():
    assert corridor("A,..b", 1).preview("A", "move", (1, 0)).feet == 15


def test_a_route_goes_round_a_door_if_that_is_shorter():
    table = Table("A...../.....b", doors=[[3, 0, "west"]]).do("A", "move", (5, 0))
    assert state(table) == "shut"


def test_opening_it_first_leaves_the_rest_of_the_move_for_walking_only():
    table = work(corridor("A...........b", 1, A="+dagger"), "A", "open")
    assert (furthest(table), furthest(table, "run")) == (5, 11)
    open_now = {action.id for action in table.battle.decision.open_actions}
    assert not open_now & {"charge", "change_weapon"}
    table.answer("move", (2, 0))
    assert table.refusal("A", "move", (3, 0)) == "action-economy"


@pytest.mark.parametrize(("start", "refusal"), [(1, None), (0, "doors")])
def test_it_can_be_shut_after_a_walk_that_left_five_feet(start, refusal):
    table = corridor("." * start + "A" + "." * (9 - start) + "b", 6, "open", b="dex=3")
    table.do("A", "move", (6, 0))
    assert table.refusal("A", "shut_door", door(table)) == refusal


def test_it_is_worked_only_from_the_two_squares_beside_it():
    table = Table("..b/A..", doors=[[1, 0, "west"]])
    assert table.refusal("A", "open_door", door(table)) == "doors"


def test_no_charge_or_lunge_passes_it():
    table = Table("A...b", doors=[[2, 0, "west"]])
    assert table.refusal("A", "charge", "b")
    assert corridor("A.b", 1).refusal("A", "attack", "b") == "lunge"
    assert corridor("A...b", 2, "open").refusal("A", "charge", "b") is None


def test_an_animal_cannot_work_it_but_a_rider_can():
    table = corridor("A..b", 1, A="wolf")
    assert table.refusal("A", "move", (1, 0)) == "doors"
    assert table.refusal("A", "open_door", door(table)) == "doors"
    assert corridor("A..b", 1, A="mount=light_horse").refusal("A", "move", (1, 0)) is None


@pytest.mark.parametrize(("roll", "after"), [(13, "open"), (14, "stuck")])
def test_a_stuck_one_takes_the_attack_and_a_strength_check(roll, after):
    table = corridor("A..b", 1, "stuck", A="str=13")
    assert table.refusal("A", "open_door", door(table)) == "doors"
    assert table.refusal("A", "move", (1, 0)) == "doors"
    assert table.preview("A", "force_door", door(table), phase="melee").chance == 0.65
    work(table, "A", "force", "melee", check=roll)
    assert state(table) == after and table["A"].spent.attack and not table["A"].spent.move


def test_a_held_one_must_be_forced_by_foes_from_round_to_round():
    table = work(corridor("CA.b", 2), "A", "hold", "melee")
    assert table.refusal("C", "move", (2, 0)) is None
    table.do("b", "move", (2, 0)).next_round()
    assert table.refusal("b", "open_door", door(table)) == "doors"
    work(table, "b", "force", "melee", check=20)
    assert state(table) == "shut" and table["A"].spent.attack
    work(table.next_round(), "b", "force", "melee", check=1)
    assert state(table) == "open" and not table.view.doors[door(table)].holder


def test_doing_anything_else_lets_go_and_the_preview_says_so():
    table = work(corridor(".Ab", 2), "A", "hold", "melee")
    assert [note.key for note in table.preview("A", "move", (0, 0)).costs] == ["lets-go"]
    table.do("A", "move", (0, 0))
    assert table.refusal("b", "open_door", door(table)) is None


def test_one_who_has_walked_to_a_door_and_holds_it_is_not_asked_to_open_it():
    table = corridor("A..b", 2).do("A", "move", (1, 0))
    assert table.battle.decision.worthwhile
    decision = work(table, "A", "hold").battle.decision
    assert decision.figure.name != "A" or not decision.worthwhile


def test_a_holder_who_falls_lets_go():
    table = work(corridor("cAb.D", 2, A="hp=1 dagger"), "A", "hold").next_round()
    table.do("c", "attack", "A", hit=19)
    assert not table.view.doors[door(table)].holder


def test_a_large_creature_needs_a_double_door_and_opens_both_leaves_at_once():
    sketch, wall = "A......b/........", [[3, 0, "west", 2]]
    single = Table(sketch, A="hill_giant", thin_walls=wall, doors=[[3, 0, "west"]])
    assert single.refusal("A", "move", (3, 0))
    table = Table(sketch, A="hill_giant", doors=wall)
    assert table.preview("A", "move", (3, 0)).feet == 20
    table.do("A", "move", (3, 0))
    assert table["A"].at == (3, 0) and not table.view.board.shut


def test_one_who_flees_opens_doors_but_is_cornered_by_a_stuck_one():
    def fled(how):
        room = {"rooms": [[1, 1, 3, 1]], "doors": [[4, 1, "west", how]]}
        return Table("...../.A.b./.....", b="orc fleeing", **room).next_round(2)["b"].gone

    assert fled("shut") and not fled("stuck")


def test_one_who_flees_opens_a_door_on_the_border_of_the_map():
    table = corridor("A..b.", 5, b="orc fleeing", rooms=[[0, 0, 5, 1]]).next_round(2)
    assert table["b"].gone and state(table) == "open"


def test_a_foe_sees_the_door_open_but_not_who_is_hidden_there():
    table = work(corridor("A..b", 1, A="hidden"), "A", "open")
    lines = [str(line) for line in chronicle(table.battle.events, table.battle.view("red"))]
    assert table["A"].undetected and "A door opens." in lines


def test_one_who_is_hidden_behind_it_is_found_only_once_it_is_open():
    table = corridor("Ab..c", 1, b="hidden").do("A", "move", (2, 0))
    assert state(table) == "open" and table["A"].at == (0, 0) and not table["b"].undetected


def test_looking_ahead_never_opens_the_real_door_and_undo_shuts_it_again():
    table = corridor("A...b", 1).until("A", "movement")
    command, length = table.command("move", (2, 0)), len(table.battle.history)
    for twin in (imagine(table.battle.view("blue"), 1), table.battle.copy()):
        twin.apply(command)
        assert not twin.world.board.shut and table.view.board.shut
    table.battle.apply(command)
    table.battle.rewind(length)
    assert not table.view.board.sees((0, 0), (4, 0))
    assert table.battle.decision.preview(command).feet == 15


def test_a_save_and_a_retelling_keep_each_door_as_it_stands():
    table = Table(".A..b", doors=[[1, 0, "west", "open"], [2, 0, "west"]])
    first, second = table.view.doors
    table.do("A", "shut_door", first).answer("open_door", second).answer("hold_door", first)
    loaded = decode(encode(table.battle, {}), "save").battle
    assert loaded.snapshot() == table.battle.snapshot()
    assert loaded.world.board.shut == {(1, 0, "west")}
    events = [*table.battle.events, table.battle.events[0]]
    told = retold(table.battle, table.battle.opening, events)[-2].snapshot
    assert told.entities[first - 1 :] == table.battle.snapshot().entities[first - 1 :]


def test_a_battle_without_doors_never_asks_the_rule():
    book = Table("Ab").battle.world.book
    assert not {"doors", "waiting"} & {rule.id for rule in book.rules}


def test_doors_and_waiting_go_to_the_table_as_they_stand_and_come_back_as_corrections():
    doors = [[2, 0, "west"], [4, 0, "west", "stuck"]]
    table = Table("A.....b", b="waiting", doors=doors, on=["judge"]).do("A", "move", (2, 0))
    position = position_of(table.battle.world)
    field = position.scenario.field
    assert [kind for _, kind in field.edges] == ["open", "stuck"]
    assert position.scenario.units[1].waiting
    edited = replace(position.scenario, field=field.with_edges({e: "shut" for e, _ in field.edges}))
    assert correctable(position.scenario, edited)
    changes = corrections(position, edited, dict(enumerate(position.figures)))
    table.battle.apply(correct(*changes))
    assert [door.state for door in table.view.doors.values()] == ["shut", "shut"]
    walled = replace(edited, field=field.with_edges({e: "wall" for e, _ in field.edges}))
    assert not correctable(position.scenario, walled)
