"""Playback: order, pace, secrecy, and that every kind of event can be shown."""

import pytest
from msgspec.structs import replace

from game.ai.levels import player_for
from game.core import events as e
from game.files.scenarios.reader import load_scenario
from game.systems.battle import Frame
from tests.ui.test_board import FORD, MAPS, PAIR, SMALL, Table, man, meadow, pixels, point


def fight(table, commands, level="easy"):
    battle, frames = table.battle, []
    computer = player_for(level, 1, 0)
    while battle.decision and len(battle.history) < commands:
        battle.apply(computer.choose(battle.decision, battle.view(battle.decision.side)).command)
        frames += battle.frames
    return frames


def seconds_to_play(player, dt=0.05):
    began = player.ui.time
    player.until(lambda: not player.scene.playback.busy, 2000, dt)
    return player.ui.time - began


def duel():
    table = Table(meadow(man("Ann", "blue", (3, 3)), man("Bors", "red", (4, 3))))
    frames = fight(table, 40)
    n = next(n for n, frame in enumerate(frames) if isinstance(frame.event, e.Damaged))
    table.playback.show(frames[n - 2].snapshot)
    return table, frames[n - 1 : n + 1]


def test_a_wound_shows_only_once_the_blow_has_landed(drive):
    table, (blow, wound) = duel()
    player, playback = drive(table, SMALL), table.playback
    victim = playback.view.figure(wound.event.target)
    playback.add([blow, wound])
    player.wait(0.2)
    assert victim.health.hp == 40 and playback.take() == []
    player.wait(0.2)
    assert victim.health.hp == wound.event.hp < 40
    assert playback.take() == [blow.event, wound.event] and playback.take() == []
    assert player.heard == ["dice", "swing", "hit"]


@pytest.mark.parametrize(
    ("speed", "least", "most"),
    [("slow", 1.1, 1.4), ("normal", 0.6, 0.8), ("fast", 0.25, 0.4), ("instant", 0, 0.06)],
)
def test_a_blow_takes_as_long_as_the_speed_setting_says(drive, speed, least, most):
    table, frames = duel()
    player = drive(table, SMALL, speed=speed)
    table.playback.add(frames)
    assert least <= seconds_to_play(player) <= most


def test_skipping_ends_on_the_battles_own_state_in_silence(drive):
    player = drive(table := Table(FORD), SMALL)
    frames = fight(table, 40)
    still = (player.step(), pixels(player))[1]
    table.playback.add(frames, table.battle.snapshot())
    player.wait(0.5)
    assert pixels(player) != still
    player.heard.clear()
    table.playback.skip()
    player.step()
    assert table.playback.played == [frame.event for frame in frames]
    assert pixels(player) == still and not player.heard


def test_secret_events_and_empty_phases_take_no_time_and_leave_no_trace(drive):
    scenario = meadow(*PAIR, man("Cad", "red", (9, 3), hidden=True))
    player = drive(table := Table(scenario, "blue"), SMALL)
    before, snapshot = pixels(player), table.battle.snapshot()
    creep = e.Moved(((8, 3), (9, 3)), 5, actor=table.named("Cad").id, secret="red")
    table.playback.add([Frame(creep, snapshot), Frame(e.PhaseBegan(), snapshot)] * 20)
    player.step()
    assert not table.playback.busy and creep not in table.playback.played
    assert pixels(player) == before and not player.heard


def test_a_long_walk_is_hurried_and_the_camera_keeps_up(drive):
    player = drive(table := Table(meadow(*PAIR)), SMALL)
    player.wheel(5, point(player, (0, 9)))
    assert not player.ui.rect.contains(table.board.rect_of((20, 9)))
    table.board.release()
    walk = e.Moved(tuple((x, 9) for x in range(21)), 100, actor=table.named("Bors").id)
    table.playback.add([Frame(walk, table.battle.snapshot())])
    assert 0.4 < seconds_to_play(player) < 0.9
    assert player.ui.rect.contains(table.board.rect_of((20, 9)))


@pytest.mark.parametrize("name", ["dragon", "tavern", "crypt"])
def test_each_kind_of_event_in_a_wild_battle_plays_and_leaves_its_dice_alone(drive, name):
    player = drive(table := Table(load_scenario(MAPS / f"{name}.toml"), ""), SMALL, speed="fast")
    kinds = {}
    for frame in fight(table, 150, "random"):
        event = frame.event
        detail = [getattr(event, part, "") for part in ("state", "spell", "what", "hit")]
        weapon = event.forecast.weapon if isinstance(event, e.AttackRolled) else ""
        kinds.setdefault((type(event), weapon, *detail), frame)
    assert len(kinds) > 15
    before = table.battle.snapshot()
    table.playback.add(kinds.values())
    seconds_to_play(player, 0.1)
    assert table.playback.played == [f.event for f in kinds.values() if not f.event.secret]
    assert table.battle.snapshot() == before


def test_every_spell_shows_on_the_squares_it_covers(drive):
    player = drive(table := Table(meadow(*PAIR)), SMALL, speed="fast")
    bare, snapshot = pixels(player, (6, 3)), table.battle.snapshot()
    for spell in FORD.content.spells.values():
        cast = e.Cast(spell.id, "spell", actor=1, target=2)
        if spell.shape:
            cast = replace(cast, target=0, squares=((5, 3), (6, 3), (7, 3)))
        table.playback.show(snapshot)
        table.playback.add([Frame(cast, snapshot)])
        player.wait(0.3)
        assert (pixels(player, (6, 3)) != bare) == bool(spell.shape), spell.id
