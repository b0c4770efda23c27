"""The loop itself: seeds, undo, real dice, frames and worlds."""

import gc

import esper
import pytest

from game.core.commands import PASS, Command, Refused
from game.core.dice import RollWanted
from game.core.events import AttackRolled, Damaged
from game.files.scenarios.reader import scenario_from
from game.rules.missiles.flasks import Burns
from game.rules.monsters.regeneration import Regrow
from game.systems.battle import Battle
from game.systems.processors import Expiry, MeleePhase

DUEL = scenario_from(
    {
        "title": "Duel",
        "grid": "......\n......",
        "unit": [
            {"name": "Ann", "side": "blue", "at": [0, 0], "weapon": "sword", "dex": 15, "hp": 9},
            {"name": "Bo", "side": "red", "at": [1, 0], "hp": 9},
        ],
    }
)
ATTACK = Command("attack", 2)


def test_the_phases_are_processors_of_the_battles_own_world():
    battle = Battle(DUEL)
    esper.switch_world(battle.world.name)
    assert all(esper.get_processor(kind) for kind in (MeleePhase, Expiry, Burns, Regrow))


def test_two_battles_interleave_without_touching_each_other():
    alone, one, other = Battle(DUEL, 1), Battle(DUEL, 1), Battle(DUEL, 2)
    for _ in range(6):
        alone.apply(PASS)
    for _ in range(6):
        one.apply(PASS)
        other.apply(next(other.decision.options("attack"), PASS))
    assert one.snapshot() == alone.snapshot() != other.snapshot()


def test_a_forgotten_battle_gives_its_world_back():
    name = Battle(DUEL).world.name
    gc.collect()
    Battle(DUEL).close()
    assert name not in esper.list_worlds()


def test_undo_is_free_until_a_die_is_rolled():
    battle = Battle(DUEL)
    opening = battle.snapshot()
    battle.apply(PASS)
    assert battle.undo_floor == 0
    battle.rewind(0)
    assert battle.snapshot() == opening
    battle.apply(ATTACK)
    assert battle.undo_floor == 1


def test_rewinding_past_a_die_does_not_change_it():
    battle = Battle(DUEL, 5)
    first = battle.apply(ATTACK)
    battle.rewind(0)
    assert battle.apply(ATTACK) == first


def test_real_dice_are_asked_for_one_at_a_time_and_nothing_changes_meanwhile():
    battle = Battle(DUEL)
    before, asked = battle.snapshot(), []
    for typed in ([], [15]):
        with pytest.raises(RollWanted) as wanted:
            battle.apply(ATTACK, typed)
        asked.append((wanted.value.purpose, str(wanted.value.wanted), wanted.value.roller))
        assert battle.snapshot() == before
    assert asked == [("hit", "1d20", 1), ("damage", "1d6", 1)]
    attack, damage = battle.apply(ATTACK, [15, 4])[:2]
    assert (attack.roll, damage.amount, battle.history[-1].rolls) == (15, 4, (15, 4))


def test_a_film_has_the_state_just_after_each_event():
    battle = Battle(DUEL, film=True)
    battle.apply(ATTACK, [15, 4])
    hit_points = {}
    for event, snapshot in battle.frames[:2]:
        battle.world.restore(snapshot)
        hit_points[type(event)] = battle.view().figure(2).health.hp
    assert hit_points == {AttackRolled: 9, Damaged: 5}


def test_a_finished_battle_refuses_commands():
    battle = Battle(DUEL)
    while battle.decision:
        battle.apply(PASS)
    assert (battle.result.how, battle.view().round) == ("round-limit", 50)
    with pytest.raises(Refused, match="over"):
        battle.apply(PASS)
