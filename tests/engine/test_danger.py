"""What the foes could do to a figure, against what they are offered as the battle goes on."""

import random

import pytest
from msgspec.structs import replace

from game.core.commands import PASS, Command
from game.core.dice import DiceState
from game.core.events import AttackRolled, Checked, Damaged, Fell, Moved
from game.files.scenarios.catalog import find_battle
from game.files.scenarios.reader import load_scenario
from game.match.batches import fight
from game.rules.magic.enchantments import Enchanted
from game.systems.battle import Battle
from game.systems.danger import Dangers
from game.systems.round_choice import round_choice
from tests.engine.armies import random_scenario
from tests.rules.powers import beast, bite, caster
from tests.rules.table import Table, apart

ATTACKS = ("attack", "charge", "shoot", "throw", "second_shot")


def done(work):
    try:
        while True:
            next(work)
    except StopIteration as stop:
        return stop.value


def dangers(table, name="A"):
    return Dangers(table.battle.view(table[name].side), table[name])


def threats(table, square, name="A"):
    attacks = done(dangers(table, name).at(square)).attacks
    return sorted(f"{table.view.name(each.foe)} {each.how}" for each in attacks)


def offered(battle, me, square):
    """Moves there, and lets everybody pass until its next move. Returns what the foes were offered.

    None if anybody moved, arrived or was hurt unasked meanwhile.
    """
    start, found = battle.view().round, set()
    events = battle.apply(Command("move", square=square))[1:]
    while decision := battle.decision:
        view = battle.view()
        if any(isinstance(event, Moved | Damaged | Checked | AttackRolled) for event in events):
            return None
        if any(event.rule == "arrivals" for event in events):
            return None
        later = view.round > start
        if decision.actor == me.id and view.phase == "movement" and later:
            return found
        if view.round > start + 1:
            return None
        for action in ATTACKS if decision.kind == "turn" and decision.side != me.side else ():
            blows = [
                decision.outcome(command).forecasts
                for command in decision.options(action)
                if command.target == me.id and command.intent != "unhorse"
            ]
            found |= {(decision.actor, later, each) for each in blows if harms(each)}
        events = battle.apply(PASS)
    return None


def harms(blows):
    return any(blow.chance * (blow.mean_damage or bool(blow.disabling)) for blow in blows)


def odds(found):
    """Notes that depend on who has met whom are no part of the answer."""
    return {
        (foe, later, tuple((b.kind, b.chance, b.damage) for b in bs)) for foe, later, bs in found
    }


def moves_to_try(battle, rng):
    """Plays the battle, and yields some of the moves that draw no blow."""
    for _ in fight(battle, dict.fromkeys((side.id for side in battle.scenario.sides), "easy")):
        decision, view = battle.decision, battle.view()
        if not decision or view.round > 3:
            return
        plain = decision.kind == "turn" and view.phase == "movement" and not view.hiding
        if plain and (squares := decision.squares("move")):
            square = rng.choice(squares)
            if not decision.outcome(Command("move", square=square)).risks:
                yield decision, square


def test_it_foretells_just_what_the_foes_are_then_offered():
    scenarios = [load_scenario(find_battle(name)) for name in ("ford", "pikes")]
    scenarios += map(random_scenario, range(40))
    compared, kinds = 0, set()
    for seed, scenario in enumerate(s for s in scenarios if s.rules.sequence == "phases"):
        battle = Battle(scenario, seed)
        for decision, square in moves_to_try(battle, random.Random(seed)):
            me, twin = decision.figure, battle.copy()
            if (real := offered(twin, twin.view().figure(me.id), square)) is None:
                continue
            attacks = done(Dangers(battle.view(me.side), me).attacks(square))
            # Nobody shoots in the play-out, so no second shot follows there.
            attacks = [a for a in attacks if a.how != "cast" and not follows_a_shot(a)]
            told = odds((each.foe, each.next_round, each.forecasts) for each in attacks)
            assert told <= odds(real), (seed, me, square)
            # Of several things to throw or draw, it names only the worst.
            assert kinds_of(told) == kinds_of(odds(real)), (seed, me, square)
            compared, kinds = compared + 1, kinds | {each.how for each in attacks}
    assert compared > 40 and kinds >= {"attack", "lunge", "charge", "shoot", "throw"}


def follows_a_shot(attack):
    return attack.how == "second_shot" and attack.forecasts[0].kind != "second-shot"


def kinds_of(found):
    return {(foe, later, blows[0][0]) for foe, later, blows in found}


def test_a_quicker_foe_charges_next_round_and_a_slower_one_in_this():
    table = Table("b.....A.....c", A="dex=10", b="dex=15", c="dex=5").until("A", "movement")
    attacks = done(dangers(table).at((6, 0))).attacks
    assert {table.view.name(each.foe): each.next_round for each in attacks} == {
        "b": True,
        "c": False,
    }


def test_a_slower_foe_who_has_spent_its_attack_cannot_charge_before_the_figure_moves_again():
    table = Table("A.....bC", A="dex=15", C="dex=3")
    table.do("b", "attack", "C", hit=2).until("A", "movement")
    assert threats(table, (1, 0)) == []
    assert threats(table, (5, 0)) == ["b attack"]


def test_an_early_stop_counts_the_foes_who_move_after_the_figure_too():
    table = Table("b.....A.....c", A="dex=10 long_bow", b="dex=15", c="dex=5")
    assert threats(table.until("A", "missile"), (6, 0)) == ["b charge", "c charge"]


def test_deployment_looks_as_far_as_the_first_move():
    blue = {"id": "blue", "deploy": [5, 0, 3, 1]}
    table = Table("b.....A.....c", b="dex=15", c="dex=5", side=[blue]).answer()
    assert table.asked == ("A", "deployment") and threats(table, (7, 0)) == ["b charge"]


def test_an_archer_who_will_have_both_shots_counts_twice():
    table = Table(apart(9), A="dex=5", b="dex=15 long_bow").until("A", "movement")
    danger = done(dangers(table).at((1, 0)))
    assert [each.how for each in danger.attacks] == ["shoot", "second_shot"]
    table.answer("move", (1, 0)).next_round()
    table.do("b", "shoot", "A").do("b", "second_shot", "A")
    rolled = [event.forecast for event in table.events(AttackRolled)]
    assert danger.damage == pytest.approx(sum(blow.chance * blow.mean_damage for blow in rolled))
    assert len(rolled) == 2


def test_pikes_reach_and_a_hidden_one_changes_nothing():
    keys = {"A": "dex=15", "b": "pike", "c": "pike"}
    seen = Table("A.....b/......c/.......", **keys).until("A", "movement")
    lurking = Table("A.....b/......c/......d", d="pike hidden on=%", **keys).until("A", "movement")
    assert threats(seen, (4, 1)) == threats(lurking, (4, 1)) == ["b attack", "c attack"]
    assert done(dangers(seen).everywhere()).items() <= done(dangers(lurking).everywhere()).items()
    assert (6, 2) in done(dangers(lurking).everywhere())


def test_a_friend_screens_a_square_from_a_straight_charge():
    table = Table("A...C...b", A="dex=15", on=["straight-charge"]).until("A", "movement")
    assert threats(table, (3, 0)) == [] and threats(table, (5, 0)) == ["b charge"]
    harm = done(dangers(table).everywhere())
    assert (3, 0) not in harm and (5, 0) in harm


def test_a_breath_does_not_pass_a_wall():
    rows = ["A" + "." * 27 + "b.", "." * 30, "." * 26 + "####", "." * 26 + "#..."]
    table = Table("/".join(rows), b="dragon").until("A", "movement")
    danger = done(dangers(table).at((20, 0)))
    assert [each.preview.title for each in danger.attacks] == [
        table.view.content.spells["breath"].title
    ]
    assert danger.damage > 10
    assert threats(table, (28, 3)) == []


@pytest.mark.parametrize("spell", ["magic_missile", "fire_ball"])
def test_a_spells_chance_to_fell_is_that_of_casting_it(spell):
    mage = f"magic_user level=5 dex=5 spells={spell}"
    table = Table(apart(24), A="hp=12", b=mage).until("A", "movement")
    danger = done(dangers(table).at((0, 0)))
    start = table.next_round().until("b", "magic").battle.snapshot()
    command = next(
        c for c in table.battle.decision.options("cast") if c.target or c.square == (0, 0)
    )
    trial, felled = table.battle.copy(), 0
    for seed in range(600):
        trial.load(replace(start, dice=DiceState(seed)))
        felled += any(isinstance(event, Fell) for event in trial.apply(command))
    assert 0.1 < danger.falls == pytest.approx(felled / 600, abs=0.05)


def test_under_side_initiative_a_foe_walks_round_mud_and_strikes():
    table = Table("A~~.b", sequence="sides").until("A", "action")
    assert threats(table, (0, 0)) == ["b move"]
    (attack,) = done(dangers(table).at((0, 0))).attacks
    table.do("b", "move", (1, 0)).do("b", "attack", "A")
    assert table.blow.chance == attack.forecasts[0].chance


def test_the_chance_to_fall_counts_the_blows_together():
    table = Table("bAc/...", A="hp=9 dex=15", b="sword", c="sword").until("A", "movement")
    danger = done(dangers(table).at((1, 0)))
    one, other = (each.forecasts[0] for each in danger.attacks)
    assert one.would_fell(9) == 0
    assert danger.falls == pytest.approx(one.would_fell(9, 2)) and one.chance == other.chance
    assert danger.falls > 0


@pytest.mark.parametrize("name", ["ford", "pikes"])
def test_the_whole_map_agrees_with_each_square(name):
    battle = Battle(load_scenario(find_battle(name)), 1)
    decision, _ = next(moves_to_try(battle, random.Random(1)))
    me = decision.figure
    asked = Dangers(battle.view(me.side), me)
    harm = done(asked.everywhere())
    squares = list(battle.view().board.grid.squares(asked.room))
    for square in random.Random(1).sample(squares, 60):
        exact = sum(each.harm(me.health.hp) for each in done(asked.at(square)).attacks)
        assert bool(exact) == (square in harm), square
        assert harm.get(square, 0) == pytest.approx(exact, rel=0.25, abs=0.5), square


def test_asking_changes_nothing_in_the_battle():
    table = Table(apart(6), b="long_bow dex=15").until("A", "movement")
    before = table.battle.snapshot()
    done(dangers(table).everywhere())
    done(round_choice(table.battle.decision, table.battle.view("blue")))
    assert table.battle.snapshot() == before


def choice_of(table):
    return done(round_choice(table.battle.decision, table.battle.view("blue")))


def test_a_throw_gives_up_a_charge_and_meeting_one():
    table = Table("A....b" + "." * 20 + "c", A="spear +javelin +oil", b="dex=5").until(
        "A", "missile"
    )
    choice, b = choice_of(table), table["b"].id
    assert [action.id for action in choice.now] == ["throw"]
    assert {use.action.id: use.targets for use in choice.later} == {"charge": (b,), "run": ()}
    assert (choice.meets, choice.parries) == ((b,), (b,))
    assert [action.id for action in choice.left] == ["move"]
    table.answer().until("A", "movement").answer().do("b", "charge", "A")
    assert table.asked == ("A", "meet-charge")


def test_a_shot_leaves_a_second_and_a_spent_attack_leaves_no_choice():
    table = Table(apart(20), A="long_bow").until("A", "missile")
    assert {action.id for action in choice_of(table).left} == {"move", "second_shot"}
    assert choice_of(table.answer("shoot", "b").until("A", "movement")) is None


def test_a_monsters_other_routine_and_a_power_round_it_are_dangers_too():
    table = beast(bite(), bite("poison", id="sting", routine=2), b="dex=18")
    (attack,) = done(dangers(table.until("b", "melee"), "b").at((1, 0))).attacks
    assert attack.forecasts[0].weapon == "sting" and attack.disables
    wail = {"range": 0, "shape": "burst", "length": 15}
    table = caster("fear", spell=wail, sketch="A..b....", b="dex=18").until("b", "movement")
    assert (threats(table, (3, 0), "b"), threats(table, (4, 0), "b")) == (["A cast"], ["A charge"])


def test_a_grab_is_a_harm_but_does_not_disable():
    (attack,) = done(dangers(beast(bite("grab")).until("A", "melee"), "b").at((1, 0))).attacks
    assert not attack.disables and attack.harm(30) > attack.damage


@pytest.mark.parametrize(("foe", "square"), [("", (7, 0)), ("", (2, 0)), ("long_bow", (1, 0))])
def test_a_hasted_foe_attacks_twice(foe, square):
    table = Table("A.......b", b=foe).until("A", "movement")
    (plain, *_) = done(dangers(table).at(square)).attacks
    table.battle.world.put(table["b"].id, Enchanted(("haste",)))
    (hasted, *_) = done(dangers(table).at(square)).attacks
    assert len(hasted.forecasts) == 2 * len(plain.forecasts) and hasted.damage > 1.5 * plain.damage
