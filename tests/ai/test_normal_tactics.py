"""Play that turns on the whole position: objectives, ranks and queues."""

from benchmarks.armies import door_battle
from benchmarks.habits import HABITS
from game.ai.normal import NormalPlayer
from game.core.board import distance
from game.match.batches import fight_between
from game.systems.battle import Battle
from tests.ai.asking import advice, end_of_move, field, gap, plan, play
from tests.rules.table import Table, apart

STORM = [
    {"side": "blue", "kind": "hold", "area": [8, 0, 3, 3], "rounds": 2},
    {"side": "red", "kind": "survive", "rounds": 10},
]


def test_it_goes_in_against_better_men_while_the_ground_is_contested():
    sketch = field("=========c.", "..A......b.", "=========dE")
    strong = dict.fromkeys("bcd", "level=5 plate")
    table = Table(sketch, A="orc hp=4", objective=STORM, off=["charge"], **strong)
    assert gap(table, end_of_move(table, "A"), "b") <= table.view.ask.lunge_span


def test_it_walks_up_to_defended_ground_unless_time_is_short():
    sketch = field("", ".........b" + "." * 25 + "A", "")
    assert plan(Table(sketch, objective=STORM[:1]), "A", "movement").action == "move"
    assert plan(Table(sketch, objective=STORM), "A", "movement").action == "run"


def test_one_who_need_only_last_keeps_his_place_on_the_ground():
    table = Table(field("", "....A....bc", ""), A="hp=2", b="level=5", objective=STORM)
    assert plan(table, "b", "movement").action == "pass"


def test_the_back_of_a_queue_goes_round_and_the_front_does_not():
    sketch = field(".##########.", ".zBCDEFGHI.A", *[".##########."] * 3, "")
    goal = {"side": "blue", "kind": "hold", "area": [0, 1, 2, 1]}
    table = Table(sketch, objective=[goal])
    assert end_of_move(table, "A")[1] > 3
    assert end_of_move(table, "C")[1] == 1


def test_it_takes_a_free_attack_to_catch_one_who_is_nearly_away():
    for start, chases in ((8, True), (30, False)):
        goal = {"side": "red", "kind": "escape", "who": "b", "area": [0, 0, 1, 3]}
        sketch = field("", "." * start + "b....Ac", "")
        table = Table(sketch, A="hp=8", b="move=10", c="level=5", objective=[goal])
        table.do("A", "attack", "c")
        assert (gap(table, end_of_move(table, "A"), "b") == 1) == chases


def test_it_chases_those_who_could_win_by_getting_away_and_not_a_straggler():
    for count, chased in ((1, "b"), (2, "c")):
        goal = {"side": "red", "kind": "escape", "count": count, "area": [0, 0, 1, 5]}
        sketch = field("", "", "." * 8 + "b" + "." * 12 + "A...c", "", "")
        figures = {"b": "level=3", "c": "archer hp=1"}
        table = Table(sketch, **figures, objective=[goal], off=["charge"])
        assert gap(table, end_of_move(table, "A"), chased) <= 1


def walled(middle):
    return field(*["......#"] * 2, middle, *["......#"] * 2, width=26)


def test_it_fills_the_gap_that_a_runner_must_pass_and_stays_there():
    goal = {"side": "red", "kind": "escape", "who": "b", "area": [0, 0, 1, 5]}
    table = Table(walled("..A" + "." * 20 + "b"), objective=[goal])
    post = end_of_move(table, "A")
    assert post in ((5, 2), (6, 2), (7, 2))
    play(table, rounds=3, blue="normal")
    assert table["A"].at == post


def test_an_archer_whose_way_out_is_barred_stays_to_shoot():
    goal = {"side": "blue", "kind": "escape", "count": 1, "area": [0, 0, 1, 5]}
    for middle, action in (("......b" + "." * 17, "second_shot"), ("..b" + "." * 21, "move")):
        table = Table(walled(middle + "A"), A="archer", b="hp=20", objective=[goal])
        assert plan(table.do("A", "shoot", "b"), "A", "movement").action == action


def test_one_whose_fall_loses_the_battle_waits_with_his_guards_until_the_foe_is_near():
    goal = {"side": "red", "kind": "fell", "who": "A"}

    def stays(name, squares, rounds=0):
        sketch = field("B", "A" + "." * squares + "z", "C", ".....DEF")
        table = Table(sketch, A="level=3", z="hp=4", objective=[goal])
        for _ in range(rounds):
            table.next_round()
        return plan(table, name, "movement").action == "pass"

    assert all(stays(name, 10) for name in "ABC")
    assert not stays("D", 10)
    assert not stays("A", 3)
    assert not stays("A", 10, rounds=12)


PIKES = dict.fromkeys("ABCDEF", "pikeman hp=8")
RANKS = field(",,,,,,,,", "", "..AD", "G.BE" + "." * 12 + "z", "..CF" + "." * 12 + "y", "", "")


def test_pikes_keep_their_ranks_before_riders():
    table = Table(RANKS, G="crossbowman", y="knight", z="knight", **PIKES)
    for name in "ABCDEF":
        assert advice(table.until(name, "movement")).why.startswith("Keep the ranks")
    assert end_of_move(table, "G")[0] < 3


def test_it_keeps_a_sound_deployment():
    sides = [{"id": "blue", "deploy": [0, 0, 6, 7]}, {"id": "red"}]
    table = Table(RANKS, G="crossbowman", side=sides, **PIKES)
    table.battle.apply(table.command("pass"))
    assert table.battle.decision.kind == "deployment"
    assert advice(table).command.action == "pass"


def test_a_host_walks_forward_into_reach_of_a_charge():
    names = "ABCDEFGHIJKLMNOP"
    foes = "stuvwxyz"
    sketch = field(
        *(name + "." * 12 + foe for name, foe in zip(names, foes + "." * 8, strict=True))
    )
    troops = dict.fromkeys(names, "orc hp=5") | dict.fromkeys(foes, "spearman")
    table = Table(sketch, **troops)
    command = plan(table, "A", "movement")
    assert (command.action, command.square[0]) == ("move", 6)


def test_a_dragon_keeps_its_breath_for_a_row_or_a_kill():
    def breathes(sketch, hp):
        table = Table(sketch, A="dragon hp=60 fly=0", b=f"level=7 plate hp={hp}", c="level=7 hp=40")
        table.next_round().next_round().next_round()
        return plan(table, "A", "magic").action == "cast"

    alone = field(apart(8) + "#c", "." * 9 + "#")
    assert not breathes(alone, 40)
    assert breathes(alone, 9)
    assert breathes(field(apart(8) + ".c", ""), 40)


def test_a_dragon_breathes_at_one_foe_once_the_fight_is_joined():
    sketch = field(apart(4) + "#c", "." * 5 + "#")
    table = Table(sketch, A="dragon hp=60", b="level=7 hp=40", c="level=7 hp=40")
    table.next_round().next_round().next_round()
    assert "Breath" in "".join(option.why for option in _options(table, "A", "magic"))


def test_a_dragon_aims_between_two_foes_to_catch_both():
    sketch = field("." * 14 + "b", "A", "", "", "." * 14 + "c")
    table = Table(sketch, A="dragon hp=60", b="level=7 hp=40", c="level=7 hp=40")
    command = plan(table, "A", "magic")
    assert len(table.battle.decision.preview(command).effects) == 2


def test_a_dragon_does_not_run_off_to_breathe_from_afar():
    sketch = field("b", "", "c..A", "", "d", width=24)
    table = Table(sketch, A="dragon hp=60", off=["charge"], **dict.fromkeys("bcd", "level=7 hp=40"))
    ends = [option.command.square for option in _options(table, "A", "movement")]
    assert all(gap(table, end, "c") <= 5 for end in ends if end)


def test_hunters_go_a_long_way_round_once_the_gate_is_full():
    goal = {"side": "red", "kind": "escape", "who": "b", "area": [0, 0, 1, 3]}

    def goes_round(gate):
        wall = "......#...."
        sketch = field(wall, f"....b.z{gate}.A.", *[wall] * 7, "")
        return end_of_move(Table(sketch, b="move=10", objective=[goal]), "A")[1] > 3

    assert not goes_round(".")
    assert goes_round("C")


def _options(table, name, phase):
    decision = table.until(name, phase).battle.decision
    return NormalPlayer(0).options(decision, table.battle.view(decision.side))


def test_a_block_of_pikes_that_must_advance_does_so_as_one_body():
    rows = ("", "", "AD" + "." * 26 + "x", "BE" + "." * 26 + "y", "CF" + "." * 26 + "z", "", "")
    table = play(Table(field(*rows), x="archer", y="knight", z="knight", **PIKES), 2, blue="normal")
    squares = [table[name].at for name in PIKES]
    assert min(x for x, _ in squares) >= 9
    assert all(any(distance(one, other) == 1 for other in squares) for one in squares)
    assert max(x for x, _ in squares) - min(x for x, _ in squares) <= 2


def test_a_pikeman_does_not_charge_out_of_his_block():
    rows = ("", "AD", "BE.......z", "CF", "")
    table = Table(field(*rows), z="dagger hp=2", **PIKES)
    assert all(plan(table, name, "movement").action != "charge" for name in PIKES)


def test_under_side_initiative_spells_and_shots_come_before_blows():
    sketch = field("A.....", "Bz....", "......", "C.....", "D....y")
    table = Table(sketch, sequence="sides", C="archer", D="wizard", y="troll", z="troll")
    acted = []
    while len(acted) < 3 and (decision := table.battle.decision):
        command = advice(table).command
        if decision.kind == "turn" and command.action in ("cast", "shoot", "attack", "charge"):
            acted.append(decision.figure.name)
        table.battle.apply(command)
    assert acted == ["D", "C", "B"]


def test_nobody_goes_through_a_doorway_while_his_side_waits():
    battle = Battle(door_battle(133), 133)
    players = {"blue": NormalPlayer(0), "red": HABITS["door"](0)}
    view = battle.view()
    for _ in fight_between(battle, players):
        if view.round == 2:
            break
    assert all(figure.at[0] < 10 for figure in view.figures if figure.side == "blue")
