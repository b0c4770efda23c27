import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.armies import mirror_battle
from game.ai.levels import LEVELS, player_for
from game.files.scenarios.catalog import shipped_battles
from game.files.scenarios.reader import load_scenario
from game.match.batches import fight, play_out, with_other_dice
from game.systems.battle import Battle
from tests.ai.asking import advice, field
from tests.engine.armies import random_scenario
from tests.rules.table import Table

SHIPPED = {listing.path.stem: listing.path for listing in shipped_battles()}


def commands(battle):
    return [entry.command for entry in battle.history]


def afresh(battle, level):
    decision = battle.decision
    index = [side.id for side in battle.scenario.sides].index(decision.side)
    return player_for(level, battle.seed, index).choose(decision, battle.view(decision.side))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("phase", ["magic", "movement"])
def test_where_a_hidden_foe_is_changes_no_choice(level, phase):
    choices = set()
    for hideout in ("x%...%..%", "%%...x..%", "%%...%..x"):
        sketch = field(hideout, "A.......b", "F.......c")
        table = Table(sketch, A="wizard hp=9", F="hp=9", x="burglar hidden on=%")
        choices.add(advice(table.until("A", phase), level))
    assert len(choices) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_the_coming_dice_change_no_choice_and_thinking_changes_nothing(level):
    battle = Battle(load_scenario(SHIPPED["ford"]), 3)
    for number, _ in zip(range(40), fight(battle, {}), strict=False):
        if number % (8 if level == "hard" else 1):
            continue
        before = battle.snapshot()
        other = Battle(battle.scenario, battle.seed, start=with_other_dice(before, 12345))
        other.stage({"hit": [20] * 9})
        assert afresh(battle, level) == afresh(other, level)
        assert battle.snapshot() == before


@pytest.mark.parametrize("name", ["ambush", "dragon", "tavern", "pikes"])
def test_a_player_with_no_memory_of_the_battle_chooses_the_same(name):
    battle = Battle(load_scenario(SHIPPED[name]), 1)
    expected = afresh(battle, "normal").command
    for _, _ in zip(range(150), fight(battle, {}), strict=False):
        assert battle.history[-1].command == expected
        expected = battle.decision and afresh(battle, "normal").command


def test_two_hundred_seeded_battles_end_and_the_better_player_wins_most():
    pairs = [("easy", "random"), ("normal", "easy")]
    scenarios = [mirror_battle(seed) for seed in range(25)]
    won = dict.fromkeys(pairs, 0)
    for seed in range(200):
        pair, sides = pairs[seed % 2], ("blue", "red") if seed % 4 < 2 else ("red", "blue")
        result = play_out(scenarios[seed // 8], seed, dict(zip(sides, pair, strict=True))).result
        won[pair] += result.winner == sides[0]
    assert won["easy", "random"] >= 90
    assert won["normal", "easy"] >= 70


@pytest.mark.parametrize("name", SHIPPED)
def test_normal_players_fight_a_shipped_battle_to_a_win_with_a_reason_for_every_choice(name):
    battle = Battle(load_scenario(SHIPPED[name]), 2, record=False)
    players = {side.id: player_for("normal", 2, 0) for side in battle.scenario.sides}
    while decision := battle.decision:
        command, why, _ = players[decision.side].choose(decision, battle.view(decision.side))
        assert why[0].isupper() and why.endswith(".") and "\n" not in why and len(why) < 160
        battle.apply(command)
    assert battle.result.winner


@pytest.mark.parametrize("seed", range(25))
def test_any_army_on_any_ground_under_any_house_rules_is_played_to_the_end(seed):
    assert play_out(random_scenario(seed, rounds=6), seed, {"red": "easy"}).result


@pytest.mark.parametrize("level", ["random", "easy", "normal"])
def test_a_seed_repeats_exactly(level):
    levels = dict.fromkeys(("blue", "red"), level)
    first, again, other = (play_out(mirror_battle(1), s, levels, record=True) for s in (7, 7, 8))
    assert first.history == again.history
    assert commands(first) != commands(other)


def test_a_seed_repeats_in_another_process():
    script = (
        "from benchmarks.armies import mirror_battle; from game.match.batches import play_out;"
        "print([e.command for e in play_out(mirror_battle(2), 7, {}, record=True).history])"
    )
    printed = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True, text=True,
        env=os.environ | {"PYTHONHASHSEED": "99"}, capture_output=True,
    ).stdout  # fmt: skip
    assert printed.strip() == str(commands(play_out(mirror_battle(2), 7, {}, record=True)))


def test_hard_thinks_in_many_slices_and_always_the_same_number():
    counts = set()
    for _ in range(2):
        table = Table(field("A.......b", "F.......c"), **dict.fromkeys("AFbc", "hp=8"))
        decision = table.until("A", "movement").battle.decision
        thinking = player_for("hard", 0, 0).think(decision, table.battle.view("blue"))
        counts.add(sum(1 for _ in thinking))
    assert len(counts) == 1
    assert counts.pop() > 20
