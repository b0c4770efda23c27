"""Orders to several figures at once, played through a match."""

import pytest

from game.core.commands import PASS, Command
from game.core.events import AttackRolled, ChargeBegan, Moved, ShieldBroken
from game.match.match import Match
from game.match.orders import Assault, March, StandFast
from game.match.squads import formation
from game.match.squads.groups import groups, troops
from game.match.squads.targets import Outlook, Spread
from tests.match.matches import ann, begin, play_on, rex

SEQUENCES = pytest.mark.parametrize("sequence", ["phases", "sides"])
WIDE = "\n".join(["." * 60] * 8)
ARCHER = {"weapon": "long_bow"}


def blues(*squares, **more):
    return [ann(at, name=f"Ann {n}", dex=17 - n, **more) for n, at in enumerate(squares, 1)]


def reds(*squares, **more):
    return [rex(at, name=f"Rex {n}", **more) for n, at in enumerate(squares, 1)]


def start(*units, sequence="phases", grid=WIDE, **keys):
    return until_blue(begin(*units, grid=grid, rules={"sequence": sequence}, **keys))


def until_blue(match, red=lambda decision: PASS):
    """Until blue is stopped at a turn. Red, and every reaction, passes."""
    while (decision := play_on(match).battle.decision) and (
        decision.side == "red" or decision.kind != "turn"
    ):
        match.apply(red(decision) if decision.kind == "turn" else PASS)
    return match


def own(match):
    return troops("blue", match.battle.view("blue"))


def named(match, name):
    return next(figure for figure in match.battle.view().figures if figure.name == name)


def places(match, centre):
    found = formation.places(own(match), centre, match.battle.view("blue"))
    return [found[figure.id].square for figure in own(match)]


def march(match, centre, gait="move"):
    view = match.battle.view("blue")
    found, outlook = formation.places(own(match), centre, view), Outlook(view)
    paces = [outlook.pace(view.figure(entity), gait) for entity in found]
    match.give(March.begin(found, gait, paces, view))


def spread(match, name):
    return Spread(own(match), named(match, name), Outlook(match.battle.view("blue")))


def assault(match, name):
    match.give(*Assault.of(spread(match, name), match.battle.view("blue")))


def events(match, kind, side="blue"):
    view = match.battle.view()
    return [e for e in match.battle.events if isinstance(e, kind) and view.side_of(e.actor) == side]


def test_a_formation_keeps_its_shape_and_closes_up_round_what_is_in_the_way():
    grid = "\n".join("." * 9 + sign + "." * 50 for sign in "..#.....")
    match = start(*blues((1, 1), (1, 2), (1, 3)), rex((59, 7)), grid=grid)
    assert places(match, (7, 4)) == [(7, 3), (7, 4), (7, 5)]
    first, second, third = places(match, (9, 2))
    assert (first, third) == ((9, 1), (9, 3)) and second in [(8, 2), (10, 2)]
    assert sorted(places(match, (0, 0))) == [(0, 0), (0, 1), (1, 0)]


def test_nobody_is_placed_beyond_a_wall_that_it_takes_long_to_get_round():
    grid = "\n".join(["." * 60, "." + "#" * 59, *["." * 60] * 4])
    match = start(*blues((5, 2), (5, 4), (5, 5)), rex((59, 5)), grid=grid)
    assert all(y > 1 for _, y in places(match, (20, 2)))


def test_large_figures_get_room():
    ogre = {"creature": "hill_giant", "side": "blue", "at": [1, 1], "name": "Og"}
    match = start(ogre, *blues((3, 1), (3, 2)), rex((59, 7)))
    (x, y), *others = places(match, (0, 0))
    assert len({(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1), *others}) == 6


@SEQUENCES
def test_a_far_square_is_marched_to_at_the_slowest_pace_with_no_stop(sequence):
    slow = ann((1, 3), armour="plate")
    match = start(*blues((1, 1), (1, 2)), slow, rex((59, 7)), sequence=sequence)
    march(match, (13, 2))
    until_blue(match)
    assert [figure.at for figure in own(match)] == [(13, 1), (13, 2), (13, 3)]
    assert match.halt.key == "march-arrived" and not match.orders.of(1)
    moves = events(match, Moved)
    assert moves[-1].round > 1 and match.battle.world.round == moves[-1].round + 1
    assert all(len({e.route[-1][0] for e in moves if e.round == m.round}) == 1 for m in moves)


def test_a_run_goes_twice_as_far():
    rounds = []
    for gait in ("move", "run"):
        match = start(*blues((1, 1), (1, 2)), rex((59, 7)))
        march(match, (25, 2), gait)
        rounds.append(events(until_blue(match), Moved)[-1].round)
    assert rounds[0] == 2 * rounds[1]


def test_a_rear_rank_that_moves_first_takes_the_place_of_its_like():
    file = [
        {"creature": "spearman", "side": "blue", "at": [x, 2], "dex": 16 - x} for x in (1, 2, 3)
    ]
    match = start(*file, rex((59, 7)))
    march(match, (3, 2))
    until_blue(match)
    assert sorted(figure.at for figure in own(match)) == [(2, 2), (3, 2), (4, 2)]
    assert match.battle.world.round == 2


def test_one_whose_square_has_gone_takes_the_next_best():
    match = start(*blues((1, 1), (1, 2)), rex((59, 7)), ann((5, 5), name="Cut", dex=18))
    view = match.battle.view("blue")
    found = formation.places(own(match)[:2], (5, 2), view)
    match.give(March.begin(found, "move", [6, 6], view))
    assert match.asking and match.decision.figure.name == "Cut"
    match.apply(Command("move", square=(5, 2)))
    until_blue(match)
    first, second = (figure.at for figure in own(match)[:2])
    assert first == (5, 1) and max(abs(second[0] - 5), abs(second[1] - 2)) == 1


@SEQUENCES
def test_a_march_halts_together_when_there_is_a_charge_to_be_had(sequence):
    match = start(*blues((1, 1), (1, 2)), rex((30, 2)), sequence=sequence)
    march(match, (50, 2))
    until_blue(match)
    assert match.halt.key == "opening" and not match.orders.of(1)
    assert not match.decision.bar("charge")


def test_a_march_stops_short_rather_than_walk_past_a_foe():
    grid = "\n".join(["#" * 20, "." * 20, "." * 20, "#" * 20])
    match = start(ann((1, 1)), rex((5, 2)), grid=grid)
    march(match, (7, 1))
    until_blue(match)
    assert 1 < named(match, "Ann").at[0] < 7 and not events(match, AttackRolled, "red")


def test_a_volley_is_spread_once_the_foe_pointed_at_is_likely_to_fall():
    archers = blues(*((1, y) for y in range(8)), **ARCHER)
    match = start(*archers, *reds((12, 3), (12, 4), (40, 3), hp=2))
    plan = spread(match, "Rex 1")
    aimed = [match.battle.view().name(each.command.target) for each in plan.strikes.values()]
    assert aimed[0] == "Rex 1" and set(aimed) == {"Rex 1", "Rex 2"}
    first = [s.preview.forecasts[0] for s in plan.strikes.values() if s.command.target == 9]
    assert plan.falls[9] == pytest.approx(first[0].would_fell(2, len(first)), abs=0.03)


@SEQUENCES
def test_a_volley_goes_on_to_the_neighbours_in_order_and_then_breaks_off(sequence):
    archers = blues((1, 1), (1, 2), (1, 3), **ARCHER)
    foes = reds((12, 3), (12, 4), (59, 7), hp=1)
    match = start(*archers, *foes, sequence=sequence, dice={"hit": [16, 16]})
    assault(match, "Rex 1")
    until_blue(match)
    shots = events(match, AttackRolled)
    assert [shot.actor for shot in shots] == [1, 2 if sequence == "phases" else 1]  # a second shot
    assert {shot.target for shot in shots} == {4, 5}
    assert match.halt.key == "nobody-left"


def test_a_volley_follows_its_foe_to_where_he_falls():
    foes = reds((20, 1), (20, 2), (23, 1), hp=1, dex=18)
    match = start(*blues((1, 1), (1, 2), **ARCHER), *foes, dice={"hit": [2, 2, 16, 16]})
    assault(match, "Rex 1")
    moves = {3: (14, 1), 4: (14, 2)}

    def advance(turn):
        move = Command("move", square=moves.get(turn.actor))
        return PASS if turn.refusal(move) else move

    assert [shot.target for shot in events(until_blue(match, advance), AttackRolled)][2:4] == [3, 4]


def test_one_who_has_stood_idle_still_strikes_when_a_foe_at_last_comes():
    match = start(ann((3, 1)), rex((6, 1), hp=200))
    match.give(StandFast.begin(own(match)[0], match.battle.view("blue")))
    step = Command("move", square=(4, 1))
    while play_on(match).battle.world.round < 5:
        turn = match.decision
        assert turn.side == "red"
        match.apply(step if turn.world.round == 3 and not turn.refusal(step) else PASS)
        match.withdraw(2)
    assert [event.round for event in events(match, AttackRolled)][:1] == [4]


def test_crossbows_reload_and_shoot_again_unasked():
    match = start(*blues((1, 1), (1, 2), weapon="light_crossbow"), rex((12, 3), hp=200))
    assault(match, "Rex")
    while match.battle.world.round < 6:
        assert play_on(match).decision.side == "red"
        match.apply(PASS)
    assert len(events(match, AttackRolled)) >= 4


def test_a_volley_breaks_off_rather_than_shoot_into_a_new_melee():
    match = start(ann((1, 1), **ARCHER), ann((9, 5), name="Bait", dex=3), rex((12, 5)))
    view = match.battle.view("blue")
    match.give(*Assault.of(Spread(own(match)[:1], named(match, "Rex"), Outlook(view)), view))
    charge = Command("charge", 2)
    until_blue(match, lambda turn: PASS if turn.refusal(charge) else charge)
    while match.decision.figure.name != "Ann":
        match.apply(PASS)
        until_blue(match)
    assert match.halt.key == "friends-in-the-way"


@SEQUENCES
def test_chargers_are_given_room_and_those_too_far_close_in(sequence):
    foes = reds((9, 2), (9, 3), (9, 4), hp=200)
    match = start(*blues((3, 1), (3, 3), (3, 5)), ann((50, 3), dex=3), *foes, sequence=sequence)
    plan = spread(match, "Rex 2")
    ends = [strike.preview.route[-1] for strike in plan.strikes.values()]
    assert len(set(ends)) == 3 and [figure.name for figure in plan.later] == ["Ann"]
    assault(match, "Rex 2")
    while play_on(match).battle.world.round < 3:
        assert match.decision.side == "red" or match.decision.kind == "initiative"
        match.apply(PASS)
    assert [event.actor for event in events(match, ChargeBegan)] == [1, 2, 3]
    assert [figure.at for figure in own(match)[:3]] == ends and named(match, "Ann").at[0] < 50
    assert len([e for e in events(match, AttackRolled) if e.round == 2]) >= 3


def test_an_order_given_in_an_earlier_phase_waits_for_its_own():
    match = start(ann((1, 6), name="Bow", **ARCHER), *blues((3, 1), (3, 3)), rex((9, 2)))
    view = match.battle.view("blue")
    assert view.phase == "missile"
    match.give(*Assault.of(Spread(own(match)[1:], named(match, "Rex"), Outlook(view)), view))
    assert match.asking and not events(match, ChargeBegan)
    while len(events(match, ChargeBegan)) < 2:
        match.apply(PASS)
        play_on(match)
    assert {(e.round, e.phase) for e in events(match, ChargeBegan)} == {(1, "movement")}


def test_those_who_stand_fast_strike_whoever_comes_and_ask_again_when_idle():
    match = start(*blues((3, 1), (30, 3)), rex((6, 1), hp=200))
    match.give(*(StandFast.begin(figure, match.battle.view("blue")) for figure in own(match)))
    step = Command("move", square=(4, 1))
    until_blue(match, lambda turn: PASS if turn.refusal(step) else step)
    assert events(match, AttackRolled) and not events(match, Moved)
    assert (match.decision.figure.name, match.halt.key) == ("Ann 2", "stood-idle")


def test_an_archer_in_contact_stands_fast_until_he_could_draw():
    match = start(ann((3, 1), **ARCHER, carries=["sword"]), rex((4, 1), hp=200), phase="movement")
    match.give(StandFast.begin(own(match)[0], match.battle.view("blue")))
    until_blue(match)
    assert (match.battle.view().round, match.halt.key) == (2, "closed-with")


@pytest.mark.parametrize(
    ("level", "habit", "asked"), [(1, "auto", False), (1, "ask", True), (3, "auto", True)]
)
def test_only_a_soldier_under_orders_gives_up_his_shield_unasked(level, habit, asked):
    soldier = ann((3, 1), hp=4, shield=True, level=level, **{"class": "fighter"})
    match = start(soldier, rex((4, 1), hp=200), dice={"hit": [1, 18]})
    match.own_habits["blue"] = {"shield_sacrifice": habit, "parry": "never"}
    match.give(StandFast.begin(own(match)[0], match.battle.view("blue")))
    play_on(match).apply(Command("attack", 1))
    while match.decision.kind != "shield-sacrifice":
        match.apply(match.next_command())
    if command := match.next_command():
        match.apply(command)
    assert match.asking == asked
    assert bool(events(match, ShieldBroken)) != asked


def test_orders_are_saved_and_can_be_withdrawn():
    match = start(ann((1, 7), name="Idle", dex=18), *blues((1, 1), (1, 2)), rex((59, 7)))
    view = match.battle.view("blue")
    _, first, second = own(match)
    walk = March.begin(formation.places([first], (9, 1), view), "move", [6], view)
    match.give(walk, *Assault.of(Spread([second], named(match, "Rex"), Outlook(view)), view))
    again = Match(match.battle.copy(), {})
    again.standing = match.standing
    assert list(again.orders) == list(match.orders) and len(match.orders) == 2
    match.withdraw(first.id)
    assert not match.orders.of(first.id) and match.orders.of(second.id)


def test_groups_are_those_of_morale():
    men = [{"creature": "spearman", "side": "blue", "at": [1, y]} for y in range(4)]
    men[0]["group"] = men[1]["group"] = "van"
    match = start(*men, rex((59, 7)))
    found = groups(own(match), match.battle.view("blue"))
    assert [[figure.id for figure in group] for group in found] == [[1, 2], [3, 4]]
