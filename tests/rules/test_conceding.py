"""Conceding is a command like any other: it is logged, saved and replayed."""

import pytest

from game.ai.levels import player_for
from game.core.commands import CONCEDE, PASS
from game.files.saves.store import write_save
from game.match.batches import fight
from game.match.replay import verify
from game.rules.ending.the_end import sides_left
from game.systems.battle import Battle
from game.teaching.narration import log_text
from tests.engine.armies import random_scenario
from tests.ui.fought import melee


def test_of_two_sides_the_other_wins_and_the_log_says_why(tmp_path):
    battle = Battle(melee(), 1)
    loser = battle.decision.side
    assert "concede" not in [action.id for action in battle.decision.actions]
    battle.apply(CONCEDE)
    assert battle.result.how == "conceded" and battle.result.winner not in ("", loser)
    assert f"{loser.title()} conceded." in log_text(battle.events, battle.view())
    write_save(tmp_path / "over.json", battle, {})
    assert verify(tmp_path / "over.json").result == battle.result


@pytest.mark.parametrize("sequence", ["phases", "sides"])
def test_of_three_sides_two_fight_on(sequence):
    battle = Battle(melee(("blue", "red", "green"), rules={"sequence": sequence}), 1)
    while battle.decision.kind != "turn":
        battle.apply(PASS)
    loser = battle.decision.side
    battle.apply(CONCEDE)
    assert not battle.result and loser not in {figure.side for figure in battle.view().figures}
    for _ in fight(battle, dict.fromkeys(("blue", "red", "green"), "easy")):
        assert not battle.decision or battle.decision.side != loser
    assert battle.result.winner != loser


def test_wherever_a_side_may_concede_it_is_never_asked_again_and_does_not_win():
    tried = set()
    for seed in range(25):
        battle, player = Battle(random_scenario(seed, rounds=3), seed), player_for("easy", seed, 0)
        while decision := battle.decision:
            others = len(sides_left(battle.world)) - 1
            assert bool(decision.refusal(CONCEDE)) == (others > 1 and decision.kind != "turn")
            case = seed, decision.kind, others, battle.view().phase
            if case not in tried and not decision.refusal(CONCEDE):
                tried.add(case)
                twin = battle.copy()
                twin.apply(CONCEDE)
                while asked := twin.decision:
                    assert asked.side != decision.side, case
                    twin.apply(player.choose(asked, twin.view(asked.side)).command)
                assert twin.result.winner != decision.side, case
            battle.apply(player.choose(decision, battle.view(decision.side)).command)
    assert {("turn", 2), ("parry", 1), ("initiative", 1)} <= {case[1:3] for case in tried}
