"""What looking ahead sees, and the ledger by which it judges."""

from itertools import product

import pytest
from msgspec.structs import replace

from benchmarks.armies import mirror_battle
from game.ai.levels import Computer
from game.ai.normal import NormalPlayer
from game.ai.options.striking import attacks
from game.ai.player import finished
from game.ai.playouts import TRIALS, PairedDice, Playouts
from game.ai.scorekeeper import Scorekeeper
from game.ai.weights import APPRAISING, SHREWD, Weights
from game.systems.battle import Battle
from tests.ai.asking import deed, field, gap, plan
from tests.rules.table import Table


def ledger_of(table):
    return Scorekeeper(
        table.view, "blue", NormalPlayer(0, APPRAISING).context(table.view).valuation
    )


def luck_of(table, play):
    scorekeeper, before = ledger_of(table), len(table.battle.events)
    play(table)
    scorekeeper.note(table.battle.events[before:])
    return scorekeeper.luck


def test_it_fells_the_foe_whose_loss_will_break_a_group():
    sketch = field("bAc.........", "", "...........d")
    loner, waverer = (f"gnoll hp=1 group={name} morale=2" for name in ("one", "two"))
    figures = {"A": "level=9", "b": loner, "c": waverer, "d": "ogre hp=20 group=two morale=2"}
    choices = {
        level: deed(Table(sketch, off=["rampage", "bonus-attack"], **figures), "A", "melee", level)
        for level in ("normal", "hard")
    }
    assert choices == {"normal": ("attack", "c"), "hard": ("attack", "c")}


def test_under_side_initiative_it_steps_round_to_a_better_blow():
    def move(level):
        table = Table(
            field("Ab..", "..c."), sequence="sides", b="level=3 plate shield", c="level=3 hp=2"
        )
        return plan(table, "A", "action", level), table

    assert move("normal")[0].action == "attack"
    step, table = move("hard")
    assert step.action == "move" and gap(table, step.square, "c") == 1
    table.battle.apply(step)
    assert deed(table, "A", "action", "hard") == ("attack", "c")


@pytest.fixture
def tried(monkeypatch):
    """The action and target of each command that has been played out."""
    commands, play = set(), Playouts.play

    def watched(self, option, *rest):
        commands.add((option.command.action, option.command.target))
        return play(self, option, *rest)

    monkeypatch.setattr(Playouts, "play", watched)
    return commands


def test_it_tries_its_shots_at_each_foe(tried):
    foe = "goblin hp=5"
    table = Table(field("A.......b", "D.......c"), A="archer hp=8", D="hp=8", b=foe, c=foe)
    assert deed(table, "A", "missile", "hard")[0] == "shoot"
    assert tried == {("shoot", table[each].id) for each in "bc"}


@pytest.mark.parametrize(("other", "targets"), [("hp=6", "bc"), ("level=3 plate hp=24", "")])
def test_it_tries_its_blows_only_if_the_choice_is_close(tried, other, targets):
    table = Table(field("Ab", ".c", "D."), A="hp=8 dex=18", D="level=3 hp=20", b="hp=4", c=other)
    assert deed(table, "A", "melee", "hard")[0] == "attack"
    assert tried == {("attack", table[each].id) for each in targets}


def test_it_tries_a_lunge_against_keeping_its_attack(tried):
    table = Table(field("A.b"), A="hp=8 dex=18", b="hp=8")
    deed(table, "A", "melee", "hard")
    assert tried == {("attack", table["b"].id), ("pass", 0)}


def test_it_tries_a_hit_with_its_shield_and_without(tried):
    table = Table(field("Ab"), A="hp=7 dex=18", b="hp=7 shield", off=["parry"])
    table.do("A", "attack", "b", hit=18, stop="shield-sacrifice")
    Computer(table.battle, "red", "hard").choose()
    assert tried == {("sacrifice_shield", 0), ("pass", 0)}


def test_a_trial_comes_out_the_same_for_less_work_after_others():
    sketch = field("A............c", "B............d", "", "")
    table = Table(sketch, **dict.fromkeys("ABcd", "hp=8")).until("A", "movement")
    decision, view = table.battle.decision, table.battle.view("blue")
    option = max(NormalPlayer(0, SHREWD).options(decision, view), key=lambda each: each.score)

    def last_of(trials):
        playouts = Playouts(view)
        assert playouts.begin(decision, [option.command])
        for trial in trials:
            before, surprise = playouts.work, finished(playouts.play(option, None, 1, trial))
        return surprise, playouts.work - before

    (alone, work), (after, less) = last_of([5]), last_of(range(6))
    assert after == alone != 0
    assert less < work


@pytest.mark.parametrize("seed", range(4))
def test_haste_leaves_out_the_reasons_and_changes_no_score_in_a_new_position(seed):
    battle = Battle(mirror_battle(seed), seed, record=False)
    view = battle.view()
    careful, hasty = (NormalPlayer(0, replace(SHREWD, hasty=each)) for each in (False, True))
    blows = 0
    while (decision := battle.decision) and view.round <= 4:
        hasty.context(view).weighed.clear()
        options, quick = (player.options(decision, view) for player in (careful, hasty))
        assert [each[:2] for each in quick] == [each[:2] for each in options]
        for option, other in zip(options, quick, strict=True):
            if option.command.action in ("attack", "shoot", "move"):
                blows += 1
                assert option.why and not other.why
        battle.apply(max(options, key=lambda each: each.score).command)
    assert blows


def test_a_hasty_player_weighs_a_blow_again_once_its_target_is_hurt():
    table = Table("AbC", A="dex=18", C="dex=3", b="hp=9 dex=10", off=["bonus-attack"])
    player = NormalPlayer(0, replace(SHREWD, hasty=True))

    def score():
        decision = table.view.rehearse(table["C"], "melee")
        context = player.context(table.view)
        return max(each.score for each in attacks(context, decision, "attack"))

    whole = score()
    table.until("A", "melee").do("A", "attack", "b", hit=20, damage=6)
    assert score() > whole


def test_one_fluke_does_not_outweigh_a_steady_gain(monkeypatch):
    def play(self, option, posture, seed, trial):
        yield
        place = order.setdefault(option.command, len(order))
        return {1: 0.9 if trial == 0 else -0.01, 2: 0.04}.get(place, 0)

    order = {}
    monkeypatch.setattr(Playouts, "play", play)
    sketch = field("A............c", "B............d", "", "")
    table = Table(sketch, **dict.fromkeys("ABcd", "hp=8"))
    assert plan(table, "A", "movement", "hard") == [*order][2]


@pytest.mark.parametrize(("seed", "first"), list(product(range(5), (0, TRIALS))))
def test_a_die_falls_once_in_each_quarter_over_a_set_of_trials_whatever_others_roll(seed, first):
    view = Table("Ab").view
    rolls = []
    for trial in range(first, first + TRIALS):
        alone, after = PairedDice(seed, trial, view), PairedDice(seed, trial, view)
        after.roll("hit", 1, 20, roller=2)
        rolls.append(alone.roll("hit", 1, 20, roller=1))
        assert after.roll("hit", 1, 20, roller=1) == rolls[-1]
    assert sorted((roll - 1) // 5 for roll in rolls) == [0, 1, 2, 3]


def test_it_thinks_less_of_a_rider_whose_horse_is_hurt():
    table = Table("Ab", A="level=9", b="knight")
    valuation = NormalPlayer(0, SHREWD).context(table.view).valuation
    assert valuation.seat(table["b"]) == valuation.seat(table["A"]) == 1
    table.do("A", "attack", table["b"].horse.id, hit=20, damage=4)
    assert table["b"].mount and 0 < valuation.seat(table["b"]) < 1


def test_it_counts_the_comrades_whom_a_frail_figure_keeps_steady():
    def stakes(weights, **more):
        figures = {"A": "level=9", "b": "orc hp=1 group=pair morale=10", "d": "orc hp=1 group=own"}
        table = Table("Ab.c.d", c="ogre hp=20 group=pair morale=10", **figures | more)
        valuation = NormalPlayer(0, weights).context(table.view).valuation
        half_of_c = valuation.worth(table["c"]) / 2
        return [valuation.mainstay(table[each]) / half_of_c for each in "Abd"]

    assert stakes(SHREWD) == pytest.approx([0, 1, 0])
    assert stakes(Weights()) == stakes(SHREWD, off=["morale"]) == [0, 0, 0]


def test_a_group_that_is_shaken_already_has_no_mainstay():
    table = shaken_pair()
    assert [(len(able), more) for able, more, _ in table.view.ask.steady_groups()] == [(2, 1)]
    table.do("A", "attack", "b", hit=15)
    assert not [*table.view.ask.steady_groups()]


def test_the_luck_of_a_blow_sums_to_nothing_over_every_roll():
    def strike(hit, damage):
        return luck_of(
            Table("Ab", A="dagger", b="hp=3", off=["bonus-attack"]),
            lambda table: table.do("A", "attack", "b", hit=hit, damage=damage),
        )

    lucks = [strike(hit, damage) for hit in range(1, 21) for damage in range(1, 5)]
    assert lucks[0] < 0 < lucks[-1]
    assert sum(lucks) == pytest.approx(0)


def test_the_luck_of_a_blow_at_a_horse_sums_to_nothing_over_every_roll():
    def strike(hit, damage):
        table = Table("Ab", A="dagger", b="knight", off=["bonus-attack", "parry"])
        horse = table["b"].horse
        horse.health = replace(horse.health, hp=3)
        return luck_of(table, lambda _: table.do("A", "attack", horse.id, hit=hit, damage=damage))

    lucks = [strike(hit, damage) for hit in range(1, 21) for damage in range(1, 5)]
    assert lucks[0] < 0 < lucks[-1]
    assert sum(lucks) == pytest.approx(0)


def test_a_roll_that_earns_a_bonus_attack_is_luckier_than_a_plain_hit():
    def strike(hit):
        table = Table("Ab", A="dex=18", b="hp=9 shield", off=["parry"])
        return luck_of(
            table, lambda _: table.do("A", "attack", "b", hit=hit, stop="shield-sacrifice")
        )

    assert strike(20) > strike(19) == strike(18) > 0


def shaken_pair():
    troop = "orc hp=1 morale=15"
    return Table(field("Ab.........c"), b=troop, c=troop)


def test_the_luck_of_a_morale_check_sums_to_nothing_over_every_roll():
    def check(roll):
        table = shaken_pair().do("A", "attack", "b", hit=15, morale=roll)
        scorekeeper = ledger_of(shaken_pair())
        scorekeeper.note([e for e in table.next_round().battle.events if e.rule == "morale"])
        return scorekeeper.luck

    lucks = [check(roll) for roll in range(1, 21)]
    assert lucks[0] < 0 < lucks[-1]
    assert sum(lucks) == pytest.approx(0)


def test_a_group_is_at_risk_of_breaking_from_half_lost():
    table = shaken_pair()
    breaks = table.view.ask.breaks
    assert (breaks(table["c"]), breaks(table["c"], 1), breaks(table["A"], 1)) == (0, 0.25, 0)
    table.do("A", "attack", "b", hit=15)
    assert breaks(table["c"]) == 0.25


@pytest.mark.parametrize(
    ("between", "archer", "sides"), [(".", "A", ["blue"]), (".", "b", ["red"]), ("#", "A", [])]
)
def test_only_a_side_with_a_shot_to_take_has_a_blow_ready(between, archer, sides):
    table = Table("A" + "." * 15 + between + "b", **{archer: "archer"})
    assert [side for side, blow in ledger_of(table).ready().items() if blow] == sides
