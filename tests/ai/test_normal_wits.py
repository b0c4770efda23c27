import pytest

from game.core.events import AttackRolled
from tests.ai.asking import advice, deed, end_of_move, field, gap, plan, play
from tests.rules.table import Table, apart

ORCS = dict.fromkeys("wxyz", "orc hp=5")


def test_it_puts_a_fire_ball_on_many_foes_and_no_friend():
    sketch = field("A.........Bw.x......", "...........y.z......", "", "")
    table = Table(sketch, A="magic_user level=5 spells=fire_ball", **ORCS)
    command = plan(table, "A", "magic")
    caught = {table.view.name(e.figure) for e in table.battle.decision.preview(command).effects}
    assert caught == set("wxyz")


def test_it_keeps_a_fire_ball_that_would_burn_its_own_side():
    table = Table("ABwC", A="magic_user level=5 hp=9 spells=fire_ball", B="hp=9", w="orc hp=2")
    assert plan(table, "A", "magic").action == "pass"


def test_it_holds_the_foe_who_matters_most():
    table = Table("A......bc", A="cleric level=4 spells=hold_person", b="peasant hp=2", c="level=4")
    assert deed(table, "A", "magic") == ("cast", "c")


def test_it_heals_a_friend_who_is_badly_hurt_and_drinks_when_it_is():
    table = Table("BAC" + "." * 25 + "z", A="priest", B="wounds=1", C="wounds=28", z="zombie")
    assert deed(table, "A", "magic") == ("cast", "C")
    for wounds, action in ((28, "drink"), (1, "pass")):
        table = Table(apart(25), A=f"+healing_potion wounds={wounds}")
        assert plan(table, "A", "magic").action == action


def test_a_healer_goes_to_a_fallen_friend():
    table = Table("A...Bz" + "." * 30 + "y", A="priest", B="level=5 wounds=29", z="hp=1 spear")
    table.do("z", "attack", "B", hit=15).next_round()
    table.do("A", "cast", "z", item="hold_person")
    assert gap(table, end_of_move(table, "A"), "B") <= 1


def test_it_turns_the_undead():
    table = Table("A....bcd", A="priest", **dict.fromkeys("bcd", "skeleton hp=4"))
    assert plan(table, "A", "magic").action == "turn_undead"


def test_it_rallies_friends_who_have_broken():
    table = Table(field("", "", "A.BC" + "." * 30 + "z", "", ""), A="cha=16",
                  B="veteran fleeing morale=15", C="veteran fleeing morale=15")  # fmt: skip
    assert plan(table, "A", "morale").action == "rally"


def test_a_thief_hides_creeps_up_and_backstabs():
    sketch = field("A.....b", "")
    assert plan(Table(sketch, A="thief level=5 hp=8 on=%"), "A", "movement").action == "hide"
    table = Table(sketch, A="thief level=5 hp=8 on=% hidden")
    command = plan(table, "A", "movement")
    assert command.action == "sneak"
    table.answer("sneak", command.square, skill=6).next_round().until("A", "surprise")
    assert advice(table).why.startswith("Backstab b")


def test_it_does_not_lose_by_staying_hidden():
    table = play(Table(apart(60), A="thief hidden on=%", b="move=0"), rounds=8, blue="normal")
    assert table.winner is None


def test_it_hunts_through_the_hiding_places():
    table = Table(field("A........%", ".........b"), b="thief hidden on=%")
    assert end_of_move(table, "A")[0] >= 6


def test_it_deploys_its_fighters_in_front_of_its_bows():
    sides = [{"id": "blue", "deploy": [0, 0, 4, 3]}, {"id": "red"}]
    table = Table(field("...A", "B" + "." * 20 + "z", "C"), A="archer", side=sides)
    table.battle.apply(table.command("pass"))
    while table.battle.decision.kind == "deployment":
        table.battle.apply(advice(table).command)
    assert table["A"].at[0] < table["B"].at[0] == table["C"].at[0] == 3


AWAY = field("", "......A" + "." * 25 + "b", "")
CORNER = [0, 0, 2, 2]


@pytest.mark.parametrize("kind", ["hold", "escape"])
def test_it_turns_its_back_on_the_foe_to_win_by_an_objective(kind):
    goal = {"side": "blue", "kind": kind, "area": CORNER}
    table = play(Table(AWAY, objective=[goal]), rounds=2, blue="normal")
    assert (table.winner, table.battle.result.how) == ("blue", kind)


@pytest.mark.parametrize(("count", "leaves"), [(1, True), (2, False)])
def test_it_stays_to_fight_when_too_few_are_left_to_win_by_getting_away(count, leaves):
    goal = {"side": "blue", "kind": "escape", "area": CORNER, "count": count}
    table = Table(field("", "......A......zB", ""), B="hp=1", objective=[goal])
    table.do("z", "attack", "B", hit=15)
    assert table["B"].down
    assert (max(end_of_move(table, "A")) < 2) == leaves


def test_it_contests_the_ground_that_the_foe_must_hold():
    goal = {"side": "red", "kind": "hold", "area": [0, 0, 3, 3], "rounds": 2}
    table = Table(field("b", ".......A....c", ""), c="hp=2", objective=[goal])
    assert max(end_of_move(table, "A")) <= 2


@pytest.mark.parametrize(
    "goal",
    [
        {"side": "blue", "kind": "fell", "who": "b"},
        {"side": "red", "kind": "protect", "who": "b"},
        {"side": "red", "kind": "escape", "who": "b", "area": [9, 0, 1, 1]},
    ],
)
def test_it_goes_for_the_foe_on_whom_the_battle_turns(goal):
    assert deed(Table("bAc.......", c="wounds=12"), "A", "melee") == ("attack", "c")
    table = Table("bAc.......", c="wounds=12", objective=[goal])
    assert deed(table, "A", "melee") == ("attack", "b")


def test_one_who_must_be_protected_keeps_away_while_the_guard_stays_by():
    goals = [
        {"side": "blue", "kind": "protect", "who": "A"},
        {"side": "blue", "kind": "survive", "rounds": 5},
    ]
    table = Table(field("........AB....z", ""), A="hp=5", objective=goals)
    assert gap(table, end_of_move(table, "A"), "z") >= 6


def test_it_waits_if_it_need_only_last_and_hurries_if_the_foe_need_only():
    goal = {"side": "blue", "kind": "survive", "rounds": 5}
    table = Table(apart(30), objective=[goal])
    assert end_of_move(table, "A") == table["A"].at
    assert plan(table, "b", "movement").action == "run"


@pytest.mark.parametrize("sequence", ["phases", "sides"])
def test_two_cautious_sides_come_to_blows(sequence):
    table = Table(apart(24, behind=6), A="pikeman", b="pikeman", sequence=sequence)
    assert play(table, rounds=10, blue="normal", red="normal").events(AttackRolled)
