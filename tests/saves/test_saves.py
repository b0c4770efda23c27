import json
import os
import shutil

import pytest
from msgspec.structs import replace

from game.ai.levels import LEVELS
from game.core.commands import PASS, Command
from game.core.components import Component, Health
from game.core.dice import RollWanted
from game.core.events import RoundBegan
from game.core.facts import LABELS
from game.core.world import Step
from game.files.paths import MAPS
from game.files.problems import BadInput
from game.files.saves import store as saves
from game.files.saves.format import FORMAT
from game.files.saves.store import autosave, is_save, list_saves, read_save, save_named, write_save
from game.files.scenarios.catalog import find_battle
from game.files.scenarios.reader import load_scenario, scenario_from
from game.match.replay import Diverged, Replay, verify
from game.systems.battle import Battle
from game.systems.view import View
from game.teaching.narration import log_text
from tests.saves.sample import PLAYERS, SAMPLES, SCENARIO, is_rich, play, saved_names
from tools.soak import soak

BRAWL = scenario_from(SCENARIO)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def begun(seed=1, commands=5):
    return play(Battle(BRAWL, seed), most=commands)


def test_a_game_saved_at_any_decision_plays_on_identically(path):
    whole = play(Battle(BRAWL, 4), most=60)
    battle, kinds = Battle(BRAWL, 4), set()
    for entry in whole.history:
        write_save(path, battle, PLAYERS)
        loaded, players, _ = read_save(path)
        kinds.add(loaded.decision.kind)
        assert (players, loaded.scenario, loaded.history) == (PLAYERS, BRAWL, battle.history)
        assert loaded.apply(entry.command) == battle.apply(entry.command)
        assert loaded.snapshot() == battle.snapshot()
    assert len(kinds) > 1


@pytest.mark.parametrize("seed", range(6))
def test_a_short_soak_finds_no_fault(seed, path):
    assert soak(seed, path)["decisions"]


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("save-v?.json")), ids=lambda p: p.name)
def test_the_sample_of_each_format_opens_in_mid_attack_and_plays_to_its_end(sample):
    battle, players, _ = read_save(sample)
    assert is_rich(battle)
    assert players == PLAYERS
    assert play(battle).result


def test_no_saved_name_has_changed_and_no_field_has_become_required():
    """If this fails, older saves will not open: keep the old name, or raise the format."""
    pinned = json.loads((SAMPLES / f"save-v{FORMAT}-names.json").read_text(encoding="utf-8"))
    now = saved_names()
    assert pinned.keys() - now.keys() == set()
    for name, fields in pinned.items():
        old, new = set(fields.split()), set(now[name].split())
        assert {field.strip("!") for field in old} <= {field.strip("!") for field in new}, name
        assert {field for field in new if field.endswith("!")} <= old, name


class Lucky(Component, frozen=True):
    charms: tuple[int, ...]


class Gloat(Step, frozen=True):
    words: str


def test_a_house_rules_own_components_and_steps_are_saved(path):
    battle = begun()
    battle.world.put(1, Lucky((3, 7)))
    battle.world.stack.insert(0, Gloat("Ha!"))
    write_save(path, battle, PLAYERS)
    loaded = read_save(path).battle
    assert loaded.world.figures[1].get(Lucky) == Lucky((3, 7))
    assert loaded.world.stack[0] == Gloat("Ha!")


@pytest.mark.parametrize("level", ["human", *LEVELS])
def test_every_kind_of_player_is_kept(level, path):
    write_save(path, begun(), {"red": level})
    assert read_save(path).players == {"red": level}


def test_a_save_stands_alone_when_its_map_has_gone(tmp_path, path):
    ford = load_scenario(find_battle("ford"))
    own = shutil.copy(ford.field.map, tmp_path / "own.tmx")
    write_save(path, Battle(replace(ford, field=replace(ford.field, map=str(own)))), PLAYERS)
    assert read_save(path).battle.scenario.field.map == str(own)
    own.unlink()
    assert read_save(path).battle.scenario.field == replace(ford.field, map="")


def test_a_shipped_map_is_saved_by_name_and_not_by_where_it_is_installed(path):
    ford = load_scenario(find_battle("ford"))
    write_save(path, Battle(ford), PLAYERS)
    assert str(MAPS) not in path.read_text(encoding="utf-8")
    assert read_save(path).battle.scenario == ford


def test_an_indented_save_with_other_line_ends_still_opens(path):
    write_save(path, battle := begun(), PLAYERS)
    text = json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False)
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert is_save(path)
    assert read_save(path).battle.snapshot() == battle.snapshot()


def test_the_frames_of_a_loaded_game_are_those_that_were_filmed(path):
    battle = Battle(BRAWL, 2, film=True)
    filmed = list(battle.frames)
    for entry in begun(2, 40).history:
        battle.apply(entry.command)
        filmed += battle.frames
    write_save(path, battle, PLAYERS)
    assert Replay(read_save(path).battle).frames == filmed
    assert [frame.event for frame in filmed] == battle.events


def test_a_game_with_real_dice_replays(path):
    battle, rolls = (
        Battle(replace(BRAWL, rules=replace(BRAWL.rules, surprise="roll")), wait=True),
        [],
    )
    while not battle.history:
        try:
            battle.apply(PASS, rolls)
        except RollWanted:
            rolls.append(len(rolls) + 1)
    write_save(path, play(battle, most=10), PLAYERS)
    assert verify(path).history[0].rolls == tuple(rolls) != ()


def test_a_battle_that_kept_no_history_saves_and_replays_from_where_it_stands(path):
    write_save(path, battle := play(Battle(BRAWL, 1, record=False)), PLAYERS)
    assert verify(path).result == battle.result


def test_a_state_that_the_commands_do_not_lead_to_fails_to_verify_but_still_loads(path):
    battle = begun()
    battle.world.put(1, Health(99, 99))
    write_save(path, battle, PLAYERS)
    assert read_save(path).battle.world.figures[1].health.hp == 99
    with pytest.raises(Diverged, match="does not end in the saved state"):
        verify(path)


def test_a_command_that_plays_out_differently_is_named(path):
    battle = begun()
    battle.history[2] = replace(battle.history[2], command=replace(PASS, action="dance"))
    write_save(path, battle, PLAYERS)
    with pytest.raises(Diverged, match="command 3, in round 1: it is refused"):
        verify(path)


@pytest.mark.parametrize(
    "name", ["../../out", "/etc/x", "a\\b", "CON", "", "?" * 500, "autosave_1"]
)
def test_a_name_never_becomes_a_path(name, home, tmp_path):
    saved = save_named(name, begun(), PLAYERS)
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [saved]
    assert saved.parent == home / "saves"
    assert not list_saves()[0].auto


def test_a_name_replaces_only_the_save_of_that_very_name():
    first = save_named("Ford!", begun(), PLAYERS)
    assert save_named("Ford?", begun(), PLAYERS) != first
    assert save_named("Ford!", begun(commands=9), PLAYERS) == first
    first.write_bytes(b"{")
    assert save_named("Ford!", begun(), PLAYERS) != first


def test_the_list_is_newest_first_and_says_why_a_save_is_damaged():
    over = play(Battle(BRAWL, 1))
    paths = [autosave(over, PLAYERS), *(save_named(name, begun(), PLAYERS) for name in "ab")]
    assert len(list_saves()) == 3
    paths[2].write_bytes(paths[2].read_bytes()[:-99])
    for time, each in enumerate(paths):
        os.utime(each, (time, time))
    damaged, named, auto = list_saves()
    assert "cut short" in damaged.damaged
    assert (named.name, named.title, named.sides) == ("a", BRAWL.title, ("Blue", "Red"))
    assert (named.round, named.time, named.finished, named.damaged) == (1, 1, False, "")
    assert (auto.auto, auto.finished, auto.result.text) == (True, True, over.result.text)


def test_each_battle_keeps_one_autosave_even_when_continued():
    first, same_seed = begun(), begun()
    kept = autosave(first, PLAYERS)
    assert autosave(same_seed, PLAYERS) != kept
    assert autosave(play(first, most=8), PLAYERS) == kept
    assert autosave(read_save(kept).battle, PLAYERS) == kept
    assert len(list_saves()) == 2


def test_battles_that_are_only_looked_at_never_push_out_an_unfinished_one():
    kept = autosave(begun(), PLAYERS)
    for _ in range(saves.KEPT_UNFINISHED + saves.KEPT_OTHERS):
        autosave(Battle(BRAWL), PLAYERS)
    assert kept.exists()
    assert len(list_saves()) == 1 + saves.KEPT_OTHERS


def test_only_the_oldest_sound_autosaves_are_rotated_out():
    named, damaged = save_named("mine", begun(), PLAYERS), autosave(begun(), PLAYERS)
    damaged.write_bytes(b"")
    paths = [autosave(begun(), PLAYERS) for _ in range(saves.KEPT_UNFINISHED + 2)]
    assert {save.path for save in list_saves()} == {named, damaged, *paths[2:]}


def test_a_save_is_told_from_a_json_map_and_a_missing_file_is_named(path):
    assert not is_save(path)
    with pytest.raises(BadInput, match=r"game\.json: there is no such file"):
        read_save(path)
    path.write_text('{"layers": []}', encoding="utf-8")
    assert not is_save(path)
    write_save(path, begun(), PLAYERS)
    assert is_save(path)


def test_a_save_still_verifies_when_every_label_is_reworded(path, monkeypatch):
    battle = play(Battle(BRAWL, 4))
    said = log_text(battle.events, battle.view())
    write_save(path, battle, PLAYERS)
    assert "Natural armour" not in path.read_text(encoding="utf-8")
    for key, words in LABELS.items():
        monkeypatch.setitem(LABELS, key, f"Now: {words}")
    verified = verify(path)
    assert log_text(verified.events, verified.view()) != said


@pytest.mark.parametrize("seed", range(8))
def test_a_replay_that_parts_from_its_record_is_retold_to_the_end(seed):
    battle = play(Battle(BRAWL, seed))
    true = Replay(battle)
    battle.history[1] = replace(battle.history[1], command=Command("no such action"))
    retold = Replay(battle)
    assert not true.parting and "command 2" in retold.parting
    assert [frame.event for frame in retold.frames] == battle.events
    assert retold.frames[-1].snapshot == battle.snapshot()
    view = View.of(BRAWL, battle.opening)

    def as_rounds_begin(replay):
        for event, snapshot in replay.frames:
            if isinstance(event, RoundBegan):
                view.show(snapshot)
                yield [
                    (f.at, f.health.hp, f.able, f.prone, f.mount, f.shield, bool(f.undetected))
                    for f in view.figures
                ]

    assert list(as_rounds_begin(retold)) == list(as_rounds_begin(true))
