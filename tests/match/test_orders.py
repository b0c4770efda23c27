"""Standing orders, in a match with no window."""

import math

import pytest
from msgspec.structs import replace

from game.core.commands import PASS, Command
from game.core.events import AttackRolled
from game.files.saves.format import Standing, decode, encode
from game.files.settings import Settings
from game.match.match import Match
from game.match.orders import Advance, KeepAt, PassPhase, PlayForMe, StayPut, WalkOn
from game.match.orders.order import news
from game.match.script import Script
from tests.match.matches import ann, begin, play, play_on, rex

ANN, REX, THIRD = 1, 2, 3
ATTACK, SHOOT = Command("attack", REX), Command("shoot", REX)
MISSES = {"hit": [2] * 60}


def sid(at, **more):
    return rex(at, **{"name": "Sid", "dex": 5} | more)


def bea(at, **more):
    return ann(at, **{"name": "Bea", "dex": 3} | more)


def blows(match, actor=ANN):
    return [
        e.target for e in match.battle.events if isinstance(e, AttackRolled) and e.actor == actor
    ]


def run(match, others=lambda decision: PASS, rounds=4):
    """Answers for the others until Ann is asked about a turn, and gives the reason's key."""
    while match.battle.view().round <= rounds:
        decision = match.decision
        if decision.actor == ANN and decision.kind == "turn":
            return match.halt.key if match.halt else "asked"
        play(match, PASS if decision.actor == ANN else others(decision))
    return None


def duel(*others, blue=None, red=None, **keys):
    """Ann has struck at Rex once."""
    match = begin(ann(**blue or {}), rex(**red or {}), *others, **{"dice": MISSES} | keys)
    while match.decision.actor != ANN or match.decision.refusal(ATTACK):
        play(match, PASS)
    play(match, ATTACK)
    return match


def strike_ann(decision):
    blow = Command("attack", ANN)
    return PASS if decision.refusal(blow) else blow


def reloaded(match):
    saved = decode(encode(match.battle, match.seats.players, "", match.standing), "save")
    again = Match(saved.battle, saved.players)
    again.standing = saved.standing
    return play_on(again)


def test_one_blow_is_repeated_round_after_round():
    match = duel()
    assert run(match) is None and blows(match)[:4] == [REX] * 4


def test_the_setting_turns_it_off_and_ends_the_orders_in_force():
    match = duel()
    match.use_settings(Settings())
    match.use_settings(Settings(keep_attacking=False))
    assert run(match) == "asked" and blows(match) == [REX]
    play(match, ATTACK)
    assert not match.orders


def test_a_lesson_gives_no_order():
    match = play_on(Match(begin(ann(), rex(), dice=MISSES).battle, {}, Script()))
    play(match, ATTACK)
    assert not match.orders


def test_a_history_is_the_same_with_orders_and_without():
    ordered, by_hand = duel(), begin(ann(), rex(), dice=MISSES)
    run(ordered)
    by_hand.use_settings(Settings(keep_attacking=False))
    while len(by_hand.battle.history) < len(ordered.battle.history):
        play(by_hand, PASS if by_hand.decision.refusal(ATTACK) else ATTACK)
    length = len(ordered.battle.history)
    assert by_hand.battle.history[:length] == ordered.battle.history


def test_it_breaks_off_when_the_target_falls():
    dice = {"hit": [2, 15], "damage": [6]}
    match = duel(sid((19, 5)), red={"hp": 1}, dice=dice)
    assert run(match) == "fallen" and match.halt.text == "Rex has fallen."
    play(match, PASS)
    assert not match.halt


def test_it_breaks_off_for_a_new_foe_but_not_for_one_that_was_there():
    assert run(duel(sid((1, 3)))) is None
    step = Command("move", square=(1, 3))
    match = duel(sid((1, 5)))
    assert (
        run(match, lambda d: step if d.actor == THIRD and not d.refusal(step) else PASS)
        == "new-foe"
    )
    assert match.battle.view().phase == "melee"


@pytest.mark.parametrize(("hp", "why"), [(30, None), (9, "in-danger")])
def test_only_a_wound_that_puts_it_in_danger_breaks_it_off(hp, why):
    match = duel(blue={"hp": hp}, dice={"hit": [2, 15, *[2] * 30], "damage": [6]})
    assert run(match, strike_ann) == why and match.battle.view().figure(ANN).health.hp < hp


def test_a_better_chance_breaks_it_off_unless_it_was_passed_over():
    assert run(duel(sid((1, 3), hp=1), red={"armour": "plate"})) is None
    dice = {"hit": [2, 15, *[2] * 30], "damage": [6]}
    match = duel(sid((1, 3), hp=8), bea((1, 4)), dice=dice)
    wound = Command("attack", THIRD)
    assert run(match, lambda d: PASS if d.refusal(wound) else wound) == "better"
    assert match.halt.other == "Sid"


def test_it_breaks_off_when_the_target_walks_away():
    away = Command("move", square=(8, 2))
    match = duel()
    assert run(match, lambda d: PASS if d.refusal(away) else away) == "no-blow"


def test_a_pike_is_asked_before_spending_the_blow_that_could_meet_a_charge():
    near = Command("move", square=(9, 4))
    match = duel(sid((15, 4)), blue={"weapon": "pike"}, red={"at": (3, 2)})
    why = run(match, lambda d: near if d.actor == THIRD and not d.refusal(near) else PASS)
    assert why == "charger" and match.battle.view().phase == "melee"


@pytest.mark.parametrize("runs", [True, False])
def test_one_who_must_get_away_is_asked_for_her_move_after_meeting_a_charge(runs):
    goal = {"side": "blue", "kind": "escape", "who": "Ann", "area": [0, 0, 1, 1]}
    units = ann(dex=3), rex((9, 2), dex=17)
    match = begin(*units, dice=MISSES, objective=[goal] * runs)
    match.use_settings(Settings(meet_charge="ask"))
    while match.decision.kind != "meet-charge":
        play(match, next(match.decision.options("charge"), PASS))
    play(match, ATTACK)
    assert any(isinstance(order, KeepAt) for order in match.orders if ANN in order.figures) != runs
    assert not runs or (match.decision.actor, match.battle.view().round) == (ANN, 1)


def test_an_archer_shoots_twice_a_round():
    match = begin(ann(weapon="long_bow"), rex((19, 2)), dice=MISSES)
    play(match, SHOOT)
    assert run(match, rounds=3) is None and blows(match)[:6] == [REX] * 6


def test_an_archer_stops_when_a_friend_might_be_hit():
    match = begin(ann(weapon="long_bow"), rex((19, 2)), bea((15, 2)), dice=MISSES)
    play(match, SHOOT)
    close = Command("move", square=(18, 2))
    assert (
        run(match, lambda d: close if d.actor == THIRD and not d.refusal(close) else PASS) == "risk"
    )


def test_an_archer_says_when_the_quiver_is_empty():
    match = begin(ann(weapon="long_bow"), rex((19, 2)), dice=MISSES)
    play(match, SHOOT)
    assert run(match, rounds=20) == "empty"


def test_a_crossbow_is_reloaded_and_shot_again():
    match = begin(ann(weapon="light_crossbow"), rex((19, 2)), dice=MISSES)
    play(match, SHOOT)
    assert run(match, rounds=5) is None and len(blows(match)) >= 3


def winding(*others):
    """Ann has shot a heavy crossbow, has had her order withdrawn, and is told to reload."""
    match = begin(ann(weapon="heavy_crossbow"), rex((19, 2)), *others, dice=MISSES)
    match.apply(SHOOT)
    match.withdraw(ANN)
    play_on(match)
    while match.decision.actor != ANN or match.decision.bar("reload"):
        play(match, PASS)
    match.apply(next(match.decision.options("reload")))
    assert match.battle.view().figure(ANN).weapon.item.unloaded
    return play_on(match)


def test_one_with_no_order_who_is_told_to_reload_is_next_asked_once_he_has_loaded():
    match = winding()
    assert list(reloaded(match).orders) == list(match.orders) != []
    assert run(match, rounds=9) == "asked" and not match.orders.of(ANN)
    assert not match.decision.figure.weapon.item.unloaded and blows(match) == [REX]


def test_reloading_breaks_off_when_a_foe_closes():
    def close(decision):
        step = Command("move", square=(max(decision.figure.at[0] - 3, 2), 2))
        moves = decision.actor == THIRD and not decision.refusal(step)
        return step if moves else PASS

    match = winding(sid((5, 2)))
    assert run(match, close) == "new-foe" and match.decision.figure.weapon.item.unloaded


def test_a_new_choice_is_asked_about_once_and_a_skip_lets_the_order_stand():
    zombie = {"side": "red", "at": [19, 2], "creature": "zombie"}
    match = duel(zombie, blue={"class": "cleric", "level": 2, "weapon": "mace"})

    def shamble(decision):
        step = Command("move", square=(max(decision.figure.at[0] - 3, 7), 2))
        return step if decision.actor == THIRD and not decision.refusal(step) else PASS

    assert run(match, shamble, 6) == "opening" and match.battle.view().phase == "magic"
    assert reloaded(match).decision.actor == ANN
    play(match, PASS)
    assert run(match, rounds=8) is None and len(blows(match)) >= 8


def test_a_flagged_phase_still_stops_and_a_move_ends_the_order():
    match = duel()
    match.own_habits["blue"] = {"stop_phases": ("movement",)}
    assert run(match) == "asked" and match.orders.of(ANN)
    play(match, Command("move", square=(0, 2)))
    assert not match.orders.of(ANN)


def test_a_warhorse_kicks_its_riders_foe():
    match = duel(sid((1, 3)), blue={"mount": "heavy_warhorse"})
    horse = match.battle.view().figure(ANN).horse.id
    assert run(match) is None and set(blows(match, horse)) == {REX}


def test_a_kick_before_the_riders_blow_sets_both_on_that_foe():
    match = begin(ann(mount="heavy_warhorse", weapon="lance"), rex(), sid((1, 3)), dice=MISSES)
    while not match.decision.figure.ridden:
        play(match, PASS)
    play(match, Command("attack", THIRD))
    assert run(match) is None and set(blows(match)) == {THIRD}


def test_an_archer_who_has_risked_one_friend_is_asked_before_risking_another():
    friends = bea((18, 2)), bea((15, 3), name="Cy")
    match = begin(ann(weapon="long_bow"), rex((19, 2)), *friends, dice=MISSES)
    play(match, SHOOT)
    close = Command("move", square=(18, 3))
    assert run(match, lambda d: close if d.actor == 4 and not d.refusal(close) else PASS) == "risk"


def test_an_order_can_be_withdrawn_while_another_decides():
    match = duel()
    match.withdraw(ANN)
    assert run(match) == "asked" and blows(match) == [REX]


def test_undo_takes_back_an_order_with_its_blow_and_restores_the_earlier_ones():
    match = duel(sid((19, 5)))
    play(match, Command("attack", ANN))
    assert match.decision.actor == THIRD and match.orders.of(REX)
    match.undo()
    assert match.orders.of(ANN) and not match.orders.of(REX)
    match.undo()
    assert match.asking and match.decision.actor == ANN and not match.orders


def test_undo_does_not_bring_back_what_was_withdrawn():
    match = duel()
    play(match, PASS)
    match.withdraw(ANN)
    match.undo()
    assert not match.orders.of(ANN)


@pytest.mark.parametrize(
    "order",
    [
        PassPhase.begin,
        Advance.begin,
        lambda view, figures: PlayForMe.begin(view, figures, "round"),
        lambda view, figures: KeepAt.begin(figures[0], view.figure(REX), view, "attack"),
    ],
)
def test_every_kind_comes_back_from_a_save(order):
    match = begin(ann(), rex((19, 2), dex=18))
    view = match.battle.view("blue")
    match.give(order(view, [view.figure(ANN)]))
    assert list(reloaded(match).orders) == list(match.orders) != []


@pytest.mark.parametrize(
    "damage", [{"order": "dance"}, {"figures": [REX]}, {"figures": []}, {"target": 99}, {"hp": "x"}]
)
def test_a_saved_order_that_makes_no_sense_is_withdrawn_with_a_word(damage):
    match = duel()
    (fields,) = match.standing["blue"].orders
    match.withdraw(ANN)
    match.standing = {"blue": replace(Standing(), orders=(fields | damage,))}
    assert run(play_on(match)) == "unreadable"


def test_a_side_given_to_the_computer_loses_its_orders():
    match = duel()
    match.seats.players["blue"] = "easy"
    match.reconsider()
    assert not match.orders


def test_an_order_to_all_leaves_those_who_have_their_own():
    match = duel(bea((15, 5)))
    while match.decision.actor != THIRD:
        play(match, PASS)
    assert [figure.id for figure in match.unordered("blue")] == [THIRD]


@pytest.mark.parametrize("fighting", [True, False])
def test_one_who_is_skipped_stays_put_only_while_the_fight_goes_on(fighting):
    match = begin(ann(), rex((19, 2)), bea((18, 2)), dice=MISSES)

    def others(decision):
        return PASS if decision.refusal(ATTACK) or not fighting else ATTACK

    run(match, others)
    play(match, PASS)
    assert isinstance(match.orders.of(ANN), StayPut)
    assert run(match, others) == (None if fighting else "asked")


def test_one_who_stays_put_is_asked_when_somebody_near_moves():
    match = begin(ann(), rex((19, 2)), bea((18, 2)), bea((3, 4), name="Cy"), dice=MISSES)
    step = Command("move", square=(4, 4))

    def others(decision):
        return next((each for each in (ATTACK, step) if not decision.refusal(each)), PASS)

    run(match, others)
    play(match, PASS)
    assert run(match, others) == "asked" and match.battle.view().round == 2


@pytest.mark.parametrize("span", ["round", "battle"])
def test_play_for_me_lasts_the_round_or_the_battle(span):
    match = begin(ann(shield=True), rex(), players={"red": "easy"})
    view = match.battle.view("blue")
    match.give(PlayForMe.begin(view, [view.figure(ANN)], span))
    play_on(match)
    assert bool(match.battle.result) if span == "battle" else view.round == 2 and match.asking


def test_one_who_strikes_from_the_ground_is_asked_to_stand_and_then_keeps_at_it():
    match = duel(blue={"prone": True})
    assert run(match) == "may-stand"
    play(match, Command("stand"))
    assert run(match) is None and len(blows(match)) >= 4
    assert not match.orders.of(ANN).prone


def test_a_shooter_is_told_who_has_closed_with_her():
    match = begin(ann(weapon="long_bow"), rex((6, 2)), dice=MISSES)
    play(match, SHOOT)

    def close_in(decision):
        step = Command("move", square=(2, 2))
        return PASS if decision.refusal(step) else step

    assert run(match, close_in) == "closed-with"


def test_a_wound_to_one_whom_an_objective_names_asks_about_her_move():
    guarded = [{"side": "blue", "kind": "protect", "who": "Ann"}]
    dice = {"hit": [2, 15], "damage": [6]}
    match = duel(blue={"hp": 12}, objective=guarded, dice=dice)
    assert run(match, lambda decision: next(decision.options("attack"), PASS)) == "in-danger"
    assert (match.battle.view().round, match.battle.view().phase) == (1, "movement")


def test_a_key_of_news_cannot_be_used_twice():
    with pytest.raises(ValueError, match="'wounded'"):
        news("wounded", "{name} is hurt.")


@pytest.mark.parametrize(("guarded", "why"), [(False, None), (True, "risk")])
def test_a_third_friend_in_the_melee_stops_an_archer_only_if_the_battle_turns_on_her(guarded, why):
    aims = [{"side": "blue", "kind": "protect", "who": "Cat"}] * guarded
    friends = bea((8, 1)), bea((11, 3), name="Cat", dex=4), bea((9, 1), name="Di")
    match = begin(ann(weapon="long_bow"), rex((8, 2)), *friends, dice=MISSES, objective=aims)
    play(match, SHOOT)
    step = Command("move", square=(8, 3))
    assert run(match, lambda d: step if d.actor == 4 and not d.refusal(step) else PASS) == why
    assert match.battle.view().figure(4).at == (8, 3)


@pytest.mark.parametrize(("others", "why"), [([(1, 3)], None), ([(1, 3), (1, 1)], "fallen")])
def test_when_the_target_falls_it_turns_to_a_lone_foe_but_asks_among_several(others, why):
    foes = [sid(at, name=f"Sid {n}") for n, at in enumerate(others)]
    match = duel(*foes, red={"hp": 1}, dice={"hit": [2, 15, *[2] * 30], "damage": [6]})
    assert run(match) == why and (THIRD in blows(match)) == (not why)


@pytest.mark.parametrize(("others", "why"), [([(19, 5)], None), ([(19, 5), (19, 0)], "fallen")])
def test_a_crossbow_is_reloaded_before_the_next_target_is_chosen(others, why):
    foes = [sid(at, name=f"Sid {n}") for n, at in enumerate(others)]
    dice = {"hit": [19, *[2] * 30], "damage": [6]}
    match = begin(ann(weapon="light_crossbow"), rex((19, 2), hp=1), *foes, dice=dice)
    play(match, SHOOT)
    assert run(match, rounds=5) == why and (THIRD in blows(match)) == (not why)
    assert not why or not match.decision.figure.weapon.item.unloaded


def walker(*others, to=None, first=(7, 2), blue=None, red=None, **keys):
    """Ann has made her first move on a long field, with Rex at its far end."""
    keys = {"grid": "\n".join(["." * 50] * 6), "dice": MISSES} | keys
    match = begin(ann(**blue or {}), rex(**{"at": (45, 2)} | (red or {})), *others, **keys)
    while match.decision.actor != ANN or match.decision.bar("move"):
        play(match, PASS)
    view = match.battle.view("blue")
    order = to and WalkOn.begin(match.decision, view, first, view.figure(to) if to == REX else to)
    match.apply(Command("move", square=first), then=order)
    return play_on(match)


def place(match):
    return match.battle.view().figure(ANN).at


def test_one_sent_all_the_way_at_the_foe_walks_on_and_halts_short_of_his_charge():
    match = walker()
    assert list(reloaded(match).orders) == list(match.orders) != []
    assert run(match, rounds=9) == "within-charge" and place(match) == (31, 2)


@pytest.mark.parametrize(
    "keys",
    [
        {"first": (6, 2)},
        {"blue": {"weapon": "sling"}},
        {"blue": {"class": "cleric", "level": 2, "weapon": "mace", "spells": ["bless"]}},
        {"objective": [{"side": "blue", "kind": "protect", "who": "Ann"}]},
        {"objective": [{"side": "blue", "kind": "hold", "area": [6, 1, 3, 3], "rounds": 5}]},
    ],
)
def test_a_shorter_move_a_shooter_a_caster_a_ward_and_marked_ground_imply_no_walk(keys):
    assert not walker(**keys).orders.of(ANN)


def test_an_implied_walk_does_not_leave_cover_but_a_walk_to_a_square_does():
    grid = "\n".join(["." * 12 + "*" + "." * 36] * 6)
    match = walker(grid=grid, first=(7, 2))
    assert run(match, rounds=9) == "walk-good-ground" and place(match)[0] == 12
    match = walker(grid=grid, to=(24, 4))
    assert run(match, rounds=9) == "asked" and place(match) == (24, 4)


def test_a_walk_breaks_off_at_a_wound():
    match = walker(red={"weapon": "long_bow"}, dice={"hit": [19] * 9, "damage": [1] * 9})
    assert run(match, lambda d: next(d.options("shoot"), PASS), 9) == "wounded"


def test_a_walk_to_a_foe_asks_when_he_could_be_charged_or_else_ends_in_keeping_at_him():

    match = walker(to=REX, red={"at": [48, 2]}, rules={"off": ["charge"]})
    assert run(match, rounds=10) is None and blows(match)
    match = walker(to=REX, red={"armour": "plate", "move": 10})
    assert run(match, rounds=10) == "could-charge" and not blows(match)


def test_one_who_is_making_for_the_foe_strikes_him_when_he_comes_first():
    match = walker(red={"dex": 3, "mount": "light_horse"}, rules={"off": ["charge"]})

    def ride_up(decision):
        ends = decision.squares("move") if decision.actor == REX else []
        step = min(ends, key=lambda at: math.dist(at, place(match)), default=None)
        far = step and not match.battle.view().contacts(decision.figure)
        return Command("move", square=step) if far else PASS

    assert run(match, ride_up, 5) is None and blows(match)


@pytest.mark.parametrize(("ground", "why"), [(".", "charger"), ("=", None)])
def test_an_archer_is_not_asked_about_a_charge_that_has_no_way_to_her(ground, why):
    grid, near = "\n".join(["..." + ground + "." * 16] * 6), Command("move", square=(9, 4))
    match = begin(ann(weapon="long_bow"), rex((19, 2)), sid((15, 4)), grid=grid, dice=MISSES)
    play(match, SHOOT)
    assert run(match, lambda d: near if d.actor == THIRD and not d.refusal(near) else PASS) == why


def test_a_friends_loose_horse_is_no_new_foe():
    rider, archer = bea((1, 5), hp=1, mount="light_horse"), sid((40, 5), weapon="long_bow")
    dice = {"hit": [19, *[2] * 30], "damage": [6]}
    match = walker(rider, archer, to=(24, 0), dice=dice, phase="movement")
    shot = Command("shoot", THIRD)
    assert run(match, lambda d: PASS if d.refusal(shot) else shot, 9) == "asked"
    assert match.battle.view().figure(THIRD).down and place(match) == (24, 0)
