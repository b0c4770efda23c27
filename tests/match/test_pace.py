import pytest

from game.core.commands import PASS, Command
from game.core.events import AttackRolled
from game.files.scenarios.reader import scenario_from
from game.match.orders import Advance, PassPhase
from game.match.orders.order import BrokenOff
from game.match.pace import Habits, standing_answer, why_skipped
from game.systems.battle import Battle
from tests.rules.table import Table

USUAL = Habits()


def unit(side, x, y=1, **more):
    kit = {} if "creature" in more else {"weapon": "sword", "hp": 30}
    dex = 16 if side == "blue" else 9
    return {"side": side, "at": [x, y], "dex": dex, "morale": "hero", **kit, **more}


def fight(*units, **more):
    grid = "\n".join(["." * 50] * 4)
    return Battle(scenario_from({"grid": grid, "unit": list(units), **more}), 1)


def next_stop(battle, habits=USUAL, *commands):
    """Gives each command at a stop, and says who is stopped after that, for what, and when."""
    for command in (*commands, None):
        while (decision := battle.decision) and (
            answer := standing_answer(decision, battle.view(decision.side), habits)
        ):
            battle.apply(answer)
        if command:
            battle.apply(command)
    return decision.actor, decision.kind, battle.view().phase


def blows(battle):
    return [(e.actor, e.target) for e in battle.events if isinstance(e, AttackRolled)]


def test_minor_actions_alone_stop_nobody_unless_the_phase_is_set_to():
    units = unit("blue", 0, carries=["healing_potion", "mace"], wounds=5), unit("red", 40)
    assert next_stop(fight(*units)) == (1, "turn", "movement")
    assert next_stop(fight(*units), Habits(("magic",))) == (1, "turn", "magic")


@pytest.mark.parametrize(
    ("hp", "passed_first", "asked"), [(30, True, False), (4, False, False), (4, True, True)]
)
def test_a_parry_is_asked_about_only_if_the_blow_could_fell_one_with_no_attack_to_make(
    hp, passed_first, asked
):
    dex = 18 if passed_first else 3
    battle = fight(unit("blue", 0), unit("red", 1, hp=hp, dex=dex), dice={"hit": [2]})
    stop = next_stop(battle, USUAL, *[PASS] * passed_first, Command("attack", 2))
    assert (stop[1] == "parry") == asked


@pytest.mark.parametrize(
    ("habit", "hp", "asked", "kept"),
    [("auto", 30, False, True), ("auto", 6, True, True), ("ask", 30, True, True),
     ("auto", 2, False, False), ("ask", 2, True, True),
     ("always", 30, False, False), ("never", 6, False, True)],
)  # fmt: skip
def test_the_standing_answers_for_a_shield(habit, hp, asked, kept):
    dice = {"hit": [15], "damage": [1]}
    battle = fight(unit("blue", 0), unit("red", 1, hp=hp, shield=True), dice=dice)
    stop = next_stop(battle, Habits(shield_sacrifice=habit), Command("attack", 2))
    assert (stop[1] == "shield-sacrifice") == asked
    assert bool(battle.view().figure(2).shield) == kept


def test_one_who_could_yet_charge_is_not_asked_to_parry_an_arrow():
    target = unit("red", 8, hp=2, shield=True)
    battle = fight(unit("blue", 0, weapon="long_bow"), target, dice={"hit": [3, 3]})
    shots = Command("shoot", 2), Command("second_shot", 2)
    assert next_stop(battle, USUAL, *shots) == (2, "turn", "movement")


def test_a_charge_is_met_unasked_and_a_horse_is_no_second_target():
    battle = fight(unit("blue", 0, mount="light_horse"), unit("red", 6, weapon="spear"))
    spear = next(f.id for f in battle.view().figures if f.side == "red")
    next_stop(battle, USUAL, Command("charge", spear))
    assert blows(battle)[0] == (spear, 1)


def test_an_extra_attack_is_asked_about_only_with_several_targets():
    alone = fight(unit("blue", 0), unit("red", 1), dice={"hit": [20, 2]})
    assert next_stop(alone, USUAL, Command("attack", 2))[1] == "turn" and len(blows(alone)) == 2
    two = fight(unit("blue", 0), unit("red", 1), unit("red", 1, 2), dice={"hit": [20]})
    assert next_stop(two, USUAL, Command("attack", 2))[1] == "extra-attack"


def test_a_monsters_later_attacks_stay_on_the_same_foe():
    foes = unit("red", 2, hp=90), unit("red", 2, 2, hp=90)
    battle = fight(unit("blue", 1, creature="ghoul"), *foes, dice={"hit": [1, 1, 1]})
    while next_stop(battle)[0] != 1:
        battle.apply(PASS)
    next_stop(battle, Habits(parry="never"), Command("attack", 3))
    assert blows(battle) == [(1, 3)] * 3


@pytest.mark.parametrize("rider_fights", [True, False])
def test_a_warhorse_kicks_unasked_unless_its_rider_kept_his_attack(rider_fights):
    battle = fight(unit("blue", 0, mount="heavy_warhorse"), unit("red", 1, hp=90, weapon="dagger"))
    foe = next(f.id for f in battle.view().figures if f.side == "red")
    horse = battle.view().figure(1).horse.id
    stop = next_stop(battle, USUAL, Command("attack", foe) if rider_fights else PASS, PASS)
    assert stop[2] == "movement" and ((horse, foe) in blows(battle)) == rider_fights


def test_a_rider_is_not_stopped_merely_to_dismount_unless_the_phase_is_set_to():
    for habits, phase in ((USUAL, "melee"), (Habits(("movement",)), "movement")):
        knight = unit("blue", 0, mount="heavy_warhorse")
        battle = fight(knight, unit("red", 1, hp=90, weapon="dagger"), dice={"hit": [2] * 9})
        foe = next(f.id for f in battle.view().figures if f.side == "red")
        stop = next_stop(battle, habits, Command("attack", foe))
        while stop[0] != 1:
            stop = next_stop(battle, habits, PASS)
        assert stop[2] == phase


@pytest.mark.parametrize(("who", "asked"), [("Prince", True), ("Page", False)])
def test_one_who_must_be_kept_alive_is_asked_before_meeting_a_charge(who, asked):
    blue = unit("blue", 0, name="Prince", dex=3), unit("blue", 40, name="Page", dex=3)
    duty = [{"side": "blue", "kind": "protect", "who": who}]
    battle = fight(*blue, unit("red", 6), objective=duty, dice={"hit": [2, 2]})
    assert (next_stop(battle, USUAL, Command("charge", 1))[1] == "meet-charge") == asked


@pytest.mark.parametrize(("x", "phase"), [(2, "magic"), (9, "movement")])
def test_a_spell_with_no_foe_in_its_area_stops_nobody(x, phase):
    mage = unit("blue", 0, spells=["burning_hands"], weapon="dagger", **{"class": "magic_user"})
    assert next_stop(fight(mage, unit("red", x))) == (1, "turn", phase)


@pytest.mark.parametrize(("carries", "phase"), [(["sword"], "missile"), ([], "movement")])
def test_nobody_is_stopped_to_throw_an_only_weapon(carries, phase):
    battle = fight(unit("blue", 0, weapon="dagger", carries=carries), unit("red", 4))
    assert next_stop(battle) == (1, "turn", phase)


def test_a_phase_that_is_set_to_stop_does_not_stop_for_a_quick_draw_alone():
    thief = unit("blue", 0, carries=["mace"], skills=["quick_draw"])
    battle = fight(thief, unit("red", 40), dice={"skill": [6]})
    assert next_stop(battle, Habits(("magic",))) == (1, "turn", "movement")


@pytest.mark.parametrize(("carries", "phase"), [(["oil"], "missile"), (["dagger"], "melee")])
def test_from_contact_only_a_flask_is_worth_a_stop_to_throw(carries, phase):
    assert next_stop(fight(unit("blue", 0, carries=carries), unit("red", 1))) == (1, "turn", phase)


@pytest.mark.parametrize(("wounds", "phase"), [(14, "movement"), (15, "magic")])
def test_a_potion_stops_a_figure_at_half_its_hit_points(wounds, phase):
    battle = fight(unit("blue", 0, carries=["healing_potion"], wounds=wounds), unit("red", 40))
    assert next_stop(battle) == (1, "turn", phase)


@pytest.mark.parametrize(("wounds", "phase"), [(2, "movement"), (10, "magic")])
def test_one_who_must_be_kept_alive_is_stopped_for_a_potion_that_would_not_be_wasted(wounds, phase):
    prince = unit("blue", 0, name="Prince", carries=["healing_potion"], wounds=wounds)
    duty = [{"side": "blue", "kind": "protect", "who": "Prince"}]
    assert next_stop(fight(prince, unit("red", 40), objective=duty)) == (1, "turn", phase)


GROUND = {"side": "red", "kind": "hold", "rounds": 3}


@pytest.mark.parametrize(
    ("blue", "red", "objective", "habits", "asked"),
    [
        ({}, {}, [], USUAL, False),
        ({}, {}, [GROUND | {"area": [0, 0, 3, 3]}], USUAL, False),
        ({}, {}, [GROUND | {"area": [9, 0, 3, 3]}], USUAL, True),
        ({}, {}, [{"side": "blue", "kind": "escape", "area": [9, 0, 3, 3]}], USUAL, True),
        ({}, {}, [], Habits(("movement",)), True),
        ({"wounds": 15}, {}, [], USUAL, True),
        ({"mount": "light_horse"}, {}, [], USUAL, True),
        ({"class": "magic_user", "weapon": "dagger", "spells": ["sleep"]}, {}, [], USUAL, True),
        ({}, {"weapon": "long_bow"}, [], USUAL, True),
    ],
)
def test_one_who_has_struck_and_is_pinned_is_asked_to_move_only_for_a_reason(
    blue, red, objective, habits, asked
):
    units = unit("blue", 0, **blue), unit("red", 1, **red)
    battle = fight(*units, objective=objective, phase="melee", dice={"hit": [2] * 9})
    while next_stop(battle, habits)[0] != 1:
        battle.apply(PASS)
    stop = next_stop(battle, habits, Command("attack", 2))
    while stop[0] != 1:
        stop = next_stop(battle, habits, PASS)
    assert (stop[2] == "movement") == asked and battle.view().round == 2 - asked


def obey(battle, kind, foe=lambda decision: PASS):
    """Gives the news at which an order to all the blues broke off, or None if it ran its course."""
    view = battle.view("blue")
    order = kind.begin(view, [f for f in view.figures if f.side == "blue"])
    for _ in range(300):
        decision = battle.decision
        if not order.holds(view):
            return None
        if not order.covers(decision, USUAL):
            battle.apply(foe(decision))
            continue
        try:
            command, order, _ = order.answer(decision, view)
        except BrokenOff as news:
            return news.why.text
        battle.apply(command)
    raise AssertionError("the order never ended")


def test_passing_the_phase_ends_with_the_phase():
    battle = fight(unit("blue", 0), unit("blue", 0, 2), unit("red", 40), phase="movement")
    assert obey(battle, PassPhase) is None and battle.view().round == 2


def test_passing_the_phase_breaks_off_when_a_foe_walks_into_range():
    units = unit("blue", 0), unit("blue", 0, 2, dex=3, name="Bea"), unit("red", 16, name="Rex")
    battle = fight(*units, phase="movement")
    news = obey(battle, PassPhase, lambda _: Command("move", square=(10, 1)))
    assert news == "Bea could charge Rex."


def test_passing_the_phase_breaks_off_when_a_foe_closes_with_one_yet_to_act():
    units = unit("blue", 0), unit("blue", 9, dex=3, name="Bea"), unit("red", 16, name="Rex")
    battle = fight(*units, phase="movement")
    news = obey(battle, PassPhase, lambda _: Command("move", square=(10, 1)))
    assert news == "Rex has closed with Bea."


def test_passing_the_phase_goes_past_a_fight_that_was_there_already():
    battle = fight(unit("blue", 0), unit("blue", 9, dex=3), unit("red", 10), phase="movement")
    assert obey(battle, PassPhase) is None


def test_passing_the_phase_skips_no_second_shot_but_that_of_the_figure_asked():
    names = {"Ann": 18, "Bea": 17, "Cy": 16}
    archers = [unit("blue", 0, d - 16, weapon="long_bow", name=n, dex=d) for n, d in names.items()]
    battle = fight(*archers, unit("red", 20), phase="missile", dice={"hit": [3] * 9})
    assert next_stop(battle, USUAL, *[Command("shoot", 4)] * 3) == (1, "turn", "movement")
    for name in ("Bea", "Cy"):
        assert obey(battle, PassPhase) == f"{name} has a second shot."


def test_passing_the_phase_leaves_nobody_prone_or_unloaded_unasked():
    fallen = unit("blue", 0, 2, dex=3, name="Bea", prone=True)
    battle = fight(unit("blue", 0), fallen, unit("red", 40), phase="movement")
    assert obey(battle, PassPhase) == "Bea is lying prone."
    shooter = unit("blue", 0, 2, dex=3, name="Cy", weapon="light_crossbow")
    battle = fight(unit("blue", 0), shooter, unit("red", 30), dice={"hit": [3]})
    next_stop(battle, USUAL, Command("shoot", 3))
    while (battle.view().round, battle.view().phase) != (2, "movement"):
        battle.apply(PASS)
    assert obey(battle, PassPhase) == "Cy can reload."


def test_an_advance_halts_short_of_a_foes_charge():
    battle = fight(unit("blue", 0, name="Ann"), unit("red", 45, name="Rex"), phase="movement")
    assert obey(battle, Advance) == "Ann would come within Rex's charge."
    assert battle.view().figure(1).at[0] == 30


def test_an_advance_halts_at_a_wound():
    units = unit("blue", 0, name="Ann"), unit("red", 35, weapon="long_bow")
    battle = fight(*units, phase="movement", dice={"hit": [19]})
    news = obey(battle, Advance, lambda d: next(d.options("shoot"), PASS))
    assert news == "Ann has been wounded."


def test_an_advance_halts_when_somebody_comes_to_light():
    thief = unit("red", 30, name="Pip", hidden=True, **{"class": "thief"})
    battle = fight(unit("blue", 0), unit("red", 49), thief, phase="movement")

    def foe(decision):
        return next(decision.options("move"), PASS) if decision.actor == 3 else PASS

    assert obey(battle, Advance, foe) == "Pip has come to light."


@pytest.mark.parametrize(
    ("side", "kind", "who", "asked"),
    [("blue", "protect", "Imre", True), ("red", "fell", "Imre", True),
     ("red", "protect", "Rex", False)],
)  # fmt: skip
def test_a_guard_who_has_struck_is_still_asked_to_move(side, kind, who, asked):
    units = unit("blue", 0), unit("red", 1, name="Rex"), unit("blue", 40, name="Imre", dex=3)
    duty = [{"side": side, "kind": kind, "who": who}]
    battle = fight(*units, objective=duty, phase="melee", dice={"hit": [2] * 9})
    while next_stop(battle)[0] != 1:
        battle.apply(PASS)
    stop = next_stop(battle, USUAL, Command("attack", 2))
    while stop[0] != 1:
        stop = next_stop(battle, USUAL, PASS)
    assert (stop[2] == "movement") == asked


CLERIC = {"class": "cleric", "level": 2, "weapon": "mace", "name": "Odo"}


def test_an_advance_halts_when_there_are_undead_to_turn():
    battle = fight(unit("blue", 0, **CLERIC), unit("red", 17, creature="zombie"), phase="movement")
    assert obey(battle, Advance) == "Odo can turn undead."
    assert battle.view().phase == "magic"


@pytest.mark.parametrize("others", [True, False])
def test_an_advance_lets_the_fleeing_go_while_others_remain(others):
    foes = [unit("red", 16, creature="zombie", name="Zed")] + [unit("red", 49, name="Rex")] * others
    rows = ["#" * 52, *["#" + "." * 50 + "#"] * 3, "#" * 52]  # with no way out, the turned cower
    battle = fight(unit("blue", 20, **CLERIC), *foes, grid="\n".join(rows), dice={"turning": [12]})
    next_stop(battle, USUAL, Command("turn_undead"))
    assert battle.view().figure(2).fleeing
    news = obey(battle, Advance)
    assert ("Rex" if others else "Zed") in news
    assert (battle.view().figure(1).at[0] > 20) == others


@pytest.mark.parametrize(
    ("blue", "x", "struck", "why"),
    [
        ({}, 40, False, "idle"),
        ({"carries": ["healing_potion"], "wounds": 5}, 40, False, "minor"),
        ({}, 1, True, "locked-in"),
    ],
)
def test_a_skipped_figure_says_why(blue, x, struck, why):
    battle = fight(unit("blue", 0, **blue), unit("red", x), dice={"hit": [2] * 9})
    if struck:
        next_stop(battle, USUAL, Command("attack", 2))
    view = battle.view("blue")
    turn = view.rehearse(view.figure(1), "movement" if struck else "magic")
    assert why_skipped(turn, view, USUAL).key == why


@pytest.mark.parametrize("sequence", ["phases", "sides"])
@pytest.mark.parametrize(
    ("striker", "first", "answer"),
    [("long_bow +sword", "b", "pass"), ("", "b", "attack"), ("", "A", None)],
)
def test_auto_keeps_a_bow_and_asks_before_a_free_attack_that_would_bar_a_run(
    striker, first, answer, sequence
):
    dice = {"initiative": [6, 1] if first == "A" else [1, 6]}
    words = f"{striker} dex={18 if first == 'b' else 3}"
    table = Table("..Ab", dice, b=words, sequence=sequence).do("A", "move", (0, 0))
    assert table.asked == ("b", "free-attack")
    command = standing_answer(table.battle.decision, table.battle.view("red"), Habits())
    assert (command and command.action) == answer
